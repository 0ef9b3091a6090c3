import numpy as np

from fitting import add_intercept, fit_least_squares


def ignores_weights(X, y, weights):
    """The weights are ignored.

    A weight of 2 should count as the same example twice.
    """
    return fit_least_squares(X, y)


def squared_weights(X, y, weights):
    """Each weight counts twice over: this minimises sum(weights ** 2 * r ** 2).

    Whatever multiplies a row is squared along with its residual.
    """
    scale = weights
    theta = np.linalg.lstsq(add_intercept(X) * scale[:, None], y * scale, rcond=None)[0]
    return theta[:-1], theta[-1]


def rooted_weights(X, y, weights):
    """This minimises sum(sqrt(weights) * r ** 2).

    Roots belong on the rows of a least-squares problem, not in its normal equations.
    """
    A = add_intercept(X)
    weighted = A.T * np.sqrt(weights)
    theta = np.linalg.solve(weighted @ A, weighted @ y)
    return theta[:-1], theta[-1]


def inverse_weights(X, y, weights):
    """It divides by the weights, so heavy examples count least.

    A weight is not a variance: more weight means more say.
    """
    scale = 1 / np.sqrt(weights)
    theta = np.linalg.lstsq(add_intercept(X) * scale[:, None], y * scale, rcond=None)[0]
    return theta[:-1], theta[-1]


def unweighted_ones(X, y, weights):
    """The features and targets are weighted, but the column of ones is not.

    The bias is part of each residual too.
    """
    root = np.sqrt(weights)
    return fit_least_squares(X * root[:, None], y * root)


def squared_and_unweighted_ones(X, y, weights):
    """X and y are multiplied by the weights themselves, and the column of ones is not weighted.

    Write out one term of the sum. What multiplies the whole residual, bias included?
    """
    return fit_least_squares(X * weights[:, None], y * weights)


def unweighted_targets(X, y, weights):
    """The rows of X are weighted, but y is not.

    A residual has two sides. Scale both.
    """
    root = np.sqrt(weights)
    theta = np.linalg.lstsq(add_intercept(X) * root[:, None], y, rcond=None)[0]
    return theta[:-1], theta[-1]


def unweighted_rows(X, y, weights):
    """y is weighted, but the rows of X are not.

    A residual has two sides. Scale both.
    """
    return fit_least_squares(X, y * np.sqrt(weights))


def left_side_only(X, y, weights):
    """The weights are missing from the right side of the normal equations.

    Differentiate the sum: the weights appear on both sides.
    """
    A = add_intercept(X)
    theta = np.linalg.solve(A.T * weights @ A, A.T @ y)
    return theta[:-1], theta[-1]


def right_side_only(X, y, weights):
    """The weights are missing from the left side of the normal equations.

    Differentiate the sum: the weights appear on both sides.
    """
    return fit_least_squares(X, y * weights)


def no_intercept(X, y, weights):
    """The line is forced through the origin: b is always 0.

    The bias is the weight of a column of ones.
    """
    root = np.sqrt(weights)
    return np.linalg.lstsq(X * root[:, None], y * root, rcond=None)[0], 0.0


def bias_first(X, y, weights):
    """The bias is read from the wrong end of the solution.

    Where does add_intercept put its column?
    """
    scale = np.sqrt(weights)
    theta = np.linalg.lstsq(add_intercept(X) * scale[:, None], y * scale, rcond=None)[0]
    return theta[1:], theta[0]


def plain_means(X, y, weights):
    """The data are centred on their plain means, not their weighted means.

    Which point does a weighted line pass through?
    """
    centred = X - X.mean(axis=0)
    weighted = centred.T * weights
    w = np.linalg.solve(weighted @ centred, weighted @ (y - y.mean()))
    return w, y.mean() - X.mean(axis=0) @ w


def ridge(X, y, weights):
    """A small ridge is added to the normal equations, which moves the answer.

    Weights may be tiny, and the columns have full rank: no guard is needed.
    """
    A = add_intercept(X)
    weighted = A.T * weights
    theta = np.linalg.solve(weighted @ A + 1e-8 * np.eye(A.shape[1]), weighted @ y)
    return theta[:-1], theta[-1]


def normalises_in_place(X, y, weights):
    """The caller's weights are rescaled in place.

    `a /= b` alters the caller's array. Make a new one.
    """
    weights /= weights.sum()
    scale = np.sqrt(weights)
    theta = np.linalg.lstsq(add_intercept(X) * scale[:, None], y * scale, rcond=None)[0]
    return theta[:-1], theta[-1]


def reciprocals_for_inverse(X, y, weights):
    """Each entry of the matrix is inverted, not the matrix as a whole.

    `** -1` and `1 /` work entry by entry. np.linalg can solve a system of equations.
    """
    A = add_intercept(X)
    weighted = A.T * weights
    theta = (weighted @ A) ** -1 @ weighted @ y
    return theta[:-1], theta[-1]
