"""All that grading an assignment needs and that is the same for every submission."""

from contextlib import suppress
from functools import cached_property, lru_cache, partial
from itertools import dropwhile

from autograder.course import Assignment
from autograder.course.catalogue import Variant, reference_submission
from autograder.errors import CourseError, GraderFault
from autograder.judge.loans import loan_tables
from autograder.judge.recording import Recording, load_recording, stale
from autograder.judge.rehearsal import Answer, Answers, Rehearsal, Stage
from autograder.judge.suite import Suite, Test
from autograder.sandbox.chores import Chore


class Exam:
    def __init__(self, suite: Suite, recording: Recording) -> None:
        self.assignment, self.suite, self.recording = suite.assignment, suite, recording
        self.stage = Stage(suite)
        self.reference_files = reference_submission(suite.assignment).files
        self._rehearsals: dict[str, Rehearsal] = {}
        self._mistakes: dict[str, list[tuple[Variant, Answer]]] = {}

    def rehearsal(self, test: Test, *, frank: bool = False) -> Rehearsal:
        """A check that does not work is explained only if `frank`: that shows a hidden input."""
        if test.key not in self._rehearsals:
            if test.key not in self.recording.examples:
                raise stale(self.assignment)
            try:
                examples = self.recording.examples[test.key]
                self._rehearsals[test.key] = self.stage.rehearse(test, examples)
            except CourseError as error:
                if frank:
                    raise
                raise GraderFault(
                    f"a check on {test.check.function} does not work on this machine. "
                    f"`{self.assignment.command('verify')}` says why."
                ) from error
        return self._rehearsals[test.key]

    def rehearsals_ahead(self, function: str) -> list[Chore]:
        """Those still to be done, from this function on.

        A check with a time limit of its own may be huge: the worker could need that memory.
        """
        hidden = self.suite.hidden
        coming = (test for name in dropwhile(function.__ne__, hidden) for test in hidden[name])
        return [
            partial(self._rehearse_early, test)
            for test in coming
            if test.key not in self._rehearsals and not test.check.seconds
        ]

    def _rehearse_early(self, test: Test) -> None:
        # A fault is raised when the check is reached, which it may never be.
        with suppress(CourseError, GraderFault):
            self.rehearsal(test)

    @cached_property
    def loan_tables(self) -> dict[str, bytes]:
        tests = [test for tests in self.suite.hidden.values() for test in tests]
        for test in tests:
            self._rehearse_early(test)
        done = (self._rehearsals[test.key] for test in tests if test.key in self._rehearsals)
        return loan_tables(self.assignment, done)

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


@lru_cache(maxsize=4)
def exam_for(assignment: Assignment) -> Exam:
    recording = load_recording(assignment)
    return Exam(Suite(assignment), recording)
