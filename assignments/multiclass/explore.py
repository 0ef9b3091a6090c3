"""See a class disappear: `python explore.py`, or `python explore.py --save FILE`.

Your own functions draw the picture. There is no need to edit this file or to hand it in.
"""

import numpy as np

from autograder.local.explorer import BLUE, GREEN, ORANGE, Explorer, mark_points, mark_wrong

X = np.array([[-5.0], [-4], [-3], [-1], [0], [1], [3], [4], [5]])
Y = np.repeat([0, 1, 2], 3)
COLOURS = np.array([BLUE, GREEN, ORANGE])
GRID = np.linspace(-6, 6, 400)
FITS = {"least squares": "fit_indicator_regression", "softmax": "fit_softmax"}
MODEL = (np.zeros((1, 3)), np.zeros(3))


class Picture(Explorer):
    title = "The class that disappears"
    inches = (11, 6.8)

    def set_up(self):
        self.plot = self.panel((0.09, 0.39, 0.87, 0.47), xlim=(-6, 6), ylim=(-0.3, 1.1), xticks=[])
        self.plot.spines["bottom"].set_visible(False)
        self.strip = self.panel(
            (0.09, 0.26, 0.87, 0.11), xlim=(-6, 6), ylim=(-1, 1), yticks=[], xlabel="x"
        )
        self.strip.spines["left"].set_visible(False)
        self.strip.set_ylabel("winner", labelpad=30)
        mark_points(self.strip, X[:, 0], np.zeros(len(Y)), COLOURS[Y])
        self.method = self.choice((0.07, 0.09, 0.16, 0.1), list(FITS))

    def draw(self):
        softmax = self.method.value_selected == "softmax"
        self.plot.set_ylabel("probability" if softmax else "score")
        with self.part(self.plot):
            W, b = self.ask(FITS[self.method.value_selected], X, Y, 3, like=MODEL)
            # Least squares ties all three classes at x = 0. Rounding must not pick the winner.
            W, b = W.round(5), b.round(5)
            with self.part(self.strip):
                self.draw_winners(W, b)
            Z = np.outer(GRID, W) + b
            self.draw_scores(self.ask("softmax", Z, like=Z) if softmax else Z)

    def draw_scores(self, scores):
        for label, colour in enumerate(COLOURS):
            self.plot.plot(GRID, scores[:, label], color=colour, lw=2.5, label=f"class {label}")
        self.plot.legend(loc="lower center", ncols=3)

    def draw_winners(self, W, b):
        winners = self.ask("predict_class", GRID[:, None], W, b, like=GRID)
        for label, colour in enumerate(COLOURS):
            won = winners == label
            self.strip.fill_between(GRID, -1, 1, where=won, color=colour, alpha=0.16, lw=0)
        wrong = self.ask("predict_class", X, W, b, like=Y) != Y
        mark_wrong(self.strip, X[wrong, 0], np.zeros(wrong.sum()))
        facts = [f"{wrong.sum()} of {len(Y)} misclassified" + " (ringed)" * bool(wrong.any())]
        facts += [f"class {label} never wins" for label in range(3) if label not in winners]
        self.caption.set_text("     ".join(facts))


if __name__ == "__main__":
    Picture.main(__file__)
