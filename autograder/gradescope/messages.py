"""The four things that can become of an upload, in the student's terms."""

from datetime import datetime, timedelta

from autograder.course import Assignment
from autograder.course.settings import Late, Settings
from autograder.gradescope.attempts import Attempts
from autograder.gradescope.metadata import Metadata
from autograder.gradescope.outcome import Outcome, Row
from autograder.report import Question, Report, total

MARKS = {"passed": "passed", "failed": "FAILED", "unpaid": "not counted"}


def graded(report: Report, settings: Settings, metadata: Metadata) -> Outcome:
    attempts, policy = Attempts(metadata), settings.gradescope
    open_rows = [Row("Notices", "\n".join(report.notices))] if report.notices else []
    scored_rows = [_scored_row(question) for question in report.questions]
    if late := _late_rows(report.score, settings.late, metadata):
        open_rows.append(late[0])
        scored_rows.append(late[1])
    if policy.attempts_per_day and metadata.submitted:
        count = f"{len(attempts.used) + 1} of {policy.attempts_per_day}"
        open_rows.append(Row("Attempts", f"This is graded attempt {count} in 24 hours."))
    open_rows += map(_public_row, report.public)
    when = "below" if policy.show_hidden else "when grades are published"
    return Outcome(
        memo=attempts.memo("graded"),
        headline="The public tests carry no points.\n"
        f"Your score comes from the hidden tests, and is shown {when}.",
        open_rows=tuple(open_rows),
        scored_rows=tuple(scored_rows),
        show_hidden=policy.show_hidden,
    )


def unusable(reason: str, assignment: Assignment, attempts: Attempts) -> Outcome:
    return Outcome(
        memo=attempts.memo("unusable"),
        headline="Nothing in this submission could be graded, so it scores 0. Please submit again.",
        open_rows=(Row("Nothing to grade", reason, "failed"),),
        scored_rows=tuple(
            Row(name, "Not graded.", score=0.0, max_score=assignment.points(name))
            for name in assignment.functions
        ),
        show_hidden=assignment.settings.gradescope.show_hidden,
    )


def over_limit(until: datetime, settings: Settings, attempts: Attempts) -> Outcome:
    policy = settings.gradescope
    # Rounded up, so that a student who submits at the minute shown is not turned away.
    again = _time(until + timedelta(minutes=1, microseconds=-1))
    explanation = (
        f"The limit on graded attempts is {policy.attempts_per_day} in any 24 hours.\n"
        f"You keep the score of your last graded submission. Submit again from {again}."
    )
    return Outcome(
        memo=attempts.memo("over_limit"),
        headline="This submission was not graded: you have no attempts left for now.",
        open_rows=(Row("No attempts left", explanation, "failed"),),
        scored_rows=attempts.kept_rows() or (Row("No score yet"),),
        show_hidden=policy.show_hidden,
    )


def fault(attempts: Attempts) -> Outcome:
    """The cause may quote a hidden test, so it goes to the staff's log and not here."""
    kept = attempts.kept_rows()
    explanation = (
        "This is a fault of the grader, not of your work, and it used no attempt.\n"
        "Tell the course staff, who can grade this submission again."
    )
    if kept:
        explanation += "\nUntil then you keep the score of your last graded submission."
    return Outcome(
        memo=attempts.memo("fault"),
        headline="The grader failed, so this submission has not been graded.",
        open_rows=(Row("Grader fault", explanation),),
        # Gradescope demands a total. It shows none while a row is still to be published.
        scored_rows=kept or (Row("No score yet", "The total is a placeholder, not your score."),),
    )


def _late_rows(score: float, late: Late, metadata: Metadata) -> tuple[Row, Row] | None:
    """A row with the percentage, and a scored one with the amount, which gives the score away."""
    if metadata.submitted is None or metadata.due is None:
        return None
    lateness = metadata.submitted - metadata.due
    percent, penalty = late.percent(lateness), late.penalty(score, lateness)
    if not percent:
        return None
    due = _time(metadata.due.astimezone(metadata.submitted.tzinfo))
    notice = f"Due {due}, submitted {_time(metadata.submitted)}: {percent:g}% of the score is lost."
    final = total([score, -penalty])
    sums = f"Raw score {score:g}, less {percent:g}% ({penalty:g}), gives {final:g}."
    return Row("Late", notice), Row("Late penalty", sums, score=total([-penalty]), max_score=0.0)


def _scored_row(question: Question) -> Row:
    checks = "\n".join(f"{MARKS[check.outcome]}: {check.title}" for check in question.checks)
    output = "\n\n".join(part for part in (question.feedback, checks) if part)
    return Row(question.name, output, score=question.score, max_score=question.max_score)


def _public_row(question: Question) -> Row:
    name = f"Public tests: {question.name}"
    if question.status != "passed":
        return Row(name, question.feedback, "failed")
    return Row(name, f"Passed. Hidden tests remain.\n{question.feedback}".strip(), "passed")


def _time(time: datetime) -> str:
    return f"{time:%Y-%m-%d %H:%M} (UTC{time:%z})"
