"""Blackboard: `<assignment>_<username>_attempt_<time>_<file>`, and a `.txt` receipt an attempt."""

import re
from collections import defaultdict
from dataclasses import replace
from datetime import datetime
from itertools import takewhile

from autograder.classroom.exports.attempts import latest_attempts
from autograder.classroom.exports.model import Handin, Listing, Reading, Student
from autograder.errors import Refusal

_ENTRY = re.compile(
    r"(?P<head>.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))", re.DOTALL
)
_RECEIPT_BYTES = 1_000_000
# A receipt opens with `Name: Full Name (username)`, in the course's language.
_PERSON = re.compile(r"(?P<label>[^:]+):\s*(?P<name>.*) \((?P<id>[^()]+)\)\s*")


def read(listing: Listing) -> Reading:
    attempts = defaultdict(list)
    for entry in filter(None, map(_ENTRY.fullmatch, listing.loose_files())):
        if time := _time(entry["time"]):
            attempts[entry["head"], time].append(entry)
    title = _shared_title([head for head, _ in attempts])
    handins = []
    for (head, time), entries in attempts.items():
        username = head.removeprefix(f"{title}_")
        receipts = [entry.string for entry in entries if not entry["file"]]
        students = _named_in(listing, receipts[0]) if receipts else ()
        files = {entry["file"]: entry.string for entry in entries if entry["file"]}
        handins.append(Handin(students or (Student(username, username),), files, time))
    claimed = {entry.string for entries in attempts.values() for entry in entries}
    return Reading(_with_gaps_noted(handins), claimed, title)


def _shared_title(heads: list[str]) -> str:
    """Both a title and a username can hold underscores: the title is what all entries share."""
    columns = zip(*(head.split("_")[:-1] for head in heads), strict=False)
    return "_".join(words[0] for words in takewhile(lambda words: len({*words}) == 1, columns))


def _time(text: str) -> datetime | None:
    try:
        return datetime.strptime(text, "%Y-%m-%d-%H-%M-%S")
    except ValueError:
        return None


def _named_in(listing: Listing, receipt: str) -> tuple[Student, ...]:
    """Only the opening lines count: a student's own comment comes further down."""
    try:
        lines = (
            listing.entries[receipt].read(_RECEIPT_BYTES).decode("utf-8-sig", "replace").split("\n")
        )
    except Refusal:
        return ()
    people: list[re.Match[str]] = []
    for person in map(_PERSON.fullmatch, lines):
        if not person or (people and person["label"] != people[0]["label"]):
            break
        people.append(person)
    return tuple(Student(person["id"], person["name"]) for person in people)


def _with_gaps_noted(attempts: list[Handin]) -> list[Handin]:
    """Some students use a second attempt to send just the file that they changed."""
    most: dict[str, int] = defaultdict(int)
    for attempt in attempts:
        for student in attempt.students:
            most[student.id] = max(most[student.id], len(attempt.files))
    note = ("Only the latest attempt counts, and an earlier one has more files.",)
    return [
        replace(handin, attention=note)
        if len(handin.files) < most[handin.students[0].id]
        else handin
        for handin in latest_attempts(attempts)
    ]
