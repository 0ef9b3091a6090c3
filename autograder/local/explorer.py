"""What the explorers share: a window with panels and controls, drawn by the student's functions."""

import argparse
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from autograder.local.answers import NOT_STARTED, Answers, Unavailable
from autograder.local.handout import Handout
from autograder.local.work import Work, say

try:
    import matplotlib.pyplot as plt
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.widgets import Button, CheckButtons, RadioButtons, Slider
except ModuleNotFoundError:
    sys.exit("The explorer needs Matplotlib. Run: python -m pip install matplotlib")

# Left, bottom, width and height, as shares of the window.
Box = tuple[float, float, float, float]

# Told apart with any kind of colour vision.
BLUE, ORANGE, GREEN, RED = "#2474b5", "#e08a00", "#009e73", "#c0262d"
INK, GREY, PALE = "#1f2933", "#6b7683", "#e4e8ec"

_MARGIN = 0.06
_MOST_PROBLEMS = 4
_STYLE: Any = {
    "figure.dpi": 90,
    "font.size": 10,
    "text.color": INK,
    "text.parse_math": False,
    "axes.edgecolor": "#b4bcc5",
    "axes.labelcolor": GREY,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 11,
    "axes.titleweight": "bold",
    "xtick.color": GREY,
    "ytick.color": GREY,
    "legend.frameon": False,
    "toolbar": "None",
}


