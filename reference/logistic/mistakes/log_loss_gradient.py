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


def db_not_averaged(X, y, w, b):
    """db is an array of every example's error, not their mean.

    There is one bias, so its gradient is one number.
    """
    dz = sigmoid(X @ w + b) - y
    return X.T @ dz / len(y), dz


def dw_averaged_into_one(X, y, w, b):
    """dw is averaged over the features too, into one number.

    Each weight has a slope of its own. Which axis holds the examples?
    """
    dz = sigmoid(X @ w + b) - y
    return np.mean(X * dz[:, None]), np.mean(dz)


def mean_of_the_product(X, y, w, b):
    """dw is the mean of the entries of X.T @ error: one number, and not divided by n.

    X.T @ v has already added up the examples. It only needs dividing.
    """
    dz = sigmoid(X @ w + b) - y
    return np.mean(X.T @ dz), np.mean(dz)


def no_labels(X, y, w, b):
    """The labels are left out: the error is p itself.

    When the model is right, the gradient should be near 0.
    """
    p = sigmoid(X @ w + b)
    return X.T @ p / len(y), np.mean(p)


def bias_outside(X, y, w, b):
    """The bias is added after the sigmoid.

    The bias is part of the score.
    """
    dz = sigmoid(X @ w) + b - y
    return X.T @ dz / len(y), np.mean(dz)


def stops_at_the_probability(X, y, w, b):
    """The chain rule stops short: this is the slope in p, not in the score.

    Multiply by the sigmoid's slope, and see what cancels.
    """
    p = sigmoid(X @ w + b)
    dz = (p - y) / (p * (1 - p))
    return X.T @ dz / len(y), np.mean(dz)


def product_of_means(X, y, w, b):
    """The features and the errors are averaged separately, and then multiplied.

    Each example's error goes with that example's features.
    """
    db = np.mean(sigmoid(X @ w + b) - y)
    return X.mean(axis=0) * db, db


def dw_divided_by_d(X, y, w, b):
    """dw is divided by the number of features, not of examples.

    Which axis of X counts the examples?
    """
    dz = sigmoid(X @ w + b) - y
    return X.T @ dz / len(w), np.mean(dz)


def dw_divided_by_entries(X, y, w, b):
    """dw is divided by the number of features as well as by n.

    The loss has one term for each example.
    """
    dz = sigmoid(X @ w + b) - y
    return X.T @ dz / X.size, np.mean(dz)


def rounded_predictions(X, y, w, b):
    """The error uses 0/1 predictions, not probabilities.

    The loss is smooth in the score, and so is its gradient.
    """
    dz = np.round(sigmoid(X @ w + b)) - y
    return X.T @ dz / len(y), np.mean(dz)
