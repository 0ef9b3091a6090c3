"""See a line used as a spam filter: `python explore.py`, or `python explore.py --save FILE`.

Your own functions draw the picture. There is no need to edit this file or to hand it in.
"""

import numpy as np

from autograder.local.explorer import (
    BLUE,
    GREY,
    INK,
    ORANGE,
    Explorer,
    mark_cut,
    mark_points,
    mark_wrong,
)

WORDS = np.array([0.0, 0, 1, 1, 2, 2, 6, 7, 8, 40, 50, 60])
SPAM = np.array([0.0] * 6 + [1.0] * 6)
# Equal emails are drawn a little apart.
HEIGHTS = SPAM + np.array([0.03, -0.03] * 3 + [0] * 6)
COLOURS = np.where(SPAM == 1, ORANGE, BLUE)
ORDINARY = 9
ENDS = np.array([-2.0, 63.0])
SHADE = {"color": ORANGE, "alpha": 0.06, "lw": 0}
FITS = {"least squares": "fit_least_squares", "L1": "fit_l1", "Huber": "fit_huber"}


class Picture(Explorer):
    title = "The spam filter that got worse"
    inches = (12, 6.6)

    def set_up(self):
        self.plot = self.panel(
            (0.09, 0.3, 0.87, 0.54),
            xlim=ENDS,
            ylim=(-0.3, 1.5),
            xlabel="trigger words in the email",
            ylabel="score",
            yticks=[0, 0.5, 1],
            yticklabels=["ham  0", "0.5", "spam  1"],
        )
        self.plot.axhline(0.5, color=GREY, lw=0.8, ls=":")
        self.plot.text(ENDS[1], 0.48, "threshold", color=GREY, ha="right", va="top")
        self.obvious = self.switch((0.06, 0.115, 0.2, 0.06), "add three obvious spam emails")
        self.method = self.choice((0.38, 0.085, 0.14, 0.12), list(FITS))
        self.delta = self.slider((0.68, 0.13, 0.24, 0.03), "Huber's delta  ", (0.1, 1), 0.5, 0.05)

    def draw(self):
        n = len(WORDS) if self.obvious.get_status()[0] else ORDINARY
        self.delta.ax.set_visible(self.method.value_selected == "Huber")
        mark_points(self.plot, WORDS[:n], HEIGHTS[:n], COLOURS[:n])
        self.plot.scatter(WORDS[n:], HEIGHTS[n:], s=55, c="white", edgecolors=ORANGE, alpha=0.5)
        with self.part(self.plot):
            w, b = self.fit(n)
            self.draw_line(w, b, color=INK, lw=2, label=self.method.value_selected)
            self.draw_verdicts(n, w, b)
            if n > ORDINARY:
                self.draw_line(*self.fit(ORDINARY), color=GREY, alpha=0.4, label="before the three")
            self.plot.legend(loc="lower right")

    def fit(self, n):
        """The chosen line through the first n emails."""
        function = FITS[self.method.value_selected]
        options = [float(self.delta.val)] if function == "fit_huber" else []
        w, b = self.ask(function, WORDS[:n, None], SPAM[:n], *options, like=([0.0], 0.0))
        return w, float(b)

    def draw_line(self, w, b, **style):
        self.plot.plot(ENDS, self.ask("predict", ENDS[:, None], w, b, like=ENDS), **style)

    def draw_verdicts(self, n, w, b):
        x, y = WORDS[:n], SPAM[:n]
        scores = self.ask("predict", x[:, None], w, b, like=y)
        self.plot.vlines(x, y, scores, colors=COLOURS[:n], lw=1, alpha=0.5)
        facts = [f"w = {w[0]:.3g},  b = {round(b, 3) + 0:g}"]
        with self.part():
            facts.append(f"mean squared error {self.ask('mean_squared_error', y, scores):.3f}")
        with self.part():
            boundary = self.ask("decision_boundary", float(w[0]), b)
            mark_cut(self.plot, boundary, f"boundary {boundary:.2f}")
            self.plot.axvspan(*np.clip([boundary, np.copysign(99, w[0])], *ENDS), **SHADE)
        with self.part():
            wrong = self.ask("classify", scores, like=y) != y
            if wrong.any():
                mark_wrong(self.plot, x[wrong], HEIGHTS[:n][wrong], "misclassified")
            facts.append(f"{wrong.sum()} of {n} emails misclassified")
        self.caption.set_text("     ".join(facts))


if __name__ == "__main__":
    Picture.main(__file__)
