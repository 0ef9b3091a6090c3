"""Fit a line to data in four ways, then use the line as a classifier.

A residual r is a target minus its score. In every fit, X with its intercept has full column rank.
"""

import numpy as np


def add_intercept(X: np.ndarray) -> np.ndarray:
    """Return X, whatever it holds, with a last column of ones.

    Shapes: X (n, d) -> (n, d + 1).

    >>> add_intercept(np.array([[2.0, 3.0]]))
    array([[2., 3., 1.]])
    """
    return np.hstack([X, np.ones((len(X), 1))])


def predict(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    """Return the linear score of each row of X: its dot product with w, plus b.

    Shapes: X (n, d), w (d,), b a number -> (n,).

    >>> predict(np.array([[1.0, 2.0]]), np.array([3.0, -1.0]), 0.5)
    array([1.5])
    """
    return X @ w + b


def mean_squared_error(y: np.ndarray, scores: np.ndarray) -> float:
    """Return the mean of the squared residuals.

    Shapes: y (n,), scores (n,) -> a number.

    >>> print(mean_squared_error(np.array([1.0, 0.0]), np.array([4.0, 1.0])))
    5.0
    """
    return float(np.mean((y - scores) ** 2))


def fit_least_squares(X: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, float]:
    """Return the (w, b) that minimises sum(r ** 2).

    Shapes: X (n, d), y (n,) -> w (d,), b a number.

    >>> w, b = fit_least_squares(np.array([[0.0], [1.0], [2.0]]), np.array([2.0, 1.0, 6.0]))
    >>> print(w.round(3), f"{b:.3f}")
    [2.] 1.000
    """
    theta = np.linalg.lstsq(add_intercept(X), y, rcond=None)[0]
    return theta[:-1], float(theta[-1])


def fit_weighted_least_squares(
    X: np.ndarray, y: np.ndarray, weights: np.ndarray
) -> tuple[np.ndarray, float]:
    """Return the (w, b) that minimises sum(weights * r ** 2). The weights are positive.

    Shapes: X (n, d), y (n,), weights (n,) -> w (d,), b a number.

    >>> X, y = np.array([[0.0], [0.0], [1.0]]), np.array([0.0, 4.0, 3.0])
    >>> w, b = fit_weighted_least_squares(X, y, np.array([3.0, 1.0, 1.0]))
    >>> print(w.round(3), f"{b:.3f}")
    [2.] 1.000
    """
    root = np.sqrt(weights)
    theta = np.linalg.lstsq(add_intercept(X) * root[:, None], y * root, rcond=None)[0]
    return theta[:-1], float(theta[-1])


def fit_l1(X: np.ndarray, y: np.ndarray, n_iter: int = 200) -> tuple[np.ndarray, float]:
    """Return a (w, b) that minimises sum(abs(r)).

    Your sum may exceed the least possible by 1% plus 1e-4. One way is to repeat a weighted fit,
    at most n_iter times, with weights that come from the last fit's residuals. Before you divide
    by the size of a residual, raise it to a floor between 1e-9 and 1e-6. Targets may be as small
    as 0.01, so stop early only if a step changes w and b by less than 1e-6.

    Shapes: X (n, d), y (n,) -> w (d,), b a number.

    >>> X = np.array([[0.0], [1.0], [2.0], [3.0], [4.0]])
    >>> w, b = fit_l1(X, np.array([1.0, 3.0, 50.0, 7.0, 9.0]))
    >>> print(w.round(1), f"{b:.1f}")
    [2.] 1.0
    """
    # As delta shrinks, Huber's loss becomes a multiple of abs(r).
    return _reweight(X, y, 1e-8, n_iter)


def fit_huber(
    X: np.ndarray, y: np.ndarray, delta: float = 1.0, n_iter: int = 200
) -> tuple[np.ndarray, float]:
    """Return a (w, b) that minimises the sum of Huber's loss over the residuals.

    The loss is r ** 2 / 2 where abs(r) <= delta, and delta * (abs(r) - delta / 2) elsewhere.
    Your sum may exceed the least possible by 1% plus 1e-4. n_iter bounds a loop of weighted fits;
    what fit_l1 says about floors and early stops holds here too.

    Shapes: X (n, d), y (n,), delta a positive number -> w (d,), b a number.

    >>> X = np.array([[0.0], [1.0], [2.0], [3.0], [4.0]])
    >>> w, b = fit_huber(X, np.array([1.0, 3.0, 50.0, 7.0, 9.0]), 2.0)
    >>> print(w.round(1), f"{b:.1f}")
    [2.] 1.5
    """
    return _reweight(X, y, delta, n_iter)


def _reweight(X: np.ndarray, y: np.ndarray, delta: float, n_iter: int) -> tuple[np.ndarray, float]:
    """Minimise Huber's loss: a residual beyond delta gets a weight that undoes its square."""
    w, b = fit_least_squares(X, y)
    r = y - predict(X, w, b)
    for _ in range(n_iter):
        w, b = fit_weighted_least_squares(X, y, delta / np.maximum(np.abs(r), delta))
        last, r = r, y - predict(X, w, b)
        if np.abs(r - last).max() <= 1e-9 + 1e-6 * np.abs(r).max():
            break
    return w, b


def classify(scores: np.ndarray, threshold: float = 0.5) -> np.ndarray:
    """Return 1 for each score at or above the threshold, and 0 for the rest.

    Shapes: scores (n,), threshold any finite number -> (n,).

    >>> classify(np.array([0.2, 0.5, 9.1]))
    array([0, 1, 1])
    """
    return (scores >= threshold).astype(np.int64)


def decision_boundary(w: float, b: float, threshold: float = 0.5) -> float:
    """Return the x at which w * x + b equals the threshold. Raise ValueError if w == 0.

    Shapes: w, b and threshold are numbers -> a number.

    >>> print(decision_boundary(0.25, -0.5))
    4.0
    """
    if w == 0:
        raise ValueError("with w == 0 the score is the same everywhere")
    return (threshold - b) / w
