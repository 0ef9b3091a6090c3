import numpy as np

from sigmoid import sigmoid


def sums(X, y, w, b):
    """Both parts are summed over the examples, not averaged.

    The loss is a mean, so its gradient is one too.
    """
    p = sigmoid(X @ w + b)
    dz = p - y
    return X.T @ dz, np.sum(dz)


def dw_summed(X, y, w, b):
    """dw is summed over the examples, not averaged.

    X.T @ v adds up n terms.
    """
    p = sigmoid(X @ w + b)
    dz = p - y
    return X.T @ dz, np.mean(dz)


def db_summed(X, y, w, b):
    """db is summed over the examples, not averaged.

    The loss is a mean, for the bias too.
    """
    p = sigmoid(X @ w + b)
    dz = p - y
    return X.T @ dz / len(y), np.sum(dz)


def divides_by_d(X, y, w, b):
    """The sums are divided by the number of features, not of examples.

    Which axis of X counts the examples?
    """
    p = sigmoid(X @ w + b)
    dz = p - y
    return X.T @ dz / X.shape[1], np.sum(dz) / X.shape[1]


def wrong_sign(X, y, w, b):
    """The error is y - p, so the gradient has the wrong sign.

    A gradient points uphill. If p is too high, does raising b help?
    """
    p = sigmoid(X @ w + b)
    dz = y - p
    return X.T @ dz / len(y), np.mean(dz)


def no_bias(X, y, w, b):
    """The bias is left out of the scores.

    The gradient is taken at the model (w, b).
    """
    p = sigmoid(X @ w)
    dz = p - y
    return X.T @ dz / len(y), np.mean(dz)


def no_transpose(X, y, w, b):
    """X is not transposed, so it is the features that are summed over.

    dw has one entry a feature, each a mean over the examples.
    """
    p = sigmoid(X @ w + b)
    dz = p - y
    return X @ dz / len(y), np.mean(dz)


def no_sigmoid(X, y, w, b):
    """The error uses the scores, not the probabilities.

    What is compared with the label?
    """
    dz = X @ w + b - y
    return X.T @ dz / len(y), np.mean(dz)


def extra_slope(X, y, w, b):
    """The error is multiplied by the sigmoid's slope, which cancels for the log loss.

    Carry the chain rule through to the end.
    """
    p = sigmoid(X @ w + b)
    dz = (p - y) * p * (1 - p)
    return X.T @ dz / len(y), np.mean(dz)


def hard_predictions(X, y, w, b):
    """The error uses 0/1 predictions, not probabilities.

    The loss is smooth in the score, and so is its gradient.
    """
    dz = (X @ w + b >= 0) - y
    return X.T @ dz / len(y), np.mean(dz)
