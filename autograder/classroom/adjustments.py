"""The instructor's own corrections: a CSV file of student, points and reason."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from autograder.classroom import matching
from autograder.classroom.exports import Student
from autograder.classroom.records import Adjustment
from autograder.classroom.table import Row, parse_points, read_table
from autograder.errors import Refusal

TITLES = ("student", "points", "reason")


def read_adjustments(
    name: str, data: bytes, students: Sequence[Student], max_score: float
) -> dict[str, list[Adjustment]]:
    """Return each student's corrections, by id. A row that is in any doubt refuses the file."""
    table = read_table(name, data, _find_header, f"It needs the columns {', '.join(TITLES)}.")
    who, points, reason = (table.columns(title)[0] for title in TITLES)
    directory = _Directory(students)
    adjustments = defaultdict(list)
    for row in table.rows:
        try:
            if any(row.cells[len(table.header.cells) :]):
                raise ValueError(
                    f"there are more cells than columns. Quote any that holds {table.delimiter!r}"
                )
            adjustment = Adjustment(_points(row[points], max_score), _reason(row[reason]))
            adjustments[directory.find(row[who])].append(adjustment)
        except ValueError as error:
            raise Refusal(f"{name}, line {row.line}: {error}.") from None
    return dict(adjustments)


def _find_header(rows: list[Row]) -> Row | None:
    return next((row for row in rows if {*TITLES} <= {*map(str.casefold, row.cells)}), None)


def _points(text: str, max_score: float) -> float:
    points = parse_points(text)
    if points is None or round(points, 2) != points:
        raise ValueError(f"give the points as a number with at most two decimals, not {text!r}")
    if abs(points) > max_score:
        raise ValueError(f"{text} points is more than the whole assignment's {max_score:g}")
    return points


def _reason(text: str) -> str:
    if not text:
        raise ValueError("give a reason, which the student will read")
    return text


class _Directory:
    """Finds a student by id, then by email, then by name."""

    def __init__(self, students: Sequence[Student]) -> None:
        ids = {student.id: [student.id] for student in students}
        emails = {student.id: [student.email] for student in students}
        names = {student.id: [student.name] for student in students}
        ways: list[tuple[dict[str, list[str]], Callable[[str], str]]] = [
            (ids, str.strip),
            (ids, matching.exact),
            (ids, matching.without_zeros),
            (emails, matching.exact),
            (names, matching.any_order),
        ]
        self._indexes = [(key, matching.index(labels, key)) for labels, key in ways]

    def find(self, text: str) -> str:
        # grades.csv puts an apostrophe before text that looks like a formula.
        for label in (text, text.removeprefix("'")):
            for key, index in self._indexes:
                found = sorted(index.get(key(label), ()))
                if len(found) > 1:
                    raise ValueError(f"{text!r} could be {' or '.join(found)}. Give the id")
                if found:
                    return found[0]
        raise ValueError(f"there is no student {text!r}. Use the first column of grades.csv")
