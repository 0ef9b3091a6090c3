"""Classify into k classes, with softmax regression and with least squares.

Labels y run from 0 to k - 1, and a class may be absent. A model's scores are Z = X @ W + b.
Logarithms are natural.
"""

import numpy as np


def one_hot(y: np.ndarray, n_classes: int) -> np.ndarray:
    """Return a row for each label, with 1 in that label's column and 0 elsewhere.

    Shapes: y (n,) -> (n, n_classes).

    >>> print(one_hot(np.array([2, 0]), 4).astype(int))
    [[0 0 1 0]
     [1 0 0 0]]
    """
    return np.eye(n_classes)[y]


def softmax(Z: np.ndarray) -> np.ndarray:
    """Return probabilities in proportion to exp(Z), which add up to 1 along the last axis.

    Stable: finite and right for scores up to 1e4 in size, with no NumPy warning.

    Shapes: Z (k,) or (n, k) -> the same shape.

    >>> softmax(np.array([[0.0, 1.0, 2.0], [5.0, 5.0, 5.0]])).round(2)
    array([[0.09, 0.24, 0.67],
           [0.33, 0.33, 0.33]])
    """
    # Shifting a row changes none of its probabilities, and keeps exp from overflowing.
    powers = np.exp(Z - Z.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)


def cross_entropy(y: np.ndarray, Z: np.ndarray) -> float:
    """Return the mean over the rows i of -log(softmax(Z)[i, y[i]]), with no clipping.

    Stable: finite and right for scores up to 1e4 in size, with no NumPy warning.
    A true class that trails the other by 1000 costs 1000.

    Shapes: y (n,), Z (n, k) -> a number.

    >>> Z = np.array([[0.0, 1000.0], [3.0, 3.0]])
    >>> print(f"{cross_entropy(np.array([0, 1]), Z):.2f}")
    500.35
    """
    shifted = Z - Z.max(axis=1, keepdims=True)
    log_totals = np.log(np.exp(shifted).sum(axis=1))
    return float(np.mean(log_totals - shifted[np.arange(len(y)), y]))


def cross_entropy_gradient(
    X: np.ndarray, y: np.ndarray, W: np.ndarray, b: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return (dW, db), the gradient of cross_entropy(y, X @ W + b).

    Shapes: X (n, d), y (n,), W (d, k), b (k,) -> dW (d, k), db (k,).

    >>> X, y = np.array([[2.0], [6.0]]), np.array([1, 1])
    >>> dW, db = cross_entropy_gradient(X, y, np.zeros((1, 2)), np.zeros(2))
    >>> print(dW, db)
    [[ 2. -2.]] [ 0.5 -0.5]
    """
    errors = (softmax(X @ W + b) - one_hot(y, len(b))) / len(y)
    return X.T @ errors, errors.sum(axis=0)


def fit_softmax(
    X: np.ndarray, y: np.ndarray, n_classes: int, learning_rate: float = 0.1, n_iter: int = 1000
) -> tuple[np.ndarray, np.ndarray]:
    """Return (W, b) after exactly n_iter steps of full-batch gradient descent from zeros.

    The objective is the cross-entropy. Each step updates W and b together.

    Shapes: X (n, d), y (n,) -> W (d, n_classes), b (n_classes,).

    >>> W, b = fit_softmax(np.array([[2.0], [6.0]]), np.array([1, 1]), 2, n_iter=1)
    >>> print(W, b)
    [[-0.2  0.2]] [-0.05  0.05]
    """
    W, b = np.zeros((X.shape[1], n_classes)), np.zeros(n_classes)
    for _ in range(n_iter):
        dW, db = cross_entropy_gradient(X, y, W, b)
        W = W - learning_rate * dW
        b = b - learning_rate * db
    return W, b


def predict_class(X: np.ndarray, W: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Return the label with the highest score for each row of X; of equals, the lowest label.

    Shapes: X (n, d), W (d, k), b (k,) -> (n,).

    >>> W, b = np.array([[-1.0, 0.0, 1.0]]), np.array([0.0, 2.0, 0.0])
    >>> predict_class(np.array([[-5.0], [2.0], [5.0]]), W, b)
    array([0, 1, 2])
    """
    return np.argmax(X @ W + b, axis=1)


def fit_indicator_regression(
    X: np.ndarray, y: np.ndarray, n_classes: int
) -> tuple[np.ndarray, np.ndarray]:
    """Return the (W, b) whose scores are closest to the one-hot labels, by least squares.

    X with a column of ones has full column rank.

    Shapes: X (n, d), y (n,) -> W (d, n_classes), b (n_classes,).

    >>> W, b = fit_indicator_regression(np.array([[1.0], [3.0]]), np.array([0, 1]), 2)
    >>> print(W.round(3), b.round(3))
    [[-0.5  0.5]] [ 1.5 -0.5]
    """
    with_ones = np.hstack([X, np.ones((len(X), 1))])
    theta = np.linalg.lstsq(with_ones, one_hot(y, n_classes), rcond=None)[0]
    return theta[:-1], theta[-1]
