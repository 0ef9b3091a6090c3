import numpy as np


def summed(y, scores):
    """The squared residuals are added up, not averaged.

    A loss is a mean over the examples.
    """
    return np.sum((y - scores) ** 2)


def halved(y, scores):
    """The result is half the mean squared error.

    Some books halve it to tidy the gradient. This one is the plain mean.
    """
    return np.mean((y - scores) ** 2) / 2


def root(y, scores):
    """It returns the square root of the mean squared error.

    No root is asked for.
    """
    return np.sqrt(np.mean((y - scores) ** 2))


def absolute(y, scores):
    """It averages the sizes of the residuals, not their squares.

    A residual of 3 should cost 9.
    """
    return np.mean(np.abs(y - scores))


def not_squared(y, scores):
    """The residuals are not squared, so they cancel.

    A residual of -3 should cost 9.
    """
    return np.mean(y - scores)


def squares_the_mean(y, scores):
    """The residuals are averaged first, and squared afterwards.

    Residuals of 1 and -1 must not cancel.
    """
    return np.mean(y - scores) ** 2


def squares_the_sum(y, scores):
    """The residuals are added up first, and squared afterwards.

    Residuals of 1 and -1 must not cancel.
    """
    return np.sum(y - scores) ** 2 / len(y)


def squares_scores(y, scores):
    """Only the scores are squared, not the residuals.

    Check the brackets.
    """
    return np.mean(y - scores**2)


def difference_of_squares(y, scores):
    """It subtracts the squares, instead of squaring the difference.

    Find each residual first.
    """
    return np.mean(y**2 - scores**2)


def variance(y, scores):
    """It returns the variance of the residuals, which ignores their mean.

    Scores that are all 3 too high should cost 9.
    """
    return np.var(y - scores)


def unsquared_norm(y, scores):
    """It divides the length of the residual vector by n, not its squared length.

    A norm has a square root in it.
    """
    return np.linalg.norm(y - scores) / len(y)


def every_pair(y, scores):
    """Every target is compared with every score.

    A column minus a row broadcasts to an (n, n) table.
    """
    return np.mean((y[:, None] - scores) ** 2)


def in_place(y, scores):
    """The residuals are written over the caller's scores.

    `a -= b` alters the caller's array. Make a new one.
    """
    scores -= y
    return np.mean(scores**2)
