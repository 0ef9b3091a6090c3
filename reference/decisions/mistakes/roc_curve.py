import numpy as np


def _curve(y, scores, thresholds, side="left"):
    def rate(label):
        members = np.sort(scores[y == label])
        return 1 - np.searchsorted(members, thresholds, side) / len(members)

    return rate(0), rate(1), thresholds


def _thresholds(scores, first=np.inf):
    return np.append(first, np.unique(scores)[::-1])


def _point_for_each_example(y, scores, order):
    tp, fp = np.append(0, np.cumsum(y[order])), np.append(0, np.cumsum(1 - y[order]))
    return fp / fp[-1], tp / tp[-1], np.append(np.inf, scores[order])


def no_point_at_infinity(y, scores):
    """The first point, at a threshold of +inf, is missing.

    The curve starts where nothing is flagged.
    """
    return _curve(y, scores, _thresholds(scores)[1:])


def no_threshold_for_the_first_point(y, scores):
    """The rates start at (0, 0), but the thresholds lack the +inf that goes with that point.

    The three arrays have the same length.
    """
    fpr, tpr, thresholds = _curve(y, scores, _thresholds(scores))
    return fpr, tpr, thresholds[1:]


def starts_above_the_highest(y, scores):
    """The first threshold is the highest score plus 1, not +inf.

    NumPy has a value for infinity.
    """
    return _curve(y, scores, _thresholds(scores, scores.max() + 1))


def extra_last_point(y, scores):
    """There is an extra point at the end, at a threshold of -inf.

    The lowest candidate already flags everything.
    """
    return _curve(y, scores, np.append(_thresholds(scores), -np.inf))


def ascending(y, scores):
    """The points run from the lowest threshold to the highest.

    The curve starts at +inf, where nothing is flagged.
    """
    return _curve(y, scores, _thresholds(scores)[::-1])


def ascending_after_infinity(y, scores):
    """After +inf, the candidates run from lowest to highest.

    np.unique and np.sort put the lowest first.
    """
    return _curve(y, scores, np.append(np.inf, np.unique(scores)))


def rates_swapped(y, scores):
    """fpr and tpr have changed places.

    The false positive rate comes first, and is a share of the negatives.
    """
    return _curve(1 - y, scores, _thresholds(scores))


def strictly_above(y, scores):
    """A score that equals the threshold is not flagged.

    A score at or above the threshold is positive, so the curve ends at (1, 1).
    """
    return _curve(y, scores, _thresholds(scores), "right")


def counts(y, scores):
    """It returns the numbers of false and true positives, not their rates.

    Each rate is a share of one class.
    """
    fpr, tpr, thresholds = _curve(y, scores, _thresholds(scores))
    return fpr * np.sum(y == 0), tpr * np.sum(y == 1), thresholds


def over_all_examples(y, scores):
    """Both counts are divided by the number of all examples.

    Each rate is a share of one class, so the curve ends at (1, 1).
    """
    fpr, tpr, thresholds = _curve(y, scores, _thresholds(scores))
    return fpr * np.mean(y == 0), tpr * np.mean(y == 1), thresholds


def class_sizes_swapped(y, scores):
    """Each count is divided by the size of the other class.

    False positives are a share of the negatives, and true positives of the positives.
    """
    fpr, tpr, thresholds = _curve(y, scores, _thresholds(scores))
    odds = np.sum(y == 1) / np.sum(y == 0)
    return fpr / odds, tpr * odds, thresholds


def labels_left_unsorted(y, scores):
    """The scores are sorted, but the labels are not moved with them.

    Find the order once, and apply it to both arrays.
    """
    return _curve(y, np.sort(scores)[::-1], _thresholds(scores))


def repeated_points(y, scores):
    """A score that occurs several times gives the same point several times.

    The candidates are the distinct scores.
    """
    return _curve(y, scores, np.append(np.inf, np.sort(scores)[::-1]))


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
    fpr, tpr, thresholds = _point_for_each_example(y, scores, np.argsort(-scores, kind="stable"))
    first = np.append(True, thresholds[1:] != thresholds[:-1])
    return fpr[first], tpr[first], thresholds[first]


