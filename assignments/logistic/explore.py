"""See scores become probabilities: `python explore.py`, or `python explore.py --save FILE`.

Your own functions draw the picture. There is no need to edit this file or to hand it in.
"""

import numpy as np

from autograder.local.explorer import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    RED,
    Explorer,
    mark_cut,
    mark_points,
    mark_wrong,
)

START_X = [-6.69, -6.63, -5.3, -4.43, -4.11, -3.72, -1.46, -1.39]
START_X += [0.84, 1.66, 2.68, 3.32, 3.65, 4.24, 4.87]
START_Y = [1, 0, 0, 0, 0, 0, 1, 0, 1, 1, 1, 1, 1, 1, 0]
GRID = np.linspace(-8, 8, 321)
SCORES = np.linspace(-10, 10, 81)
# The numbers of steps after which Fit shows the model.
FRAMES = np.unique(np.geomspace(1, 1000, 28).round().astype(int)).tolist()
TABLE_ROWS = 15
MODEL = (np.zeros(1), 0.0)


class Picture(Explorer):
    title = "From score to probability"
    inches = (13, 7.6)

    def set_up(self):
        self.x, self.y = np.array(START_X), np.array(START_Y)
        self.rng = np.random.default_rng(0)
        self.frames, self.steps = [], None
        self.timer = self.figure.canvas.new_timer(interval=80)
        self.timer.add_callback(self.next_frame)
        self.figure.canvas.mpl_connect("button_press_event", self.add_point)
        self.set_up_panels()
        self.set_up_controls()

    def set_up_panels(self):
        self.plot = self.panel(
            (0.06, 0.36, 0.55, 0.49),
            xlim=(-8, 8),
            ylim=(-0.08, 1.08),
            yticks=[0, 0.25, 0.5, 0.75, 1],
            xlabel="x     (click high to add a point of class 1, low for class 0)",
            ylabel="probability of class 1",
        )
        self.table = self.panel((0.65, 0.44, 0.34, 0.42), ylim=(TABLE_ROWS + 1, -0.5))
        self.table.set_axis_off()
        self.slopes = self.panel(
            (0.69, 0.14, 0.28, 0.24),
            title="Gradient of each loss, for label 1",
            xlim=(-10, 10),
            ylim=(-1.08, 0.08),
            xticks=[-10, -5, 0, 5, 10],
            yticks=[-1, -0.5, 0],
            xlabel="score",
        )

    def set_up_controls(self):
        self.weight = self.slider((0.12, 0.23, 0.27, 0.03), "weight  ", (-3, 3), 0.1, 0.01)
        self.bias = self.slider((0.12, 0.175, 0.27, 0.03), "bias  ", (-5, 5), 0, 0.01)
        self.cut = self.slider((0.12, 0.12, 0.27, 0.03), "threshold  ", (0.01, 0.99), 0.5, 0.01)
        self.squash = self.switch((0.45, 0.22, 0.09, 0.05), "sigmoid", on=True)
        self.fit = self.button((0.54, 0.22, 0.07, 0.05), "Fit", self.start_fit)
        self.generate = self.button((0.46, 0.14, 0.07, 0.05), "New data", self.new_data)
        self.clear = self.button((0.54, 0.14, 0.07, 0.05), "Clear", lambda: self.use([], []))

    def use(self, x, y):
        self.x, self.y = np.array(x, dtype=float), np.array(y, dtype=np.int64)
        self.frames, self.steps = [], None
        self.redraw()

    def new_data(self):
        y = self.rng.permutation(np.arange(TABLE_ROWS) % 2)
        x = self.rng.normal(self.rng.uniform(-2, 2) + 4 * (y - 0.5), 2).clip(-7.5, 7.5)
        self.use(np.sort(x), y[np.argsort(x)])

    def add_point(self, event):
        if event.inaxes is self.plot:
            self.use([*self.x, event.xdata], [*self.y, event.ydata > 0.5])

    def start_fit(self):
        if not self.squash.get_status()[0]:
            self.squash.set_active(0)
        self.frames = list(FRAMES) if len(self.x) else []
        self.timer.start()

    def next_frame(self):
        if self.frames:
            self.steps = self.frames.pop(0)
            self.redraw()
            self.steps = None
        else:
            self.timer.stop()

    def draw(self):
        facts = self.descend() if self.steps else []
        self.plot.axhline(self.cut.val, color=GREY, lw=0.8, ls=":")
        mark_points(self.plot, self.x, self.y, self.colours())
        with self.part(self.plot):
            self.draw_curve()
            if len(self.x):
                facts = self.draw_readings() + facts
        self.caption.set_text("     ".join(facts))
        self.draw_slope("log_loss_gradient", "log loss", INK)
        self.draw_slope("squared_loss_gradient", "squared loss", GREEN)

    def descend(self):
        """Move the sliders to where the student's descent has got."""
        frames, self.frames = self.frames, []
        with self.part(self.plot):
            w, b = self.ask("fit_logistic", self.x[:, None], self.y, 0.1, self.steps, like=MODEL)
            for slider, value in ((self.weight, w[0]), (self.bias, b)):
                slider.eventson = False
                slider.set_val(float(np.clip(value, -1e3, 1e3)))
                slider.eventson = True
            self.frames = frames
            return [f"after {self.steps} steps of descent"]
        return []

    def colours(self):
        return np.where(self.y == 1, ORANGE, BLUE)

    def read(self, x):
        """The score of each x, and what the model makes of it."""
        scores = np.polyval([self.weight.val, self.bias.val], x)
        if self.squash.get_status()[0]:
            return scores, self.ask("sigmoid", scores, like=scores).clip(-99, 99)
        return scores, scores.clip(0, 1)

    def draw_curve(self):
        _, p = self.read(GRID)
        self.plot.plot(GRID, p, color=INK, lw=2, zorder=3)
        flagged = p >= self.cut.val
        self.plot.fill_between(GRID, -1, 2, where=flagged, color=ORANGE, alpha=0.06, lw=0)
        with self.part():
            if self.weight.val and self.squash.get_status()[0]:
                model = map(float, (self.weight.val, self.bias.val, self.cut.val))
                boundary = self.ask("decision_boundary", *model)
                mark_cut(self.plot, boundary, f"boundary {boundary + 0:.2f}")
            else:
                for boundary in GRID[1:][np.diff(flagged)]:
                    mark_cut(self.plot, boundary, "boundary")

    def draw_readings(self):
        scores, p = self.read(self.x)
        colours, predicted = self.colours(), p >= self.cut.val
        wrong = predicted != self.y
        self.plot.vlines(self.x, self.y, p, colors=colours, lw=1, alpha=0.55)
        self.plot.hlines(p, GRID[0], self.x, colors=colours, lw=0.6, alpha=0.25)
        self.plot.scatter(self.x, p, s=14, c=colours, zorder=4)
        mark_wrong(self.plot, self.x[wrong], self.y[wrong])
        self.draw_table(scores, p, predicted)
        facts = [f"accuracy {1 - wrong.mean():.1%}", f"{wrong.sum()} wrong (ringed)"]
        with self.part():
            if self.squash.get_status()[0]:
                facts.append(f"log loss {self.ask('log_loss', self.y, p):.3f}")
            else:
                facts.append(f"mean squared error {np.square(p - self.y).mean():.3f}")
        return facts

    def draw_table(self, scores, p, predicted):
        layout = "{:>5}{:>7}{:>6}{:>7}{:>9}{:>9}{:>12}".format
        style = {"family": "monospace", "size": 9, "va": "center", "clip_on": True}
        heads = "x", "score", "p", "label", "predict", "correct", "confidence"
        self.table.text(0, 0, layout(*heads), color=GREY, **style)
        for row, i in enumerate(range(len(p))[-TABLE_ROWS:], 1):
            right = predicted[i] == self.y[i]
            numbers = (f"{value:.2f}" for value in (self.x[i], scores[i], p[i]))
            verdict = self.y[i], int(predicted[i]), "yes" if right else "no"
            text = layout(*numbers, *verdict, f"{abs(p[i] - 0.5):.2f}")
            self.table.text(0, row, text, color=INK if right else RED, **style)
        if len(p) > TABLE_ROWS:
            note = f"the last {TABLE_ROWS} of {len(p)} points"
            self.table.text(0, TABLE_ROWS + 1, note, color=GREY, size=8, va="center")

    def draw_slope(self, function, label, colour):
        """With one example and no weight, the bias is the score and db is the slope there."""
        example = np.zeros((1, 1)), np.array([1]), np.zeros(1)
        with self.part(self.slopes):
            slopes = [self.ask(function, *example, float(z), like=MODEL)[1] for z in SCORES]
            self.slopes.plot(SCORES, slopes, color=colour, lw=2, label=label)
            self.slopes.legend(loc="lower right")


if __name__ == "__main__":
    Picture.main(__file__)
