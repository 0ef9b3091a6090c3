"""Inputs that are made by a random generator, and so can be recorded as a seed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np
from hypothesis import strategies as st

Builder = Callable[..., Any]


class Recipe(NamedTuple):
    builder: str
    seed: int
    options: dict[str, Any]


_builders: dict[str, Builder] = {}
_watchers: list[list[tuple[Any, Recipe]]] = []
# NumPy never changes RandomState's streams, so a seed means the same on every machine.
_rng = np.random.RandomState()


def seeded(builder: Builder) -> Callable[..., st.SearchStrategy[Any]]:
    """Turn `builder(rng, **options)` into a function that returns a Hypothesis strategy.

    `rng` is a `np.random.RandomState`. An option may be a plain value or a strategy.
    """
    name = f"{builder.__module__}:{builder.__qualname__}"
    _builders[name] = builder

    def draw(seed: int, **options: Any) -> Any:
        recipe = Recipe(name, seed, options)
        value = build(recipe)
        for built in _watchers:
            built.append((value, recipe))
        return value

    def strategy(**options: Any) -> st.SearchStrategy[Any]:
        drawn = {
            key: option if isinstance(option, st.SearchStrategy) else st.just(option)
            for key, option in options.items()
        }
        return st.builds(draw, st.integers(0, 2**32 - 1), **drawn)

    strategy.__doc__ = builder.__doc__
    return strategy


def build(recipe: Recipe) -> Any:
    _rng.seed(recipe.seed)
    return _builders[recipe.builder](_rng, **recipe.options)


@contextmanager
def watching_builds() -> Iterator[list[tuple[Any, Recipe]]]:
    """Collect each value that is built from a seed, with its recipe."""
    _watchers.append([])
    try:
        yield _watchers[-1]
    finally:
        _watchers.pop()
