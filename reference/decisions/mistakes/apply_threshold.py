import numpy as np


def strictly_above(scores, threshold):
    """A score that equals the threshold is not flagged.

    A score at or above the threshold is positive.
    """
    return (scores > threshold).astype(int)


def below(scores, threshold):
    """It flags the scores below the threshold.

    High scores are the positive ones.
    """
    return (scores < threshold).astype(int)


def at_or_below(scores, threshold):
    """It flags the scores at or below the threshold.

    High scores are the positive ones.
    """
    return (scores <= threshold).astype(int)


def always_a_half(scores, threshold):
    """The threshold is ignored: it always cuts at 0.5.

    Use the value that the caller gives.
    """
    return (scores >= 0.5).astype(int)


def plus_or_minus_one(scores, threshold):
    """Negative predictions are -1, not 0.

    The two classes are 0 and 1.
    """
    return np.where(scores >= threshold, 1, -1)


def keeps_the_scores(scores, threshold):
    """A flagged example keeps its score instead of becoming 1.

    A prediction is 0 or 1.
    """
    return np.where(scores >= threshold, scores, 0)


def selects_the_scores(scores, threshold):
    """It returns the flagged scores, not a prediction for each example.

    The result is as long as scores, and holds 0s and 1s.
    """
    return scores[scores >= threshold]


def positions(scores, threshold):
    """It returns the positions of the flagged scores, not a prediction for each example.

    The result is as long as scores, and holds 0s and 1s.
    """
    return np.where(scores >= threshold)[0]


def one_comparison(scores, threshold):
    """It asks for the truth value of a whole array.

    `if` takes one truth value, but each score needs a decision of its own.
    """
    return 1 if scores >= threshold else 0


def through_a_sigmoid(scores, threshold):
    """The scores go through a sigmoid before they are compared.

    The threshold is on the same scale as the scores.
    """
    return (1 / (1 + np.exp(-scores)) >= threshold).astype(int)


def ones_then_zeros(scores, threshold):
    """The 1s are written first, and then compared with the threshold as if they were scores.

    Try a threshold above 1. Make one comparison, on the original scores.
    """
    pred = scores.copy()
    pred[pred >= threshold] = 1
    pred[pred < threshold] = 0
    return pred


def zeros_then_ones(scores, threshold):
    """The 0s are written first, and then compared with the threshold as if they were scores.

    Try a threshold of 0 or less. Make one comparison, on the original scores.
    """
    pred = scores.copy()
    pred[pred < threshold] = 0
    pred[pred >= threshold] = 1
    return pred


def zero_means_unset(scores, threshold):
    """A threshold of 0 is replaced by 0.5.

    0 is a threshold like any other, though Python takes it for false.
    """
    return (scores >= (threshold or 0.5)).astype(int)


def close_is_enough(scores, threshold):
    """A score just below the threshold is flagged, as if it were equal.

    Scores that differ are distinct, however close. Compare them exactly.
    """
    return ((scores > threshold) | np.isclose(scores, threshold)).astype(int)


def in_place(scores, threshold):
    """The predictions are written over the caller's scores.

    Make a new array.
    """
    scores[:] = scores >= threshold
    return scores


def single_precision(scores, threshold):
    """The comparison is made in float32, which cannot tell close numbers apart.

    Scores that differ are distinct, however close. Compare them exactly.
    """
    return (scores.astype(np.float32) >= np.float32(threshold)).astype(int)


def size_of_the_score(scores, threshold):
    """A score's sign is dropped before it is compared.

    A very negative score is a confident 0.
    """
    return (np.abs(scores) >= threshold).astype(int)