def sorts_in_place(y, scores):
    """The arrays are sorted in place, which changes the caller's data.

    Sort into new arrays.
    """
    order = np.argsort(scores)
    y[:], scores[:] = y[order], scores[order]
    return _curve(y, scores, _thresholds(scores))


def recounts_at_each_threshold(y, scores):
    """It counts all the examples again at each threshold, which takes quadratic time.

    Sort once. How do the counts change from one candidate to the next?
    """
    thresholds = _thresholds(scores)
    positives, negatives = scores[y == 1], scores[y == 0]
    fp = np.array([np.count_nonzero(negatives >= threshold) for threshold in thresholds])
    tp = np.array([np.count_nonzero(positives >= threshold) for threshold in thresholds])
    return fp / len(negatives), tp / len(positives), thresholds


def starts_at_one(y, scores):
    """The first threshold is 1, not +inf.

    Scores need not be probabilities. NumPy has a value for infinity.
    """
    return _curve(y, scores, _thresholds(scores, 1.0))


def on_a_grid(y, scores):
    """The thresholds are evenly spaced from 1 to 0, instead of being the scores.

    The curve changes only at the candidates.
    """
    return _curve(y, scores, np.linspace(1, 0, 101))


def in_the_order_of_the_data(y, scores):
    """The thresholds are not sorted.

    The candidates are the distinct scores, highest first.
    """
    return _curve(y, scores, np.append(np.inf, scores))


def lowest_scores_first(y, scores):
    """The examples are counted from the lowest score up.

    np.argsort puts the lowest first, but a threshold flags the highest first.
    """
    return _point_for_each_example(y, scores, np.argsort(scores))


def true_negative_rate(y, scores):
    """The first result is the true negative rate: 1 minus the false positive rate.

    At +inf nothing is flagged, so the curve starts at (0, 0).
    """
    fpr, tpr, thresholds = _curve(y, scores, _thresholds(scores))
    return 1 - fpr, tpr, thresholds


def false_positives_over_the_flagged(y, scores):
    """The false positives are divided by the number of flagged examples.

    The false positive rate is a share of the negatives, so it ends at 1.
    """
    fpr, tpr, thresholds = _curve(y, scores, _thresholds(scores))
    fp, tp = fpr * np.sum(y == 0), tpr * np.sum(y == 1)
    return fp / np.maximum(fp + tp, 1), tpr, thresholds


def no_thresholds(y, scores):
    """It returns the two rates, but not the thresholds.

    The docstring lists three results.
    """
    return _curve(y, scores, _thresholds(scores))[:2]


def last_point_twice(y, scores):
    """The point (1, 1) is there twice.

    The lowest candidate already flags everything.
    """
    fpr, tpr, thresholds = _curve(y, scores, _thresholds(scores))
    return np.append(fpr, 1), np.append(tpr, 1), thresholds


def close_is_equal(y, scores):
    """Scores that differ only slightly are taken for ties.

    Scores that differ are distinct, however close. Compare them exactly.
    """
    fpr, tpr, thresholds = _curve(y, scores, _thresholds(scores))
    last = np.append(~np.isclose(thresholds[:-1], thresholds[1:]), True)
    return fpr[last], tpr[last], thresholds[last]


def drops_points_as_scikit_learn_does(y, scores):
    """Points inside a straight stretch of the curve are left out.

    Every candidate has a point, even where the curve does not turn.
    """
    fpr, tpr, thresholds = _curve(y, scores, _thresholds(scores))
    kept = np.ones(len(thresholds), dtype=bool)
    kept[2:-1] = np.abs(np.diff([fpr[1:], tpr[1:]], 2)).max(axis=0) > 1e-12
    return fpr[kept], tpr[kept], thresholds[kept]


def corners_only(y, scores):
    """Points inside a straight stretch of the curve are left out.

    Every candidate has a point, even where the curve does not turn.
    """
    fpr, tpr, thresholds = _curve(y, scores, _thresholds(scores))
    across, up = np.diff(fpr), np.diff(tpr)
    kept = np.r_[True, np.abs(across[:-1] * up[1:] - across[1:] * up[:-1]) > 1e-14, True]
    return fpr[kept], tpr[kept], thresholds[kept]
