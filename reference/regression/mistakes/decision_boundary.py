import numpy as np


def where_zero(w, b, threshold=0.5):
    """This is where the score is 0, not where it equals the threshold.

    Put your answer back into w * x + b.
    """
    if w == 0:
        raise ValueError("no boundary")
    return -b / w


def ignores_threshold(w, b, threshold=0.5):
    """The threshold is ignored: it is always 0.5.

    Use the value that the caller gives.
    """
    if w == 0:
        raise ValueError("no boundary")
    return (0.5 - b) / w


def adds_bias(w, b, threshold=0.5):
    """The bias is added where it should be subtracted.

    Put your answer back into w * x + b.
    """
    if w == 0:
        raise ValueError("no boundary")
    return (threshold + b) / w


def no_bias(w, b, threshold=0.5):
    """The bias is left out.

    Put your answer back into w * x + b.
    """
    if w == 0:
        raise ValueError("no boundary")
    return threshold / w


def backwards(w, b, threshold=0.5):
    """The subtraction is the wrong way round, so the sign is wrong.

    Put your answer back into w * x + b.
    """
    if w == 0:
        raise ValueError("no boundary")
    return (b - threshold) / w


def missing_brackets(w, b, threshold=0.5):
    """Only the bias is divided by w.

    Check the brackets: put your answer back into w * x + b.
    """
    if w == 0:
        raise ValueError("no boundary")
    return threshold - b / w


def multiplies(w, b, threshold=0.5):
    """It multiplies by w where it should divide.

    Put your answer back into w * x + b.
    """
    if w == 0:
        raise ValueError("no boundary")
    return (threshold - b) * w


def threshold_as_probability(w, b, threshold=0.5):
    """The threshold is turned into log-odds, but it is already a score.

    There is no sigmoid in this model.
    """
    if w == 0:
        raise ValueError("no boundary")
    return (np.log(threshold / (1 - threshold)) - b) / w


def loses_sign(w, b, threshold=0.5):
    """The sign of w is ignored.

    A falling line crosses the threshold on the other side.
    """
    if w == 0:
        raise ValueError("no boundary")
    return (threshold - b) / abs(w)


def zero_division(w, b, threshold=0.5):
    """A weight of 0 raises ZeroDivisionError, not ValueError.

    Test for it before you divide.
    """
    return (threshold - b) / w


def returns_none(w, b, threshold=0.5):
    """A weight of 0 returns None instead of raising ValueError.

    Raise the exception, so that the caller cannot miss it.
    """
    if w == 0:
        return None
    return (threshold - b) / w


def returns_nan(w, b, threshold=0.5):
    """A weight of 0 returns nan instead of raising ValueError.

    Raise the exception, so that the caller cannot miss it.
    """
    if w == 0:
        return np.nan
    return (threshold - b) / w


def returns_infinity(w, b, threshold=0.5):
    """A weight of 0 returns infinity instead of raising ValueError.

    Raise the exception, so that the caller cannot miss it.
    """
    if w == 0:
        return np.inf
    return (threshold - b) / w


def refuses_negative(w, b, threshold=0.5):
    """Negative weights are refused too.

    A falling line crosses the threshold just as a rising one does.
    """
    if w <= 0:
        raise ValueError("no boundary")
    return (threshold - b) / w


def refuses_tiny(w, b, threshold=0.5):
    """A tiny weight is treated as 0.

    Only a weight of exactly 0 has no boundary.
    """
    if np.isclose(w, 0):
        raise ValueError("no boundary")
    return (threshold - b) / w


def zero_means_default(w, b, threshold=0.5):
    """A threshold of 0 is replaced by 0.5.

    0 is false in Python, but it is a perfectly good threshold.
    """
    if w == 0:
        raise ValueError("no boundary")
    return ((threshold or 0.5) - b) / w


def returns_the_error(w, b, threshold=0.5):
    """The ValueError is returned, not raised.

    An exception does nothing until it is raised.
    """
    if w == 0:
        return ValueError("no boundary")
    return (threshold - b) / w


def asserts(w, b, threshold=0.5):
    """A weight of 0 raises AssertionError, not ValueError.

    `assert` has an exception of its own. Raise the one that the docstring names.
    """
    assert w != 0
    return (threshold - b) / w


def raises_a_plain_exception(w, b, threshold=0.5):
    """A weight of 0 raises a plain Exception, not ValueError.

    Raise the one that the docstring names, so that the caller can catch it.
    """
    if w == 0:
        raise Exception("no boundary")
    return (threshold - b) / w


def returns_zero(w, b, threshold=0.5):
    """A weight of 0 returns 0 instead of raising ValueError.

    A flat line has no boundary, and 0 would pass for one.
    """
    return (threshold - b) / w if w else 0.0


def floor_division(w, b, threshold=0.5):
    """The result is rounded down to a whole number.

    Look for // where / is meant.
    """
    if w == 0:
        raise ValueError("no boundary")
    return (threshold - b) // w
