"""Run one public check on the student's function, and note what it shows."""

from bdb import BdbQuit
from collections.abc import Callable
from typing import Any, NamedTuple

import pytest
from hypothesis.errors import HypothesisException

from autograder.checks.compare import Failure, listening
from autograder.checks.display import show_call
from autograder.checks.marks import Check
from autograder.checks.relations import Probe
from autograder.checks.student import Call, Student, as_failure, changed_argument
from autograder.local.callees import noting_callees
from autograder.local.console import Console
from autograder.local.work import Work
from autograder.running.outcome import Outcome


class Finding(NamedTuple):
    check: Check
    failure: Failure
    calls: list[Call]
    # Its traceback leads to where a debugger should open.
    cause: BaseException

    @property
    def length(self) -> int:
        return sum(len(show_call(*call[:3])) for call in self.calls)


class Attempt:
    """The test runs on past a failed `expect`, since it takes several results to name a mistake,
    unless it is to `stop_early` for a debugger.
    """

    def __init__(self, check: Check, work: Work, console: Console, *, stop_early: bool) -> None:
        self.check = check
        # The first failure of each example.
        self.findings: list[Finding] = []
        self.changed: Finding | None = None
        self.probes: list[Probe] = []
        # The earlier graded functions that it called.
        self.callees: set[str] = set()
        self._work, self._console = work, console
        self._stop_early = stop_early
        self._calls: list[Call] = []
        self._example_failed = False
        self.student = Student(check, self._run, self._calls)

    @property
    def finding(self) -> Finding | None:
        """The failure that is shortest to read."""
        return min(self.findings, key=lambda finding: finding.length, default=None)

    @property
    def timed_out(self) -> bool:
        return any(finding.failure.kind == "stopped" for finding in self.findings)

    def play(self, body: Callable[..., None], *arguments: Any, **keywords: Any) -> None:
        """Run the test's body on one example. Hypothesis never hears of a failure."""
        if self.timed_out or (self.findings and self._stop_early):
            return
        self._calls.clear()
        self._example_failed = False
        try:
            with listening(self._hear):
                body(*arguments, **keywords)
        except HypothesisException, pytest.exit.Exception:
            raise
        except (Exception, pytest.fail.Exception) as error:
            if not self._calls:
                raise
            self._note(error)

    def _hear(self, got: Any, expected: Any, failure: Failure | None) -> None:
        __tracebackhide__ = True
        if self._calls and got is self._calls[-1].outcome.value:
            self.probes.append(Probe(self._calls[-1].arguments, got, expected))
        if failure and self._stop_early:
            raise failure
        if failure:
            self._note(failure)

    def _note(self, error: BaseException) -> None:
        if not self._example_failed:
            failure = as_failure(error)
            raised = self._work.last_exception() if failure.kind in ("error", "stopped") else None
            self.findings.append(Finding(self.check, failure, self._calls.copy(), raised or error))
        self._example_failed = True

    def _run(self, function: str, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Outcome:
        watch = noting_callees(self._work.program, function, self.callees)
        with self._console.attached() as printed, watch:
            outcome = self._work.call(function, arguments, keywords, self.check.seconds)
        outcome.printed = printed.text
        error = self._work.program.last_exception if outcome.error else None
        if isinstance(error, BdbQuit | pytest.exit.Exception):
            pytest.exit("Quitting debugger")
        calls = [Call(function, arguments, keywords, outcome)]
        if not self.changed and (failure := changed_argument(calls)):
            self.changed = Finding(self.check, failure, calls, failure)
        return outcome
