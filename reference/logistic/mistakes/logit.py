import math

import numpy as np

from sigmoid import sigmoid


def odds_upside_down(p):
    """The odds are upside down, which flips the sign.

    Should a probability above 0.5 give a positive or a negative score?
    """
    return np.log((1 - p) / p)


def no_logarithm(p):
    """These are the odds: the logarithm is missing.

    The sigmoid has an exp in it. What undoes that?
    """
    return p / (1 - p)


def log_of_p(p):
    """This is log(p), not the logarithm of the odds.

    What should a probability of 0.5 give?
    """
    return np.log(p)


def ratio_of_logs(p):
    """The logarithms are divided, instead of the probabilities.

    log(a / b) is not log(a) / log(b).
    """
    return np.log(p) / np.log(1 - p)


def bracket_too_early(p):
    """Only p is inside the logarithm: log(p) is divided by 1 - p.

    Check where the logarithm's bracket closes.
    """
    return np.log(p) / (1 - p)


def sum_of_logs(p):
    """The two logarithms are added, not subtracted.

    What should a probability of 0.5 give?
    """
    return np.log(p) + np.log(1 - p)


def plus_in_denominator(p):
    """The denominator is 1 + p.

    Odds compare the chance of yes with the chance of no.
    """
    return np.log(p / (1 + p))


def reciprocal(p):
    """This is 1 / sigmoid(p): the reciprocal, not the inverse function.

    Solve p = sigmoid(z) for z.
    """
    return 1 / sigmoid(p)


def clips_too_much(p):
    """p is clipped, which changes the answer near 0 and 1.

    Every p that you are given is already safe.
    """
    p = np.clip(p, 1e-4, 1 - 1e-4)
    return np.log(p / (1 - p))


def missing_inner_brackets(p):
    """The result is -inf for every p: it takes the logarithm of 0.

    Division comes before subtraction. Check the brackets.
    """
    return np.log(p / 1 - p)


def the_sigmoid_itself(p):
    """This is the sigmoid, not its inverse.

    A probability goes in, and a score comes out.
    """
    return sigmoid(p)


def reciprocal_without_the_one(p):
    """This is -log(p): the logarithm of 1 / p, not of the odds.

    Solve p = 1 / (1 + exp(-z)) for z, one step at a time.
    """
    return np.log(1 / p)


def math_log(p):
    """It uses a function that takes single numbers only.

    The math module does not work on arrays. NumPy has its own log.
    """
    return math.log(p / (1 - p))


def single_precision(p):
    """p is rounded to float32, which loses digits near 0.5 and near 1.

    Keep the float64 that you are given.
    """
    p = np.asarray(p, dtype=np.float32)
    return np.log(p / (1 - p))
