"""Inputs for the regression suite. All stay where every sound float64 method agrees."""

from itertools import product

import numpy as np
from hypothesis import strategies as st

from autograder.checks import seeded

from ..inputs import pick, random_features, random_labels, random_scale, random_size, tenths
from .fairness import suits_every_loop, suits_every_solver

LARGEST_TARGET = 1e3

whole_numbers = st.integers(-5, 5).map(float)


def arrays(elements, *shape):
    size = int(np.prod(shape))
    return st.lists(elements, min_size=size, max_size=size).map(lambda v: np.reshape(v, shape))


@st.composite
def small_tables(draw, spare_rows=1):
    """X in a few whole numbers, with more rows than columns, and no column of equal entries."""
    d = draw(st.integers(1, 2))
    n = d + draw(st.integers(spare_rows, spare_rows + 2))
    return draw(arrays(whole_numbers, n, d).filter(lambda X: np.ptp(X, axis=0).all()))


@st.composite
def small_models(draw):
    """(X, w, b)"""
    X = draw(small_tables())
    return X, draw(arrays(tenths(-2, 2), X.shape[1])), draw(tenths(-2, 2))


@st.composite
def _small_fits(draw, weighted):
    X = draw(small_tables(spare_rows=2))
    y = draw(arrays(whole_numbers, len(X)))
    return (X, y, draw(arrays(st.integers(1, 4).map(float), len(X)))) if weighted else (X, y)


def small_fits(weighted):
    """(X, y) or (X, y, weights), in a few whole numbers."""
    return _small_fits(weighted).filter(lambda fit: suits_every_solver(*fit))


def _in_either_order(rng, X):
    """A table may lie in memory column by column, as a transposed one does."""
    return np.asfortranarray(X) if rng.rand() < 0.25 else X


def _any_table(rng):
    n = random_size(rng, 3000)
    d = n if n <= 6 and rng.rand() < 0.3 else pick(rng, 1, 1, 2, 3, 5, 12 if n < 50 else 4)
    return _in_either_order(rng, random_features(rng, n, d))


@seeded
def tables(rng):
    """X of any shape and scale. It may already hold a column of ones, or nothing else."""
    X = _any_table(rng) * random_scale(rng, -12, 12)
    if rng.rand() < 0.3:
        X[:, pick(rng, 0, -1, -1, slice(None))] = pick(rng, 1.0, 1.0, 1.0, 0.0)
    return X


@seeded
def models(rng):
    """(X, w, b) of any size and scale."""
    X, scale = _any_table(rng), random_scale(rng, -6, 6)
    w = rng.normal(size=X.shape[1]) * (rng.rand(X.shape[1]) < pick(rng, 1, 1, 0.5))
    b = pick(rng, 0.0, 0, 1, -2, rng.normal(), rng.normal(0, 1e3), rng.normal(0, 1e-5))
    return X * scale, w / scale * random_scale(rng, -5, 4), b


@seeded
def targets_and_scores(rng):
    """(y, scores): unrelated, close or equal. The targets may be 0s and 1s."""
    n, scale = random_size(rng, 3000), random_scale(rng, -4, 6)
    y = pick(rng, rng.normal(size=n), rng.normal(3, 1, n), random_labels(rng, n) * 1.0)
    closeness = pick(rng, 1, 1, 1, 0.1, 5, 1e-3, 0) if scale <= 100 else 1
    if rng.rand() < 0.1:
        # Equal to five digits, and yet the loss is far from 0.
        return y + 100, y + 100 + rng.uniform(-8e-4, 8e-4, n)
    if rng.rand() < 0.1:
        # Far from 0, where expanding the square would cancel all its digits.
        offset = pick(rng, 1e6, 1e8)
        return y + offset, y + offset + rng.normal(size=n)
    errors = rng.normal(pick(rng, 0, 0, 2, -2), 1, n) * (rng.rand(n) < pick(rng, 1, 1, 0.7))
    return y * scale, (y + closeness * errors) * scale


def _design(rng, least_spare_rows=0):
    """X with at least as many rows as the fit has parameters."""
    d = pick(rng, 1, 1, 2, 2, 3, 4)
    n = random_size(rng, 200, least=d + 1 + least_spare_rows)
    return _in_either_order(rng, random_features(rng, n, d))


def _line(rng, X):
    return X @ rng.normal(size=X.shape[1]) + pick(rng, 0, rng.normal(), rng.normal(0, 5))


def _scale_within_bounds(y, scale):
    return min(scale, 0.999 * LARGEST_TARGET / max(np.abs(y).max(), 1e-3))


def _harder_design(rng, X):
    """Features may be nearly alike, far from 0, or in very different units."""
    kind = rng.randint(6)
    if kind == 0:
        X[:, -1] = X[:, 0] + X[:, -1] * pick(rng, 0.1, 0.02, 0.005)
    elif kind == 1:
        X += pick(rng, 5, -10, 20)
    elif kind == 2:
        X *= 10 ** rng.uniform(-1.4, 1.4, X.shape[1])
    elif kind == 3:
        X *= pick(rng, 0.002, 0.01, 100, 300)
    return X


def _weights(rng, n):
    """Equal or nearly so, counts, shares that add up to 1, or spread over many powers of ten."""
    uniform, spread = rng.uniform(0.1, 2, n), 10 ** rng.uniform(-3, 3, n)
    two_kinds = rng.choice([1, pick(rng, 1e-5, 1e-3, 1e4)], n)
    kinds = np.ones(n), rng.randint(1, 6, n), uniform, uniform / uniform.sum(), spread, two_kinds
    return pick(rng, *kinds, uniform, spread, 1 + uniform * 4e-6) * random_scale(rng, -9, 9)


