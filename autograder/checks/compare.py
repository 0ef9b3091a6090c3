"""Judge a result by its value: first its type, then its shape, then its numbers."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from typing import Any, Literal

import numpy as np

from autograder.running.outcome import Opaque

RTOL = 1e-6
ATOL = 1e-9
UNKNOWN: Any = object()

Kind = Literal["type", "shape", "values", "property", "error", "warning", "changed", "stopped"]

_ORDINALS = ("first", "second", "third", "fourth", "fifth")
# Larger arrays are compared piece by piece, which takes less memory.
_MOST_AT_ONCE = 2**15


class Failure(AssertionError):
    """Why a check failed, in words for the student."""

    def __init__(
        self, kind: Kind, problem: str, got: Any = UNKNOWN, expected: Any = UNKNOWN, what: str = ""
    ) -> None:
        super().__init__(problem)
        self.kind, self.problem = kind, problem
        self.got, self.expected, self.what = got, expected, what
        # Set when the student's function raised: the exception's class and its bases, by name.
        self.raised: tuple[str, ...] = ()

    @property
    def is_near_miss(self) -> bool:
        """Whether the result would have passed at the usual tolerance."""
        return self.kind == "values" and agrees(self.got, plain(self.expected))


Listener = Callable[[Any, Any, Failure | None], None]
_listeners: list[Listener] = []


class _Mismatch(Exception):
    """(kind, problem), before the whole values are attached."""


@dataclass(frozen=True)
class Exactly:
    value: Any


def exactly(value: Any) -> Exactly:
    """Mark an expected value, or one part of it, as having no tolerance."""
    return Exactly(value)


def plain(expected: Any) -> Any:
    """An expected value without its `exactly` marks."""
    if isinstance(expected, tuple):
        return tuple(map(plain, expected))
    return plain(expected.value) if isinstance(expected, Exactly) else expected


def expect(
    got: Any, expected: Any, *, rtol: float = RTOL, atol: Any = ATOL, what: str = ""
) -> None:
    """Fail unless `got` has the form of `expected` and is within atol + rtol * abs(expected).

    `what` names `got`, when it is something worked out from the student's results.
    """
    __tracebackhide__ = True
    failure = None
    try:
        _match(got, expected, rtol, atol, what or "the result")
    except _Mismatch as mismatch:
        kind, problem = mismatch.args
        failure = Failure(kind, problem, got, expected, what)
    if _listeners:
        _listeners[-1](got, expected, failure)
    elif failure:
        raise failure


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """Inside, `expect` tells the listener (got, expected, failure or None) and does not raise."""
    _listeners.append(listener)
    try:
        yield
    finally:
        _listeners.pop()


def shaped_like(got: Any, model: Any) -> Any:
    """Fail unless `got` has the form of `model`; return it with its numbers as float arrays."""
    __tracebackhide__ = True
    try:
        return _conform(got, model, "the result")
    except _Mismatch as mismatch:
        kind, problem = mismatch.args
        raise Failure(kind, problem, got) from None


def expect_error(
    error: type[Exception], function: Callable[..., Any], /, *arguments: Any, **keywords: Any
) -> None:
    """Fail unless the student's `function(*arguments)` raises `error`."""
    __tracebackhide__ = True
    try:
        got = function(*arguments, **keywords)
    except Failure as failure:
        if error.__name__ in failure.raised:
            return
        if failure.raised:
            failure.problem += f"\nIt should raise {error.__name__} here."
        raise
    raise Failure("property", f"it should raise {error.__name__} here, not return", got)


def agrees(got: Any, expected: Any, *, rtol: float = RTOL, atol: float = ATOL) -> bool:
    try:
        _match(got, expected, rtol, atol, "")
    except _Mismatch:
        return False
    return True


def distance(first: Any, second: Any) -> float:
    """The largest finite difference between two results, or 0 if they cannot be compared."""
    if isinstance(first, tuple) and isinstance(second, tuple):
        return max(map(distance, first, second, strict=False), default=0.0)
    one, other = as_numbers(first), as_numbers(second)
    if one is None or other is None or one.shape != other.shape:
        return 0.0
    with np.errstate(all="ignore"):
        gaps = np.abs(one - other)
    return float(np.max(gaps, where=np.isfinite(gaps), initial=0.0))


def as_numbers(value: Any) -> np.ndarray | None:
    """`value` as a float array, if it is a real number or a regular array of them."""
    if type(value) is np.ndarray and value.dtype == np.float64:
        return value
    try:
        if isinstance(value, np.ndarray | np.generic | list | tuple):
            array = np.asarray(value)
            with np.errstate(over="ignore"):
                return array.astype(float) if array.dtype.kind in "biuf" else None
        return np.array(float(value)) if isinstance(value, Real | Decimal) else None
    except ValueError, OverflowError:
        return None


def part_name(index: int, whole: str) -> str:
    if index < len(_ORDINALS):
        return f"the {_ORDINALS[index]} part of {whole}"
    return f"part {index + 1} of {whole}"


def _match(got: Any, expected: Any, rtol: float, atol: Any, name: str) -> None:
    if not _is_copy(got, expected):
        _compare(_conform(got, expected, name), expected, rtol, atol, name)


def _is_copy(got: Any, expected: Any) -> bool:
    """A quick test for the commonest case. False decides nothing."""
    kind = type(got)
    if kind is not type(expected):
        return False
    if kind is tuple:
        return len(got) == len(expected) and all(map(_is_copy, got, expected, strict=True))
    if kind is np.ndarray and got.size <= _MOST_AT_ONCE and got.dtype.kind in "biuf":
        alike = got.shape == expected.shape and got.dtype == expected.dtype
        return bool(alike and got.tobytes() == expected.tobytes())
    return kind in (float, int) and got == expected


