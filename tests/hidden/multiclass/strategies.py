"""Inputs for the multiclass suite. All stay where every sound float64 method agrees."""

import numpy as np
from hypothesis import strategies as st

from autograder.checks import seeded

from ..inputs import either_layout, pick, random_features, random_scale, random_size, tenths

MODERATE = 15
HUGE = 1e4


def grids(elements, rows, columns):
    row = st.lists(elements, min_size=columns, max_size=columns)
    return st.lists(row, min_size=rows, max_size=rows).map(np.array)


@st.composite
def small_labels(draw):
    """(y, k), with every class present, and more examples than classes."""
    k = draw(st.integers(2, 4))
    others = draw(st.lists(st.integers(0, k - 1), min_size=1, max_size=3))
    return np.array(draw(st.permutations([*range(k), *others]))), k


@st.composite
def small_scores(draw):
    """(y, Z) in a few tidy numbers."""
    y, k = draw(small_labels())
    return y, draw(grids(tenths(-3, 3), len(y), k))


@st.composite
def small_models(draw):
    """(X, y, W, b) in a few tidy numbers."""
    (y, k), d, entries = draw(small_labels()), draw(st.integers(1, 2)), tenths(-2, 2)
    X, W = draw(grids(entries, len(y), d)), draw(grids(entries, d, k))
    return X, y, W, draw(grids(entries, 1, k))[0]


def _class_count(rng, n):
    """Sometimes as many as the rows, where the wrong axis raises no error."""
    if 2 <= n <= 8 and rng.rand() < 0.3:
        return n
    return pick(rng, 2, 2, 3, 3, 4, 5, 12 if n <= 300 else 3, 40 if n <= 10 else 4)


def _feature_count(rng, n, k):
    return pick(rng, 1, 2, 3, 4, k if k <= 6 else 1, n if n <= 6 else 2)


def _labels(rng, n, k):
    """Classes are balanced, lopsided or absent, in order or shuffled."""
    present = rng.choice(k, pick(rng, 1, 2, k - 1, k, k, k), replace=False)
    y = pick(rng, rng.choice(present, n), rng.choice(present, n), np.arange(n) % k)
    return pick(rng, y, y, y, np.sort(y)).astype(np.int64)


@seeded
def labels(rng):
    """(y, k). With 300 classes, a label does not fit in a byte."""
    n = random_size(rng, 3000)
    k = 300 if n <= 5 and rng.rand() < 0.1 else _class_count(rng, n)
    return _labels(rng, n, k), k


def _moderate_scores(rng, n, k):
    low, high = pick(rng, (-1, 1), (-1, 1), (-1, 1), (-1, -0.7), (0, 1))
    Z = rng.uniform(low, high, (n, k)) * pick(rng, MODERATE, MODERATE, 3, 1, 1e-2, 1e-4)
    # Scores that already look like probabilities are scores all the same.
    return pick(rng, Z, Z, Z, Z, Z.round(), np.sign(Z) * MODERATE, rng.dirichlet(np.ones(k), n))


def _huge_scores(rng, n, k):
    """Rows lie far from 0 and from each other; the scores in a row are close, tied or far apart."""
    # Around these sizes, exp outgrows a float or rounds to 0.
    sizes = [pick(rng, 0, 40, 100, 500, 710, 750, 1000, HUGE) for _ in range(3)]
    signs = pick(rng, [-1, 1], [-1, 1], [-1], [1])
    levels = rng.choice(sizes, (n, 1)) * rng.choice(signs, (n, 1))
    spread = rng.uniform(-1, 1, (n, k)) * pick(rng, 0, 3, 3, 3, 40, 100, 800, 2 * HUGE)
    return np.clip(levels + pick(rng, spread, spread.round()), -HUGE, HUGE)


def _scores(rng, huge):
    n = random_size(rng, 3000)
    return (_huge_scores if huge else _moderate_scores)(rng, n, _class_count(rng, n))


@seeded
def scores_of_either_shape(rng, huge):
    Z = _scores(rng, huge)
    return Z[0] if rng.rand() < 0.25 else either_layout(rng, Z)


@seeded
def labels_and_scores(rng, huge):
    """(y, Z). The scores may be right on every row, or as wrong as can be."""
    Z = _scores(rng, huge)
    y = _labels(rng, *Z.shape)
    return pick(rng, y, y, y, y, Z.argmax(axis=1), Z.argmin(axis=1)), either_layout(rng, Z)


