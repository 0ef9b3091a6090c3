import numpy as np


def with_loops(scores, threshold=0.5):
    return [not score < threshold for score in scores]


def by_a_step(scores, threshold=0.5):
    return np.heaviside(scores - threshold, 1)
