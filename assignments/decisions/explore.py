"""See what a threshold costs: `python explore.py`, or `python explore.py --save FILE`.

Your own functions draw the picture. There is no need to edit this file or to hand it in.
"""

import numpy as np

from autograder.local.answers import Curves
from autograder.local.explorer import BLUE, GREEN, GREY, INK, ORANGE, RED, Explorer, mark_cut

GENUINE, FRAUDS = 900, 100
Y = np.repeat([0, 1], [GENUINE, FRAUDS])
NOISE = np.random.default_rng(0).normal(size=len(Y))
ECE = "expected_calibration_error"
BINS = np.linspace(0, 1, 26)
SQUARE = {
    "xlim": (-0.03, 1.03),
    "ylim": (-0.03, 1.03),
    "xticks": [0, 0.5, 1],
    "yticks": [0, 0.5, 1],
}


class Picture(Explorer):
    title = "Which payments should be flagged?"
    inches = (13, 7.8)

    def set_up(self):
        self.histogram = self.panel(
            (0.06, 0.57, 0.575, 0.28), xlim=(0, 1), xlabel="score", ylabel="share of the class"
        )
        self.histogram.yaxis.set_major_formatter(lambda share, _: f"{abs(share):.0%}")
        self.histogram.locator_params(axis="y", nbins=5, steps=[1, 2, 5, 10])
        style = {"transform": self.histogram.transAxes, "weight": "bold"}
        self.histogram.text(0.01, 0.93, f"{FRAUDS} frauds", color=ORANGE, **style)
        self.histogram.text(0.99, 0.03, f"{GENUINE} genuine", color=BLUE, ha="right", **style)
        self.counts = self.panel((0.7, 0.56, 0.27, 0.3), xlim=(-0.7, 2), ylim=(2, -0.4))
        self.counts.set_axis_off()
        self.roc = self.square(0.06, "ROC curve", "false positive rate", "recall")
        self.pr = self.square(0.27, "Precision and recall", "recall", "precision")
        self.reliability = self.square(0.48, "Reliability", "mean score", "share of frauds")
        for panel in (self.roc, self.reliability):
            panel.plot([0, 1], [0, 1], color=GREY, lw=0.8, ls=":")
        self.pr.axhline(Y.mean(), color=GREY, lw=0.8, ls=":")
        self.cut = self.control(0, "threshold", (0, 1), 0.5, 0.01)
        self.gap = self.control(1, "class separation", (0, 5), 2, 0.1)
        self.cost_fp = self.control(2, "cost of a false alarm", (1, 50), 1, 1)
        self.cost_fn = self.control(3, "cost of a missed fraud", (1, 50), 4, 1)
        self.calibrated = self.switch((0.68, 0.13, 0.14, 0.05), "calibrate the scores")

    def square(self, left, title, xlabel, ylabel):
        box = (left, 0.16, 0.155, 0.29)
        return self.panel(box, title=title, xlabel=xlabel, ylabel=ylabel, **SQUARE)

    def control(self, row, label, limits, start, step):
        slider = self.slider((0.7, 0.43 - 0.073 * row, 0.235, 0.025), label, limits, start, step)
        slider.label.set(position=(0, 1.5), ha="left")
        return slider

    def scores(self):
        """Two bell curves, squashed into [0, 1]."""
        evidence = NOISE + self.gap.val * (Y - 0.5)
        if self.calibrated.get_status()[0]:
            evidence = self.gap.val * evidence + np.log(FRAUDS / GENUINE)
        return (1 + np.tanh(evidence / 2)) / 2

    def draw(self):
        scores, facts = self.scores(), []
        self.draw_histograms(scores)
        self.draw_best_thresholds(scores)
        self.draw_curve(self.roc, scores, "roc_curve", "roc_auc", "AUC")
        self.draw_curve(self.pr, scores, "precision_recall_curve", "average_precision", "AP")
        self.draw_reliability(scores)
        with self.part(self.counts):
            pred = self.ask("apply_threshold", scores, float(self.cut.val), like=Y)
            pred = (pred != 0).astype(np.int64)
            facts = self.draw_rates(pred)
            facts.append(self.draw_counts(pred))
        self.caption.set_text("     ".join(facts))

    def draw_histograms(self, scores):
        limits = []
        for label, sign, colour in ((0, -1, BLUE), (1, 1, ORANGE)):
            heights, _ = np.histogram(scores[label == Y], BINS)
            shares = heights / heights.sum()
            self.histogram.stairs(sign * shares, BINS, fill=True, color=colour, alpha=0.8)
            limits.append(sign * max(0.17, 0.1 + shares.max()))
        self.histogram.set_ylim(limits)
        self.histogram.axvspan(self.cut.val, 1, color=ORANGE, alpha=0.06, lw=0)
        mark_cut(self.histogram, self.cut.val, "threshold")

    def draw_best_thresholds(self, scores):
        costs = float(self.cost_fp.val), float(self.cost_fn.val)
        with self.part():
            best = self.ask("best_threshold", Y, scores, *costs)
            label = "cheapest: flag nothing" if best == np.inf else f"cheapest {best:.2f}"
            self.draw_pointer(best, 0.6, label, GREEN)
        with self.part():
            bayes = self.ask("bayes_threshold", *costs)
            self.draw_pointer(bayes, 0.77, f"Bayes {bayes:.2f}", GREY)

    def draw_pointer(self, x, depth, label, colour):
        x, y = np.clip(x, 0, 1), depth * self.histogram.get_ylim()[0]
        self.histogram.plot([x, x], [0, y], color=colour, marker="o", ms=4, markevery=[1])
        side = "left" if x < 0.75 else "right"
        self.histogram.text(x, y, f"  {label}  ", color=colour, ha=side, va="center")

    def draw_curve(self, panel, scores, curve, area, name):
        with self.part(panel):
            first, second, _ = self.ask(curve, Y, scores, like=Curves(3))
            panel.plot(*((first, second) if panel is self.roc else (second, first)), color=INK)
        with self.part():
            self.note(panel, f"{name} {self.ask(area, Y, scores):.3f}")

    def draw_reliability(self, scores):
        with self.part(self.reliability):
            x, y, counts = self.ask("reliability_curve", Y, scores, like=Curves(3))
            self.reliability.plot(x, y, color=INK)
            self.reliability.scatter(x, y, s=8 + counts.clip(0, len(Y)) / 6, color=INK)
        with self.part():
            self.note(self.reliability, f"ECE {self.ask(ECE, Y, scores):.3f}")

    def note(self, panel, text):
        left, y = {self.roc: (0.5, 0.03), self.pr: (0.02, 0.15)}.get(panel, (0.02, 0.93))
        panel.text(left, y, text)

    def draw_rates(self, pred):
        rates = {}
        for name in ("accuracy", "precision", "recall", "false_positive_rate"):
            with self.part():
                rates[name] = self.ask(name, Y, pred)
        points = (self.roc, "false_positive_rate", "recall"), (self.pr, "recall", "precision")
        for panel, x, y in points:
            if x in rates and y in rates:
                panel.plot(rates[x], rates[y], "o", color=ORANGE, ms=10, mec="white", zorder=5)
        return [f"{name.replace('_', ' ')} {rate:.3f}" for name, rate in rates.items()]

    def draw_counts(self, pred):
        tp, fp, tn, fn = self.ask("confusion_counts", Y, pred, like=(0.0,) * 4)
        cells = [(tp, "caught", ORANGE), (fn, "missed", RED)]
        cells += [(fp, "false alarms", RED), (tn, "let through", BLUE)]
        centred = {"ha": "center", "va": "center"}
        for index, (count, name, colour) in enumerate(cells):
            row, column = divmod(index, 2)
            sides = [column + 0.02, column + 0.98]
            self.counts.fill_between(sides, row + 0.03, row + 0.97, color=colour, alpha=0.1, lw=0)
            self.counts.text(column + 0.5, row + 0.42, f"{count:g}", size=18, **centred)
            self.counts.text(column + 0.5, row + 0.72, name, color=GREY, **centred)
        for index, (top, side) in enumerate([("flagged", "fraud"), ("not flagged", "genuine")]):
            self.counts.text(index + 0.5, -0.15, top, weight="bold", **centred)
            self.counts.text(-0.7, index + 0.5, side, weight="bold", va="center")
        return f"total cost {np.dot([fp, fn], [self.cost_fp.val, self.cost_fn.val]):g}"


if __name__ == "__main__":
    Picture.main(__file__)
