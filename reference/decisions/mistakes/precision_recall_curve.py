import numpy as np


def _curve(y, scores, thresholds, flagged=np.greater_equal):
    flags = flagged(scores, thresholds[:, None])
    return flags @ y / np.maximum(flags.sum(axis=1), 1), flags @ y / y.sum(), thresholds


def _candidates(scores):
    return np.unique(scores)[::-1]


def _point_for_each_example(y, scores, order):
    tp = np.cumsum(y[order])
    return tp / np.arange(1, len(y) + 1), tp / y.sum(), scores[order]


def point_at_infinity(y, scores):
    """There is an extra first point, at a threshold of +inf.

    Unlike the ROC curve, this one has a point at the candidates only.
    """
    return _curve(y, scores, np.append(np.inf, _candidates(scores)))


def perfect_point_at_infinity(y, scores):
    """There is an extra first point, with precision 1 and recall 0, at a threshold of +inf.

    Unlike the ROC curve, this one has a point at the candidates only.
    """
    precision, recall, thresholds = _curve(y, scores, _candidates(scores))
    return np.append(1, precision), np.append(0, recall), np.append(np.inf, thresholds)


def extra_first_point(y, scores):
    """There is an extra first point, with precision 1 and recall 0.

    The three arrays have one entry for each candidate, and no more.
    """
    precision, recall, thresholds = _curve(y, scores, _candidates(scores))
    return np.append(1, precision), np.append(0, recall), thresholds


def extra_last_point(y, scores):
    """There is an extra last point, with precision 1 and recall 0.

    The three arrays have one entry for each candidate, and no more.
    """
    precision, recall, thresholds = _curve(y, scores, _candidates(scores))
    return np.append(precision, 1), np.append(recall, 0), thresholds


def as_in_scikit_learn(y, scores):
    """The thresholds ascend, and there is an extra last point with precision 1 and recall 0.

    That is scikit-learn's layout. Here the candidates descend, with no extra point.
    """
    precision, recall, thresholds = _curve(y, scores, np.unique(scores))
    return np.append(precision, 1), np.append(recall, 0), thresholds


def ascending(y, scores):
    """The points run from the lowest threshold to the highest.

    The candidates descend, but np.unique and np.sort put the lowest first.
    """
    return _curve(y, scores, np.unique(scores))


def swapped(y, scores):
    """Precision and recall have changed places.

    Precision comes first, and is a share of the flagged examples.
    """
    precision, recall, thresholds = _curve(y, scores, _candidates(scores))
    return recall, precision, thresholds


def strictly_above(y, scores):
    """A score that equals the threshold is not flagged.

    A score at or above the threshold is positive, so the last recall is 1.
    """
    return _curve(y, scores, _candidates(scores), np.greater)


def recall_over_all_examples(y, scores):
    """Recall is divided by the number of all examples.

    Recall is a share of the positives, so it ends at 1.
    """
    precision, recall, thresholds = _curve(y, scores, _candidates(scores))
    return precision, recall * np.mean(y), thresholds


def interpolated(y, scores):
    """Each precision is replaced by the best one at that threshold or a lower one.

    Report the precision as it is, even where it dips.
    """
    precision, recall, thresholds = _curve(y, scores, _candidates(scores))
    return np.maximum.accumulate(precision[::-1])[::-1], recall, thresholds


def stops_at_full_recall(y, scores):
    """The curve stops as soon as recall reaches 1.

    Every candidate has a point, down to the lowest score.
    """
    precision, recall, thresholds = _curve(y, scores, _candidates(scores))
    end = np.argmax(recall) + 1
    return precision[:end], recall[:end], thresholds[:end]


def labels_left_unsorted(y, scores):
    """The scores are sorted, but the labels are not moved with them.

    Find the order once, and apply it to both arrays.
    """
    return _curve(y, np.sort(scores)[::-1], _candidates(scores))


def repeated_points(y, scores):
    """A score that occurs several times gives the same point several times.

    The candidates are the distinct scores.
    """
    return _curve(y, scores, np.sort(scores)[::-1])


def ties_split_by_argsort_of_negated(y, scores):
    """There is a point for each example, so equal scores are split.

    No threshold can separate equal scores: they are flagged together.
    """
    return _point_for_each_example(y, scores, np.argsort(-scores))


def ties_split_by_argsort_reversed(y, scores):
    """There is a point for each example, so equal scores are split.

    No threshold can separate equal scores: they are flagged together.
    """
    return _point_for_each_example(y, scores, np.argsort(scores)[::-1])


def ties_split_in_given_order(y, scores):
    """There is a point for each example, so equal scores are split.

    No threshold can separate equal scores: they are flagged together.
    """
    return _point_for_each_example(y, scores, np.argsort(-scores, kind="stable"))


def ties_split_in_reverse_order(y, scores):
    """There is a point for each example, so equal scores are split.

    No threshold can separate equal scores: they are flagged together.
    """
    return _point_for_each_example(y, scores, np.argsort(scores, kind="stable")[::-1])


def ties_split_with_positives_first(y, scores):
    """There is a point for each example, so equal scores are split.

    No threshold can separate equal scores: they are flagged together.
    """
    return _point_for_each_example(y, scores, np.lexsort((y, scores))[::-1])


def first_of_equal_scores(y, scores):
    """Of several equal scores, only one is counted at their threshold.

    No threshold can separate equal scores: they are flagged together.
    """
    order = np.argsort(-scores, kind="stable")
    precision, recall, thresholds = _point_for_each_example(y, scores, order)
    first = np.append(True, thresholds[1:] != thresholds[:-1])
    return precision[first], recall[first], thresholds[first]


def divides_by_the_position(y, scores):
    """Precision is divided by the number of candidates so far, not by the number of flagged
    examples.

    With equal scores, one candidate flags several examples.
    """
    _, recall, thresholds = _curve(y, scores, _candidates(scores))
    return recall * y.sum() / np.arange(1, len(recall) + 1), recall, thresholds


def precision_over_all_examples(y, scores):
    """Precision is divided by the number of all examples.

    Precision is a share of the examples flagged at that threshold.
    """
    _, recall, thresholds = _curve(y, scores, _candidates(scores))
    return recall * np.mean(y), recall, thresholds


def lowest_scores_first(y, scores):
    """The examples are counted from the lowest score up.

    np.argsort puts the lowest first, but a threshold flags the highest first.
    """
    return _point_for_each_example(y, scores, np.argsort(scores))


def no_thresholds(y, scores):
    """It returns precision and recall, but not the thresholds.

    The docstring lists three results.
    """
    return _curve(y, scores, _candidates(scores))[:2]


def close_is_equal(y, scores):
    """Scores that differ only slightly are taken for ties.

    Scores that differ are distinct, however close. Compare them exactly.
    """
    candidates = _candidates(scores)
    return _curve(
        y, scores, candidates[np.append(~np.isclose(candidates[:-1], candidates[1:]), True)]
    )


def only_where_recall_rises(y, scores):
    """A candidate gets a point only if a positive example has that score.

    Every distinct score is a candidate, whatever its labels.
    """
    return _curve(y, scores, _candidates(scores[y == 1]))
