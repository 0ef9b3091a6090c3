import numpy as np

from softmax import softmax


def with_loops(X, W, b):
    labels = []
    for x in X:
        scores = [sum(x * W[:, j], b[j]) for j in range(len(b))]
        labels.append(scores.index(max(scores)))
    return labels


def most_probable(X, W, b):
    return softmax(X @ W + b).argmax(axis=1)


def by_sorting(X, W, b):
    return np.argsort(-b - X @ W, axis=1, kind="stable")[:, 0]
