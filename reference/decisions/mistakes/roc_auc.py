import numpy as np

from thresholds import roc_curve


def _area(x, height):
    return np.sum(np.diff(x) * (height[:-1] + height[1:]) / 2)


def _area_one_example_at_a_time(y, order):
    tp, fp = np.append(0, np.cumsum(y[order])), np.append(0, np.cumsum(1 - y[order]))
    return _area(fp / fp[-1], tp / tp[-1])


def area_above(y, scores):
    """It returns the area above the curve: 1 minus the right value.

    The false positive rate runs along the bottom, and a perfect model scores 1.
    """
    fpr, tpr, _ = roc_curve(y, scores)
    return _area(tpr, fpr)


def negative(y, scores):
    """The area comes out negative.

    Which way does the false positive rate run as you add the strips up?
    """
    fpr, tpr, _ = roc_curve(y, scores)
    return _area(fpr[::-1], tpr[::-1])


def ties_count_nothing(y, scores):
    """A tie between the classes counts as 0, not as a half.

    Equal scores of both classes make the curve rise on a slant. What is the area under that?
    """
    fpr, tpr, _ = roc_curve(y, scores)
    return np.sum(np.diff(fpr) * tpr[:-1])


def ties_count_in_full(y, scores):
    """A tie between the classes counts as 1, not as a half.

    Equal scores of both classes make the curve rise on a slant. What is the area under that?
    """
    fpr, tpr, _ = roc_curve(y, scores)
    return np.sum(np.diff(fpr) * tpr[1:])


def ties_split_by_argsort_of_negated(y, scores):
    """Equal scores are ranked one after another, so a tie counts as 0 or 1 and not as a half.

    Equal scores share one step of the curve, or one average rank.
    """
    return _area_one_example_at_a_time(y, np.argsort(-scores))


def ties_split_by_argsort_reversed(y, scores):
    """Equal scores are ranked one after another, so a tie counts as 0 or 1 and not as a half.

    Equal scores share one step of the curve, or one average rank.
    """
    return _area_one_example_at_a_time(y, np.argsort(scores)[::-1])


def ties_split_in_given_order(y, scores):
    """Equal scores are ranked one after another, so a tie counts as 0 or 1 and not as a half.

    Equal scores share one step of the curve, or one average rank.
    """
    return _area_one_example_at_a_time(y, np.argsort(-scores, kind="stable"))


def ties_split_in_reverse_order(y, scores):
    """Equal scores are ranked one after another, so a tie counts as 0 or 1 and not as a half.

    Equal scores share one step of the curve, or one average rank.
    """
    return _area_one_example_at_a_time(y, np.argsort(scores, kind="stable")[::-1])


def not_halved(y, scores):
    """The result is twice the area.

    A trapezoid's area uses the mean of its two heights.
    """
    fpr, tpr, _ = roc_curve(y, scores)
    return np.sum(np.diff(fpr) * (tpr[:-1] + tpr[1:]))


def unit_widths(y, scores):
    """Each strip is given a width of 1.

    A strip is as wide as the rise in the false positive rate.
    """
    _, tpr, _ = roc_curve(y, scores)
    return _area(np.arange(len(tpr)), tpr)


def mean_height(y, scores):
    """It returns the mean of the true positive rates.

    The points of the curve are not evenly spaced along the bottom.
    """
    return np.mean(roc_curve(y, scores)[1])


def skips_the_first_strip(y, scores):
    """The strip that starts at (0, 0) is left out.

    The curve starts where nothing is flagged. It matters when both classes share the top score.
    """
    fpr, tpr, _ = roc_curve(y, scores)
    return _area(fpr[1:], tpr[1:])


def skips_the_last_strip(y, scores):
    """The strip that ends at (1, 1) is left out.

    The curve ends where everything is flagged.
    """
    fpr, tpr, _ = roc_curve(y, scores)
    return _area(fpr[:-1], tpr[:-1])


def never_below_a_half(y, scores):
    """An area below 0.5 is turned into 1 minus itself.

    A model that ranks backwards has an area below 0.5.
    """
    fpr, tpr, _ = roc_curve(y, scores)
    return max(_area(fpr, tpr), _area(tpr, fpr))


def of_hard_predictions(y, scores):
    """The scores are cut at 0.5 first, so the curve has a single corner.

    The area sums up every threshold, so it needs the scores themselves.
    """
    fpr, tpr, _ = roc_curve(y, (scores >= 0.5) * 1.0)
    return _area(fpr, tpr)


def ranks_from_zero(y, scores):
    """The result is too small by 1 over the number of negatives, as when ranks start at 0.

    The rank-sum formula counts ranks from 1.
    """
    ordered, positives = np.sort(scores), scores[y == 1]
    below, up_to = (np.searchsorted(ordered, positives, side) for side in ("left", "right"))
    p, n = len(positives), len(y) - len(positives)
    return (np.sum((below + up_to - 1) / 2) - p * (p + 1) / 2) / (p * n)


def single_precision(y, scores):
    """Scores that differ only slightly are taken for ties.

    Scores that differ are distinct, however close. Compare them exactly.
    """
    fpr, tpr, _ = roc_curve(y, scores.astype(np.float32))
    return _area(fpr, tpr)


def every_pair(y, scores):
    """It compares every positive with every negative, which takes quadratic time.

    Sort once: the order tells how many negatives each positive beats.
    """
    positives, negatives = scores[y == 1], scores[y == 0]
    wins = sum(np.count_nonzero(negatives < score) for score in positives)
    wins_and_ties = sum(np.count_nonzero(negatives <= score) for score in positives)
    return (wins + wins_and_ties) / 2 / (len(positives) * len(negatives))


def number_of_pairs(y, scores):
    """It returns the number of pairs that are ranked rightly, not their share.

    How many pairs of a positive and a negative are there?
    """
    fpr, tpr, _ = roc_curve(y, scores)
    return _area(fpr, tpr) * np.sum(y == 1) * np.sum(y == 0)


def over_n_squared(y, scores):
    """The pairs that are ranked rightly are divided by n squared.

    Only pairs of one positive and one negative count.
    """
    fpr, tpr, _ = roc_curve(y, scores)
    return _area(fpr, tpr) * np.mean(y == 1) * np.mean(y == 0)


def sum_of_heights(y, scores):
    """It adds up the true positive rates, with no widths.

    A strip is as wide as the rise in the false positive rate.
    """
    return np.sum(roc_curve(y, scores)[1])
