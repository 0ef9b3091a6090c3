import numpy as np

from sigmoid import sigmoid


def with_a_loop(X, y, w, b):
    n, d = X.shape
    dw, db = [0.0] * d, 0.0
    for i in range(n):
        error = sigmoid(sum(X[i, j] * w[j] for j in range(d)) + b) - y[i]
        for j in range(d):
            dw[j] += error * X[i, j] / n
        db += error / n
    return dw, db


def with_signed_labels(X, y, w, b):
    signs = 2 * y - 1
    dz = -signs / (1 + np.exp(signs * (X @ w + b)))
    return (X * dz[:, None]).mean(axis=0), dz.mean()
