"""The `student` that a test calls."""

import builtins
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from autograder.checks.compare import Failure
from autograder.checks.marks import Check
from autograder.running.outcome import Outcome, Raised

Run = Callable[[str, tuple[Any, ...], dict[str, Any]], Outcome]


class Call(NamedTuple):
    function: str
    arguments: tuple[Any, ...]
    keywords: dict[str, Any]
    outcome: Outcome


class OtherFunction(AttributeError):
    """The test's own slip: it reached for a function that its check is not about."""


class Student:
    """Offers the checked function alone, runs it with `run`, and appends each call to `calls`.

    `run` must leave the test's own arguments as they were.
    """

    def __init__(self, check: Check, run: Run, calls: list[Call]) -> None:
        def call(*arguments: Any, **keywords: Any) -> Any:
            __tracebackhide__ = True
            outcome = run(check.function, arguments, keywords)
            calls.append(Call(check.function, arguments, keywords, outcome))
            if outcome.stopped:
                raise Failure("stopped", outcome.stopped)
            if outcome.error:
                raise _error_failure(outcome.error)
            if outcome.warning and check.stable:
                raise Failure("warning", f"NumPy warned: {outcome.warning.message}")
            return outcome.value

        setattr(self, check.function, call)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        raise OtherFunction(
            f"it calls student.{name}, but a check may call only the function that it names. "
            f"Use reference.{name}, or correct the name."
        )


def changed_argument(calls: list[Call]) -> Failure | None:
    """The failure, if the last of the calls changed one of its arguments."""
    if not calls or calls[-1].outcome.changed is None:
        return None
    return Failure("changed", f"the call changed the caller's {calls[-1].outcome.changed}")


def as_failure(error: BaseException) -> Failure:
    """Put in the student's terms whatever a test raised because of the student's results."""
    if isinstance(error, Failure):
        return error
    first_line = str(error).partition("\n")[0]
    # pytest fills a bare assert's message with the test's source.
    if isinstance(error, AssertionError) and first_line and not first_line.startswith("assert "):
        return Failure("property", first_line)
    return Failure("property", "the result does not have this property")


def _error_failure(raised: Raised) -> Failure:
    text = f"{raised.name}: {raised.message}" if raised.message else raised.name
    failure = _failure_class(raised.bases)("error", f"it raised {text}")
    # What `pytest.raises(..., match=...)` reads.
    failure.args = (raised.message,)
    failure.raised = (raised.name, *raised.bases)
    return failure


@cache
def _failure_class(bases: tuple[str, ...]) -> type[Failure]:
    """A Failure that is also the built-in exception, so that `pytest.raises` catches it."""
    for name in bases:
        base = getattr(builtins, name, None)
        if isinstance(base, type) and issubclass(base, Exception):
            try:
                return type(name, (Failure, base), {"__str__": Failure.__str__})
            except TypeError:
                continue
    return Failure
