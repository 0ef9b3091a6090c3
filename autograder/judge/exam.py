"""All that grading an assignment needs and that is the same for every submission."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property, lru_cache
from itertools import takewhile

from autograder.course import Assignment
from autograder.course.catalogue import Variant, reference_submission
from autograder.errors import CourseError, GraderFault
from autograder.judge.loans import loan_tables
from autograder.judge.recording import Recording, load_recording, stale
from autograder.judge.rehearsal import Answer, Answers, Rehearsal, Stage
from autograder.judge.suite import Suite, Test
from autograder.judge.understudy import Understudy, has_room_for_an_understudy


class Exam:
    def __init__(self, suite: Suite, recording: Recording) -> None:
        self.assignment, self.suite, self.recording = suite.assignment, suite, recording
        self.stage = Stage(suite)
        self.reference_files = reference_submission(suite.assignment).files
        self._rehearsals: dict[str, Rehearsal] = {}
        self._mistakes: dict[str, list[tuple[Variant, Answer]]] = {}
        self._understudy: Understudy | None = None
        # The hidden tests that come after the understudy's, while there may be one.
        self._unshared: list[Test] = []

    def rehearsal(self, test: Test, *, frank: bool = False) -> Rehearsal:
        """A check that does not work is explained only if `frank`: that shows a hidden input."""
        if test.key not in self._rehearsals:
            if test in self._unshared:
                self._share(self._unshared[self._unshared.index(test) :])
            if self._understudy and (cases := self._understudy.cases(test)):
                rehearsal = Rehearsal(test, cases)
                self.stage.right[test.check.function].learn(rehearsal.requests, rehearsal.right)
            else:
                rehearsal = self._rehearse(test, frank)
            self._rehearsals[test.key] = rehearsal
        return self._rehearsals[test.key]

    @contextmanager
    def with_an_understudy(self) -> Iterator[None]:
        if has_room_for_an_understudy():
            self._share(self._hidden_tests())
        try:
            yield
        finally:
            self._share([])

    @cached_property
    def loan_tables(self) -> dict[str, bytes]:
        rehearsals = []
        for test in self._hidden_tests():
            # A fault is raised when the check is reached, which it may never be.
            with suppress(CourseError, GraderFault):
                rehearsals.append(self.rehearsal(test))
        return loan_tables(self.assignment, rehearsals)

    def forget(self, tests: list[Test]) -> None:
        """Free the reference's answers to them. They are worked out again if they are needed."""
        for test in tests:
            self._rehearsals.pop(test.key, None)
            self.stage.forget(test.check.function)

    def mistakes(self, function: str) -> list[tuple[Variant, Answer]]:
        if function not in self._mistakes:
            loaded = self.suite.mistakes(function)
            self._mistakes[function] = [(variant, Answers(code)) for variant, code in loaded]
        return self._mistakes[function]

    def _share(self, tests: list[Test]) -> None:
        """End the understudy, and start another for these, as far as the first huge one."""
        if self._understudy:
            self._understudy.close()
        small = list(takewhile(_is_small, tests))
        self._understudy, self._unshared = None, tests[len(small) :]
        if small:
            self._understudy = Understudy(small, lambda test: self._rehearse(test).cases)

    def _hidden_tests(self) -> list[Test]:
        return [test for tests in self.suite.hidden.values() for test in tests]

    def _rehearse(self, test: Test, frank: bool = False) -> Rehearsal:
        if test.key not in self.recording.examples:
            raise stale(self.assignment)
        try:
            return self.stage.rehearse(test, self.recording.examples[test.key])
        except CourseError as error:
            if frank:
                raise
            raise GraderFault(
                f"a check on {test.check.function} does not work on this machine. "
                f"`{self.assignment.command('verify')}` says why."
            ) from error


def _is_small(test: Test) -> bool:
    """A check that sets both its time and its examples may be huge, and need all the memory."""
    return not (test.check.seconds and test.check.examples)


@lru_cache(maxsize=4)
def exam_for(assignment: Assignment) -> Exam:
    recording = load_recording(assignment)
    return Exam(Suite(assignment), recording)
