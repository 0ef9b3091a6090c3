"""How good a set of yes-or-no decisions is.

Labels y and predictions pred are 0 (negative) or 1 (positive), and either class may be absent
from both. A ratio whose denominator is 0 is 0.0.
"""

import numpy as np


def confusion_counts(y: np.ndarray, pred: np.ndarray) -> tuple[int, int, int, int]:
    """Return (tp, fp, tn, fn): the true and false positives, then the true and false negatives.

    A false positive has label 0 and prediction 1.

    Shapes: y (n,), pred (n,) -> four numbers.

    >>> print(*confusion_counts(np.array([1, 1, 1, 0, 0, 1]), np.array([1, 1, 1, 1, 1, 0])))
    3 2 0 1
    """
    raise NotImplementedError("confusion_counts")


def accuracy(y: np.ndarray, pred: np.ndarray) -> float:
    """Return the share of all predictions that are right.

    Shapes: y (n,), pred (n,) -> a number.

    >>> print(accuracy(np.array([1, 0, 0, 0]), np.array([0, 0, 0, 0])))
    0.75
    """
    raise NotImplementedError("accuracy")


def precision(y: np.ndarray, pred: np.ndarray) -> float:
    """Return the share of the flagged examples that are positive, or 0.0 if none is flagged.

    Shapes: y (n,), pred (n,) -> a number.

    >>> print(precision(np.array([1, 0, 0, 0, 1]), np.array([1, 1, 1, 1, 0])))
    0.25
    """
    raise NotImplementedError("precision")


def recall(y: np.ndarray, pred: np.ndarray) -> float:
    """Return the share of the positive examples that are flagged, or 0.0 if none is positive.

    Shapes: y (n,), pred (n,) -> a number.

    >>> print(recall(np.array([1, 0, 0, 0, 1]), np.array([1, 1, 1, 1, 0])))
    0.5
    """
    raise NotImplementedError("recall")


def false_positive_rate(y: np.ndarray, pred: np.ndarray) -> float:
    """Return the share of the negative examples that are flagged, or 0.0 if none is negative.

    Shapes: y (n,), pred (n,) -> a number.

    >>> print(false_positive_rate(np.array([1, 0, 0, 0, 0]), np.array([1, 1, 0, 0, 0])))
    0.25
    """
    raise NotImplementedError("false_positive_rate")


def f1_score(y: np.ndarray, pred: np.ndarray) -> float:
    """Return the harmonic mean of precision and recall, or 0.0 if both are 0.

    Shapes: y (n,), pred (n,) -> a number.

    >>> print(f"{f1_score(np.array([1, 0, 0, 0, 1]), np.array([1, 1, 1, 1, 0])):.3f}")
    0.333
    """
    raise NotImplementedError("f1_score")
