import numpy as np


def with_loops(y, n_classes):
    return [[int(label == j) for j in range(n_classes)] for label in y]


def by_comparing(y, n_classes):
    return y[:, None] == np.arange(n_classes)
