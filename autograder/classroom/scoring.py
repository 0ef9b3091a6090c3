"""From the judge's result to each student's score: the late policy, then the corrections."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from autograder.classroom.exports import Export, Handin, Student
from autograder.classroom.job import Result, digest
from autograder.classroom.records import Adjustment, Record
from autograder.course.settings import Late
from autograder.report import total

_WINDOWS_DEVICE = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?:\..*)?", re.IGNORECASE)


@dataclass(frozen=True)
class Scorer:
    late: Late
    adjustments: Mapping[str, Sequence[Adjustment]]
    stems: Mapping[str, str]

    def records(self, handin: Handin, result: Result) -> Iterator[Record]:
        """One for each student of the hand-in."""
        lateness = self._lateness(handin)
        penalty = self.late.penalty(result.report.score, lateness) if result.report else 0.0
        names = tuple(student.name for student in handin.students)
        for student in handin.students:
            adjustments = tuple(self.adjustments.get(student.id, ()))
            yield Record(
                id=student.id,
                name=student.name,
                email=student.email,
                stem=self.stems[student.id],
                group=names if len(names) > 1 else (),
                submission=self.stems[handin.students[0].id],
                outcome=result.outcome,
                reason=result.reason,
                report=result.report,
                submitted_at=self._time(handin),
                late=handin.marked_late or lateness > timedelta(minutes=self.late.grace_minutes),
                late_penalty=penalty,
                adjustments=adjustments,
                score=_score(result, penalty, adjustments),
                attention=tuple(self._doubts(handin, result)),
            )

    def _time(self, handin: Handin) -> datetime | None:
        time = handin.submitted_at
        if time and self.late.due and not time.tzinfo:
            return time.replace(tzinfo=self.late.due.tzinfo)
        return time

    def _lateness(self, handin: Handin) -> timedelta:
        time = self._time(handin)
        return time - self.late.due if time and self.late.due else timedelta()

    def _doubts(self, handin: Handin, result: Result) -> Iterator[str]:
        if result.outcome == "unusable":
            yield result.reason
        if result.outcome == "fault":
            yield f"The grader failed. {result.reason}"
        yield from result.attention
        if handin.marked_late and self.late.percent_per_day:
            yield "Marked late, but the export does not say how late: no penalty was taken."
        yield from handin.attention


def _score(result: Result, penalty: float, adjustments: Sequence[Adjustment]) -> float | None:
    """With no work to grade, corrections are the score. After a fault they would be only a part."""
    if result.outcome == "fault" or not (result.report or adjustments):
        return None
    raw = result.report.score if result.report else 0.0
    return max(0.0, total([raw, -penalty, *(each.points for each in adjustments)]))


def late_policy_notes(late: Late, export: Export) -> Iterator[str]:
    times = [handin.submitted_at for handin in export.handins if handin.submitted_at]
    if late.percent_per_day and not times:
        yield "The late policy was not applied: this export has no time stamps."
    elif late.percent_per_day and not late.due:
        yield "The late policy was not applied: set late.due in assignment.toml."
    elif late.due and times and not times[0].tzinfo:
        yield f"The export's times have no zone. They were read as {late.due:%z}, like late.due."


def file_stems(students: Sequence[Student]) -> dict[str, str]:
    """Name each id's files, so that they differ even where the file system ignores case."""
    stems = {student.id: _stem(student) for student in students}
    uses = Counter(stem.casefold() for stem in stems.values())
    return {
        id_: stem
        if stem and uses[stem.casefold()] == 1 and not _WINDOWS_DEVICE.fullmatch(stem)
        else f"{digest([id_.encode()])[:10]}_{stem}"
        for id_, stem in stems.items()
    }


def _stem(student: Student) -> str:
    parts = dict.fromkeys([_safe(student.name), _safe(student.id)])
    return "_".join(filter(None, parts))


def _safe(text: str) -> str:
    letters = (
        each if unicodedata.category(each)[0] in "LMN" or each in "-." else " "
        for each in unicodedata.normalize("NFC", text)
    )
    # File systems limit a name's bytes, not its characters.
    short = "_".join("".join(letters).split()).encode()[:90].decode(errors="ignore")
    return short.strip("-._")
