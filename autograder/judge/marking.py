"""Try all the checks of one function, and work out the share of its points that it earned."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import compress

from autograder.checks.feedback import UNCHANGED
from autograder.judge.exam import Exam
from autograder.judge.suite import Test
from autograder.judge.trial import Examiner, Finding, Trial
from autograder.report import CheckResult
from autograder.sandbox.session import Session

# A function that has stopped this many workers is not tried again.
_MOST_STOPS = 2
# After how many calls to judge the replies, before more are sent: for a stub, and for a failure.
_FIRST_CALL, _FIRST_FEW_CALLS = (1,), (1, 8)


@dataclass
class Marks:
    function: str
    tests: list[Test]
    trials: list[Trial] = field(default_factory=list)
    borrowed: tuple[str, ...] = ()

    @property
    def failed(self) -> list[Trial]:
        return [trial for trial in self.trials if trial.finding]

    @property
    def changed(self) -> Finding | None:
        return next((trial.changed for trial in self.trials if trial.changed), None)

    @property
    def failed_basic(self) -> list[Trial]:
        return [trial for trial in self.failed if trial.rehearsal.test.check.basic]

    @property
    def is_stub(self) -> bool:
        finding = self.trials[0].finding if self.trials else None
        return bool(
            finding and finding.calls and finding.calls[0].outcome.is_stub_of(self.function)
        )

    @property
    def checks(self) -> tuple[CheckResult, ...]:
        paid = not self.failed_basic
        passed = [not trial.finding for trial in self.trials]
        passed += [True] * (len(self.tests) - len(passed)) + [not self.changed]
        counted = [paid and index < len(self.trials) for index in range(len(self.tests))] + [paid]
        titles = [*(test.check.title for test in self.tests), UNCHANGED]
        return tuple(
            CheckResult(title, "failed" if not ok else "passed" if counts else "unpaid")
            for title, ok, counts in zip(titles, passed, counted, strict=True)
        )

    @property
    def share(self) -> Fraction:
        paid = [check.outcome == "passed" for check in self.checks]
        if all(paid):
            return Fraction(1)
        return Fraction(sum(compress(self._weights, paid)), sum(self._weights))

    @property
    def best_share(self) -> Fraction:
        """What it earns if it passes all the checks that are still to be tried."""
        if self.failed_basic:
            return Fraction(0)
        weights = self._weights
        untried = weights[len(self.trials) : len(self.tests)]
        return self.share + Fraction(sum(untried), sum(weights))

    @cached_property
    def _weights(self) -> list[Fraction]:
        # The last is that of the rule against changing an argument.
        return [*(Fraction(test.check.weight) for test in self.tests), Fraction(1)]


class Marker:
    """Tries one function's checks in one session."""

    def __init__(
        self, exam: Exam, function: str, tests: list[Test], session: Session, budget: float
    ) -> None:
        self._exam = exam
        self._examiner = Examiner(exam, session, budget)
        self._marks = Marks(function, tests)

    def until_a_failure(self, *, may_stop_there: bool = True) -> Marks:
        while self._try_next(may_stop_there) and not self._marks.failed:
            pass
        return self._marks

    def finish(self) -> Marks:
        while self._try_next():
            pass
        return self._marks

    def can_beat(self, share: Fraction) -> bool:
        """Tries no more checks than it takes to tell."""
        while self._marks.best_share > share and self._try_next(may_stop=True):
            pass
        return self._marks.share > share

    def _try_next(self, may_stop: bool = False) -> bool:
        """Unless marking `may_stop` at its failure, a basic check makes all its calls anyway."""
        marks = self._marks
        if marks.trials and marks.trials[-1].rehearsal.test.check.basic and not marks.is_stub:
            marks.trials[-1].complete()
        if len(marks.trials) == len(marks.tests) or self._is_hopeless():
            return False
        test = marks.tests[len(marks.trials)]
        pauses: tuple[int, ...] = _FIRST_FEW_CALLS if marks.failed_basic else ()
        if test.check.basic:
            pauses = _FIRST_FEW_CALLS if may_stop else _FIRST_CALL
        marks.trials.append(self._examiner.attempt(self._exam.rehearsal(test), pauses))
        return True

    def _is_hopeless(self) -> bool:
        """After a wrong value the other checks pay nothing, but they still help the diagnosis."""
        marks = self._marks
        stops = sum(trial.stopped for trial in marks.failed)
        return marks.is_stub or stops >= (1 if marks.failed_basic else _MOST_STOPS)
