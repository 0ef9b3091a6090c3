"""Inputs that a random draw would seldom hit. Each list holds the arguments of several calls."""

import numpy as np

from ..inputs import one_change_at_a_time

# Where code tends to switch formula. Past 20.7 the sigmoid's tail is within the tolerance of 0,
# past 36.7 it is lost next to 1, and exp(z) ** 2, exp(z) and exp(-z) end at 354.9, 709.8 and 745.1.
_SIZES = [16, 20, 20.1, 30, 36, 37, 88, 354.9, 700, 709, 709.85, 745]
_AROUND_CUT_OFFS = [
    sign * (size + np.array([-0.05, 0, 0.05])) for size in _SIZES for sign in (-1, 1)
]

# One row among thousands differs from the rest.
_RARE = (np.arange(3000) == 1777).astype(np.int64)
_ONE_HUGE_SCORE = [np.where(_RARE, score, 0.5) for score in (-1000.0, 1000.0)]

_X, _OTHER_X = np.array([[[-1.0, 0.5], [1, 1], [2, -0.5]], [[-1, 0.5], [0, 2], [2, -0.5]]])
_Y, _OTHER_Y = np.array([[0, 1, 1], [1, 0, 1]])
_P, _OTHER_P = np.array([[0.2, 0.7, 0.95], [0.2, 0.95, 0.7]])
_W, _OTHER_W = np.array([[0.5, -1], [-1, 0.5]])
# More entries than a 16-bit index can count.
_WIDE_X = np.sin(np.arange(36_000)).reshape(120, 300)

HUGE_SCORES = [(z,) for z in [*_AROUND_CUT_OFFS, *_ONE_HUGE_SCORE, -20.1, -1000, 1000]]

LABELS_AND_PROBABILITIES = [
    *one_change_at_a_time((_Y, _P, 0.1), (_OTHER_Y, _OTHER_P, 0.25)),
    (np.array([1, 1]), np.array([-0.0, 0.5]), 1.1e-15),
    (_RARE, np.full(3000, 1e-6)),
    (1 - _RARE, np.where(_RARE, 0.999, 1.0)),
    (np.ones_like(_RARE), 1.0 - _RARE),
]

LABELS_AND_SCORES = [
    *one_change_at_a_time((_Y, _P), (_OTHER_Y, _OTHER_P)),
    (_Y, np.array([-0.0, -0.0, 1.0])),
    (_RARE, np.full(3000, -12.0)),
    (1 - _RARE, np.full(3000, 12.0)),
]

LABELS_AND_HUGE_SCORES = [
    (np.full(len(z), label), z) for z in [*_AROUND_CUT_OFFS, *_ONE_HUGE_SCORE] for label in (0, 1)
]

MODELS = [
    *one_change_at_a_time((_X, _Y, _W, -0.0), (_OTHER_X, _OTHER_Y, _OTHER_W, 1)),
    (_RARE[:, None] * 1.0, _RARE, np.array([3.0]), -4),
    (_WIDE_X, np.arange(120) % 2, np.linspace(-0.05, 0.05, 300), 0.5),
]

TRAININGS = [
    *one_change_at_a_time((_X, _Y, 0.5, 3, 0.0), (_OTHER_X, _OTHER_Y, 0.25, 2, 0.5)),
    (_X, _Y, 0.5, 3, 0.0),
    # Settings that are all ints, or nearly but not exactly the defaults.
    (_X / 2, _Y, 1, 3, 1),
    (_X, _Y, 0.1000008, 2),
    (_X / 2, _Y, 2.0, 8, 1e-6),
    # One row of class 1 among 200.
    (_WIDE_X.reshape(200, -1)[:, :2].copy(), _RARE[1600:1800], 0.5, 2),
]

BOUNDARIES = [
    *one_change_at_a_time((2, 1, 0.3), (-3, 7, 0.8)),
    (2, 1),
    (-2.0, -0.0),
    (1.0, 0.0, 0.500003),
    (1.0, 0.0, 0.499999997),
    (1e-30, 1.0),
    (1e30, 3e30),
]
