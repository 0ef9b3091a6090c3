import numpy as np

from sigmoid import sigmoid, sigmoid_derivative


def sums(X, y, w, b):
    """Both parts are summed over the examples, not averaged.

    The loss is a mean, so its gradient is one too.
    """
    p = sigmoid(X @ w + b)
    dz = 2 * (p - y) * p * (1 - p)
    return X.T @ dz, np.sum(dz)


def dw_summed(X, y, w, b):
    """dw is summed over the examples, not averaged.

    X.T @ v adds up n terms.
    """
    p = sigmoid(X @ w + b)
    dz = 2 * (p - y) * p * (1 - p)
    return X.T @ dz, np.mean(dz)


def db_summed(X, y, w, b):
    """db is summed over the examples, not averaged.

    The loss is a mean, for the bias too.
    """
    p = sigmoid(X @ w + b)
    dz = 2 * (p - y) * p * (1 - p)
    return X.T @ dz / len(y), np.sum(dz)


def divides_by_d(X, y, w, b):
    """The sums are divided by the number of features, not of examples.

    Which axis of X counts the examples?
    """
    p = sigmoid(X @ w + b)
    dz = 2 * (p - y) * p * (1 - p)
    return X.T @ dz / X.shape[1], np.sum(dz) / X.shape[1]


def wrong_sign(X, y, w, b):
    """The error is y - p, so the gradient has the wrong sign.

    A gradient points uphill. If p is too high, does raising b help?
    """
    p = sigmoid(X @ w + b)
    dz = 2 * (y - p) * p * (1 - p)
    return X.T @ dz / len(y), np.mean(dz)


def no_bias(X, y, w, b):
    """The bias is left out of the scores.

    The gradient is taken at the model (w, b).
    """
    p = sigmoid(X @ w)
    dz = 2 * (p - y) * p * (1 - p)
    return X.T @ dz / len(y), np.mean(dz)


def no_transpose(X, y, w, b):
    """X is not transposed, so it is the features that are summed over.

    dw has one entry a feature, each a mean over the examples.
    """
    p = sigmoid(X @ w + b)
    dz = 2 * (p - y) * p * (1 - p)
    return X @ dz / len(y), np.mean(dz)


def no_two(X, y, w, b):
    """The factor 2 is missing.

    This loss has no 1/2 in front. What is the derivative of a square?
    """
    p = sigmoid(X @ w + b)
    dz = (p - y) * p * (1 - p)
    return X.T @ dz / len(y), np.mean(dz)


def no_slope(X, y, w, b):
    """The chain rule stops short: the sigmoid's slope is missing.

    The probability depends on the score. How fast?
    """
    p = sigmoid(X @ w + b)
    dz = 2 * (p - y)
    return X.T @ dz / len(y), np.mean(dz)


def log_loss_instead(X, y, w, b):
    """This is the gradient of the log loss.

    For the squared loss, nothing cancels in the chain rule.
    """
    p = sigmoid(X @ w + b)
    dz = p - y
    return X.T @ dz / len(y), np.mean(dz)


def slope_at_probability(X, y, w, b):
    """The sigmoid's slope is taken at the probability, not at the score.

    What does sigmoid_derivative expect as its argument?
    """
    p = sigmoid(X @ w + b)
    dz = 2 * (p - y) * sigmoid_derivative(p)
    return X.T @ dz / len(y), np.mean(dz)


def half_a_slope(X, y, w, b):
    """The sigmoid's slope lacks its factor 1 - p.

    Compare it with your sigmoid_derivative.
    """
    p = sigmoid(X @ w + b)
    dz = 2 * (p - y) * p
    return X.T @ dz / len(y), np.mean(dz)


def no_sigmoid(X, y, w, b):
    """This is the gradient for a plain line: the sigmoid is missing.

    The prediction is a probability.
    """
    dz = 2 * (X @ w + b - y)
    return X.T @ dz / len(y), np.mean(dz)


