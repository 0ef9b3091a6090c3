"""Call a function and note all that happened."""

import os
import traceback
import warnings
import zlib
from annotationlib import Format
from collections.abc import Callable
from dataclasses import dataclass
from inspect import signature
from typing import Any

import numpy as np

_NUMERIC_WARNINGS = ("overflow", "divide by zero", "invalid value")
_LONGEST_MESSAGE = 400
_LARGEST_COPY = 2**20
_NUMBERS = frozenset({int, float})


@dataclass(frozen=True)
class Opaque:
    """Stands for a result that is not plain data."""

    description: str

    def __repr__(self) -> str:
        return f"<{self.description}>"


@dataclass(frozen=True)
class Raised:
    """An exception or a warning, at the innermost line of the student's own code."""

    name: str
    message: str
    bases: tuple[str, ...] = ()
    file: str = ""
    line: int = 0
    function: str = ""


@dataclass(slots=True)
class Outcome:
    value: Any = None
    error: Raised | None = None
    warning: Raised | None = None
    # The name of an argument that the call changed.
    changed: str | None = None
    printed: str = ""
    # Why the call never came back.
    stopped: str = ""

    def is_stub_of(self, function: str) -> bool:
        error = self.error
        return bool(error and error.name == "NotImplementedError" and error.function == function)


def observe(
    function: Callable[..., Any],
    arguments: tuple[Any, ...],
    keywords: dict[str, Any],
    describe: Callable[[BaseException], Raised] | None = None,
    root: str = "",
) -> Outcome:
    """`root` is the folder of the function's source, with a separator at its end."""
    outcome = Outcome()
    inputs = (*arguments, *keywords.values())
    before = [_snapshot(each) for each in inputs]

    def note_warning(message: Any, category: type, file: str, line: int, *_: Any) -> None:
        if outcome.warning is None and str(message).startswith(_NUMERIC_WARNINGS):
            where = innermost_line(traceback.walk_stack(None), root)
            outcome.warning = Raised(category.__name__, str(message), (), *where)

    shown, warnings.showwarning = warnings.showwarning, note_warning  # type: ignore[assignment]
    try:
        outcome.value = function(*arguments, **keywords)
    except (Exception, SystemExit) as error:
        outcome.error = describe(error) if describe else describe_error(error, root)
    finally:
        warnings.showwarning = shown
    after = [_snapshot(each) for each in inputs]
    if after != before:
        names = [*_parameter_names(function, len(arguments)), *keywords]
        # Inside a list, a NaN equals itself.
        outcome.changed = next(name for i, name in enumerate(names) if [after[i]] != [before[i]])
    return outcome


def describe_error(error: BaseException, root: str) -> Raised:
    frames = reversed(list(traceback.walk_tb(error.__traceback__)))
    try:
        message = str(error).encode(errors="replace").decode()
        message = message.replace(root, "") if root else message
    except Exception:
        message = ""
    bases = tuple(base.__name__ for base in type(error).__mro__ if base.__module__ == "builtins")
    name = "MemoryError" if isinstance(error, MemoryError) else type(error).__name__
    return Raised(name[:80], message[:_LONGEST_MESSAGE], bases, *innermost_line(frames, root))


def innermost_line(frames: Any, root: str) -> tuple[str, int, str]:
    for frame, line in frames if root else ():
        code = frame.f_code
        if code.co_filename.startswith(root):
            return code.co_filename[len(root) :].replace(os.sep, "/"), line or 0, code.co_name
    return "", 0, ""


def _snapshot(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        if value.nbytes < _LARGEST_COPY or value.dtype.hasobject:
            return value.shape, value.dtype, value.tobytes()
        # A copy of a large input would count against the student's memory.
        return value.shape, value.dtype, zlib.crc32(np.asarray(value).ravel("K").view("u1").data)
    if type(value) in _NUMBERS:
        return value
    if isinstance(value, list | tuple):
        return [_snapshot(item) for item in value]
    if isinstance(value, dict):
        return {key: _snapshot(item) for key, item in value.items()}
    return frozenset(value) if isinstance(value, set) else value


def _parameter_names(function: Callable[..., Any], count: int) -> list[str]:
    try:
        # As strings, because an annotation may name something that does not exist.
        parameters = signature(function, annotation_format=Format.STRING).parameters.values()
    except TypeError, ValueError:
        parameters = {}.values()
    names = [each.name for each in parameters if each.kind <= each.POSITIONAL_OR_KEYWORD]
    return [names[i] if i < len(names) else f"argument {i + 1}" for i in range(count)]
