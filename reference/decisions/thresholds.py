"""Where to cut a model's scores, and what each choice gains and costs.

Scores are any finite numbers, unsorted, and may tie. Scores that differ are distinct, however
close. A score at or above the threshold is positive. The *candidates* are the distinct scores,
highest first; a threshold returned from among them must be that score exactly.

From roc_curve to threshold_for_recall, y holds both classes.
"""

import numpy as np

from metrics import accuracy, precision, recall


def _counts_at_candidates(
    y: np.ndarray, scores: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return (tp, fp, candidates): how many of each class score at or above each candidate."""
    candidates = np.unique(scores)[::-1]
    positives, negatives = np.sort(scores[y == 1]), np.sort(scores[y == 0])
    tp = len(positives) - np.searchsorted(positives, candidates)
    fp = len(negatives) - np.searchsorted(negatives, candidates)
    return tp, fp, candidates


def apply_threshold(scores: np.ndarray, threshold: float) -> np.ndarray:
    """Return 1 for each score at or above the threshold, and 0 for the others.

    The threshold is any finite number.

    Shapes: scores (n,), threshold a number -> (n,).

    >>> apply_threshold(np.array([0.9, -2.0, 0.3]), 0.3)
    array([1, 0, 1])
    """
    return (scores >= threshold).astype(np.int64)


def threshold_sweep(
    y: np.ndarray, scores: np.ndarray, thresholds: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return (accuracy, precision, recall) at each of the thresholds, in the order given.

    The thresholds may be unsorted or repeat. Either class may be absent from y, and a ratio
    whose denominator is 0 is 0.0.

    Shapes: y (n,), scores (n,), thresholds (m,) -> three arrays (m,).

    >>> y, scores = np.array([0, 1, 0, 1]), np.array([0.1, 0.4, 0.6, 0.8])
    >>> threshold_sweep(y, scores, np.array([0.8, 0.0]))
    (array([0.75, 0.5 ]), array([1. , 0.5]), array([0.5, 1. ]))
    """
    predictions = [apply_threshold(scores, threshold) for threshold in thresholds]
    return (
        np.array([accuracy(y, pred) for pred in predictions]),
        np.array([precision(y, pred) for pred in predictions]),
        np.array([recall(y, pred) for pred in predictions]),
    )


def roc_curve(y: np.ndarray, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return (fpr, tpr, thresholds), with a point at +inf and then one at every candidate.

    fpr is the false positive rate, and tpr (the true positive rate) is the recall.
    Fast: 500,000 distinct scores within 6 s of CPU time.

    Shapes: y (n,), scores (n,) -> three arrays (m + 1,), for m candidates.

    >>> roc_curve(np.array([0, 1, 0, 1]), np.array([0.1, 0.6, 0.6, 0.8]))
    (array([0. , 0. , 0.5, 1. ]), array([0. , 0.5, 1. , 1. ]), array([inf, 0.8, 0.6, 0.1]))
    """
    tp, fp, candidates = _counts_at_candidates(y, scores)
    # The last candidate flags everything, so its counts are the sizes of the classes.
    return np.append(0, fp / fp[-1]), np.append(0, tp / tp[-1]), np.append(np.inf, candidates)


def roc_auc(y: np.ndarray, scores: np.ndarray) -> float:
    """Return the area under the ROC curve.

    It is the chance that a positive outscores a negative, where a tie counts half.
    Fast: 500,000 distinct scores within 6 s of CPU time.

    Shapes: y (n,), scores (n,) -> a number.

    >>> print(roc_auc(np.array([0, 1, 0, 1]), np.array([0.1, 0.6, 0.6, 0.8])))
    0.875
    """
    positives, negatives = np.sort(scores[y == 1]), np.sort(scores[y == 0])
    wins = np.searchsorted(negatives, positives).sum()
    wins_and_ties = np.searchsorted(negatives, positives, side="right").sum()
    return float((wins + wins_and_ties) / 2 / (len(positives) * len(negatives)))


def precision_recall_curve(
    y: np.ndarray, scores: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return (precision, recall, thresholds) at every candidate, with no extra end point.

    Shapes: y (n,), scores (n,) -> three arrays (m,), for m candidates.

    >>> precision_recall_curve(np.array([0, 1, 0, 1]), np.array([0.1, 0.1, 0.1, 0.8]))
    (array([1. , 0.5]), array([0.5, 1. ]), array([0.8, 0.1]))
    """
    tp, fp, candidates = _counts_at_candidates(y, scores)
    return tp / (tp + fp), tp / tp[-1], candidates


def average_precision(y: np.ndarray, scores: np.ndarray) -> float:
    """Return the sum, over the candidates, of the precision there times the rise in recall.

    Recall starts from 0. There is no interpolation.

    Shapes: y (n,), scores (n,) -> a number.

    >>> print(average_precision(np.array([0, 1, 0, 1]), np.array([0.1, 0.1, 0.1, 0.8])))
    0.75
    """
    precisions, recalls, _ = precision_recall_curve(y, scores)
    return float(np.sum(precisions * np.diff(recalls, prepend=0)))


def best_threshold(
    y: np.ndarray, scores: np.ndarray, cost_fp: float = 1.0, cost_fn: float = 1.0
) -> float:
    """Return the threshold with the least cost_fp * fp + cost_fn * fn; of equals, the highest.

    Choose among +inf, which flags nothing, and the candidates. Both costs are positive.

    Shapes: y (n,), scores (n,), the costs are numbers -> a number.

    >>> y, scores = np.array([0, 1, 0, 1]), np.array([0.1, 0.4, 0.6, 0.8])
    >>> print(best_threshold(y, scores), best_threshold(y, scores, 1.0, 5.0))
    0.8 0.4
    """
    tp, fp, candidates = _counts_at_candidates(y, scores)
    fn = tp[-1] - np.append(0, tp)
    costs = cost_fp * np.append(0, fp) + cost_fn * fn
    # argmin takes the first of equals, and the thresholds descend.
    return float(np.append(np.inf, candidates)[np.argmin(costs)])


def threshold_for_recall(y: np.ndarray, scores: np.ndarray, min_recall: float) -> float:
    """Return the highest candidate whose recall is at least min_recall, with 0 < min_recall <= 1.

    This is how a cutoff is set again after retraining.

    Shapes: y (n,), scores (n,), min_recall a number -> a number.

    >>> print(threshold_for_recall(np.array([0, 1, 0, 1]), np.array([0.1, 0.4, 0.6, 0.8]), 0.9))
    0.4
    """
    _, recalls, candidates = precision_recall_curve(y, scores)
    return float(candidates[recalls >= min_recall][0])


def bayes_threshold(cost_fp: float, cost_fn: float) -> float:
    """Return the probability at which flagging and not flagging have the same expected cost.

    Flagging a negative costs cost_fp, missing a positive costs cost_fn, and a right decision
    is free. Both costs are positive, and the probability of class 1 is taken to be calibrated.

    Shapes: the costs are numbers -> a number.

    >>> print(bayes_threshold(1.0, 4.0))
    0.2
    """
    return cost_fp / (cost_fp + cost_fn)
