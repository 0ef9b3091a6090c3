import numpy as np

from thresholds import precision_recall_curve


def _best_positives_first(y, scores):
    return np.sort(scores[y == 1])[::-1]


def lowest(y, scores, min_recall):
    """It returns the lowest score, which always has enough recall.

    Many candidates have enough. Which of them flags the least?
    """
    return scores.min()


def more_than_enough(y, scores, min_recall):
    """A recall that equals min_recall is not accepted, unless it is 1.

    "At least" includes equality.
    """
    _, recall, candidates = precision_recall_curve(y, scores)
    return candidates[(recall > min_recall) | (recall == 1)][0]


def more_than_enough_or_the_lowest(y, scores, min_recall):
    """A recall that equals min_recall is not accepted.

    "At least" includes equality.
    """
    _, recall, candidates = precision_recall_curve(y, scores)
    return max(candidates[recall > min_recall], default=candidates[-1])


def more_than_enough_or_the_highest(y, scores, min_recall):
    """A recall that equals min_recall is not accepted.

    "At least" includes equality.
    """
    _, recall, candidates = precision_recall_curve(y, scores)
    return candidates[np.argmax(recall > min_recall)]


def more_than_enough_or_nothing(y, scores, min_recall):
    """A recall that equals min_recall is not accepted.

    "At least" includes equality.
    """
    _, recall, candidates = precision_recall_curve(y, scores)
    return max(candidates[recall > min_recall], default=None)


def more_than_enough_or_an_error(y, scores, min_recall):
    """A recall that equals min_recall is not accepted.

    "At least" includes equality.
    """
    _, recall, candidates = precision_recall_curve(y, scores)
    return candidates[recall > min_recall][0]


def strictly_above(y, scores, min_recall):
    """A score that equals the threshold is not flagged, so the result is one candidate too low.

    A score at or above the threshold is positive.
    """
    _, recall, candidates = precision_recall_curve(y, scores)
    return candidates[min(np.argmax(recall >= min_recall) + 1, len(candidates) - 1)]


def strictly_above_or_nothing(y, scores, min_recall):
    """A score that equals the threshold is not flagged, so the result is one candidate too low.

    A score at or above the threshold is positive.
    """
    _, recall, candidates = precision_recall_curve(y, scores)
    return max(candidates[1:][recall[:-1] >= min_recall], default=None)


def one_candidate_early(y, scores, min_recall):
    """It returns the last candidate whose recall is still too low.

    The threshold that you return must itself reach min_recall.
    """
    _, recall, candidates = precision_recall_curve(y, scores)
    return candidates[max(np.argmax(recall >= min_recall) - 1, 0)]


def nearest(y, scores, min_recall):
    """It takes the recall nearest to min_recall, even one that falls short.

    min_recall is a floor, not a target.
    """
    _, recall, candidates = precision_recall_curve(y, scores)
    return candidates[np.argmin(np.abs(recall - min_recall))]


def rounds_down(y, scores, min_recall):
    """The number of positives to find is rounded down.

    To reach a recall of 0.5 with 3 positives, how many must be found?
    """
    positives = _best_positives_first(y, scores)
    return positives[max(int(min_recall * len(positives)), 1) - 1]


def rounds_down_and_wraps_round(y, scores, min_recall):
    """The number of positives to find is rounded down.

    To reach a recall of 0.5 with 3 positives, how many must be found?
    """
    positives = _best_positives_first(y, scores)
    return positives[int(min_recall * len(positives)) - 1]


def one_positive_too_many(y, scores, min_recall):
    """It finds one more positive than it needs to.

    The k-th highest has index k - 1.
    """
    positives = _best_positives_first(y, scores)
    return positives[min(int(np.ceil(min_recall * len(positives))), len(positives) - 1)]


def quantile(y, scores, min_recall):
    """It takes a quantile of the positives' scores, which can lie between two of them.

    The result must be one of the scores.
    """
    return np.quantile(scores[y == 1], 1 - min_recall)


def precision_for_recall(y, scores, min_recall):
    """It tests the precision, not the recall.

    Check the order in which precision_recall_curve returns its arrays.
    """
    precision, _, candidates = precision_recall_curve(y, scores)
    return max(candidates[precision >= min_recall], default=candidates[-1])


def the_recall(y, scores, min_recall):
    """It returns the recall that is reached, not the threshold that reaches it.

    The result must be one of the scores.
    """
    _, recall, _ = precision_recall_curve(y, scores)
    return recall[recall >= min_recall][0]


def close_is_enough(y, scores, min_recall):
    """A recall just short of min_recall is accepted.

    "At least" leaves no slack.
    """
    _, recall, candidates = precision_recall_curve(y, scores)
    return candidates[(recall >= min_recall) | np.isclose(recall, min_recall)][0]


def precision_for_recall_or_nothing(y, scores, min_recall):
    """It tests the precision, not the recall.

    Recall is a share of the positives, not of the flagged examples.
    """
    precision, _, candidates = precision_recall_curve(y, scores)
    return max(candidates[precision >= min_recall], default=None)


def precision_for_recall_or_the_highest(y, scores, min_recall):
    """It tests the precision, not the recall.

    Recall is a share of the positives, not of the flagged examples.
    """
    precision, _, candidates = precision_recall_curve(y, scores)
    return candidates[np.argmax(precision >= min_recall)]


def recall_over_all_examples(y, scores, min_recall):
    """The positives that are found are divided by the number of all examples.

    Recall is a share of the positives.
    """
    _, recall, candidates = precision_recall_curve(y, scores)
    return max(candidates[recall * np.mean(y) >= min_recall], default=candidates[-1])


def ignores_the_labels(y, scores, min_recall):
    """It flags a share min_recall of all the examples, whatever their labels.

    Recall is a share of the positives.
    """
    return np.sort(scores)[-int(np.ceil(min_recall * len(scores)))]


def from_the_lowest_positive(y, scores, min_recall):
    """The positives are counted from the lowest score up.

    np.sort puts the lowest first, but a threshold flags the highest first.
    """
    positives = np.sort(scores[y == 1])
    return positives[int(np.ceil(min_recall * len(positives))) - 1]


def rounds_to_nearest(y, scores, min_recall):
    """The number of positives to find is rounded to the nearest, which can fall short.

    min_recall is a floor, not a target.
    """
    positives = _best_positives_first(y, scores)
    return positives[max(round(min_recall * len(positives)), 1) - 1]


def the_position(y, scores, min_recall):
    """It returns the position of the threshold, not the threshold.

    The result must be one of the scores.
    """
    _, recall, _ = precision_recall_curve(y, scores)
    return np.argmax(recall >= min_recall)
