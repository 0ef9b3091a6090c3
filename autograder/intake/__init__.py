"""From whatever a student handed in to the assignment's modules. No student code runs here."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from autograder.course import Assignment
from autograder.errors import UnusableSubmission
from autograder.intake import notices
from autograder.intake.assembly import lay_out
from autograder.intake.candidates import Candidates
from autograder.intake.choice import Choice, Chooser
from autograder.intake.entries import Entry, clean_path, list_path, open_entries, without_clutter
from autograder.intake.limits import LIMITS, Limits
from autograder.intake.upload import Upload
from autograder.submission import Submission

__all__ = ["Entry", "Limits", "open_entries", "read_entries", "read_files", "read_submission"]


def read_submission(
    paths: Sequence[Path], assignment: Assignment, limits: Limits = LIMITS
) -> Submission:
    """Read folders, zips, Python files and notebooks that together are one submission."""
    if len(paths) == 1:
        with open_entries(paths[0], limits) as entries:
            return read_entries(entries, assignment, limits)
    entries = [entry for path in paths for entry in _under_its_name(path, limits)]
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
    candidates = Candidates(upload, assignment)
    chooser = Chooser(candidates, assignment)
    choices = [chooser.choose(module) for module in assignment.modules]
    troubles = notices.doubts(choices)
    if not any(choice.work for choice in choices):
        _refuse_unless_plain_stubs(choices, chooser, upload, assignment)
    known = len(upload.problems)
    files, origins = lay_out(choices, candidates, assignment)
    if len(upload.problems) > known or not all(choice.work for choice in choices):
        troubles += notices.obstacles(upload)
    told = tuple(map(notices.safe, notices.readings(choices) + troubles))
    return Submission(files, told, origins)


def _under_its_name(path: Path, limits: Limits) -> list[Entry]:
    """One of several paths, as if they all lay in one folder."""
    name = clean_path(path.name) or "_"
    entries = list_path(path, limits)
    return [replace(e, path=f"{name}/{e.path}") for e in entries] if path.is_dir() else entries


def _refuse_unless_plain_stubs(
    choices: list[Choice], chooser: Chooser, upload: Upload, assignment: Assignment
) -> None:
    """An untouched handout scores zero. A zero that may have another cause is not given."""
    causes = notices.doubts(choices) + notices.obstacles(upload)
    if not causes and (other := chooser.other_assignment()):
        causes = [notices.wrong_assignment(other, assignment)]
    if not causes and not any(choice.sources for choice in choices):
        causes = [notices.nothing_found(upload, assignment)]
    if causes:
        raise UnusableSubmission(" ".join(["Nothing could be graded.", *map(notices.safe, causes)]))