@seeded
def _fits(rng, weighted):
    X = _design(rng) if rng.rand() < 0.9 else rng.normal(size=(rng.randint(13, 30), 12))
    n, line = len(X), _line(rng, X)
    noisy, wild = line + rng.normal(size=n), line + rng.standard_cauchy(n)
    labels, far = random_labels(rng, n) * 1.0, noisy + pick(rng, 900, -900)
    y = pick(rng, noisy, noisy, noisy, wild, line, labels, far, np.full(n, 2.5))
    fit = _harder_design(rng, X), y * _scale_within_bounds(y, random_scale(rng, -5, 3))
    return (*fit, _weights(rng, n)) if weighted else fit


def fits(weighted):
    """(X, y) or (X, y, weights), of any size and scale."""
    return _fits(weighted=weighted).filter(lambda fit: suits_every_solver(*fit))


def _stray_targets(rng, X, distance):
    """Targets near a line, of which a share lie about `distance` from it."""
    n = len(X)
    if rng.rand() < 0.1:
        return (X[:, 0] + rng.normal(0, 0.5, n) > 0) * 1.0
    # The nearer the share is to a half, the more steps a loop needs.
    strays = rng.permutation(n) < max(1, int(n * pick(rng, 0, 0.1, 0.25, 0.35, 0.4, 0.45)))
    side = pick(rng, 1, -1, 1, -1, rng.choice([-1, 1], n), rng.exponential(size=n))
    noise = rng.normal(size=n) * pick(rng, 0, 0, 0.01, 0.1, 0.3)
    return _line(rng, X) * pick(rng, 1, 1, 0.1) + noise + strays * side * distance


@seeded
def _robust_fits(rng, huber):
    X = _design(rng, least_spare_rows=pick(rng, 0, 3, 6, 12))
    y = _stray_targets(rng, X, pick(rng, 2, 3, 5, 20, 200))
    # The smallest scale shows up a floor that is too high; the largest, a cap on the weights.
    size = pick(rng, 0.01, 0.02, 0.1, 1, 10, 100, LARGEST_TARGET)
    scale = pick(rng, 1.0, size / max(np.abs(y).max(), 1), size / max(np.abs(y).max(), 1))
    scale = _scale_within_bounds(y, scale)
    X *= pick(rng, 1, 1, 1, 1, 0.005, 0.02, 0.1, 10, 50)
    if not huber:
        return X, y * scale
    delta = float(f"{scale * pick(rng, 1, 1, 1, 0.5, 0.2, 0.05, 0.01, 2, 300):.2g}")
    return X, y * scale, int(delta) if delta.is_integer() and rng.rand() < 0.5 else delta


def robust_fits(huber):
    """(X, y) or (X, y, delta), with outliers, of any size and scale."""
    return _robust_fits(huber=huber).filter(lambda fit: suits_every_loop(*fit))


def _any_threshold(rng):
    anywhere = rng.normal() * random_scale(rng, -9, 9)
    special = 0.5, 0.500003, 0.0, 0, 1, 1.0, -2
    return pick(rng, *special, rng.rand(), rng.uniform(1, 9), anywhere, anywhere)


@seeded
def scores_and_threshold(rng, default):
    """Scores on the threshold, one float from it, near it and far from it, or all on one side."""
    n, threshold = random_size(rng, 3000), 0.5 if default else _any_threshold(rng)
    step = max(np.spacing(abs(float(threshold))), 1e-300)
    gaps = rng.choice([0, step, 1e-12, 1e-7, 1e-3, 0.3, 1, 20, 1e6], pick(rng, 1, 3, 6))
    signs = rng.choice(pick(rng, [-1, 1], [-1, 1], [-1, 1], [-1], [1]), n)
    return threshold + signs * rng.choice(gaps, n) * pick(rng, 1, rng.uniform(1, 2, n)), threshold


@seeded
def boundaries(rng):
    """(w, b, threshold), in whole numbers or floats of any scale."""
    threshold = _any_threshold(rng)
    w = pick(rng, rng.randint(1, 9), rng.uniform(1, 9), 10 ** rng.uniform(-18, 9))
    b = pick(rng, 0, 0.0, threshold, rng.randint(-9, 9), rng.normal() * random_scale(rng, -6, 6))
    return pick(rng, -1, 1) * w, b, threshold


# Calls that differ in a single argument, which show up a result kept from an earlier call.

_TABLES = np.array([[0.0], [1], [2], [3], [4]]), np.array([[1.0], [3], [5], [7], [9]])
_TARGETS = np.array([3.0, 2, 21, 0, -1]), np.array([1.0, 3, -9, 7, 9])
_WEIGHTS = np.array([1.0, 2, 1, 3, 1]), np.array([2.0, 1, 3, 1, 1])

similar_models = st.sampled_from([*product(_TABLES, np.array([[2.0], [-1.0]]), [0.5, 3.0])])
similar_pairs = st.sampled_from([*product(_TARGETS, _WEIGHTS)])
similar_fits = st.sampled_from([*product(_TABLES, _TARGETS)])
similar_weighted_fits = st.sampled_from([*product(_TABLES, _TARGETS, _WEIGHTS)])
similar_huber_fits = st.sampled_from([*product(_TABLES, _TARGETS, [2.0])])
similar_cuts = st.sampled_from([*product(_TARGETS, [1.0, 3.0])])
# Also whole numbers whose quotient is not one, and a threshold that is almost the default.
similar_boundaries = st.sampled_from([*product([2, -4], [0, 3], [2, 0.5, 0.500003])])
