import math

import numpy as np


def clipping_the_true_class(y, p, eps=1e-15):
    return -np.log(np.clip(np.where(y == 1, p, 1 - p), eps, 1 - eps)).mean()


def with_a_loop(y, p, eps=1e-15):
    total = 0.0
    for label, probability in zip(y, p, strict=True):
        clipped = min(max(probability, eps), 1 - eps)
        total -= math.log(clipped if label else 1 - clipped)
    return total / len(y)


def in_long_double(y, p, eps=1e-15):
    clipped = np.clip(p.astype(np.longdouble), eps, 1 - np.longdouble(eps))
    return -(y @ np.log(clipped) + (1 - y) @ np.log1p(-clipped)) / len(y)