def _model(rng):
    """(X, W, b), whose scores are moderate."""
    n = random_size(rng, 3000)
    k = _class_count(rng, n)
    X = random_features(rng, n, _feature_count(rng, n, k))
    W = rng.normal(size=(X.shape[1], k)) * pick(rng, 1, 1, 1, 1, 1, 1, 0)
    b = rng.uniform(-1, 1, k) * pick(rng, 0, 1e-3, 1, 1, 7)
    reach = (MODERATE - np.abs(b).max()) * pick(rng, 1, 1, 0.3, 0.1, 1e-3)
    scale = random_scale(rng, -5, 4)
    return X * scale, W * reach / max(np.abs(X @ W).max(), 1) / scale, b


@seeded
def models(rng):
    """(X, y, W, b) of any size and scale."""
    X, W, b = _model(rng)
    y = _labels(rng, len(X), len(b))
    y = pick(rng, y, y, y, np.argmax(X @ W + b, axis=1))
    return either_layout(rng, X), y, either_layout(rng, W), b


@seeded
def trainings(rng):
    """(X, y, k, learning_rate, n_iter): short runs, with steps too small to overshoot."""
    n = random_size(rng, 200)
    k = min(_class_count(rng, n), 12 if n <= 40 else 4)
    X = random_features(rng, n, _feature_count(rng, n, k)) * random_scale(rng, -6, 2)
    curvature = (np.max(np.sum(X**2, axis=1)) + 1) / 2
    rate = float(f"{pick(rng, 1.5, 1, 0.5, 0.1, 1e-2, 1e-4) / curvature:.2g}")
    n_iter = pick(rng, 1, 2, 3, 4, 5 if n > 40 else rng.randint(5, 25))
    y = _labels(rng, n, k)
    return either_layout(rng, X), y, k, rate, n_iter


def has_clear_winners(X, W, b):
    """Whether each row's best score leads by far more than rounding could change."""
    second, first = np.sort(X @ W + b)[:, -2:].T
    return np.all(first - second > 1e-12 * (1 + np.max(np.abs(X) @ np.abs(W) + np.abs(b), axis=1)))


@seeded
def _classifiers(rng):
    X, W, b = _model(rng)
    scale = pick(rng, 1, 1, 1, 1e-8, 1e-4, 100, 1e4)
    # The same shift for every class: scores may be all negative, or differ only in late digits.
    shift = pick(rng, 0, 0, -20, 20, -1e3, 1e3, -1e6) * pick(rng, scale, 1)
    return either_layout(rng, X), either_layout(rng, W * scale), b * scale + shift


def classifiers():
    """(X, W, b) of any size and scale, with no ties."""
    return _classifiers().filter(lambda model: has_clear_winners(*model))


@seeded
def classifiers_with_ties(rng):
    """(X, W, b) in small whole numbers, so that every order of summation is exact."""
    n = random_size(rng, 300)
    k, d = _class_count(rng, n), rng.randint(1, 4)
    X, W, b = (rng.randint(-1, 2, shape) * 1.0 for shape in [(n, d), (d, k), k])
    return X, W * pick(rng, 1, 1, 2, 0), b * pick(rng, 1, 1, 0) + pick(rng, 0, 0, -5)


def suits_every_solver(X, y, k):
    """Whether even the normal equations, whose error is the largest, meet the tolerance."""
    A = np.column_stack([X, np.ones(len(X))])
    condition = np.linalg.cond(A)
    if condition > 1e3:
        return False
    theta = np.abs(np.linalg.pinv(A) @ np.eye(k)[y])
    errors = 2e-15 * condition**2 * (theta.sum(axis=0) + theta.any(axis=0))
    return np.all(errors <= 1e-9 + 5e-7 * theta)


def small_fits():
    """(X, y, k) in a few tidy numbers."""
    fits = small_models().map(lambda model: (model[0], model[1], len(model[3])))
    return fits.filter(lambda fit: suits_every_solver(*fit))


@seeded
def _fits(rng):
    d = pick(rng, 1, 1, 2, 2, 3, 4, 8)
    n = random_size(rng, 200, least=d + 1)
    k = pick(rng, d + 1, max(d, 2), _class_count(rng, n), _class_count(rng, n))
    X = random_features(rng, n, d)
    # Features may be nearly alike, far from 0, or in very different units.
    alike, units = X[:, :1] + X * pick(rng, 0.1, 0.01), 10 ** rng.uniform(-1.4, 1.4, d)
    X = pick(rng, X, X, X, alike, X + 10, X * units, X * pick(rng, 0.002, 0.01, 100))
    y = _labels(rng, n, k)
    return either_layout(rng, X), y, k


def fits():
    """(X, y, k) of any size and scale."""
    return _fits().filter(lambda fit: suits_every_solver(*fit))
