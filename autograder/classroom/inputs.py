"""The instructor's gradebook and corrections. The output folder remembers them for a regrade."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import msgspec
from msgspec import Struct

from autograder.classroom.adjustments import read_adjustments
from autograder.classroom.exports import Export
from autograder.classroom.folder import OutputFolder
from autograder.classroom.gradebook import Gradebook, open_gradebook
from autograder.classroom.records import Adjustment
from autograder.course import Assignment, Course
from autograder.errors import Refusal
from autograder.text import printable

_MAX_BYTES = 200_000_000


class _File(Struct, frozen=True):
    name: str
    content: bytes
    column: str | None = None


@dataclass
class Inputs:
    export: Export
    gradebook: Gradebook | None = None
    adjustments: dict[str, list[Adjustment]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def read_inputs(
    assignment: Assignment,
    export: Export,
    folder: OutputFolder,
    *,
    gradebook: Path | None,
    column: str | None,
    adjust: Path | None,
) -> Inputs:
    _refuse_a_forgotten_course(assignment, folder)
    inputs = Inputs(export)
    with _given_or_kept("--gradebook", _read(gradebook, column), folder, inputs.notes) as file:
        if file:
            inputs.gradebook, inputs.export = open_gradebook(
                file.name, file.content, file.column, export, assignment
            )
            inputs.notes.append(inputs.gradebook.describe())
    with _given_or_kept("--adjust", _read(adjust), folder, inputs.notes) as file:
        if file:
            students, max_score = inputs.export.students, assignment.settings.total_points
            inputs.adjustments = read_adjustments(file.name, file.content, students, max_score)
    return inputs


def _refuse_a_forgotten_course(assignment: Assignment, folder: OutputFolder) -> None:
    """Without --course, a regrade would quietly drop the instructor's own points and policy."""
    own = folder.recall("input", "--course")
    if assignment.course != Course.open():
        folder.keep("input", "--course", bytes(assignment.course.root))
    elif own:
        raise Refusal(
            f"These results were graded with --course {os.fsdecode(own)}. "
            "Give --course again, or choose another --out."
        )


def _read(path: Path | None, column: str | None = None) -> _File | None:
    if path is None:
        return None
    try:
        with path.open("rb") as stream:
            content = stream.read(_MAX_BYTES + 1)
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from None
    if len(content) > _MAX_BYTES:
        raise Refusal(f"{path} is past the limit of {_MAX_BYTES:,} bytes.")
    return _File(printable(path.name), content, column)


@contextmanager
def _given_or_kept(
    option: str, given: _File | None, folder: OutputFolder, notes: list[str]
) -> Iterator[_File | None]:
    """A file that is given is kept, once the block has accepted it."""
    kept = folder.recall("input", option)
    if given:
        yield given
        folder.keep("input", option, msgspec.msgpack.encode(given))
    elif kept:
        file = msgspec.msgpack.decode(kept, type=_File)
        notes.append(f"Used {file.name} as it was when last given. {option} replaces it.")
        try:
            yield file
        except Refusal as refusal:
            hint = f"That file is from an earlier run: replace it with {option}, or change --out."
            raise Refusal(f"{refusal} {hint}") from None
    else:
        yield None
