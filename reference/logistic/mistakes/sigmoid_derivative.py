import numpy as np

from sigmoid import sigmoid


def takes_a_probability(z):
    """z is treated as a probability, but it is a score.

    The familiar formula is written in terms of the sigmoid's output.
    """
    return z * (1 - z)


def plus_for_minus(z):
    """The second factor is 1 + sigmoid(z).

    The slope must fall to 0 for large scores. Does yours?
    """
    return sigmoid(z) * (1 + sigmoid(z))


def one_factor(z):
    """One factor is missing: this is only 1 - sigmoid(z).

    The slope is near 0 at both ends.
    """
    return 1 - sigmoid(z)


def the_sigmoid_itself(z):
    """This is the sigmoid itself, not its slope.

    The slope is largest at 0, and near 0 at both ends.
    """
    return sigmoid(z)


def sigmoid_of_one_minus(z):
    """The 1 - is inside the sigmoid, not outside.

    Is it the score or the probability that is subtracted from 1?
    """
    return sigmoid(z) * sigmoid(1 - z)


def score_in_second_factor(z):
    """The second factor uses the score where it needs the probability.

    Both factors are built from the same probability.
    """
    return sigmoid(z) * (1 - z)


def tanh_slope(z):
    """This is 1 - sigmoid(z) ** 2, the pattern of tanh's slope.

    Differentiate 1 / (1 + exp(-z)) with the chain rule.
    """
    return 1 - sigmoid(z) ** 2


def overflows_below(z):
    """exp overflows for very negative scores, which gives inf / inf.

    The slope can be written with the sigmoid alone, and that is already stable.
    """
    return np.exp(-z) / (1 + np.exp(-z)) ** 2


def overflows_above(z):
    """exp overflows for very positive scores, which gives inf / inf.

    The slope can be written with the sigmoid alone, and that is already stable.
    """
    return np.exp(z) / (1 + np.exp(z)) ** 2


def own_unstable_sigmoid(z):
    """It uses a sigmoid whose exp overflows for very negative scores.

    Call your stable sigmoid instead of writing the formula again.
    """
    p = 1 / (1 + np.exp(-z))
    return p * (1 - p)
