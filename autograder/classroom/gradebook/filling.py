"""Put the scores into one column of a copy of the instructor's gradebook."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from autograder.classroom import matching
from autograder.classroom.exports import Export
from autograder.classroom.gradebook.layouts import Column, Layout, Person, read_layout
from autograder.classroom.gradebook.roster import enrol
from autograder.classroom.records import Record
from autograder.classroom.table import format_points, parse_points
from autograder.course import Assignment
from autograder.errors import Refusal


@dataclass(frozen=True)
class Gradebook:
    layout: Layout
    column: Column
    # By student id.
    people: dict[str, Person]
    max_score: float

    def describe(self) -> str:
        text = f"The gradebook's column is {self.layout.table.header[self.column.index]!r}."
        if not parse_points(self.column.maximum):
            text += f" It has no maximum, so scores are out of {self.max_score:g}."
        elif self._scale != 1:
            text += f" Scores are scaled from {self.max_score:g} to its {self.column.maximum}."
        return text

    def fill(self, records: Sequence[Record]) -> bytes:
        table = self.layout.table
        sign = table.decimal_sign()
        for record in records:
            if (points := self._points(record)) is not None:
                value = format_points(points).replace(".", sign)
                table.replace(self.people[record.id].row, self.column.index, value)
        return table.encode()

    def doubts(self, record: Record) -> Iterator[str]:
        """What the instructor should know about this student's cell before uploading."""
        if record.id not in self.people:
            yield "Not found in the gradebook, or not told apart from a namesake there."
            return
        row = self.people[record.id].row
        cell, points = row[self.column.index], self._points(record)
        if record.score is not None and points is None:
            yield "Excused in the gradebook, and left so."
        if points is None or record.score is None:
            return
        if parse_points(cell) not in (None, points):
            yield f"The gradebook had {cell}, and its copy has {points:g}."
        if points < round(record.score * self._scale, 2):
            yield f"Moodle takes no grade above {points:g}, so the gradebook has that."
        if any(row[n] == "No" for n in self.layout.table.columns("Grade can be changed")):
            yield "The grade is locked in Moodle, which will skip it."

    @property
    def _scale(self) -> float:
        return (parse_points(self.column.maximum) or self.max_score) / self.max_score

    def _points(self, record: Record) -> float | None:
        person = self.people.get(record.id)
        if person is None or record.score is None:
            return None
        if person.row[self.column.index].casefold() in ("ex", "excused", "exempt"):
            return None
        capped = self.layout.platform == "Moodle"
        return round(
            (min(record.score, self.max_score) if capped else record.score) * self._scale, 2
        )


def open_gradebook(
    name: str, data: bytes, column: str | None, export: Export, assignment: Assignment
) -> tuple[Gradebook, Export]:
    """Also return the export with all that the gradebook knows about its students."""
    layout = read_layout(name, data)
    if not layout.columns:
        raise Refusal(
            f"{name} has no column of points for an assignment. Create one in {layout.platform}, "
            "graded in points, and download the file again."
        )
    titles = [export.title, assignment.settings.title, assignment.name]
    chosen = _choose(layout, [column] if column else titles, guess=not column)
    if chosen.maximum and parse_points(chosen.maximum) is None:
        raise Refusal(f"{name}: the maximum of {chosen.title}, {chosen.maximum!r}, is no number.")
    enrolled, people = enrol(export, layout)
    # The gradebook's absentees come after the export's own hand-ins.
    own = enrolled.handins[: len(export.handins)]
    if not any(student.id in people for handin in own for student in handin.students):
        example = export.students[0]
        raise Refusal(
            f"None of the export's students, such as {example.name} ({example.id}), is in {name}. "
            "Download both from the same assignment, with anonymous grading off."
        )
    return Gradebook(layout, chosen, people, assignment.settings.total_points), enrolled


def _choose(layout: Layout, titles: list[str], *, guess: bool) -> Column:
    header = layout.table.header
    found = next(filter(None, _candidates(layout, titles, guess)), [])
    if len(found) == 1:
        return found[0]
    choices = ", ".join(repr(header[column.index]) for column in found or layout.columns)
    cause = "several columns that could be" if found else "no column that is clearly"
    raise Refusal(
        f"{layout.table.name} has {cause} {titles[-1]!r}. Name one with --column: {choices}."
    )


def _candidates(layout: Layout, titles: list[str], guess: bool) -> Iterator[list[Column]]:
    """The columns that fit, by ever looser tests."""
    headers = {
        column: matching.exact(layout.table.header[column.index]) for column in layout.columns
    }
    wanted = [matching.exact(title) for title in titles if title]
    for title in wanted:
        yield [c for c in layout.columns if title in (headers[c], matching.exact(c.title))]
    for title in wanted:
        yield [c for c in layout.columns if re.search(rf"\b{re.escape(title)}\b", headers[c])]
    # A lone column that already holds grades may be another assignment's.
    if guess and len(layout.columns) == 1:
        cells = (person.row[layout.columns[0].index] for person in layout.people)
        if layout.platform == "Moodle" or all(parse_points(cell) is None for cell in cells):
            yield layout.columns
