import math

import numpy as np


def with_tanh(z):
    return (1 + np.tanh(z / 2)) / 2


def with_a_loop(z):
    def one(score):
        if score >= 0:
            return 1 / (1 + math.exp(-score))
        return math.exp(score) / (1 + math.exp(score))

    return np.array([one(score) for score in np.ravel(z)]).reshape(np.shape(z))


def with_the_overflow_silenced(z):
    with np.errstate(over="ignore"):
        return 1 / (1 + np.exp(-z))


def with_harmless_clipping(z):
    return 1 / (1 + np.exp(-np.clip(z, -500, 500)))
