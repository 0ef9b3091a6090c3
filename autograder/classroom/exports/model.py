"""Who handed in which files, whatever platform the export came from."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Literal

from autograder.intake import Entry

Platform = Literal["Canvas", "Moodle", "Blackboard", "Gradescope", "plain"]


@dataclass(frozen=True)
class Student:
    id: str
    name: str
    email: str = ""


@dataclass(frozen=True)
class Handin:
    """The attempt that counts, of one student or of one group."""

    students: tuple[Student, ...]
    # The student's own name for each file -> its path in the listing.
    files: dict[str, str] = field(default_factory=dict)
    # Without a time zone where the export gives none.
    submitted_at: datetime | None = None
    marked_late: bool = False
    # Whether there was an attempt at all: one can be a comment or a link, with no file.
    attempted: bool = True
    attention: tuple[str, ...] = ()


@dataclass(frozen=True)
class Listing:
    """The files under one folder of an export. Nothing is read until it is asked for."""

    # By POSIX path. A folder that may be empty is listed too, ending in a slash.
    entries: dict[str, Entry]

    def inside(self, folder: str) -> Listing:
        prefix = f"{folder}/"
        paths = (path for path in self.entries if path.startswith(prefix) and path != prefix)
        return Listing({path.removeprefix(prefix): self.entries[path] for path in paths})

    def folders(self) -> dict[str, dict[str, str]]:
        """Each top-level folder's files, in the form of `Handin.files`."""
        folders: dict[str, dict[str, str]] = {}
        for path in self.entries:
            folder, slash, rest = path.partition("/")
            if slash:
                folders.setdefault(folder, {})
            if rest and not rest.endswith("/"):
                folders[folder][rest] = path
        return folders

    def loose_files(self) -> list[str]:
        return [path for path in self.entries if "/" not in path]


@dataclass(frozen=True)
class Reading:
    """What one platform's rules make of a listing."""

    handins: list[Handin]
    # The top-level files and folders that those rules account for.
    claimed: set[str]
    # The platform's own title for the assignment.
    title: str = ""


@dataclass(frozen=True)
class Export:
    platform: Platform
    handins: list[Handin]
    listing: Listing
    # Files and folders that belong to nobody.
    strays: list[str]
    title: str = ""

    def entries(self, handin: Handin) -> list[Entry]:
        """The files under the student's own names for them."""
        files = sorted(handin.files.items())
        return [replace(self.listing.entries[path], path=name) for name, path in files]

    @property
    def students(self) -> list[Student]:
        return [student for handin in self.handins for student in handin.students]
