import math

import numpy as np


def with_maximum_and_log1p(y, z):
    return np.mean(np.maximum(z, 0) - y * z + np.log1p(np.exp(-np.abs(z))))


def with_a_loop(y, z):
    margins = [score if label else -score for label, score in zip(y, z, strict=True)]
    losses = [-m if m < -40 else math.log1p(math.exp(-m)) for m in margins]
    return math.fsum(losses) / len(y)
