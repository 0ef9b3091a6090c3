import numpy as np

from sigmoid import logit, sigmoid


def ignores_threshold(w, b, threshold=0.5):
    """The threshold is ignored: this is always the boundary at 0.5.

    Which score has the threshold as its probability?
    """
    if w == 0:
        raise ValueError("no boundary")
    return -b / w


def threshold_as_score(w, b, threshold=0.5):
    """The threshold is used as a score, but it is a probability.

    Turn it into a score first.
    """
    if w == 0:
        raise ValueError("no boundary")
    return (threshold - b) / w


def sigmoid_for_logit(w, b, threshold=0.5):
    """The threshold goes through the sigmoid instead of its inverse.

    You have a probability, and need a score.
    """
    if w == 0:
        raise ValueError("no boundary")
    return (sigmoid(threshold) - b) / w


def log_for_logit(w, b, threshold=0.5):
    """It takes the logarithm of the threshold, not of its odds.

    Which score has probability 0.5?
    """
    if w == 0:
        raise ValueError("no boundary")
    return (np.log(threshold) - b) / w


def adds_bias(w, b, threshold=0.5):
    """The bias is added where it should be subtracted.

    Put your answer back into w * x + b.
    """
    if w == 0:
        raise ValueError("no boundary")
    return (logit(threshold) + b) / w


def odds_upside_down(w, b, threshold=0.5):
    """The threshold's score has the wrong sign.

    With w > 0, should a higher threshold move the boundary left or right?
    """
    if w == 0:
        raise ValueError("no boundary")
    return (-logit(threshold) - b) / w


def missing_brackets(w, b, threshold=0.5):
    """Only the bias is divided by w.

    Check the brackets: put your answer back into w * x + b.
    """
    if w == 0:
        raise ValueError("no boundary")
    return logit(threshold) - b / w


def no_error(w, b, threshold=0.5):
    """A weight of 0 does not raise ValueError.

    NumPy divides by zero without an exception, so test for it yourself.
    """
    return (logit(threshold) - b) / w


def zero_division(w, b, threshold=0.5):
    """A weight of 0 raises ZeroDivisionError, not ValueError.

    Test for it before you divide.
    """
    return float(logit(threshold) - b) / w


def returns_none(w, b, threshold=0.5):
    """A weight of 0 returns None instead of raising ValueError.

    Raise the exception, so that the caller cannot miss it.
    """
    if w == 0:
        return None
    return (logit(threshold) - b) / w


def refuses_negative(w, b, threshold=0.5):
    """Negative weights are refused too.

    A falling curve crosses the threshold just as a rising one does.
    """
    if w <= 0:
        raise ValueError("no boundary")
    return (logit(threshold) - b) / w


def refuses_tiny(w, b, threshold=0.5):
    """A tiny weight is treated as 0.

    Only a weight of exactly 0 has no boundary.
    """
    if np.isclose(w, 0):
        raise ValueError("no boundary")
    return (logit(threshold) - b) / w


def divides_the_wrong_way(w, b, threshold=0.5):
    """w is divided by the rest, instead of the rest by w.

    Solve w * x + b = score for x, one step at a time.
    """
    if w == 0:
        raise ValueError("no boundary")
    return w / np.float64(logit(threshold) - b)


def multiplies_by_w(w, b, threshold=0.5):
    """It multiplies by w where it should divide.

    Solve w * x + b = score for x, one step at a time.
    """
    if w == 0:
        raise ValueError("no boundary")
    return (logit(threshold) - b) * w


def no_bias(w, b, threshold=0.5):
    """The bias is left out.

    Solve w * x + b = score for x, one step at a time.
    """
    if w == 0:
        raise ValueError("no boundary")
    return logit(threshold) / w


def odds_for_logit(w, b, threshold=0.5):
    """It uses the threshold's odds, without their logarithm.

    Which score has the threshold as its probability?
    """
    if w == 0:
        raise ValueError("no boundary")
    return (threshold / (1 - threshold) - b) / w


def returns_nan(w, b, threshold=0.5):
    """A weight of 0 returns nan instead of raising ValueError.

    The caller should be stopped, not handed a value.
    """
    if w == 0:
        return np.nan
    return (logit(threshold) - b) / w


def returns_the_error(w, b, threshold=0.5):
    """The ValueError is returned, not raised.

    An exception does nothing until it is raised.
    """
    if w == 0:
        return ValueError("no boundary")
    return (logit(threshold) - b) / w


def asserts(w, b, threshold=0.5):
    """A weight of 0 raises AssertionError, not ValueError.

    An assert has an exception of its own. Raise the one that is asked for.
    """
    assert w != 0, "no boundary"
    return (logit(threshold) - b) / w
