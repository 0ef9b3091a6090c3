import numpy as np

from fitting import add_intercept


def with_loops(X, w, b):
    return [b + sum(x * weight for x, weight in zip(row, w, strict=True)) for row in X]


def through_the_intercept(X, w, b):
    return add_intercept(X) @ np.append(w, b)
