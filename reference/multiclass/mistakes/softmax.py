import numpy as np


def unshifted(Z):
    """exp is taken of the raw scores, which overflows or vanishes when they are huge.

    What can you do to all the scores of a row without changing its probabilities?
    """
    powers = np.exp(Z)
    return powers / powers.sum(axis=-1, keepdims=True)


def global_shift(Z):
    """All rows are shifted by one maximum, so a row far below it becomes 0 / 0.

    Each row needs a shift of its own.
    """
    powers = np.exp(Z - Z.max())
    return powers / powers.sum(axis=-1, keepdims=True)


def shifts_by_mean(Z):
    """Each row is shifted by its mean, so a wide row still overflows.

    After the shift, no score should be above 0.
    """
    powers = np.exp(Z - Z.mean(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)


def shifts_by_minimum(Z):
    """Each row is shifted by its minimum, so a wide row still overflows.

    After the shift, no score should be above 0.
    """
    powers = np.exp(Z - Z.min(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)


def shifts_by_columns(Z):
    """Each column is shifted by its own maximum, which changes the probabilities.

    Only a shift that is the same along a row cancels.
    """
    powers = np.exp(Z - Z.max(axis=0))
    return powers / powers.sum(axis=-1, keepdims=True)


def clips(Z):
    """Huge scores are clipped, which loses the differences between them.

    Only the differences within a row matter. Keep them.
    """
    powers = np.exp(np.clip(Z, -500, 500))
    return powers / powers.sum(axis=-1, keepdims=True)


def clips_near_overflow(Z):
    """Huge scores are clipped, which loses the differences between them.

    Only the differences within a row matter. Keep them.
    """
    powers = np.exp(np.clip(Z, -700, 700))
    return powers / powers.sum(axis=-1, keepdims=True)


def down_the_columns(Z):
    """The probabilities add up to 1 down each column, not along each row.

    Each row is one example, with probabilities of its own.
    """
    powers = np.exp(Z - Z.max(axis=0))
    return powers / powers.sum(axis=0)


def column_totals(Z):
    """Each entry is divided by the total of its column, not of its row.

    Each row is one example, with probabilities of its own.
    """
    powers = np.exp(Z - Z.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=0)


def whole_table(Z):
    """The probabilities add up to 1 over the whole table, not along each row.

    Each row is one example, with probabilities of its own.
    """
    powers = np.exp(Z - Z.max())
    return powers / powers.sum()


def one_total(Z):
    """Each entry is divided by the total of the whole table, not of its row.

    Each row is one example, with probabilities of its own.
    """
    powers = np.exp(Z - Z.max(axis=-1, keepdims=True))
    return powers / powers.sum()


def two_axes_only(Z):
    """It fails on a single row of shape (k,).

    The classes are on the last axis, which is not always axis 1.
    """
    powers = np.exp(Z - Z.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


def always_a_table(Z):
    """A single row of shape (k,) comes back with shape (1, k).

    The result has the shape of Z.
    """
    Z = np.atleast_2d(Z)
    powers = np.exp(Z - Z.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)


def dropped_axis(Z):
    """A value for each row is broadcast along the wrong axis.

    A reduction drops its axis, unless you ask NumPy to keep it.
    """
    powers = np.exp(Z - Z.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1)


def no_exp(Z):
    """The scores are divided by their total, with no exp.

    A score may be negative; a probability may not.
    """
    return Z / Z.sum(axis=-1, keepdims=True)


def sigmoids(Z):
    """Each score goes through a sigmoid of its own, so a row does not add up to 1.

    The classes compete for one unit of probability.
    """
    return 1 / (1 + np.exp(-Z))


def in_place(Z):
    """The caller's scores are shifted in place.

    `a -= b` alters the caller's array. Make a new one.
    """
    Z -= Z.max(axis=-1, keepdims=True)
    powers = np.exp(Z)
    return powers / powers.sum(axis=-1, keepdims=True)


def normalised_sigmoids(Z):
    """The scores go through a sigmoid, not exp, before they are divided by their total.

    Adding 1 to a score should multiply its odds by e, however high it already is.
    """
    weights = np.exp(-np.logaddexp(0, -Z))
    return weights / weights.sum(axis=-1, keepdims=True)


def shifts_only_past_709(Z):
    """Rows are shifted only when exp itself would overflow, but their total overflows sooner.

    The shift is harmless, so every row can have it.
    """
    largest = Z.max(axis=-1, keepdims=True)
    powers = np.exp(Z - np.where(np.abs(largest) > 709, largest, 0))
    return powers / powers.sum(axis=-1, keepdims=True)
