"""How wrong a model's probabilities are, and which way to move the model.

Labels y are 0 or 1. Logarithms are natural. A loss is a mean over the n examples.
"""

import numpy as np

from sigmoid import sigmoid, sigmoid_derivative


def log_loss(y: np.ndarray, p: np.ndarray, eps: float = 1e-15) -> float:
    """Return the mean binary cross-entropy of the probabilities p.

    p may hold exactly 0 or 1, so clip it to [eps, 1 - eps] first. 1e-15 <= eps < 0.5.

    Shapes: y (n,), p (n,) -> a number.

    >>> print(f"{log_loss(np.array([1, 0]), np.array([0.9, 0.2])):.4f}")
    0.1643
    """
    raise NotImplementedError("log_loss")


def log_loss_from_scores(y: np.ndarray, z: np.ndarray) -> float:
    """Return the log loss of sigmoid(z), with no clipping.

    Stable: finite and right for scores up to 1e4 in size, with no NumPy warning.
    A score of -1000 on label 1 costs 1000.

    Shapes: y (n,), z (n,) -> a number.

    >>> print(f"{log_loss_from_scores(np.array([1, 0]), np.array([-1000.0, 0.0])):.2f}")
    500.35
    """
    raise NotImplementedError("log_loss_from_scores")


def log_loss_gradient(
    X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float
) -> tuple[np.ndarray, float]:
    """Return (dw, db), the gradient of the mean log loss of sigmoid(X @ w + b).

    Shapes: X (n, d), y (n,), w (d,), b a number -> dw (d,), db a number.

    >>> dw, db = log_loss_gradient(np.array([[2.0], [6.0]]), np.array([1, 1]), np.zeros(1), 0.0)
    >>> print(dw, db)
    [-2.] -0.5
    """
    raise NotImplementedError("log_loss_gradient")


def squared_loss_gradient(
    X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float
) -> tuple[np.ndarray, float]:
    """Return (dw, db), the gradient of mean((sigmoid(X @ w + b) - y) ** 2).

    This is the gradient that vanishes where the model is most wrong.

    Shapes: X (n, d), y (n,), w (d,), b a number -> dw (d,), db a number.

    >>> X = np.array([[2.0], [6.0]])
    >>> dw, db = squared_loss_gradient(X, np.array([1, 1]), np.zeros(1), 0.0)
    >>> print(dw, db)
    [-1.] -0.25
    """
    raise NotImplementedError("squared_loss_gradient")
