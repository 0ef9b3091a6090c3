import numpy as np

from fitting import add_intercept


def no_intercept(X, y):
    """The line is forced through the origin: b is always 0.

    The bias is the weight of a column of ones.
    """
    return np.linalg.lstsq(X, y, rcond=None)[0], 0.0


def bias_afterwards(X, y):
    """w is fitted with no intercept, and b is found afterwards.

    The best w depends on b. Fit them together.
    """
    w = np.linalg.lstsq(X, y, rcond=None)[0]
    return w, np.mean(y - X @ w)


def bias_first(X, y):
    """The bias is read from the wrong end of the solution.

    Where does add_intercept put its column?
    """
    theta = np.linalg.lstsq(add_intercept(X), y, rcond=None)[0]
    return theta[1:], theta[0]


def ones_first(X, y):
    """The ones are the first column, but the bias is read from the last place.

    Each entry of the solution belongs to one column.
    """
    A = np.column_stack([np.ones(len(X)), X])
    theta = np.linalg.lstsq(A, y, rcond=None)[0]
    return theta[:-1], theta[-1]


def not_split(X, y):
    """w and b are returned in one array.

    Return a pair: the weights, then the bias.
    """
    return np.linalg.lstsq(add_intercept(X), y, rcond=None)[0]


def bias_left_in(X, y):
    """w still has the bias as its last entry.

    w has one entry for each column of X.
    """
    theta = np.linalg.lstsq(add_intercept(X), y, rcond=None)[0]
    return theta, theta[-1]


def scalar_weight(X, y):
    """w is a single number, not an array.

    w has one entry for each column of X, even when there is only one.
    """
    theta = np.linalg.lstsq(add_intercept(X), y, rcond=None)[0]
    return theta[0], theta[-1]


def mean_as_bias(X, y):
    """b is the mean of y, which is right only for centred features.

    The line passes through the mean of X and the mean of y.
    """
    w = np.linalg.lstsq(X - X.mean(axis=0), y - y.mean(), rcond=None)[0]
    return w, y.mean()


def feature_by_feature(X, y):
    """Each weight is fitted as if its feature were the only one.

    Correlated features must be fitted together.
    """
    centred = X - X.mean(axis=0)
    w = centred.T @ y / np.sum(centred**2, axis=0)
    return w, y.mean() - X.mean(axis=0) @ w


def no_inverse(X, y):
    """The normal equations are multiplied out, not solved.

    Which side of the equations is the unknown on?
    """
    A = add_intercept(X)
    theta = A.T @ A @ A.T @ y
    return theta[:-1], theta[-1]


def ridge(X, y):
    """A small ridge is added to the normal equations, which moves the answer.

    The columns have full rank, so there is nothing to guard against.
    """
    A = add_intercept(X)
    theta = np.linalg.solve(A.T @ A + 1e-6 * np.eye(A.shape[1]), A.T @ y)
    return theta[:-1], theta[-1]


def tiny_ridge(X, y):
    """A small ridge is added to the normal equations, which moves the answer.

    The columns have full rank, so there is nothing to guard against.
    """
    A = add_intercept(X)
    theta = np.linalg.solve(A.T @ A + 1e-8 * np.eye(A.shape[1]), A.T @ y)
    return theta[:-1], theta[-1]


def centres_in_place(X, y):
    """The caller's X is centred in place.

    `a -= b` alters the caller's array. Make a new one.
    """
    means = X.mean(axis=0)
    X -= means
    w = np.linalg.lstsq(X, y - y.mean(), rcond=None)[0]
    return w, y.mean() - means @ w


def reciprocals_for_inverse(X, y):
    """Each entry of the matrix is inverted, not the matrix as a whole.

    `** -1` and `1 /` work entry by entry. np.linalg can solve a system of equations.
    """
    A = add_intercept(X)
    theta = (A.T @ A) ** -1 @ A.T @ y
    return theta[:-1], theta[-1]


def diagonal_only(X, y):
    """Each column, the ones included, is fitted to y as if it were the only one.

    The normal equations tie the unknowns together. Solve them as one system.
    """
    return X.T @ y / np.sum(X**2, axis=0), y.mean()
