import math
from fractions import Fraction

import numpy as np


def in_exact_arithmetic(y, scores, cost_fp=1.0, cost_fn=1.0):
    def cost(threshold):
        fp, fn = np.sum(scores[y == 0] >= threshold), np.sum(scores[y == 1] < threshold)
        return Fraction(cost_fp) * int(fp) + Fraction(cost_fn) * int(fn)

    return min([math.inf, *scores], key=lambda threshold: (cost(threshold), -threshold))


def with_a_running_cost(y, scores, cost_fp=1.0, cost_fn=1.0):
    best, least, cost = math.inf, 0.0, 0.0
    for candidate in sorted(set(scores), reverse=True):
        for label in y[scores == candidate]:
            cost += -cost_fn if label else cost_fp
        if cost < least - 1e-12:
            best, least = candidate, cost
    return best
