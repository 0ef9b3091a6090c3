import numpy as np

from sigmoid import sigmoid


def with_loops(X, y, learning_rate=0.1, n_iter=1000, l2=0.0):
    n, d = X.shape
    w, b = [0.0] * d, 0.0
    for _ in range(n_iter):
        errors = [sigmoid(sum(X[i, j] * w[j] for j in range(d)) + b) - y[i] for i in range(n)]
        dw = [sum(errors[i] * X[i, j] for i in range(n)) / n + l2 * w[j] for j in range(d)]
        w = [w[j] - learning_rate * dw[j] for j in range(d)]
        b -= learning_rate * sum(errors) / n
    return w, b


def with_weight_decay(X, y, learning_rate=0.1, n_iter=1000, l2=0.0):
    A = np.column_stack([X, np.ones(len(X))])
    decay = np.append(np.full(X.shape[1], 1 - learning_rate * l2), 1)
    theta = np.zeros(A.shape[1])
    for _ in range(n_iter):
        theta = decay * theta + learning_rate * (y - 1 / (1 + np.exp(-A @ theta))) @ A / len(y)
    return theta[:-1], theta[-1]
