"""How good a set of yes-or-no decisions is.

Labels y and predictions pred are 0 (negative) or 1 (positive), and either class may be absent
from both. A ratio whose denominator is 0 is 0.0.
"""

import numpy as np


def _ratio(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


def confusion_counts(y: np.ndarray, pred: np.ndarray) -> tuple[int, int, int, int]:
    """Return (tp, fp, tn, fn): the true and false positives, then the true and false negatives.

    A false positive has label 0 and prediction 1.

    Shapes: y (n,), pred (n,) -> four numbers.

    >>> print(*confusion_counts(np.array([1, 1, 1, 0, 0, 1]), np.array([1, 1, 1, 1, 1, 0])))
    3 2 0 1
    """
    tp = np.count_nonzero((y == 1) & (pred == 1))
    fp = np.count_nonzero((y == 0) & (pred == 1))
    tn = np.count_nonzero((y == 0) & (pred == 0))
    fn = np.count_nonzero((y == 1) & (pred == 0))
    return int(tp), int(fp), int(tn), int(fn)


def accuracy(y: np.ndarray, pred: np.ndarray) -> float:
    """Return the share of all predictions that are right.

    Shapes: y (n,), pred (n,) -> a number.

    >>> print(accuracy(np.array([1, 0, 0, 0]), np.array([0, 0, 0, 0])))
    0.75
    """
    return float(np.mean(y == pred))


def precision(y: np.ndarray, pred: np.ndarray) -> float:
    """Return the share of the flagged examples that are positive, or 0.0 if none is flagged.

    Shapes: y (n,), pred (n,) -> a number.

    >>> print(precision(np.array([1, 0, 0, 0, 1]), np.array([1, 1, 1, 1, 0])))
    0.25
    """
    tp, fp, _, _ = confusion_counts(y, pred)
    return _ratio(tp, tp + fp)


def recall(y: np.ndarray, pred: np.ndarray) -> float:
    """Return the share of the positive examples that are flagged, or 0.0 if none is positive.

    Shapes: y (n,), pred (n,) -> a number.

    >>> print(recall(np.array([1, 0, 0, 0, 1]), np.array([1, 1, 1, 1, 0])))
    0.5
    """
    tp, _, _, fn = confusion_counts(y, pred)
    return _ratio(tp, tp + fn)


def false_positive_rate(y: np.ndarray, pred: np.ndarray) -> float:
    """Return the share of the negative examples that are flagged, or 0.0 if none is negative.

    Shapes: y (n,), pred (n,) -> a number.

    >>> print(false_positive_rate(np.array([1, 0, 0, 0, 0]), np.array([1, 1, 0, 0, 0])))
    0.25
    """
    _, fp, tn, _ = confusion_counts(y, pred)
    return _ratio(fp, fp + tn)


def f1_score(y: np.ndarray, pred: np.ndarray) -> float:
    """Return the harmonic mean of precision and recall, or 0.0 if both are 0.

    Shapes: y (n,), pred (n,) -> a number.

    >>> print(f"{f1_score(np.array([1, 0, 0, 0, 1]), np.array([1, 1, 1, 1, 0])):.3f}")
    0.333
    """
    p, r = precision(y, pred), recall(y, pred)
    return _ratio(2 * p * r, p + r)