def _is_numeric(value: Any) -> bool:
    """A tuple is several results; a list of numbers is one array."""
    if isinstance(value, list):
        return not any(map(_is_a_part, value)) and as_numbers(value) is not None
    if isinstance(value, np.ndarray | np.generic):
        return value.dtype.kind in "biuf"
    return isinstance(value, float | int)


def _is_a_part(item: Any) -> bool:
    """Whether an array of floats would lose something of it."""
    if isinstance(item, list):
        return any(map(_is_a_part, item))
    return isinstance(item, tuple) or (type(item) is int and abs(item) > 2**53)


def _conform(got: Any, expected: Any, name: str) -> Any:
    if isinstance(expected, Exactly):
        return _conform(got, expected.value, name)
    if type(got) is int and type(expected) is int:
        return got
    if _is_numeric(expected):
        return _conform_numbers(got, np.shape(expected), name)
    if isinstance(expected, tuple | list | np.ndarray):
        return _conform_parts(got, expected, name)
    if isinstance(expected, dict) and isinstance(got, dict):
        for key in sorted(expected.keys() ^ got.keys(), key=repr):
            problem = "lacks the key" if key in expected else "should not have the key"
            raise _Mismatch("values", f"{name} {problem} {key!r}")
        return {key: _conform(got[key], expected[key], f"{name}[{key!r}]") for key in expected}
    if isinstance(
        got, set | frozenset if isinstance(expected, set | frozenset) else type(expected)
    ):
        return got
    raise _Mismatch("type", f"{name} is {_kind_of(got)}, but should be {_kind_of(expected)}")


def _conform_numbers(got: Any, shape: tuple[int, ...], name: str) -> np.ndarray:
    numbers = as_numbers(got)
    if numbers is not None and numbers.shape == shape:
        return numbers
    if numbers is None:
        wanted = f"an array of numbers, of shape {shape}" if shape else _shape_of(shape)
        raise _Mismatch("type", f"{name} is {_kind_of(got)}, but should be {wanted}")
    raise _Mismatch(
        "shape", f"{name} is {_shape_of(numbers.shape)}, but should be {_shape_of(shape)}"
    )


def _conform_parts(got: Any, expected: Any, name: str) -> tuple[Any, ...]:
    if not isinstance(got, tuple | list) and not (isinstance(got, np.ndarray) and got.ndim):
        raise _Mismatch("type", f"{name} is {_kind_of(got)}, but should be {_kind_of(expected)}")
    if len(got) != len(expected):
        raise _Mismatch("shape", f"{name} should have {len(expected)} parts, but has {len(got)}")
    return tuple(
        _conform(part, expected[index], part_name(index, name)) for index, part in enumerate(got)
    )


def _compare(got: Any, expected: Any, rtol: float, atol: Any, name: str) -> None:
    """Compare values whose forms are known to agree."""
    if isinstance(expected, Exactly):
        _compare(got, expected.value, 0, 0, name)
    elif isinstance(got, np.ndarray):
        right = np.asarray(expected)
        if right.dtype.kind in "iu":
            # However large a whole number is, the next one is wrong.
            rtol = min(rtol, 0.25 / max(np.abs(right).max(initial=0), 1))
        _compare_numbers(got, np.asarray(right, dtype=float), rtol, atol, name)
    elif isinstance(got, tuple):
        for index, part in enumerate(got):
            _compare(part, expected[index], rtol, atol, part_name(index, name))
    elif isinstance(got, dict):
        for key, part in got.items():
            _compare(part, expected[key], rtol, atol, f"{name}[{key!r}]")
    elif got != expected:
        raise _Mismatch("values", f"{name} has the wrong value")


def _compare_numbers(
    got: np.ndarray, expected: np.ndarray, rtol: float, atol: Any, name: str
) -> None:
    if got.tobytes() == expected.tobytes() if got.size <= 64 else (got == expected).all():
        return
    close = _close(got, expected, rtol, atol)
    if close.all():
        return
    wrong = ~(close | (got == expected) | (np.isnan(got) & np.isnan(expected)))
    if not wrong.any():
        return
    index = np.unravel_index(wrong.argmax(), wrong.shape)
    where = f" at [{', '.join(map(str, index))}]" if got.size > 1 else ""
    value, right = f"{got[index]:.9g}", f"{expected[index]:.9g}"
    if value == right:
        value, right = repr(float(got[index])), repr(float(expected[index]))
    raise _Mismatch("values", f"{name} is {value}{where}, but should be {right}")


def _close(got: np.ndarray, expected: np.ndarray, rtol: float, atol: Any) -> Any:
    if got.size > _MOST_AT_ONCE and len(got) > 1 and np.ndim(rtol) == np.ndim(atol) == 0:
        halves = zip(np.array_split(got, 2), np.array_split(expected, 2), strict=True)
        return np.concatenate([_close(*half, rtol, atol) for half in halves])
    with np.errstate(all="ignore"):
        # An infinite expected value makes the tolerance infinite too; this form rejects that.
        return abs(got - expected) - rtol * abs(expected) <= atol


def _shape_of(shape: tuple[int, ...]) -> str:
    return f"an array of shape {shape}" if shape else "a single number"


def _kind_of(value: Any) -> str:
    if value is None:
        return "None"
    if isinstance(value, Opaque):
        return value.description
    if isinstance(value, np.ndarray) and value.dtype.kind not in "biuf":
        return f"an array of dtype {value.dtype}"
    if isinstance(value, np.ndarray | np.number | float | int):
        return _shape_of(np.shape(value))
    if isinstance(value, tuple | list):
        return f"a {'list' if isinstance(value, list) else 'tuple'} of {len(value)}"
    return "text" if isinstance(value, str) else f"an object of type {type(value).__name__}"
