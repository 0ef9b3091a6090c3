"""Grade a class, and write all that comes of it."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

import msgspec

from autograder.classroom import job, sheets
from autograder.classroom.exports import Handin, open_export
from autograder.classroom.folder import OutputFolder, open_folder
from autograder.classroom.grading import Grading
from autograder.classroom.history import EARLIER, RESULTS, Change, History, encode_record
from autograder.classroom.inputs import Inputs, read_inputs
from autograder.classroom.pages import class_page, feedback_page
from autograder.classroom.pool import LocalPool, Pool
from autograder.classroom.records import Record
from autograder.classroom.scoring import Scorer, file_stems, late_policy_notes
from autograder.classroom.similarity import Fingerprint, find_leads
from autograder.course import Assignment
from autograder.errors import Refusal
from autograder.sandbox.launcher import require_libraries
lazy from autograder.classroom.cluster import ClusterPool


@dataclass(frozen=True)
class ClassRun:
    platform: str
    records: list[Record]
    # Submissions graded now, and those whose earlier result still held.
    graded: int
    reused: int
    changes: list[Change]
    strays: list[str]
    notes: list[str]
    # A file that had to be left alone -> where its new content went. Both are inside `out`.
    diverted: dict[str, str]
    grades: Path
    gradebook: Path | None
    report: Path


def grade_class(
    assignment: Assignment,
    export: Path,
    out: Path,
    *,
    gradebook: Path | None = None,
    column: str | None = None,
    adjust: Path | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    trusted: bool = False,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> ClassRun:
    """Do what `autograder grade-class` does, printing nothing. `progress` counts students."""
    if out.resolve().is_relative_to(export.resolve()):
        raise Refusal(f"Choose an --out that is outside {export}: it would be read as a student.")
    private = (path.resolve() for path in (export, out, gradebook, adjust) if path)
    rules = job.Rules(trusted, tuple(private))
    with open_export(export, assignment.modules) as found, open_folder(out) as folder:
        history = History(folder, assignment.name)
        inputs = read_inputs(
            assignment, found, folder, gradebook=gradebook, column=column, adjust=adjust
        )
        grading = Grading(assignment, inputs.export, folder)
        writer = _Writer(assignment, inputs, folder, history)
        total = len(inputs.export.students)
        progress(0, total)
        with closing(_open_pool(assignment, rules, jobs, scheduler)) as pool:
            for handin, result in grading.results(pool):
                writer.add(handin, result)
                progress(len(writer.records), total)
        return writer.finish(grading)


def _open_pool(
    assignment: Assignment, rules: job.Rules, jobs: int | None, scheduler: str | None
) -> Pool:
    if not scheduler:
        require_libraries(assignment.settings.libraries)
        return LocalPool(assignment, rules, jobs)
    if not find_spec("distributed"):
        raise Refusal("--scheduler needs Dask. Install the kit with its extra: '.[dask]'.")
    return ClusterPool(assignment, rules, scheduler)


class _Writer:
    """Writes a student's own files as soon as they are graded, and the class's at the end."""

    def __init__(
        self, assignment: Assignment, inputs: Inputs, folder: OutputFolder, history: History
    ) -> None:
        self._assignment, self._inputs = assignment, inputs
        self._folder, self._history = folder, history
        stems = file_stems(inputs.export.students)
        self._scorer = Scorer(assignment.settings.late, inputs.adjustments, stems)
        self._fingerprints: dict[str, Fingerprint] = {}
        self.records: list[Record] = []

    def add(self, handin: Handin, result: job.Result) -> None:
        for scored in self._scorer.records(handin, result):
            record = self._history.succeed(self._with_gradebook_doubts(scored))
            self._folder.write(f"{RESULTS}/{record.stem}.json", encode_record(record))
            page = feedback_page(self._assignment, record)
            self._folder.write(f"feedback/{record.stem}.html", page.encode())
            self.records.append(record)
            if result.fingerprint is not None:
                self._fingerprints[record.submission] = result.fingerprint

    def finish(self, grading: Grading) -> ClassRun:
        folder, export, book = self._folder, self._inputs.export, self._inputs.gradebook
        records = sorted(self.records, key=lambda record: (record.name.casefold(), record.id))
        self._history.retire_the_rest()
        grades = folder.write("grades.csv", sheets.grades_sheet(self._assignment, records))
        filled = folder.write("gradebook.csv", book.fill(records)) if book else None
        if self._history.changes:
            folder.write("changes.csv", sheets.changes_sheet(self._history.changes))
        leads = find_leads(self._assignment, dict(sorted(self._fingerprints.items())))
        report = folder.write("report.html", class_page(self._assignment, records, leads).encode())
        folder.remove_stale(spare=EARLIER)
        return ClassRun(
            platform=export.platform,
            records=records,
            graded=grading.graded,
            reused=grading.reused,
            changes=self._history.take_news(),
            strays=export.strays,
            notes=[*self._inputs.notes, *late_policy_notes(self._scorer.late, export)],
            diverted=folder.diverted,
            grades=grades,
            gradebook=filled,
            report=report,
        )

    def _with_gradebook_doubts(self, record: Record) -> Record:
        doubts = self._inputs.gradebook.doubts(record) if self._inputs.gradebook else ()
        return msgspec.structs.replace(record, attention=(*record.attention, *doubts))
