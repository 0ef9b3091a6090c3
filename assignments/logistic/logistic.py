"""Logistic regression: predict with it, train it, and find where it changes its mind."""

import numpy as np

from losses import log_loss_gradient
from sigmoid import logit, sigmoid


def predict_proba(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    """Return the probability of class 1 for each row of X.

    Shapes: X (n, d), w (d,), b a number -> (n,).

    >>> predict_proba(np.array([[1.0, 2.0], [0.0, 0.0]]), np.array([3.0, -1.0]), 0.5).round(2)
    array([0.82, 0.62])
    """
    raise NotImplementedError("predict_proba")


def fit_logistic(
    X: np.ndarray, y: np.ndarray, learning_rate: float = 0.1, n_iter: int = 1000, l2: float = 0.0
) -> tuple[np.ndarray, float]:
    """Return (w, b) after exactly n_iter steps of full-batch gradient descent from zeros.

    The objective is the mean log loss plus l2 / 2 * sum(w ** 2): the bias is not penalised.
    Each step updates w and b together.

    Shapes: X (n, d), y (n,) -> w (d,), b a number.

    >>> w, b = fit_logistic(np.array([[2.0], [6.0]]), np.array([1, 1]), n_iter=1)
    >>> print(w, b)
    [0.2] 0.05
    """
    raise NotImplementedError("fit_logistic")


def decision_boundary(w: float, b: float, threshold: float = 0.5) -> float:
    """Return the x at which sigmoid(w * x + b) equals the threshold.

    1e-6 <= threshold <= 1 - 1e-6. Raise ValueError if w == 0.

    Shapes: w, b and threshold are numbers -> a number.

    >>> print(decision_boundary(2.0, -8.0))
    4.0
    """
    raise NotImplementedError("decision_boundary")
