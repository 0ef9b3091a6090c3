import numpy as np

from softmax import one_hot


def _solve(X, targets):
    return np.linalg.lstsq(np.column_stack([X, np.ones(len(X))]), targets, rcond=None)[0]


def no_intercept(X, y, n_classes):
    """The lines are forced through the origin: b is always 0.

    The bias is the weight of a column of ones.
    """
    return np.linalg.lstsq(X, one_hot(y, n_classes), rcond=None)[0], np.zeros(n_classes)


def bias_afterwards(X, y, n_classes):
    """W is fitted with no intercept, and b is found afterwards.

    The best W depends on b. Fit them together.
    """
    Y = one_hot(y, n_classes)
    W = np.linalg.lstsq(X, Y, rcond=None)[0]
    return W, np.mean(Y - X @ W, axis=0)


def bias_first(X, y, n_classes):
    """The bias is read from the wrong end of the solution.

    Which row of the solution belongs to the column of ones?
    """
    theta = _solve(X, one_hot(y, n_classes))
    return theta[1:], theta[0]


def ones_first(X, y, n_classes):
    """The ones are the first column, but the bias is read from the last row.

    Each row of the solution belongs to one column.
    """
    A = np.column_stack([np.ones(len(X)), X])
    theta = np.linalg.lstsq(A, one_hot(y, n_classes), rcond=None)[0]
    return theta[:-1], theta[-1]


def splits_columns(X, y, n_classes):
    """The solution is split by columns, not by rows.

    It has a row for each feature, and a column for each class.
    """
    theta = _solve(X, one_hot(y, n_classes))
    return theta[:, :-1], theta[:, -1]


def raw_labels(X, y, n_classes):
    """One line is fitted to the labels themselves.

    Class 2 is not twice class 1. Each class gets a 0/1 target of its own.
    """
    theta = _solve(X, y)
    return theta[:-1], theta[-1]


def minus_one(X, y, n_classes):
    """The targets are -1 and 1, not 0 and 1.

    Fit the one-hot labels as they are.
    """
    theta = _solve(X, 2 * one_hot(y, n_classes) - 1)
    return theta[:-1], theta[-1]


def classes_from_labels(X, y, n_classes):
    """The number of classes comes from the largest label, not from n_classes.

    A class with no examples still has its column.
    """
    theta = _solve(X, one_hot(y, y.max() + 1))
    return theta[:-1], theta[-1]


def present_classes(X, y, n_classes):
    """Only the classes that occur in y are fitted.

    A class with no examples still has its column.
    """
    theta = _solve(X, (y[:, None] == np.unique(y)).astype(float))
    return theta[:-1], theta[-1]


def shares_as_bias(X, y, n_classes):
    """b is each class's share of the examples, which is right only for centred features.

    Each line passes through the mean of X and the mean of its target.
    """
    Y = one_hot(y, n_classes)
    return _solve(X, Y)[:-1], Y.mean(axis=0)


def ridge(X, y, n_classes):
    """A small ridge is added to the normal equations, which moves the answer.

    The columns have full rank, so there is nothing to guard against.
    """
    A = np.column_stack([X, np.ones(len(X))])
    theta = np.linalg.solve(A.T @ A + 1e-6 * np.eye(A.shape[1]), A.T @ one_hot(y, n_classes))
    return theta[:-1], theta[-1]


def tiny_ridge(X, y, n_classes):
    """A small ridge is added to the normal equations, which moves the answer.

    The columns have full rank, so there is nothing to guard against.
    """
    A = np.column_stack([X, np.ones(len(X))])
    theta = np.linalg.solve(A.T @ A + 1e-8 * np.eye(A.shape[1]), A.T @ one_hot(y, n_classes))
    return theta[:-1], theta[-1]
