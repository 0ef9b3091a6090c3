"""Inputs that a random draw would seldom hit. Each list holds the arguments of several calls."""

import numpy as np

from ..inputs import one_change_at_a_time

# Where code tends to switch formula. Past 20.7, exp(-z) is within the tolerance of 0, and past 36.7
# it is lost next to 1. A sum of exps overflows before 709.8, and exp(-z) loses digits before 745.
_CUT_OFFS = [sign * size for size in (20.1, 36, 88, 700, 709, 709.85, 740) for sign in (-1, 1)]
_ROWS_AT_CUT_OFFS = [np.array([row]) for z in _CUT_OFFS for row in ([z, z, z - 0.1], [0.0, z])]

# One row among thousands differs from the rest.
_RARE = (np.arange(3000) == 1777).astype(np.int64)
_RARE_X = _RARE[:, None] * 1.0
_ONE_HUGE_ROW = [_RARE_X * level + [0.0, 1.0] for level in (-1000, 1000)]

# A label does not fit in 8 bits, nor an index into the 120 x 300 scores in 16.
_MANY = 300
_MANY_Y = np.linspace(0, _MANY - 1, 120).astype(np.int64)
_MANY_X = _MANY_Y[:, None] / _MANY
# With these, each row's own label has the highest score.
_MANY_W = 8 * np.arange(_MANY)[None] / _MANY
_MANY_B = -(_MANY_W[0] ** 2) / 16
_MANY_Z = _MANY_X @ _MANY_W + _MANY_B

_X, _OTHER_X = np.array([[[-1.0], [0.5], [1], [2]], [[-1], [1.5], [-3], [2]]])
_Y, _OTHER_Y = np.array([[0, 1, 0, 2], [0, 0, 1, 2]])
_W, _OTHER_W = np.array([[[-1.0, 0, 1]], [[1, 0, -1]]])
_B, _OTHER_B = np.array([[0, 0.8, -0.1], [0.8, -0.1, 0]])
_Z, _OTHER_Z = _X @ _W, _OTHER_X @ _W

LABELS = [
    *one_change_at_a_time((_Y, 3), (_OTHER_Y, 4)),
    (_RARE, 2),
    (np.tile(_MANY_Y, 2), _MANY),
]

SCORES = [(Z,) for Z in [_Z, _OTHER_Z, _Z.ravel(), np.array([-0.0, 0.0]), _MANY_Z]]

HUGE_SCORES = [(Z,) for Z in [*_ROWS_AT_CUT_OFFS, *_ONE_HUGE_ROW, np.full(_MANY, 705.0)]]

LABELS_AND_SCORES = [
    *one_change_at_a_time((_Y, _Z), (_OTHER_Y, _OTHER_Z)),
    (_RARE, np.tile([6.0, -6.0], (3000, 1))),
    (_MANY_Y, _MANY_Z),
]

LABELS_AND_HUGE_SCORES = [
    *[(np.array([0]), Z) for Z in _ROWS_AT_CUT_OFFS],
    *[(_RARE, Z) for Z in _ONE_HUGE_ROW],
    (np.array([0]), np.full((1, _MANY), 705.0)),
]

MODELS = [
    *one_change_at_a_time((_X, _Y, _W, _B), (_OTHER_X, _OTHER_Y, _OTHER_W, _OTHER_B)),
    (_RARE_X, _RARE, np.array([[-2.0, 2.0]]), np.array([3.0, -0.0])),
    (_MANY_X, _MANY_Y, _MANY_W, _MANY_B),
]

TRAININGS = [
    *one_change_at_a_time((_X, _Y, 3, 0.5, 3), (_OTHER_X, _OTHER_Y, 4, 0.25, 2)),
    (_X, _Y, 3, 0.5, 3),
    # A learning rate that is nearly but not exactly the default.
    (_X, _Y, 3, 0.1000008, 2),
    (_RARE_X[1600:1800], _RARE[1600:1800], 2, 1, 2),
    (_MANY_X, _MANY_Y, _MANY, 1, 2),
]

FITS = [
    *one_change_at_a_time((_X, _Y, 3), (_OTHER_X, _OTHER_Y, 4)),
    (_RARE_X[1600:1800], _RARE[1600:1800], 2),
    (_MANY_X, _MANY_Y, _MANY),
    # Many small features: the determinant of the normal equations is tiny, yet the fit is sound.
    (np.random.RandomState(0).normal(0, 0.01, (24, 8)), np.arange(24) % 3, 3),
]
