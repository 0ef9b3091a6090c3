"""Name a mistake from how wrong results relate to right ones, for any function.

A relation is named only if it holds on every probe, and on several that differ.
"""

from collections.abc import Callable, Iterator, Sequence
from math import log
from typing import Any, NamedTuple

import numpy as np

from autograder.checks.compare import Failure, agrees, as_numbers, part_name, plain
from autograder.checks.feedback import Diagnosis
from autograder.checks.student import Call

_LEAST_EVIDENCE = 3


class Probe(NamedTuple):
    arguments: tuple[Any, ...]
    got: Any
    expected: Any


class _Numbers(NamedTuple):
    got: np.ndarray
    expected: np.ndarray
    n: int


# What the student's result would be, from the right one and the number of examples.
Relation = Callable[[np.ndarray, int], Any]

_RELATIONS: list[tuple[Relation, str, str]] = [
    (lambda e, n: e[..., None], "has an extra last axis of length 1", "(n, 1) is not (n,)."),
    (lambda e, n: e[None], "has an extra first axis of length 1", "Print the shape of each step."),
    (lambda e, n: e.ravel(), "is flattened to one dimension", "Keep the shape that is asked for."),
    (lambda e, n: e.squeeze(), "loses every axis of length 1", "An axis of length 1 still counts."),
    (lambda e, n: e.T, "is transposed", "Which axis is the rows, and which the columns?"),
    (lambda e, n: -e, "has the wrong sign", "Check the order of each subtraction."),
    (lambda e, n: e * n, "is n times too large: a sum, not a mean", "Average over the examples."),
    (lambda e, n: e / n, "is n times too small", "Is it divided by n once too often?"),
    (lambda e, n: e * n / max(n - 1, 0.5), "is divided by n - 1, not n", "How many terms?"),
    (lambda e, n: 1 - e, "is 1 minus the right value", "Are the two cases the right way round?"),
    (lambda e, n: e[::-1] if e.ndim else e, "is in reverse order", "Which end comes first?"),
    (lambda e, n: np.sort(e, axis=None), "is sorted", "Keep the order of the input."),
    (lambda e, n: e[1:] if e.ndim else e, "lacks its first entry", "Where should it start?"),
    (lambda e, n: e[:-1] if e.ndim else e, "lacks its last entry", "Where should it end?"),
    (lambda e, n: e.sum(), "is added up into one number", "Return each value."),
    (lambda e, n: e.mean(), "is averaged into one number", "Return each value."),
    (lambda e, n: np.abs(e), "has lost its sign", "Can the right value be negative?"),
    (lambda e, n: np.sqrt(e), "is the square root of the right value", "Read the formula again."),
    (lambda e, n: e**2, "is the square of the right value", "Read the formula again."),
    (lambda e, n: 1 / e, "is the reciprocal of the right value", "What goes on top?"),
    (lambda e, n: e * 100, "is a percentage", "Return a fraction."),
    (lambda e, n: e / log(2), "uses logarithms to base 2", "Logarithms here are natural."),
    (lambda e, n: e / log(10), "uses logarithms to base 10", "Logarithms here are natural."),
    (lambda e, n: np.trunc(e), "is cut to whole numbers", "Is a float stored in an int array?"),
    (lambda e, n: np.floor(e), "is rounded down", "Look for // where / is meant."),
]


def diagnose_by_relation(probes: Sequence[Probe]) -> Diagnosis | None:
    probes = [probe._replace(expected=plain(probe.expected)) for probe in probes]
    if not probes:
        return None
    if all(probe.got is None and probe.expected is not None for probe in probes):
        return Diagnosis("The function returns nothing.", "Printing a value does not return it.")
    with np.errstate(all="ignore"):
        if not all(isinstance(probe.expected, tuple) for probe in probes):
            return _relate(probes, "the result")
        return _relate_parts(probes)


def diagnose_by_kind(failure: Failure) -> Diagnosis | None:
    """Some failures are their own diagnosis."""
    if failure.kind == "changed":
        return Diagnosis(
            "The function changes an argument in place.",
            "`a -= b`, `a[i] = b` and `a.sort()` all alter the caller's data. Make a copy.",
        )
    if failure.kind == "warning" and "overflow" in failure.problem:
        return Diagnosis(
            "A step overflows on large inputs.",
            "Rearrange the formula so that no step is huge. np.where computes both branches.",
        )
    if failure.is_near_miss and _is_cut_to_float32(failure.got, plain(failure.expected)):
        return Diagnosis(
            "The result is right to only 7 digits: it has passed through float32.",
            "This value must be exact. Keep it in float64 throughout.",
        )
    return None


