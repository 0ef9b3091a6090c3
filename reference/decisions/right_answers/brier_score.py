import numpy as np


def with_a_loop(y, p):
    return sum((forecast - label) ** 2 for label, forecast in zip(y, p, strict=True)) / len(y)


def from_a_norm(y, p):
    return np.linalg.norm(p - y) ** 2 / len(y)
