"""Moodle: `<name>_<participant id>_assignsubmission_<plugin>`, as a folder or as a prefix."""

import re

from autograder.classroom.exports.model import Handin, Listing, Reading, Student

# Students who are in no team hand in as a default team, which has no id.
_ENTRY = re.compile(
    r"(?P<name>[^/]+?)(?:_(?P<id>\d+))?_assignsubmission_(?P<plugin>[a-z]+)(?:_?/|_)(?P<file>.*)",
    re.DOTALL,
)


def read(listing: Listing) -> Reading:
    handins: dict[str, Handin] = {}
    claimed = set()
    for entry in filter(None, map(_ENTRY.fullmatch, listing.entries)):
        student = Student(entry["id"] or entry["name"], entry["name"])
        handin = handins.setdefault(student.id, Handin((student,)))
        claimed.add(entry.string.partition("/")[0])
        if entry["plugin"] == "file" and not entry.string.endswith("/") and entry["file"]:
            handin.files[entry["file"]] = entry.string
    return Reading(list(handins.values()), claimed)
