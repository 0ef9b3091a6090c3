import numpy as np


def strictly_above(scores, threshold=0.5):
    """A score equal to the threshold is called negative.

    At or above the threshold is positive.
    """
    return (scores > threshold).astype(int)


def ignores_threshold(scores, threshold=0.5):
    """The threshold is ignored: it is always 0.5.

    Use the value that the caller gives.
    """
    return (scores >= 0.5).astype(int)


def backwards(scores, threshold=0.5):
    """The scores below the threshold are flagged, not those above it.

    A high score means class 1.
    """
    return (scores < threshold).astype(int)


def cuts_at_zero(scores, threshold=0.5):
    """Scores are compared with 0, not with the threshold.

    A line fitted to 0s and 1s changes its mind half-way between them.
    """
    return (scores >= 0).astype(int)


def default_of_zero(scores, threshold=0.0):
    """The default threshold is 0, not 0.5.

    Keep the signature of the stub.
    """
    return (scores >= threshold).astype(int)


def minus_one(scores, threshold=0.5):
    """The negative class is -1, not 0.

    Predictions are 0 or 1.
    """
    return np.where(scores >= threshold, 1, -1)


def rounds(scores, threshold=0.5):
    """The scores are rounded, not compared with the threshold.

    A score may be far outside [0, 1], and the threshold need not be 0.5.
    """
    return np.round(scores).astype(int)


def squashes(scores, threshold=0.5):
    """The scores go through a sigmoid before they are compared.

    The threshold is on the scores themselves.
    """
    return (1 / (1 + np.exp(-scores)) >= threshold).astype(int)


def zero_means_default(scores, threshold=0.5):
    """A threshold of 0 is replaced by 0.5.

    0 is false in Python, but it is a perfectly good threshold.
    """
    return (scores >= (threshold or 0.5)).astype(int)


def close_enough(scores, threshold=0.5):
    """A score just below the threshold is called positive.

    Scores that differ are distinct, however close.
    """
    return ((scores >= threshold) | np.isclose(scores, threshold)).astype(int)


def clips(scores, threshold=0.5):
    """The scores are clipped to [0, 1] before they are compared.

    A threshold may be below 0 or above 1.
    """
    return (np.clip(scores, 0, 1) >= threshold).astype(int)


def ones_then_zeros(scores, threshold=0.5):
    """The 1s already written are compared with the threshold again.

    With a threshold above 1, what does the second assignment see?
    """
    pred = scores.copy()
    pred[pred >= threshold] = 1
    pred[pred < threshold] = 0
    return pred


def zeros_then_ones(scores, threshold=0.5):
    """The 0s already written are compared with the threshold again.

    With a threshold of 0 or less, what does the second assignment see?
    """
    pred = scores.copy()
    pred[pred < threshold] = 0
    pred[pred >= threshold] = 1
    return pred


def in_place(scores, threshold=0.5):
    """The predictions are written over the caller's scores.

    `a[i] = b` alters the caller's array. Make a new one.
    """
    scores[:] = scores >= threshold
    return scores
