"""Whether a model's probabilities can be taken at their word.

Labels y are 0 or 1. Each p is a probability of class 1, and may be exactly 0 or 1.
"""

import numpy as np


def brier_score(y: np.ndarray, p: np.ndarray) -> float:
    """Return the mean of (p - y) ** 2.

    Shapes: y (n,), p (n,) -> a number.

    >>> print(brier_score(np.array([1, 0]), np.array([1.0, 0.5])))
    0.125
    """
    raise NotImplementedError("brier_score")


def reliability_curve(
    y: np.ndarray, p: np.ndarray, n_bins: int = 10
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return (mean_p, fraction_positive, counts) for the bins that are not empty, lowest first.

    Bin k holds the examples with k / n_bins <= p < (k + 1) / n_bins. The last also holds p == 1.

    Shapes: y (n,), p (n,), n_bins a whole number -> three arrays (m,), for m bins in use.

    >>> reliability_curve(np.array([1, 0, 0]), np.array([1.0, 0.1, 0.8]), 4)
    (array([0.1, 0.9]), array([0. , 0.5]), array([1, 2]))
    """
    raise NotImplementedError("reliability_curve")


def expected_calibration_error(y: np.ndarray, p: np.ndarray, n_bins: int = 10) -> float:
    """Return the mean of abs(mean_p - fraction_positive) over the bins of reliability_curve.

    Each bin is weighted by its count.

    Shapes: y (n,), p (n,), n_bins a whole number -> a number.

    >>> print(f"{expected_calibration_error(np.array([1, 0, 0]), np.array([1, 0.1, 0.8]), 4):.2f}")
    0.30
    """
    raise NotImplementedError("expected_calibration_error")
