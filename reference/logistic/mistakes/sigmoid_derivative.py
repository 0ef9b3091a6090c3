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


def no_numerator(z):
    """This is sigmoid(z) ** 2: the factor exp(-z) is missing.

    The chain rule also differentiates the exponential.
    """
    return sigmoid(z) ** 2


def wrong_sign(z):
    """The slope has the wrong sign.

    The sigmoid only ever rises. Differentiating exp(-z) brings a minus sign of its own.
    """
    return sigmoid(z) * (sigmoid(z) - 1)


def missing_brackets(z):
    """The result is 0 for every score.

    Multiplication comes before subtraction. Check the brackets.
    """
    return sigmoid(z) * 1 - sigmoid(z)


def sigmoid_twice(z):
    """The sigmoid is applied twice: the slope is taken at sigmoid(z), not at z.

    z is a score. It goes through the sigmoid once.
    """
    p = sigmoid(sigmoid(z))
    return p * (1 - p)


def divides_the_factors(z):
    """The two factors are divided, not multiplied, which gives the odds.

    The slope is near 0 at both ends.
    """
    return sigmoid(z) / (1 - sigmoid(z))


def square_inside(z):
    """Only the exponential is squared, not the whole denominator.

    Check the brackets.
    """
    return np.exp(-z) / (1 + np.exp(-z) ** 2)


def mixed_signs(z):
    """The exponentials on top and underneath have opposite signs.

    The slope is the same at z and at -z.
    """
    return np.exp(z) / (1 + np.exp(-z)) ** 2


def stable_form_not_squared(z):
    """The denominator 1 + exp(-abs(z)) is not squared.

    The quotient rule squares the denominator. The slope at 0 is 0.25.
    """
    small = np.exp(-np.abs(z))
    return small / (1 + small)
