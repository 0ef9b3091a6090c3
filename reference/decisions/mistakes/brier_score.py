import numpy as np


def sum_not_mean(y, p):
    """The squared errors are added up, not averaged.

    Doubling the data should not double the score.
    """
    return np.sum((p - y) ** 2)


def absolute_error(y, p):
    """It averages the absolute errors, not their squares.

    The Brier score charges more than twice as much for twice the error.
    """
    return np.mean(np.abs(p - y))


def not_squared(y, p):
    """The errors are averaged without being squared.

    Errors of opposite sign should not cancel.
    """
    return np.mean(p - y)


def squares_the_mean(y, p):
    """The errors are averaged first and squared afterwards.

    Errors of opposite sign should not cancel. Check the brackets.
    """
    return np.mean(p - y) ** 2


def root(y, p):
    """It returns the square root of the mean squared error.

    The Brier score takes no root.
    """
    return np.sqrt(np.mean((p - y) ** 2))


def squares_p_only(y, p):
    """Only p is squared, not the difference between p and y.

    Check the brackets.
    """
    return np.mean(y - p**2)


def thresholds_first(y, p):
    """The probabilities are turned into 0s and 1s first, which gives the error rate.

    The Brier score judges the probabilities themselves.
    """
    return np.mean(((p >= 0.5) - y) ** 2)


def both_classes(y, p):
    """The result is twice the Brier score, as if each error counted once for each class.

    Here it is the mean of one squared error for each example.
    """
    return np.mean((p - y) ** 2 + ((1 - p) - (1 - y)) ** 2)


def halved(y, p):
    """The result is half the mean squared error.

    The Brier score has no factor of 1/2.
    """
    return np.mean((p - y) ** 2) / 2


def probability_of_class_0(y, p):
    """p is taken for the probability of class 0.

    p is the probability of class 1.
    """
    return np.mean((1 - p - y) ** 2)


def not_averaged(y, p):
    """It returns each example's squared error, not their mean.

    The score of a data set is one number.
    """
    return (p - y) ** 2


def all_pairs(y, p):
    """Every probability is compared with every label.

    Shapes (n, 1) and (n,) broadcast to (n, n).
    """
    return np.mean(p**2) - 2 * np.mean(p) * np.mean(y) + np.mean(y**2)


def in_place(y, p):
    """The labels are subtracted from p in place, which changes the caller's array.

    `p -= y` alters the array itself. Make a new one.
    """
    p -= y
    return np.mean(p**2)


def difference_of_squares(y, p):
    """p and y are squared before they are subtracted.

    Check the brackets.
    """
    return np.mean(p**2 - y**2)


def log_loss(y, p):
    """It returns the log loss.

    The Brier score is a mean squared error.
    """
    p = np.clip(p, 1e-15, 1 - 1e-15)
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


def norm_over_n(y, p):
    """It divides the length of the error vector by n, without squaring it.

    np.linalg.norm takes a square root.
    """
    return np.linalg.norm(p - y) / len(y)
