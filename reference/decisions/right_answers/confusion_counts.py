from collections import Counter

import numpy as np


def with_a_counter(y, pred):
    seen = Counter(zip(y.tolist(), pred.tolist(), strict=True))
    return [seen[1, 1], seen[0, 1], seen[0, 0], seen[1, 0]]


def with_bincount(y, pred):
    return np.bincount(2 * y + pred, minlength=4)[[3, 1, 0, 2]]


def from_the_totals(y, pred):
    tp = float(y @ pred)
    fp, fn = pred.sum() - tp, y.sum() - tp
    return tp, fp, len(y) - tp - fp - fn, fn
