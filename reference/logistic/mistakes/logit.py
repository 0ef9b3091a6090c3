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
