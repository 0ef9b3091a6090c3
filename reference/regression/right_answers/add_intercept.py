import numpy as np


def with_lists(X):
    return np.array([[*row, 1] for row in X.tolist()])


def by_padding(X):
    return np.pad(X, [(0, 0), (0, 1)], constant_values=1)
