import math

import numpy as np


def with_a_plain_loop(y, scores):
    rows = sorted(zip(scores.tolist(), y.tolist(), strict=True), reverse=True)
    positives = sum(label for _, label in rows)
    fpr, tpr, thresholds = [0.0], [0.0], [math.inf]
    tp = fp = 0
    for i, (score, label) in enumerate(rows):
        tp, fp = tp + label, fp + 1 - label
        if i + 1 == len(rows) or rows[i + 1][0] != score:
            fpr.append(fp / (len(rows) - positives))
            tpr.append(tp / positives)
            thresholds.append(score)
    return fpr, tpr, thresholds


def with_running_totals(y, scores):
    order = np.argsort(-scores)
    last_of_equals = np.append(np.diff(scores[order]) != 0, True)
    tp, fp = (np.append(0, np.cumsum(each[order])[last_of_equals]) for each in (y, 1 - y))
    rates = (fp / fp[-1]).astype(np.float32), (tp / tp[-1]).astype(np.longdouble)
    return *rates, np.append(np.inf, scores[order][last_of_equals])
