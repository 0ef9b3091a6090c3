import numpy as np

from softmax import softmax


def with_loops(X, y, W, b):
    dW, db = np.zeros(W.shape), np.zeros(b.shape)
    for x, label in zip(X, y, strict=True):
        for j, p in enumerate(softmax(x @ W + b)):
            dW[:, j] += (p - (j == label)) * x
            db[j] += p - (j == label)
    return dW / len(y), db / len(y)


def expected_minus_observed(X, y, W, b):
    powers = np.exp(X @ W + b)
    P = powers / powers.sum(axis=1)[:, None]
    observed = np.stack([X[y == j].sum(axis=0) for j in range(len(b))], axis=1)
    counts = np.bincount(y, minlength=len(b))
    return (X.T @ P - observed) / len(y), (P.sum(axis=0) - counts) / len(y)
