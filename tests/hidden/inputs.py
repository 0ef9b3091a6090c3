"""Inputs that every assignment's suite uses."""

from bisect import bisect

import numpy as np
from hypothesis import strategies as st

# The five ranges of `random_size` come up 12%, 43%, 30%, 10% and 5% of the time.
_RANGE_ENDS = (0.12, 0.55, 0.85, 0.95)


def tenths(least: float, most: float) -> st.SearchStrategy[float]:
    """Numbers with one decimal, which make a failing call easy to work through on paper."""
    return st.integers(round(least * 10), round(most * 10)).map(lambda k: k / 10)


def vectors(elements: st.SearchStrategy, least: int = 1, most: int = 6) -> st.SearchStrategy:
    return st.lists(elements, min_size=least, max_size=most).map(np.array)


def random_size(rng: np.random.RandomState, most: int, least: int = 1) -> int:
    """Usually small, often the least, and now and then near the most."""
    ranges = [(least, least), (least, least + 4), (least, 40), (41, 300), (most * 3 // 4, most)]
    low, high = ranges[bisect(_RANGE_ENDS, rng.rand())]
    return min(max(rng.randint(low, max(low, high) + 1), least), most)


def random_scale(rng: np.random.RandomState, least: int, most: int) -> float:
    """A power of ten between the two exponents: 1 half of the time."""
    return 1.0 if rng.rand() < 0.5 else 10.0 ** rng.randint(least, most + 1)


def random_labels(rng: np.random.RandomState, n: int) -> np.ndarray:
    """0s and 1s: balanced, lopsided, or all of one class."""
    share = pick(rng, 0.5, 0.5, 0.5, 0.5, 0.1, 0.9, 0.0, 1.0)
    return (rng.rand(n) < share).astype(np.int64)


def random_features(rng: np.random.RandomState, n: int, d: int) -> np.ndarray:
    """Entries of about unit size. Some tables are whole numbers, repeat rows or hold a constant."""
    X = rng.normal(pick(rng, 0, 0, 1, -1), 1, (n, d))
    kind = rng.randint(8)
    if kind == 0:
        X = X.round()
    elif kind == 1:
        X = X[rng.randint(n, size=n)]
    elif kind == 2:
        X[:, pick(rng, 0, -1)] = pick(rng, 0.0, 1.0, 1.0, 2.5)
    return X


def either_layout(rng: np.random.RandomState, array: np.ndarray) -> np.ndarray:
    """Sometimes stored column by column, as a transposed array is."""
    return np.asarray(array, order=pick(rng, "C", "C", "F"))


def one_change_at_a_time(first: tuple, last: tuple) -> list[tuple]:
    """Calls that lead from `first` to `last`. A result kept from the one before is always wrong."""
    return [(*last[:i], *first[i:]) for i in range(len(first) + 1)]


def pick(rng: np.random.RandomState, *choices):
    """One of the choices, with its own type (`rng.choice` would make it a NumPy scalar)."""
    return choices[rng.randint(len(choices))]
