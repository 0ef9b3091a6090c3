"""grades.csv and changes.csv."""

from collections.abc import Sequence

from autograder.classroom.history import Change
from autograder.classroom.records import Record
from autograder.classroom.table import Cell, write_table
from autograder.course import Assignment
from autograder.report import total

_BEFORE = ("student", "name", "score")
_AFTER = (
    *("raw_score", "late_penalty", "adjustment", "status", "late", "submitted_at"),
    *("email", "group", "attention", "feedback"),
)


def grades_sheet(assignment: Assignment, records: Sequence[Record]) -> bytes:
    titles = [
        f"{module}.{name}" if name in _BEFORE + _AFTER else name
        for name, module in assignment.functions.items()
    ]
    rows = (_grades_row(assignment, record) for record in records)
    return write_table([[*_BEFORE, *titles, *_AFTER], *rows])


def _grades_row(assignment: Assignment, record: Record) -> list[Cell]:
    scores = {each.name: each.score for each in record.report.questions} if record.report else {}
    return [
        record.id,
        record.name,
        record.score,
        *(scores.get(name) for name in assignment.functions),
        record.raw_score,
        record.late_penalty or None,
        total(each.points for each in record.adjustments) if record.adjustments else None,
        record.outcome,
        "late" if record.late else "",
        record.submitted_at.isoformat(" ", "seconds") if record.submitted_at else "",
        record.email,
        " / ".join(record.group),
        " ".join(record.attention),
        f"feedback/{record.stem}.html",
    ]


def changes_sheet(changes: Sequence[Change]) -> bytes:
    rows = ((c.id, c.name, c.before, c.after, c.when.isoformat(" "), c.kept_in) for c in changes)
    return write_table([("student", "name", "before", "after", "when", "earlier_result"), *rows])