def db_of_the_log_loss(X, y, w, b):
    """dw is right, but db is that of the log loss: the mean of p - y.

    The chain rule reaches the bias by the same path as the weights.
    """
    p = sigmoid(X @ w + b)
    return X.T @ (2 * (p - y) * p * (1 - p)) / len(y), np.mean(p - y)


def db_without_the_slope(X, y, w, b):
    """dw is right, but db lacks the sigmoid's slope.

    The chain rule reaches the bias by the same path as the weights.
    """
    p = sigmoid(X @ w + b)
    return X.T @ (2 * (p - y) * p * (1 - p)) / len(y), np.mean(2 * (p - y))


def dw_without_the_slope(X, y, w, b):
    """db is right, but dw lacks the sigmoid's slope.

    The chain rule reaches the weights by the same path as the bias.
    """
    p = sigmoid(X @ w + b)
    return X.T @ (2 * (p - y)) / len(y), np.mean(2 * (p - y) * p * (1 - p))


def db_not_averaged(X, y, w, b):
    """db is an array of every example's term, not their mean.

    There is one bias, so its gradient is one number.
    """
    p = sigmoid(X @ w + b)
    dz = 2 * (p - y) * p * (1 - p)
    return X.T @ dz / len(y), dz


def error_still_squared(X, y, w, b):
    """The error is still squared after differentiating.

    What is the derivative of a square?
    """
    p = sigmoid(X @ w + b)
    dz = 2 * (p - y) ** 2 * p * (1 - p)
    return X.T @ dz / len(y), np.mean(dz)


def other_half_of_the_slope(X, y, w, b):
    """The sigmoid's slope lacks its factor p.

    The slope is near 0 at both ends.
    """
    p = sigmoid(X @ w + b)
    dz = 2 * (p - y) * (1 - p)
    return X.T @ dz / len(y), np.mean(dz)


def slope_of_the_score(X, y, w, b):
    """The sigmoid's slope is written as z * (1 - z), with the score in place of the probability.

    The familiar formula is written in terms of the sigmoid's output.
    """
    z = X @ w + b
    dz = 2 * (sigmoid(z) - y) * z * (1 - z)
    return X.T @ dz / len(y), np.mean(dz)


def error_of_the_score(X, y, w, b):
    """The error is the score minus the label, not the probability minus the label.

    The loss compares sigmoid(z) with y.
    """
    z = X @ w + b
    dz = 2 * (z - y) * sigmoid_derivative(z)
    return X.T @ dz / len(y), np.mean(dz)


def dw_divided_by_d(X, y, w, b):
    """dw is divided by the number of features, not of examples.

    Which axis of X counts the examples?
    """
    p = sigmoid(X @ w + b)
    dz = 2 * (p - y) * p * (1 - p)
    return X.T @ dz / len(w), np.mean(dz)


def mean_slope(X, y, w, b):
    """Every error is multiplied by the mean of the sigmoid's slopes, not by its own.

    Apply the chain rule to each example, and average last.
    """
    p = sigmoid(X @ w + b)
    dz = 2 * (p - y) * np.mean(p * (1 - p))
    return X.T @ dz / len(y), np.mean(dz)


def summed_slope(X, y, w, b):
    """Every error is multiplied by the sum of the sigmoid's slopes, not by its own.

    Between two vectors, @ adds the products up. Compare it with *.
    """
    p = sigmoid(X @ w + b)
    dz = 2 * (p - y) * (p @ (1 - p))
    return X.T @ dz / len(y), np.mean(dz)


def label_in_second_factor(X, y, w, b):
    """The sigmoid's slope is written as p * (1 - y), with the label in it.

    The slope depends on the score alone.
    """
    p = sigmoid(X @ w + b)
    dz = 2 * (p - y) * p * (1 - y)
    return X.T @ dz / len(y), np.mean(dz)


def label_in_first_factor(X, y, w, b):
    """The sigmoid's slope is written as y * (1 - p), with the label in it.

    The slope depends on the score alone.
    """
    p = sigmoid(X @ w + b)
    dz = 2 * (p - y) * y * (1 - p)
    return X.T @ dz / len(y), np.mean(dz)
