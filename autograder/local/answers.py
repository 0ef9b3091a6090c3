"""Results of the student's functions that are fit to draw, or the reason why there is none."""

import pickle
from functools import lru_cache
from textwrap import shorten
from typing import Any, NamedTuple

import numpy as np

from autograder.checks.compare import Failure, shaped_like
from autograder.local.work import Work, place, say
from autograder.running.outcome import Outcome

NOT_STARTED = "not started"
# A picture's inputs are larger than those of the public checks.
_PATIENCE = 2.5


class Curves(NamedTuple):
    """The form of a result that is `parts` arrays of one length, whatever the length."""

    parts: int


class Unavailable(Exception):
    def __init__(self, function: str, problem: str) -> None:
        super().__init__(function, problem)
        self.function, self.problem = function, problem


class Answers:
    def __init__(self, work: Work) -> None:
        self._work = work
        self._hung: dict[str, Outcome] = {}
        # Moving one slider leaves most of the calls as they were.
        self._outcome = lru_cache(maxsize=1000)(self._call)

    def get(self, function: str, arguments: tuple[Any, ...], like: Any) -> Any:
        """The result as float arrays, if it has the form of `like`."""
        if function not in self._work.program.functions:
            raise Unavailable(function, "it is not part of this assignment")
        if absent := self._work.program.absent.get(function):
            raise Unavailable(function, say(absent))
        outcome = self._hung.get(function) or self._outcome(function, pickle.dumps(arguments))
        if problem := _problem_in(outcome, function):
            raise Unavailable(function, problem)
        try:
            result = shaped_like(outcome.value, _model(like, outcome.value))
        except Failure as failure:
            raise Unavailable(function, failure.problem) from None
        if any(np.isnan(part).any() for part in (result if type(result) is tuple else [result])):
            raise Unavailable(function, "the result holds nan")
        return result

    def _call(self, function: str, arguments: bytes) -> Outcome:
        seconds = _PATIENCE * self._work.handout.call_seconds
        outcome = self._work.call(function, pickle.loads(arguments), {}, seconds)
        if outcome.stopped:
            self._hung[function] = outcome
        return outcome


def _problem_in(outcome: Outcome, function: str) -> str:
    error = outcome.error
    if outcome.stopped or not error:
        return outcome.stopped
    if outcome.is_stub_of(function):
        return NOT_STARTED
    if outcome.is_stub_of(error.function) and error.function:
        return f"it calls {error.function}, which is {NOT_STARTED}"
    where = f" at {place(error.file, error.line)}" if error.file else ""
    return f"it raised {error.name}{where}: {shorten(error.message, 80)}".rstrip(": ")


def _model(like: Any, value: Any) -> Any:
    if not isinstance(like, Curves):
        return like
    try:
        length = len(value[0])
    except TypeError, LookupError:
        length = 1
    return (np.zeros(length),) * like.parts
