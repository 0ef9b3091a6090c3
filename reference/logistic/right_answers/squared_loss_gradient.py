import numpy as np

from sigmoid import sigmoid


def with_a_loop(X, y, w, b):
    dw, db = np.zeros(len(w)), 0.0
    for row, label in zip(X, y, strict=True):
        p = sigmoid(row @ w + b)
        dz = 2 * (p - label) * p * (1 - p)
        dw, db = dw + dz * row, db + dz
    return dw / len(y), db / len(y)


def with_the_bias_as_a_weight(X, y, w, b):
    A = np.column_stack([X, np.ones(len(X))])
    z = A @ np.append(w, b)
    gradient = ((1 + np.tanh(z / 2)) / 2 - y) / (1 + np.cosh(z)) @ A / len(y)
    return gradient[:-1], gradient[-1]
