import numpy as np

from fitting import add_intercept


def by_inverse(X, y, weights):
    A = add_intercept(X)
    W = np.diag(weights)
    theta = np.linalg.inv(A.T @ W @ A) @ A.T @ W @ y
    return theta[:-1], theta[-1]


def by_centring(X, y, weights):
    x_mean, y_mean = np.average(X, 0, weights), np.average(y, 0, weights)
    weighted = (X - x_mean).T * weights
    w = np.linalg.solve(weighted @ (X - x_mean), weighted @ (y - y_mean))
    return w, y_mean - x_mean @ w


def with_loops(X, y, weights):
    size = X.shape[1] + 1
    left, right = np.zeros((size, size)), np.zeros(size)
    for row, target, weight in zip(add_intercept(X), y, weights, strict=True):
        left += weight * np.outer(row, row)
        right += weight * target * row
    theta = np.linalg.solve(left, right)
    return theta[:-1], theta[-1]
