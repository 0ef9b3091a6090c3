"""Inputs for the logistic suite. All stay where every sound float64 method agrees."""

import numpy as np
from hypothesis import strategies as st

from autograder.checks import seeded

from ..inputs import (
    either_layout,
    pick,
    random_features,
    random_labels,
    random_scale,
    random_size,
    tenths,
)

MODERATE = 15
HUGE = 1e4


def _any_shape(rng, values):
    """A Python scalar, or an array with one to four axes, filled by `values(n)`."""
    if rng.rand() < 0.2:
        return float(values(1)[0])
    shape = (random_size(rng, 3000),) if rng.rand() < 0.5 else rng.randint(1, 5, rng.randint(2, 5))
    return either_layout(rng, values(int(np.prod(shape))).reshape(shape))


def _moderate_scores(rng, n):
    low, high = pick(rng, (-1, 1), (-1, 1), (-1, 0), (0, 1))
    z = rng.uniform(low, high, n) * pick(rng, MODERATE, MODERATE, 3, 1, 0.1, 1e-2, 1e-4, 1e-7)
    return z.round() if rng.rand() < 0.2 else z


def _huge_scores(rng, n):
    # Around these sizes, exp(z) or its square outgrows a float, or 1 - sigmoid(z) rounds to 0.
    sizes = [pick(rng, 0, 1, 20, 30, 40, 100, 360, 500, 710, 750, 1000, HUGE) for _ in range(4)]
    signs = rng.choice(pick(rng, [-1, 1], [-1, 1], [-1], [1]), n)
    return signs * rng.choice(sizes, n) * pick(rng, 1.0, rng.uniform(0.8, 1, n))


@seeded
def scores_of_any_shape(rng):
    if rng.rand() < 0.1:
        return int(rng.randint(-MODERATE, MODERATE + 1))
    return _any_shape(rng, lambda n: _moderate_scores(rng, n))


@seeded
def huge_scores_of_any_shape(rng):
    return _any_shape(rng, lambda n: _huge_scores(rng, n))


@seeded
def probabilities_of_any_shape(rng):
    def values(n):
        tail = 10 ** rng.uniform(-6, 0, n) if rng.rand() < 0.8 else np.full(n, 1e-6)
        near_half = 0.5 + rng.normal(0, 0.05, n) * random_scale(rng, -6, -1)
        return np.clip(pick(rng, tail, 1 - tail, near_half, rng.rand(n)), 1e-6, 1 - 1e-6)

    return _any_shape(rng, values)


@st.composite
def labels_with(draw, values):
    """(y, one value for each label), in a few tidy numbers."""
    rows = draw(st.lists(st.tuples(st.integers(0, 1), values), min_size=2, max_size=6))
    return tuple(np.array(column) for column in zip(*rows, strict=True))


@seeded
def labels_and_probabilities(rng, ends):
    """(y, p). With `ends`, some probabilities are 0, 1 or very close to either."""
    n = random_size(rng, 3000)
    p = rng.uniform(0.001, 0.999, n)
    if ends:
        tail = 10 ** rng.uniform(-20, -2, n)
        edge = pick(rng, rng.randint(2, size=n) * 1.0, np.zeros(n), np.ones(n), tail, 1 - tail)
        p = np.where(rng.rand(n) < pick(rng, 0.3, 1), edge, p)
    y = random_labels(rng, n)
    return pick(rng, y, y, y, (p > 0.5).astype(np.int64)), p


@seeded
def labels_and_scores(rng, huge):
    n = random_size(rng, 3000)
    y, z = random_labels(rng, n), (_huge_scores if huge else _moderate_scores)(rng, n)
    return pick(rng, y, y, y, (z > 0).astype(np.int64)), z


@st.composite
def small_models(draw):
    """(X, y, w, b) in a few tidy numbers, with more rows than columns."""
    d = draw(st.integers(1, 2))
    row = st.lists(tenths(-2, 2), min_size=d, max_size=d)
    y, X = draw(labels_with(row).filter(lambda data: len(data[0]) > d))
    return X, y, np.array(draw(row)), draw(tenths(-2, 2))


@seeded
def models(rng):
    """(X, y, w, b) of any size and scale, whose scores are moderate."""
    n = random_size(rng, 3000)
    d = n if n <= 6 and rng.rand() < 0.3 else pick(rng, 1, 2, 3, 5, 12 if n < 50 else 4)
    X, w = random_features(rng, n, d), rng.normal(size=d) * (rng.rand(d) < pick(rng, 1, 1, 0.5))
    b = pick(rng, 0.0, 0, 1, -2, rng.normal(), rng.uniform(-7, 7), rng.normal(0, 1e-4))
    w *= (MODERATE - abs(b)) * pick(rng, 1, 1, 0.3, 0.1, 1e-3) / max(np.abs(X @ w).max(), 1)
    scale = random_scale(rng, -5, 4)
    y = pick(rng, *[random_labels(rng, n)] * 3, (X @ w + b > 0).astype(np.int64))
    return either_layout(rng, X * scale), y, w / scale, b


@seeded
def trainings(rng, penalised):
    """(X, y, learning_rate, n_iter, l2): short runs, with steps too small to overshoot."""
    n = random_size(rng, 200)
    d = n if n <= 5 and rng.rand() < 0.3 else rng.randint(1, 5)
    X = random_features(rng, n, d) * random_scale(rng, -6, 2)
    # Equal classes leave the bias at rest, so that tiny features give a tiny gradient.
    y = pick(rng, random_labels(rng, n), random_labels(rng, n), np.arange(n, dtype=np.int64) % 2)
    l2 = pick(rng, 1e-4, 0.01, 0.1, 0.5, 1, 2.0, 30.0) if penalised else 0.0
    curvature = (np.max(np.sum(X**2, axis=1)) + 1) / 4 + l2
    rate = float(f"{pick(rng, 1.5, 1, 0.5, 0.1, 1e-2, 1e-4) / curvature:.2g}")
    n_iter = pick(rng, 1, 2, 3, 4, 5 if n > 40 else rng.randint(5, 25))
    return either_layout(rng, X), y, rate, n_iter, l2


@seeded
def boundaries(rng):
    """(w, b, threshold), with b far enough from logit(threshold) that rounding does not matter."""
    tail = pick(rng, 1e-6, 10 ** rng.uniform(-6, -1))
    threshold = pick(rng, 0.5, rng.uniform(0.01, 0.99), rng.uniform(0.49, 0.51), tail, 1 - tail)
    w = pick(rng, -1, 1) * pick(
        rng, rng.randint(1, 9), rng.uniform(1, 9) * random_scale(rng, -15, 6)
    )
    b = pick(rng, 0, 0.0, rng.randint(-9, 9), rng.normal() * random_scale(rng, -3, 5))
    if abs(np.log(threshold / (1 - threshold)) - b) < 0.01 and abs(w) < 1:
        b += 1
    return w, b, threshold
