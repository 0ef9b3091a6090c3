"""Choose among a student's attempts."""

from dataclasses import replace

from autograder.classroom.exports.model import Handin


def latest_attempts(attempts: list[Handin]) -> list[Handin]:
    """Leave each student in their latest attempt only. Of equals, the one listed last is later."""
    placed: set[str] = set()
    latest = []
    for attempt in reversed(sorted(attempts, key=_seconds)):  # noqa: C413 (reverses equals too)
        students = {each.id: each for each in attempt.students if each.id not in placed}
        placed.update(students)
        if students:
            latest.append(replace(attempt, students=tuple(students.values())))
    return latest


def _seconds(attempt: Handin) -> float:
    return attempt.submitted_at.timestamp() if attempt.submitted_at else 0.0
