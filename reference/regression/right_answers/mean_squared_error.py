import math

import numpy as np


def with_loops(y, scores):
    return math.fsum((a - b) ** 2 for a, b in zip(y, scores, strict=True)) / len(y)


def from_the_norm(y, scores):
    return np.linalg.norm(scores - y) ** 2 / len(y)
