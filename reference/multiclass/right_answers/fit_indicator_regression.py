import numpy as np

from softmax import one_hot


def by_inverse(X, y, n_classes):
    A = np.column_stack([np.ones(len(X)), X])
    theta = np.linalg.inv(A.T @ A) @ A.T @ one_hot(y, n_classes)
    return theta[1:], theta[0]


def class_by_class(X, y, n_classes):
    Q, R = np.linalg.qr(X - X.mean(axis=0))
    W, b = np.zeros((X.shape[1], n_classes)), np.zeros(n_classes)
    for j in range(n_classes):
        share = np.mean(y == j)
        W[:, j] = np.linalg.solve(R, Q.T @ ((y == j) - share))
        b[j] = share - X.mean(axis=0) @ W[:, j]
    return W, b
