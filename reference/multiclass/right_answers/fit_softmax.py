import math

import numpy as np

from softmax import one_hot, softmax


def with_loops(X, y, n_classes, learning_rate=0.1, n_iter=1000):
    n, d = X.shape
    W, b = np.zeros((d, n_classes)), np.zeros(n_classes)
    for _ in range(n_iter):
        dW, db = np.zeros_like(W), np.zeros_like(b)
        for i in range(n):
            scores = [sum(X[i, j] * W[j, c] for j in range(d)) + b[c] for c in range(n_classes)]
            total = sum(map(math.exp, scores))
            for c in range(n_classes):
                error = math.exp(scores[c]) / total - (y[i] == c)
                db[c] += error
                for j in range(d):
                    dW[j, c] += error * X[i, j]
        W, b = W - learning_rate * dW / n, b - learning_rate * db / n
    return W, b


def in_the_span_of_the_rows(X, y, n_classes, learning_rate=0.1, n_iter=1000):
    # Every step adds a multiple of each row, so it is enough to keep those multiples.
    kernel, shares = X @ X.T + 1, np.zeros((len(y), n_classes))
    for _ in range(n_iter):
        shares += learning_rate * (one_hot(y, n_classes) - softmax(kernel @ shares)) / len(y)
    return X.T @ shares, shares.sum(axis=0)
