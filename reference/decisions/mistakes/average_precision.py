import numpy as np

from thresholds import precision_recall_curve


def _area(x, height):
    return np.sum(np.diff(x) * (height[:-1] + height[1:]) / 2)


def _one_example_at_a_time(y, order):
    precision = np.cumsum(y[order]) / np.arange(1, len(y) + 1)
    return np.mean(precision[y[order] == 1])


def plain_mean(y, scores):
    """It returns the plain mean of the precisions.

    Each precision is weighted by how much recall rises there, which may be not at all.
    """
    return np.mean(precision_recall_curve(y, scores)[0])


def trapezoids(y, scores):
    """It adds up trapezoids between the curve's points.

    Each rise in recall, the first from 0 included, is paid at the precision of its own candidate.
    """
    precision, recall, _ = precision_recall_curve(y, scores)
    return _area(recall, precision)


def trapezoids_from_one(y, scores):
    """It adds up trapezoids, starting from a precision of 1.

    There is no interpolation: each rise in recall is paid at the precision of its own candidate.
    """
    precision, recall, _ = precision_recall_curve(y, scores)
    return _area(np.append(0, recall), np.append(1, precision))


def trapezoids_from_the_first_precision(y, scores):
    """It adds up trapezoids, which average neighbouring precisions.

    There is no interpolation: each rise in recall is paid at the precision of its own candidate.
    """
    precision, recall, _ = precision_recall_curve(y, scores)
    return _area(np.append(0, recall), np.append(precision[0], precision))


def skips_the_first_rise(y, scores):
    """The first rise in recall, from 0, is left out.

    The highest candidate may already find some positives.
    """
    precision, recall, _ = precision_recall_curve(y, scores)
    return np.sum(precision[1:] * np.diff(recall))


def previous_precision(y, scores):
    """Each rise in recall is multiplied by the precision of the candidate before.

    Use the precision at the candidate where the rise arrives.
    """
    precision, recall, _ = precision_recall_curve(y, scores)
    return np.sum(np.append(1, precision[:-1]) * np.diff(recall, prepend=0))


def previous_precision_and_no_first_rise(y, scores):
    """Each rise in recall is multiplied by the precision before it, and the first rise is left out.

    Recall starts from 0, so there are as many rises as candidates.
    """
    precision, recall, _ = precision_recall_curve(y, scores)
    return np.sum(precision[:-1] * np.diff(recall))


def first_rise_wraps_round(y, scores):
    """The first rise is measured from a recall of 1, not from 0.

    Index -1 is the last entry.
    """
    precision, recall, _ = precision_recall_curve(y, scores)
    return sum(precision[i] * (recall[i] - recall[i - 1]) for i in range(len(recall)))


def interpolated(y, scores):
    """Each precision is replaced by the best one at that recall or a higher one.

    There is no interpolation: use the precision as it is, even where it dips.
    """
    precision, recall, _ = precision_recall_curve(y, scores)
    return np.sum(np.maximum.accumulate(precision[::-1])[::-1] * np.diff(recall, prepend=0))


def times_recall(y, scores):
    """Each precision is multiplied by the recall itself, not by its rise.

    How much of that recall is new since the candidate before?
    """
    precision, recall, _ = precision_recall_curve(y, scores)
    return np.sum(precision * recall)


def roles_swapped(y, scores):
    """It multiplies recall by the change in precision.

    Check the order in which precision_recall_curve returns its arrays.
    """
    recall, precision, _ = precision_recall_curve(y, scores)
    return np.sum(precision * np.diff(recall, prepend=0))


def averaged_again(y, scores):
    """The weighted sum is divided by the number of candidates.

    The rises in recall add up to 1, so the sum is already an average.
    """
    precision, recall, _ = precision_recall_curve(y, scores)
    return np.mean(precision * np.diff(recall, prepend=0))


def equal_rises(y, scores):
    """Every rise in recall is given the same weight.

    Equal scores can bring in several positives at one candidate.
    """
    precision, recall, _ = precision_recall_curve(y, scores)
    return np.mean(precision[np.diff(recall, prepend=0) > 0])


def ties_split_by_argsort_of_negated(y, scores):
    """Precision is taken after each example, so equal scores are split.

    No threshold can separate equal scores: they are flagged together.
    """
    return _one_example_at_a_time(y, np.argsort(-scores))


def ties_split_by_argsort_reversed(y, scores):
    """Precision is taken after each example, so equal scores are split.

    No threshold can separate equal scores: they are flagged together.
    """
    return _one_example_at_a_time(y, np.argsort(scores)[::-1])


def ties_split_in_given_order(y, scores):
    """Precision is taken after each example, so equal scores are split.

    No threshold can separate equal scores: they are flagged together.
    """
    return _one_example_at_a_time(y, np.argsort(-scores, kind="stable"))


def ties_split_in_reverse_order(y, scores):
    """Precision is taken after each example, so equal scores are split.

    No threshold can separate equal scores: they are flagged together.
    """
    return _one_example_at_a_time(y, np.argsort(scores, kind="stable")[::-1])


def ties_split_with_positives_first(y, scores):
    """Precision is taken after each example, so equal scores are split.

    No threshold can separate equal scores: they are flagged together.
    """
    return _one_example_at_a_time(y, np.lexsort((y, scores))[::-1])


def eleven_points(y, scores):
    """It averages the best precision at eleven fixed recalls.

    There is no interpolation: sum over the candidates themselves.
    """
    precision, recall, _ = precision_recall_curve(y, scores)
    return np.mean([precision[recall >= level].max() for level in np.linspace(0, 1, 11)])


def over_all_examples(y, scores):
    """The precisions at the positives are divided by the number of all examples.

    Each positive raises recall by 1 over the number of positives.
    """
    precision, recall, _ = precision_recall_curve(y, scores)
    return np.sum(precision * np.diff(recall, prepend=0)) * np.mean(y)


def lowest_scores_first(y, scores):
    """The examples are ranked from the lowest score up.

    np.argsort puts the lowest first, but a threshold flags the highest first.
    """
    return _one_example_at_a_time(y, np.argsort(scores))


def single_precision(y, scores):
    """Scores that differ only slightly are taken for ties.

    Scores that differ are distinct, however close. Compare them exactly.
    """
    precision, recall, _ = precision_recall_curve(y, scores.astype(np.float32))
    return np.sum(precision * np.diff(recall, prepend=0))
