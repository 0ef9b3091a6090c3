import numpy as np

from fitting import add_intercept


def by_inverse(X, y):
    A = add_intercept(X)
    theta = np.linalg.inv(A.T @ A) @ A.T @ y
    return theta[:-1], theta[-1]


def by_qr(X, y):
    Q, R = np.linalg.qr(add_intercept(X))
    theta = np.linalg.solve(R, Q.T @ y)
    return theta[:-1], theta[-1]


def by_centring(X, y):
    centred = X - X.mean(axis=0)
    w = np.linalg.solve(centred.T @ centred, centred.T @ (y - y.mean()))
    return w, y.mean() - X.mean(axis=0) @ w
