"""Say what is wrong with a function, as a teaching assistant would."""

from inspect import Parameter, signature
from typing import NamedTuple

from autograder.checks.feedback import UNCHANGED, Diagnosis, explain
from autograder.checks.relations import diagnose_by_kind, diagnose_signature
from autograder.judge.diagnosis import (
    LARGEST_PROBE,
    alike,
    behaviour,
    catalogued_mistake,
    plain_relation,
)
from autograder.judge.exam import Exam
from autograder.judge.marking import Marks
from autograder.judge.trial import Examiner, Finding, Trial, outcome_of
from autograder.sandbox.session import Session
from autograder.submission import Submission

_UNSTEADY = Diagnosis(
    "The same call gives different results: the function keeps state between calls, or is random.",
    "Look for a global, a cache or a default argument that outlives the call. Pasted alone, "
    "the call above may well be right.",
)
_TOO_SLOW = Diagnosis(
    "The method is right, but too slow for a large input.",
    "Does it go over the whole input again for each item? Look for a way that does not.",
)


class Advice(NamedTuple):
    feedback: str
    diagnosis: str | None = None
    behaviour: str | None = None


def advise(
    exam: Exam, marks: Marks, submission: Submission, fresh: Session | None, *, public: bool
) -> Advice:
    """`fresh` is a session in which nothing has run yet."""
    blocks, named, digest = [], None, None
    if marks.failed:
        anchor = min(marks.failed_basic or marks.failed, key=_size_of_failing_call)
        assert anchor.finding
        named = _diagnose(exam, marks, anchor, fresh, public)
        check = anchor.rehearsal.test.check
        failure, calls, _ = anchor.finding
        blocks.append(explain(check.title, failure, calls, submission.place, named, check.hint))
        blocks += _other_checks(marks, anchor)
        digest = behaviour(anchor)
    if marks.changed:
        failure, calls, _ = marks.changed
        in_place = diagnose_by_kind(failure)
        blocks.append(explain(UNCHANGED, failure, calls, submission.place, in_place))
        named = named if marks.failed else in_place
    return Advice("\n".join(blocks), named.mistake if named else None, digest)


def _size_of_failing_call(trial: Trial) -> tuple[bool, int]:
    """Sizes are compared coarsely, so that among small calls the earlier check is shown."""
    assert trial.finding
    size = sum(map(len, trial.finding.case.requests))
    return trial.finding.failure.kind == "warning", max(size, 255).bit_length()


def _other_checks(marks: Marks, anchor: Trial) -> list[str]:
    if marks.failed_basic:
        return []
    others = [trial.rehearsal.test.check.title for trial in marks.failed if trial is not anchor]
    untried = [test.check.title for test in marks.tests[len(marks.trials) :]]
    return [
        f"{label}: {'; '.join(titles)}"
        for label, titles in (("Also failed", others), ("Not tried after that", untried))
        if titles
    ]


def _diagnose(
    exam: Exam, marks: Marks, anchor: Trial, fresh: Session | None, public: bool
) -> Diagnosis | None:
    finding = anchor.finding
    assert finding
    failure = finding.failure
    if failure.kind == "stopped":
        huge = max(map(len, finding.case.requests), default=0) > LARGEST_PROBE
        slow = "timed out" in failure.problem or "memory" in failure.problem
        return _TOO_SLOW if huge and slow and marks.failed == [anchor] else None
    keep = f"Keep the signature {_signature(exam, marks.function)}."
    if wrong := diagnose_signature(finding.calls, keep):
        return wrong
    mistakes = [] if public else exam.mistakes(marks.function)
    named = catalogued_mistake(mistakes, anchor, marks.trials) or plain_relation(anchor)
    if not named and fresh and _is_unsteady(exam, anchor, finding, fresh):
        return _UNSTEADY
    return named or diagnose_by_kind(failure)


def _signature(exam: Exam, function: str) -> str:
    parameters = signature(exam.suite.reference[function]).parameters.values()
    listed = ", ".join(str(each.replace(annotation=Parameter.empty)) for each in parameters)
    return f"{function}({listed})"


def _is_unsteady(exam: Exam, anchor: Trial, finding: Finding, fresh: Session) -> bool:
    """Repeat the failing calls in a new worker. This also collects what they print."""
    requests = list(finding.case.requests[: len(finding.calls)])
    if not requests or sum(map(len, requests)) > LARGEST_PROBE:
        return False
    examiner = Examiner(exam, fresh, exam.assignment.settings.limits.function_seconds)
    again = list(map(outcome_of, examiner.ask(anchor.rehearsal, requests * 2, printed=True)))
    if any(outcome.stopped for outcome in again) or len(requests) != len(finding.calls):
        return False
    finding.calls[-1].outcome.printed = again[len(requests) - 1].printed
    before = [call.outcome for call in finding.calls] * 2
    return not all(map(alike, again, before, strict=False))
