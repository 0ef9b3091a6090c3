"""From whatever a student handed in to the assignment's modules. No student code runs here."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from autograder.course import Assignment
from autograder.errors import UnusableSubmission
from autograder.intake import notices
from autograder.intake.assembly import lay_out
from autograder.intake.candidates import Candidates
from autograder.intake.choice import Chooser
from autograder.intake.entries import Entry, clean_path, list_path, open_entries, without_clutter
from autograder.intake.limits import LIMITS, Limits
from autograder.intake.problems import safe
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
    known = len(upload.problems)
    files, origins = lay_out(choices, candidates, assignment)
    troubles = notices.doubts(choices)
    work = {function for choice in choices for function in choice.work}
    if len(work) < len(assignment.functions) or len(upload.problems) > known:
        troubles += notices.obstacles(upload)
    if not work:
        # An untouched handout scores zero. A zero that may have another cause is not given.
        if troubles or not files:
            causes = troubles or _other_files(chooser, assignment)
            raise UnusableSubmission(notices.refusal(causes, upload, assignment))
        troubles = _other_files(chooser, assignment)
    told = notices.readings(choices) + notices.renamed_helpers(origins, choices) + troubles
    return Submission(files, tuple(map(safe, told)), origins)


def _other_files(chooser: Chooser, assignment: Assignment) -> list[str]:
    other = chooser.other_assignment()
    return [notices.wrong_assignment(other, assignment)] if other else []


def _under_its_name(path: Path, limits: Limits) -> list[Entry]:
    """One of several paths, as if they all lay in one folder."""
    name = clean_path(path.name) or "_"
    entries = list_path(path, limits)
    return [replace(e, path=f"{name}/{e.path}") for e in entries] if path.is_dir() else entries
