"""Try all the checks of one function, and work out the share of its points that it earned."""

from dataclasses import dataclass, field
from fractions import Fraction

from autograder.judge.exam import Exam
from autograder.judge.suite import Test
from autograder.judge.trial import Examiner, Finding, Trial, outcome_of
from autograder.report import CheckResult
from autograder.sandbox.session import Session

# A rule for every function, watched on every call, and worth as much as a check of weight 1.
UNCHANGED = "leaves its arguments unchanged"
# A function that has stopped this many workers is not tried again.
_MOST_STOPS = 2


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
        weights = [*(Fraction(test.check.weight) for test in self.tests), Fraction(1)]
        results = zip(weights, self.checks, strict=True)
        return sum(weight for weight, check in results if check.outcome == "passed") / sum(weights)


def mark(
    exam: Exam, function: str, tests: list[Test], session: Session, budget: float, hasty: bool
) -> Marks:
    """`hasty` stops at the first failure, for a caller that asks only whether there is one."""
    marks = Marks(function, tests)
    examiner = Examiner(exam.stage, session, budget)
    stops = 0
    for test in tests:
        trial = examiner.attempt(exam.rehearsal(test))
        marks.trials.append(trial)
        if trial.finding:
            stopped = bool(outcome_of(trial.replies[-1]).stopped)
            stops += stopped
            hopeless = marks.failed_basic and (stopped or trial.finding.failure.kind == "error")
            if hasty or hopeless or stops >= _MOST_STOPS:
                break
    marks.borrowed = tuple(session.borrowed)
    return marks
