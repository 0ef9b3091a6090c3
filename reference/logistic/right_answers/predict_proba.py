import numpy as np

from sigmoid import sigmoid


def with_a_loop(X, w, b):
    return [sigmoid(sum(x * weight for x, weight in zip(row, w, strict=True)) + b) for row in X]


def in_single_precision_at_the_end(X, w, b):
    return (1 / (1 + np.exp(-(X * w).sum(axis=1) - b))).astype(np.float32)
