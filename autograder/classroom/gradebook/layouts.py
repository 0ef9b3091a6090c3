"""Where Canvas, Moodle and Blackboard keep students and grades in their own files."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from autograder.classroom.exports.model import Platform
from autograder.classroom.table import Row, Table, parse_points, read_table

_CANVAS_COLUMN = re.compile(r"(?P<title>.+) \(\d+\)", re.DOTALL)
_BLACKBOARD_COLUMN = re.compile(
    r"(?P<title>.+?)\s*(?:\[(?P<about>[^\[]*)\])?\s*\|\s*\d+", re.DOTALL
)
_PARTICIPANT = re.compile(r"\D+(\d+)")


@dataclass(frozen=True)
class Person:
    row: Row
    # The id that the same platform's export of submissions uses.
    id: str
    name: str
    # Other ids, logins and email addresses.
    aliases: tuple[str, ...]


@dataclass(frozen=True)
class Column:
    index: int
    title: str
    # As the file gives it, or empty.
    maximum: str


@dataclass(frozen=True)
class Layout:
    platform: Platform
    table: Table
    people: list[Person]
    # Those that could take the scores.
    columns: list[Column]


def read_layout(name: str, data: bytes) -> Layout:
    table = read_table(
        name,
        data,
        lambda rows: next(filter(None, (find(rows) for find, _ in _PLATFORMS)), None),
        "Give a Canvas gradebook export (with Student and ID), a Moodle grading worksheet (with "
        "Identifier) or a Blackboard download (with Username and the assignment's column).",
    )
    rows = [table.header, *table.rows]
    return next(layout(table) for find, layout in _PLATFORMS if find(rows))


def _canvas_header(rows: list[Row]) -> Row | None:
    starts = ({"student", "id"}, {"lastname", "id"})
    return next(
        (row for row in rows if any(each <= {*map(str.casefold, row.cells)} for each in starts)),
        None,
    )


def _canvas(table: Table) -> Layout:
    key = table.columns("ID")[0]
    names = table.columns("Student", "LastName", "FirstName")
    aliases = table.columns("SIS User ID", "SIS Login ID", "Integration ID")
    people = [
        Person(
            row,
            row[key],
            ", ".join(filter(None, (row[n] for n in names))),
            tuple(row[n] for n in aliases),
        )
        for row in table.rows
        if row[key] or any(row[n] for n in aliases)
    ]
    # `Points Possible`, in whatever language, is the last row above the students.
    above = [row for row in table.rows if people and row.line < people[0].row.line]
    possible = next((row for row in reversed(above) if _has_points(row)), Row(0, [], ""))
    columns = [
        Column(n, found["title"], possible[n])
        for n, title in enumerate(table.header.cells)
        if (found := _CANVAS_COLUMN.fullmatch(title))
    ]
    return Layout("Canvas", table, people, columns)


def _has_points(row: Row) -> bool:
    return any(parse_points(cell) is not None for cell in row.cells)


def _blackboard_header(rows: list[Row]) -> Row | None:
    return next(
        (
            row
            for row in rows
            if "username" in map(str.casefold, row.cells)
            or any(map(_BLACKBOARD_COLUMN.fullmatch, row.cells[3:]))
        ),
        None,
    )


def _blackboard(table: Table) -> Layout:
    # In another language the titles differ, and the order stays.
    key = (table.columns("Username") or [2])[0]
    names = table.columns("First Name") + table.columns("Last Name") or [1, 0]
    aliases = [key, *table.columns("Student ID", "Email")]
    people = [
        Person(row, row[key], " ".join(row[n] for n in names), tuple(row[n] for n in aliases))
        for row in table.rows
        if row[key]
    ]
    columns = [
        Column(n, found["title"], _first_number(found["about"] or ""))
        for n, title in enumerate(table.header.cells)
        if (found := _BLACKBOARD_COLUMN.fullmatch(title))
        # `[Total Pts: up to 100 Score]` marks a calculated column.
        and "up to" not in (found["about"] or "")
    ]
    return Layout("Blackboard", table, people, columns)


def _first_number(text: str) -> str:
    found = re.search(r"\d[\d.,]*", text)
    return found[0] if found else ""


def _moodle_header(rows: list[Row]) -> Row | None:
    """The titles are in the user's language, so go by the `Participant 123` under them."""
    for above, row in pairwise(rows):
        if "identifier" in map(str.casefold, above.cells):
            return above
        # A Blackboard file can start with a last name that looks the same.
        if all(above[n] for n in range(4)) and _PARTICIPANT.fullmatch(row[0]):
            return None if any(map(_BLACKBOARD_COLUMN.fullmatch, above.cells)) else above
    return None


def _moodle(table: Table) -> Layout:
    key = (table.columns("Identifier") or [0])[0]
    name = (table.columns("Full name") or [key + 1])[0]
    aliases = table.columns("ID number", "Username")
    people = [
        Person(
            row,
            found[1],
            row[name],
            (*(row[n] for n in aliases), *(cell for cell in row.cells if "@" in cell)),
        )
        for row in table.rows
        if (found := _PARTICIPANT.fullmatch(row[key]))
    ]
    return Layout("Moodle", table, people, _moodle_grade(table, people))


def _moodle_grade(table: Table, people: list[Person]) -> list[Column]:
    """The grade stands just before the maximum, which is one number all the way down."""
    if table.columns("Scale"):
        return []
    values = [sorted({each.row[n] for each in people}) for n in range(len(table.header.cells))]
    constant = [n for n, own in enumerate(values) if len(own) == 1 and parse_points(own[0])]
    maxima = table.columns("Maximum Grade") or constant[-1:]
    maximum = " or ".join(values[maxima[0]]) if maxima else ""
    grades = table.columns("Grade") or [n - 1 for n in maxima]
    return [Column(n, table.header[n], maximum) for n in grades]


_PLATFORMS: list[tuple[Callable[[list[Row]], Row | None], Callable[[Table], Layout]]] = [
    (_canvas_header, _canvas),
    (_moodle_header, _moodle),
    (_blackboard_header, _blackboard),
]
