"""From whatever a student handed in to the assignment's modules. No student code runs here."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from autograder.course import Assignment
from autograder.errors import UnusableSubmission
from autograder.intake.entries import Entry, clean_path, open_entries, without_clutter
from autograder.intake.limits import LIMITS, Limits
from autograder.intake.upload import Upload
from autograder.submission import Submission

__all__ = ["Entry", "Limits", "open_entries", "read_entries", "read_files", "read_submission"]


def read_submission(
    paths: Sequence[Path], assignment: Assignment, limits: Limits = LIMITS
) -> Submission:
    """Read folders, zips, Python files and notebooks that together are one submission."""
    with ExitStack() as stack:
        entries = [e for path in paths for e in stack.enter_context(open_entries(path, limits))]
        return read_entries(entries, assignment, limits)


def read_files(
    files: Mapping[str, bytes], assignment: Assignment, limits: Limits = LIMITS
) -> Submission:
    """Read a submission from memory: relative path -> content."""
    entries = (Entry.of(clean_path(path), content) for path, content in files.items())
    return read_entries(without_clutter(entries, limits), assignment, limits)


def read_entries(
    entries: Iterable[Entry], assignment: Assignment, limits: Limits = LIMITS
) -> Submission:
    """Read a submission from some of the entries of `open_entries`, loading only what matters."""
    upload = Upload(entries, limits)
    files = {}
    for entry in sorted(upload.entries, key=lambda entry: -entry.depth):
        if entry.name.endswith(".py") and entry.name[:-3] in assignment.modules:
            files[entry.name] = entry.read(limits.file_bytes)
    if not files:
        raise UnusableSubmission("There is nothing to grade.")
    return Submission(files)