class Explorer:
    """A subclass makes its panels and controls in `set_up`, and fills the panels in `draw`.

    What `draw` adds to a panel is taken away before the next `draw`.
    """

    title = ""
    inches = (12.0, 7.0)

    def __init__(self, folder: Path) -> None:
        plt.rcParams.update(_STYLE)
        self.figure = plt.figure(self.title, figsize=self.inches, clear=True)
        self._work = Work(Handout.read(folder))
        self._answers = Answers(self._work)
        self._problems: dict[str, str] = {}
        self._panels: list[Axes] = []
        self._notes: dict[Axes, list[str]] = {}
        self.figure.text(_MARGIN, 0.945, self.title, size=16, weight="bold")
        self.caption = self.figure.text(_MARGIN, 0.905, "", size=11)
        self.footer = self.figure.text(
            _MARGIN, 0.012, "", size=9, color=RED, va="bottom", wrap=True
        )
        self.set_up()
        self._fixed: set[Artist] = {each for ax in self._panels for each in ax.get_children()}
        self.redraw()

    def set_up(self) -> None:
        raise NotImplementedError

    def draw(self) -> None:
        raise NotImplementedError

    def ask(self, function: str, *arguments: Any, like: Any = 0.0) -> Any:
        """Call a function of the student's, inside `part`. `like` has the form of its result."""
        return self._answers.get(function, arguments, like)

    @contextmanager
    def part(self, panel: Axes | None = None) -> Iterator[None]:
        """A part of the picture, which ends at the first function that gives no usable result."""
        try:
            yield
        except Unavailable as lack:
            self._problems[lack.function] = lack.problem
            if panel:
                self._notes.setdefault(panel, []).append(lack.function)

    def redraw(self, _: object = None) -> None:
        for panel in self._panels:
            for artist in set(panel.get_children()) - self._fixed:
                artist.remove()
        self._problems, self._notes = {}, {}
        self.caption.set_text("")
        self.draw()
        for panel, functions in self._notes.items():
            text = "waiting for\n" + "\n".join(dict.fromkeys(functions))
            box = {"boxstyle": "round,pad=0.6", "color": "#f3f5f7"}
            style: Any = {"ha": "center", "va": "center", "color": GREY, "bbox": box, "zorder": 9}
            panel.text(0.5, 0.5, text, transform=panel.transAxes, **style)
        self.footer.set_text("\n".join(self._problem_lines()))
        self.figure.canvas.draw_idle()

    def _problem_lines(self) -> list[str]:
        order = {name: index for index, name in enumerate(self._work.handout.functions)}
        problems = sorted(self._problems.items(), key=lambda item: order.get(item[0], len(order)))
        waiting = [name for name, problem in problems if problem == NOT_STARTED]
        lines = [f"Not started: {', '.join(waiting)}"] if waiting else []
        lines += [f"{name}: {problem}" for name, problem in problems if name not in waiting]
        if len(lines) > _MOST_PROBLEMS:
            rest = ", ".join(line.partition(":")[0] for line in lines[_MOST_PROBLEMS - 1 :])
            lines[_MOST_PROBLEMS - 1 :] = [f"Also not working: {rest}"]
        return lines

    def panel(self, box: Box, **properties: Any) -> Axes:
        """Axes whose limits stay as they are set."""
        panel = self.figure.add_axes(box, autoscale_on=False, **properties)
        self._panels.append(panel)
        return panel

    def slider(
        self, box: Box, label: str, limits: tuple[float, float], start: float, step: float
    ) -> Slider:
        slider = Slider(
            self.figure.add_axes(box),
            label,
            *limits,
            valinit=start,
            valstep=step,
            valfmt="%.2f" if step < 0.1 else "%.1f" if step < 1 else "%.0f",
            initcolor="none",
            track_color=PALE,
            color=GREY,
        )
        slider.on_changed(self.redraw)
        return slider

    def choice(self, box: Box, labels: Sequence[str]) -> RadioButtons:
        axes = self.figure.add_axes(box, frame_on=False)
        buttons = RadioButtons(axes, labels, activecolor=INK, useblit=False, radio_props={"s": 70})
        buttons.on_clicked(self.redraw)
        return buttons

    def switch(self, box: Box, label: str, *, on: bool = False) -> CheckButtons:
        axes = self.figure.add_axes(box, frame_on=False)
        switch = CheckButtons(
            axes, [label], [on], useblit=False, frame_props={"s": 110}, check_props={"s": 45}
        )
        switch.on_clicked(self.redraw)
        return switch

    def button(self, box: Box, label: str, action: Callable[[], None]) -> Button:
        axes = self.figure.add_axes(box)
        axes.spines[:].set_visible(False)
        button = Button(axes, label, color=PALE, hovercolor="#cfd6dd", useblit=False)
        button.on_clicked(lambda _: action())
        return button

    def close(self) -> None:
        self._work.close()
        plt.close(self.figure)

    @classmethod
    def main(cls, script: str) -> None:
        parser = argparse.ArgumentParser(description="Draw a picture with your own functions.")
        parser.add_argument("--save", metavar="FILE", help="write the picture; open no window")
        file = parser.parse_args().save
        if file:
            plt.switch_backend("agg")
        explorer = cls(Path(script).parent)
        for notice in explorer._work.program.notices:
            print(ascii(say(notice))[1:-1], file=sys.stderr)
        if file:
            try:
                explorer.figure.savefig(file, dpi=100)
            except (OSError, ValueError) as error:
                parser.error(f"cannot save the picture: {error}")
        elif explorer.figure.canvas.required_interactive_framework:
            plt.show()
        else:
            parser.error(
                "Python cannot open a window here. Use --save picture.png or, if you have a "
                "screen, run: python -m pip install PyQt6"
            )


def mark_points(panel: Axes, x: Any, y: Any, colours: Any) -> None:
    panel.scatter(x, y, s=70, c=colours, edgecolors="white", linewidths=1, zorder=4)


def mark_wrong(panel: Axes, x: Any, y: Any, label: str = "") -> None:
    panel.scatter(x, y, s=190, facecolors="none", edgecolors=RED, lw=1.5, zorder=5, label=label)


def mark_cut(panel: Axes, x: float, label: str) -> None:
    """An upright dashed line with a label above it, if it falls within the panel."""
    left, right = panel.get_xlim()
    if left <= x <= right:
        panel.axvline(x, color=INK, lw=1, ls=(0, (4, 3)), zorder=3)
        panel.text(x, 1.01, label, transform=panel.get_xaxis_transform(), ha="center", va="bottom")
