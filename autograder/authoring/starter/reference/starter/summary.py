"""Summaries of a sample of numbers."""

import numpy as np


def mean(values: np.ndarray) -> float:
    """Return the mean of the values.

    Shapes: values (n,) -> a number.

    >>> print(mean(np.array([1.0, 2.0, 6.0])))
    3.0
    """
    return float(np.sum(values) / len(values))


def centre(values: np.ndarray) -> np.ndarray:
    """Return the values, shifted so that their mean is 0.

    Shapes: values (n,) -> (n,).

    >>> centre(np.array([1.0, 2.0, 6.0]))
    array([-2., -1.,  3.])
    """
    return values - mean(values)