def diagnose_signature(calls: Sequence[Call], hint: str) -> Diagnosis | None:
    """A TypeError from no line of the student's means that the call never began."""
    error = calls[-1].outcome.error if calls else None
    if error and error.name == "TypeError" and not error.file:
        return Diagnosis("The function's parameters are not those of the stub.", hint)
    return None


def _is_cut_to_float32(got: Any, expected: Any) -> bool:
    """Of results whose forms are known to agree."""
    if isinstance(expected, tuple):
        return any(map(_is_cut_to_float32, got, expected, strict=True))
    mine, right = as_numbers(got), as_numbers(expected)
    if mine is None or right is None:
        return False
    with np.errstate(all="ignore"):
        # A tidy number, such as 1.0 for 1.000000001, may be a near neighbour taken by mistake.
        telling = (mine != right) & (mine != mine.astype(np.float16)) & (mine != mine.round())
        return bool(telling.any() and (mine == right.astype(np.float32)).all())


def _relate_parts(probes: list[Probe]) -> Diagnosis | None:
    count = len(probes[0].expected)
    if not all(
        isinstance(got, tuple | list) and len(got) == len(expected) == count
        for _, got, expected in probes
    ):
        return None

    def pairing(mine: int, right: int) -> list[Probe]:
        return [Probe(arguments, got[mine], expected[right]) for arguments, got, expected in probes]

    def same(mine: int, right: int) -> bool:
        return all(agrees(got, expected) for _, got, expected in pairing(mine, right))

    wrong = [index for index in range(count) if not same(index, index)]
    moved = all(any(same(index, other) for other in wrong) for index in wrong)
    if len(wrong) > 1 and moved and len(probes) >= _LEAST_EVIDENCE:
        return Diagnosis(
            "The right values are returned in the wrong order.", "The docstring gives the order."
        )
    if len(wrong) == 1:
        return _relate(pairing(wrong[0], wrong[0]), part_name(wrong[0], "the result"))
    if len(wrong) == count:
        found = {_relate(pairing(index, index), "each part of the result") for index in wrong}
        return found.pop() if len(found) == 1 else None
    return None


def _relate(probes: list[Probe], name: str) -> Diagnosis | None:
    numbers = []
    for arguments, got, expected in probes:
        got, expected = as_numbers(got), as_numbers(expected)
        if got is None or expected is None:
            return None
        sized = (len(each) for each in arguments if isinstance(each, np.ndarray) and each.ndim)
        numbers.append(_Numbers(got, expected, next(sized, 1)))
    wrong = [each for each in numbers if not agrees(each.got, each.expected)]
    if len({each.got.tobytes() for each in wrong}) < _LEAST_EVIDENCE:
        return None
    for relation, text, hint in (*_RELATIONS, *_fitted_relations(wrong)):
        if all(agrees(got, relation(expected, n)) for got, expected, n in (*wrong, *numbers)):
            return Diagnosis(f"{name[0].upper()}{name[1:]} {text}.", hint)
    return None


def _fitted_relations(wrong: list[_Numbers]) -> Iterator[tuple[Relation, str, str]]:
    def rounded(digits: int) -> Relation:
        return lambda e, n: np.round(e, digits)

    for digits in range(9):
        yield rounded(digits), f"is rounded to {digits} decimals", "Round only when you print."
    for got, expected, _ in wrong:
        comparable = got.shape == expected.shape and expected.any()
        if comparable and np.isfinite(got).all() and np.isfinite(expected).all():
            largest = np.abs(expected).argmax()
            factor = got.flat[largest] / expected.flat[largest]
            offset = got.flat[largest] - expected.flat[largest]
            break
    else:
        return
    if abs(factor - 1) > 1e-3:
        text = f"is always {factor:.4g} times the right value"
        yield (lambda e, n: e * factor), text, "Look for a constant factor, missing or extra."
    # The usual tolerance is no test of an offset that is about as small.
    if all(agrees(got, right + offset, rtol=0, atol=abs(offset) / 100) for got, right, _ in wrong):
        text = f"is always off by {offset:+.4g}"
        yield (lambda e, n: e + offset), text, "Look for a constant term."
