import numpy as np


def ones_first(X):
    """The column of ones comes first, not last.

    The fits read the bias from the last place.
    """
    return np.hstack([np.ones((len(X), 1)), X])


def zeros(X):
    """The new column holds zeros, not ones.

    What must the bias be multiplied by, to be added to each score?
    """
    return np.hstack([X, np.zeros((len(X), 1))])


def adds_a_row(X):
    """It adds a row of ones, not a column.

    Each example gains one feature. Which axis is that?
    """
    return np.vstack([X, np.ones(X.shape[1])])


def flattens(X):
    """The ones are appended to a flattened X.

    Without an axis, NumPy joins arrays end to end.
    """
    return np.append(X, np.ones(len(X)))


def flat_ones(X):
    """The ones have one axis and X has two, so they cannot be joined.

    A column has shape (n, 1), not (n,).
    """
    return np.hstack([X, np.ones(len(X))])


def block_of_ones(X):
    """It adds as many columns of ones as X has columns.

    One bias needs one column.
    """
    return np.hstack([X, np.ones_like(X)])


def overwrites(X):
    """The ones replace the last column of X.

    The result has one more column than X.
    """
    A = X.copy()
    A[:, -1] = 1
    return A


def before_the_last(X):
    """The ones are put before the last column of X, not after it.

    Inserting at -1 does not insert at the end.
    """
    return np.insert(X, -1, 1, axis=1)


def skips_if_last(X):
    """No column is added when X already ends with a column of ones.

    Add it whatever X holds.
    """
    if np.all(X[:, -1] == 1):
        return X.copy()
    return np.hstack([X, np.ones((len(X), 1))])


def skips_if_constant(X):
    """No column is added when X already has a constant column other than 0.

    Add it whatever X holds.
    """
    if np.any((np.ptp(X, axis=0) == 0) & (X[0] != 0)):
        return X.copy()
    return np.hstack([X, np.ones((len(X), 1))])


def skips_if_any(X):
    """No column is added when X already has a column of ones.

    Add it whatever X holds.
    """
    if np.all(X == 1, axis=0).any():
        return X.copy()
    return np.hstack([X, np.ones((len(X), 1))])


def whole_numbers(X):
    """The entries of X are cut to whole numbers.

    An array of ints cannot hold a fraction.
    """
    A = np.ones((len(X), X.shape[1] + 1), dtype=int)
    A[:, :-1] = X
    return A
