"""Mark a test as a check on one of the student's functions."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from hypothesis import is_hypothesis_test, settings


@dataclass(frozen=True)
class Check:
    function: str
    title: str
    basic: bool
    weight: int
    stable: bool
    seconds: float | None
    examples: int | None
    hint: str


def check[Test: Callable[..., None]](
    function: str,
    *,
    basic: bool = False,
    weight: int = 1,
    stable: bool = False,
    seconds: float | None = None,
    examples: int | None = None,
    hint: str = "",
) -> Callable[[Test], Test]:
    """Make the test below count towards `function`. Its name, or docstring, is its title.

    basic: no other check on the function pays unless this one passes.
    weight: its share of the function's points, relative to the other checks.
    stable: an overflow, divide or invalid-value warning fails it.
    seconds: the time limit for each call, instead of the assignment's.
    examples: how many to draw, instead of 100.
    hint: shown when it fails and no mistake is recognised.
    """

    def mark(test: Test) -> Test:
        name = test.__name__.removeprefix("test_").removeprefix(f"{function}_")
        title = (test.__doc__ or name.replace("_", " ")).strip().splitlines()[0]
        if examples is not None and is_hypothesis_test(test):
            test = settings(max_examples=examples)(test)
        vars(test)["check"] = Check(function, title, basic, weight, stable, seconds, examples, hint)
        return test

    return mark


def check_of(test: Any) -> Check | None:
    mark = getattr(test, "check", None)
    return mark if isinstance(mark, Check) else None


def parameter_sets(test: Any) -> Iterator[dict[str, Any]]:
    """Each combination that `pytest.mark.parametrize` asks for; one empty set without it."""
    choices = []
    for mark in getattr(test, "pytestmark", ()):
        if mark.name == "parametrize":
            names, rows = mark.args
            names = names.replace(",", " ").split() if isinstance(names, str) else names
            rows = [
                row.values if hasattr(row, "marks") else row if len(names) > 1 else [row]
                for row in rows
            ]
            choices.append([dict(zip(names, row, strict=True)) for row in rows])
    for combination in itertools.product(*choices):
        yield {name: value for part in combination for name, value in part.items()}
