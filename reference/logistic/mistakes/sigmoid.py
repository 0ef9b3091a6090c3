import math

import numpy as np


def flipped_sign(z):
    """The sign of z is flipped, which gives 1 - sigmoid(z).

    Should a large score give a probability near 0, or near 1?
    """
    return 1 / (1 + np.exp(z))


def minus_in_denominator(z):
    """The denominator subtracts the exponential instead of adding it.

    What should the result be at z = 0?
    """
    return 1 / (1 - np.exp(-z))


def missing_brackets(z):
    """Only the 1 is in the denominator: brackets are missing.

    Division binds more tightly than addition.
    """
    return 1 / 1 + np.exp(-z)


def overflows_below(z):
    """exp overflows for very negative scores.

    The sigmoid has a second form, which is safe when z is negative. Choose by sign.
    """
    return 1 / (1 + np.exp(-z))


def overflows_above(z):
    """exp overflows for very positive scores, which gives inf / inf.

    This form is safe for one sign of z only. Which form is safe for the other?
    """
    return np.exp(z) / (1 + np.exp(z))


def computes_both_branches(z):
    """Both forms are computed for every score, so one of them still overflows.

    np.where picks after both branches have run. Keep huge numbers out of exp altogether.
    """
    return np.where(z >= 0, 1 / (1 + np.exp(-z)), np.exp(z) / (1 + np.exp(z)))


def branches_swapped(z):
    """Each stable form is used for the wrong sign of z.

    For a negative z, is it exp(z) or exp(-z) that is small?
    """
    large = np.exp(np.abs(z))
    return np.where(z >= 0, large, 1) / (1 + large)


def loses_the_sign(z):
    """Negative scores are treated as positive ones.

    What is sigmoid(-z), in terms of sigmoid(z)?
    """
    return 1 / (1 + np.exp(-np.abs(z)))


def branches_on_an_array(z):
    """An if statement tests the whole array at once, so only single numbers work.

    Each entry needs its own choice: think of a mask, or np.where.
    """
    if z >= 0:
        return 1 / (1 + np.exp(-z))
    return np.exp(z) / (1 + np.exp(z))


def scalar_to_array(z):
    """A single number comes back as an array of length 1.

    The result has the shape of the input, and a number has none.
    """
    return np.exp(-np.logaddexp(0, -np.atleast_1d(z)))


def integer_output(z):
    """The result is stored in an array of the input's type, so an integer score gives 0.

    np.empty_like and np.zeros_like copy the dtype too.
    """
    out = np.zeros_like(z)
    out[...] = np.exp(-np.logaddexp(0, -z))
    return out


def tanh(z):
    """This is tanh, which runs from -1 to 1.

    A probability runs from 0 to 1, and is 0.5 at z = 0.
    """
    return np.tanh(z)


def tanh_unscaled(z):
    """The tanh form does not halve z, so the curve is twice as steep.

    Compare the slopes of the two curves at 0.
    """
    return (1 + np.tanh(z)) / 2


def no_one(z):
    """The 1 is missing from the denominator, which leaves exp(z).

    The sigmoid never exceeds 1.
    """
    return 1 / np.exp(-z)


def no_exponential(z):
    """The exponential is missing: this is 1 / (1 - z).

    What keeps the denominator positive for every score?
    """
    return 1 / (1 - np.asarray(z, dtype=float))


def minus_outside_the_exponential(z):
    """The denominator is 1 - exp(z): the minus sign is outside the exponential.

    exp(-z) is not -exp(z).
    """
    return 1 / (1 - np.exp(z))


def base_two(z):
    """The exponential has base 2, not e.

    Use the natural exponential.
    """
    return 1 / (1 + np.exp2(-z))


def step(z):
    """It returns 0 or 1, not a probability.

    The sigmoid rises smoothly, through 0.5 at a score of 0.
    """
    return np.where(z >= 0, 1.0, 0.0)


def math_exp(z):
    """It uses a function that takes single numbers only.

    The math module does not work on arrays. NumPy has its own exp.
    """
    return 1 / (1 + math.exp(-z))
