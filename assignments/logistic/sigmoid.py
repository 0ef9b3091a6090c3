"""The sigmoid, which turns a score into a probability, with its slope and its inverse.

Each function takes a number or an array of any shape, and returns the same shape.
"""

import numpy as np


def sigmoid(z: float | np.ndarray) -> float | np.ndarray:
    """Return the probability 1 / (1 + exp(-z)) for each score in z.

    Stable: finite and right for scores up to 1e4 in size, with no NumPy warning.

    Shapes: z any shape -> the same shape.

    >>> sigmoid(np.array([0.0, 1.3, -0.6])).round(2)
    array([0.5 , 0.79, 0.35])
    """
    raise NotImplementedError("sigmoid")


def sigmoid_derivative(z: float | np.ndarray) -> float | np.ndarray:
    """Return the slope of the sigmoid at each score in z.

    Stable: finite and right for scores up to 1e4 in size, with no NumPy warning.

    Shapes: z any shape -> the same shape.

    >>> sigmoid_derivative(np.array([0.0, 2.0])).round(3)
    array([0.25 , 0.105])
    """
    raise NotImplementedError("sigmoid_derivative")


def logit(p: float | np.ndarray) -> float | np.ndarray:
    """Return the score whose sigmoid is p, for 1e-6 <= p <= 1 - 1e-6.

    Shapes: p any shape -> the same shape.

    >>> logit(np.array([0.5, 0.9])).round(3)
    array([0.   , 2.197])
    """
    raise NotImplementedError("logit")
