"""What the instructor is told at the end of a run."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import mean, median

from autograder.classroom.history import Change
from autograder.classroom.records import Record
from autograder.classroom.run import ClassRun
from autograder.classroom.table import format_points
from autograder.text import printable

_LISTED = 40


def summarise(run: ClassRun) -> str:
    needy = sorted((each for each in run.records if each.attention), key=lambda r: bool(r.report))
    diverted = [f"{old}: the new version is {new}" for old, new in run.diverted.items()]
    paragraphs = [
        [*_counts(run), *run.notes],
        _section("Scores that changed", [_change(each) for each in run.changes], "changes.csv"),
        _section("Need a person", [_doubt(each) for each in needy], "grades.csv"),
        _section("Belong to nobody, and were not graded", run.strays),
        _section("Not replaced, because you wrote or edited them", diverted),
        [
            f"Grades:    {run.grades}",
            *([f"To upload: {run.gradebook}"] if run.gradebook else []),
            f"Report:    {run.report}",
        ],
    ]
    return "\n\n".join("\n".join(map(_one_line, lines)) for lines in paragraphs if lines)


def _one_line(text: str) -> str:
    return printable(text).replace("\n", " ")


def _counts(run: ClassRun) -> Iterator[str]:
    source = "" if run.platform == "plain" else f" from {run.platform}"
    outcomes = Counter(record.outcome for record in run.records)
    tally = ", ".join(f"{count} {outcome}" for outcome, count in outcomes.most_common())
    yield f"{len(run.records)} student{'s' * (len(run.records) != 1)}{source}: {tally}."
    if run.reused:
        yield f"Submissions graded now: {run.graded}. Unchanged since an earlier run: {run.reused}."
    if scores := [record.score for record in run.records if record.score is not None]:
        yield f"Mean {mean(scores):.1f}, median {median(scores):.1f}."


def _section(title: str, lines: Sequence[str], rest_in: str = "") -> list[str]:
    """A long list is cut only if a file holds the rest."""
    shown = lines[:_LISTED] if rest_in else lines
    more = [f"and {len(lines) - len(shown)} more: see {rest_in}"] if shown != lines else []
    return [f"{title} ({len(lines)}):", *(f"  {line}" for line in [*shown, *more])] if lines else []


def _who(student: Record | Change) -> str:
    return student.id if student.name == student.id else f"{student.name} ({student.id})"


def _doubt(record: Record) -> str:
    return f"{_who(record)}: {' '.join(record.attention)}"


def _change(change: Change) -> str:
    scores = ("blank" if x is None else format_points(x) for x in (change.before, change.after))
    return f"{_who(change)}: {' -> '.join(scores)}"
