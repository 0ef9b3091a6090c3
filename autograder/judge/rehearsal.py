"""Play each example with the reference in the student's place.

That gives the calls that an example makes, so that they can be sent to a worker in one batch. It
also shows that the check can be passed on this machine: if not, the fault is not the student's.
"""

import inspect
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, partial
from hashlib import sha256
from types import SimpleNamespace
from typing import Any

import numpy as np

from autograder.checks.feedback import explain
from autograder.checks.student import Call, OtherFunction, Student, as_failure
from autograder.course.importing import slip_place
from autograder.errors import CourseError, Refusal
from autograder.judge.recording import unpack_example
from autograder.judge.suite import Function, Suite, Test
from autograder.running.outcome import Outcome, observe
from autograder.sandbox.messages import read_reply, read_request, write_reply, write_request
from autograder.sandbox.wire import NotPlainData

Answer = Callable[[bytes], bytes]

# Replies are a few times the reference's at most, as lists or in wider types.
_REPLY_FACTOR, _REPLY_SLACK = 3, 2**17
# How many other right answers are remembered for each example.
_MOST_ACCEPTED = 16


class Answers:
    """A trusted function's replies to requests, each worked out once."""

    def __init__(self, function: Function, *, strict: bool = False) -> None:
        self._function, self._strict = function, strict
        self._replies: dict[bytes, bytes] = {}

    def __call__(self, request: bytes) -> bytes:
        reply = self._replies.get(request)
        if reply is None:
            outcome = observe(self._function, *read_request(request))
            reply = self._replies[request] = write_reply(outcome, strict=self._strict)
        return reply

    def learn(self, requests: list[bytes], replies: list[bytes]) -> None:
        self._replies.update(zip(requests, replies, strict=True))

    def forget(self) -> None:
        self._replies.clear()


@dataclass(slots=True)
class Case:
    example: bytes
    requests: tuple[bytes, ...]
    # The reference's replies.
    right: tuple[bytes, ...]
    # Digests of other replies that have passed. A test is a function of its example and the
    # replies, so the same replies from another student need no second look.
    accepted: set[bytes] = field(default_factory=set)

    def is_known_to_pass(self, replies: tuple[bytes, ...]) -> bool:
        return replies == self.right or bool(self.accepted and _digest(replies) in self.accepted)

    def accept(self, replies: tuple[bytes, ...]) -> None:
        if len(self.accepted) < _MOST_ACCEPTED:
            self.accepted.add(_digest(replies))


def _digest(replies: tuple[bytes, ...]) -> bytes:
    return b"".join([sha256(reply).digest() for reply in replies])


@dataclass
class Rehearsal:
    test: Test
    cases: list[Case]

    def __post_init__(self) -> None:
        self.requests = [request for case in self.cases for request in case.requests]
        self.right = [reply for case in self.cases for reply in case.right]
        self.reply_bytes = _REPLY_FACTOR * max(map(len, self.right), default=0) + _REPLY_SLACK


class Stage:
    """Runs test bodies, with the reference at hand and anything in the student's place."""

    def __init__(self, suite: Suite) -> None:
        self.suite = suite
        self.right = {name: Answers(each, strict=True) for name, each in suite.reference.items()}
        # Checks often share an input, which may be large, so each is kept once.
        self._requests: dict[bytes, bytes] = {}
        self._reference = SimpleNamespace(
            **{name: partial(self._call_reference, name) for name in suite.reference}
        )

    def play(
        self, test: Test, arguments: dict[str, Any], answer: Answer, calls: list[Call]
    ) -> None:
        """Raises whatever the test does."""

        def run(_: str, positional: tuple[Any, ...], keywords: dict[str, Any]) -> Outcome:
            return read_reply(answer(write_request(positional, keywords)))

        fixtures = {"student": Student(test.check, run, calls), "reference": self._reference}
        test.body(**{name: fixtures[name] for name in fixture_names(test.body)}, **arguments)

    def rehearse(self, test: Test, examples: list[bytes]) -> Rehearsal:
        rehearsal = Rehearsal(test, [self.rehearse_one(test, example) for example in examples])
        if not rehearsal.requests:
            raise CourseError(
                f"{test.place}: this test calls no student code. "
                f"Have it call student.{test.check.function}(...)."
            )
        return rehearsal

    def rehearse_one(self, test: Test, example: bytes) -> Case:
        requests: list[bytes] = []
        calls: list[Call] = []
        right = self.right[test.check.function]

        def answer(request: bytes) -> bytes:
            request = self._requests.setdefault(request, request)
            requests.append(request)
            return right(request)

        try:
            self.play(test, unpack_example(example), answer, calls)
            if changed := next((call.outcome.changed for call in calls if call.outcome.changed), 0):
                raise AssertionError(f"it changes its argument {changed}")
        except failure_types() as error:
            raise self.slip(test, error, calls) from error
        return Case(example, tuple(requests), tuple(map(right, requests)))

    def forget(self, function: str) -> None:
        self.right[function].forget()
        self._requests.clear()

    def slip(self, test: Test, error: BaseException, calls: list[Call]) -> CourseError:
        if isinstance(error, NotPlainData):
            return CourseError(
                f"{test.place}: {error} cannot cross the pipe to the student's code. Use numbers, "
                "strings, bytes, None, arrays, lists, tuples, sets and dictionaries."
            )
        if isinstance(error, AssertionError):
            text = explain(test.check.title, as_failure(error), calls, "{}, line {}".format)
            return CourseError(
                f"{test.place}: the reference fails this check. Mend either.\n{text}"
            )
        place = slip_place(error, self.suite.assignment.course.root)
        name = "" if isinstance(error, OtherFunction) else f"{type(error).__name__}: "
        return CourseError(f"{place}, in {test.function.__name__}: {name}{error}")

    def _call_reference(self, name: str, *arguments: Any, **keywords: Any) -> Any:
        outcome = read_reply(self.right[name](write_request(arguments, keywords)))
        if outcome.error:
            # Again, this time to let the real exception out.
            return self.suite.reference[name](*arguments, **keywords)
        return outcome.value


@cache
def fixture_names(body: Function) -> list[str]:
    return [name for name in inspect.signature(body).parameters if name in ("student", "reference")]


@contextmanager
def trusted_code_runs() -> Iterator[None]:
    """The settings under which a worker runs, whatever the caller's are."""
    if not __debug__:
        raise Refusal("Python's -O option turns off the checks' asserts. Run without it.")
    with warnings.catch_warnings(), np.errstate(all="warn", under="ignore"):
        warnings.simplefilter("ignore")
        warnings.simplefilter("always", RuntimeWarning)
        warnings.showwarning = lambda *_, **__: None
        yield


def failure_types() -> tuple[type[BaseException], ...]:
    """What a failing test raises. pytest's own failure is not an Exception."""
    pytest = sys.modules.get("pytest")
    return (Exception, pytest.fail.Exception) if pytest else (Exception,)
