"""`autograder grade-class`: from an LMS download to grades, feedback and a report."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

import click

from autograder.commands import course_option, open_assignment, trusted_option

_FILE = click.Path(path_type=Path, exists=True, dir_okay=False)


@click.command("grade-class")
@click.argument("assignment")
@click.argument("export", type=click.Path(path_type=Path, exists=True))
@click.option(
    "--out",
    required=True,
    type=click.Path(path_type=Path, file_okay=False),
    metavar="DIR",
    help="Where the results go. Use it again to resume or regrade.",
)
@click.option("--gradebook", type=_FILE, help="Fill in a copy of this file from your LMS.")
@click.option("--column", metavar="TITLE", help="The gradebook's column, if that is in doubt.")
@click.option("--adjust", type=_FILE, help="Your corrections: a CSV of student, points, reason.")
@click.option(
    "--jobs",
    "-j",
    type=click.IntRange(min=1, max=1024),
    metavar="N",
    help="Grade this many at once. Default: one a core.",
)
@click.option("--scheduler", metavar="ADDRESS", help="Grade on this Dask cluster.")
@trusted_option
@course_option
def command(assignment: str, export: Path, out: Path, course: Path | None, **options: Any) -> None:
    """Grade a whole class.

    EXPORT is a folder or zip as downloaded from Canvas, Moodle, Blackboard or Gradescope, or one
    with a folder or zip for each student.
    """
    if options["column"] and not options["gradebook"]:
        raise click.UsageError("--column needs --gradebook.")
    if options["jobs"] and options["scheduler"]:
        raise click.UsageError("--jobs is for this machine. A cluster uses all its workers.")

    from autograder.classroom.run import grade_class
    from autograder.classroom.summary import summarise
    from autograder.errors import GraderFault

    opened = open_assignment(course, assignment)
    try:
        with show_progress() as progress:
            run = grade_class(opened, export, out, progress=progress, **options)
    except KeyboardInterrupt:
        click.echo("Stopped. Run the same command again to go on from here.", err=True)
        sys.exit(130)
    except OSError as error:
        raise GraderFault(f"{error}. Put that right and run the command again to go on.") from None
    click.echo(summarise(run))
    if any(record.outcome == "fault" for record in run.records):
        sys.exit(1)


@contextmanager
def show_progress() -> Iterator[Callable[[int, int], None]]:
    """A bar on a terminal, and a line at each tenth in a log."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    bar = Progress(*columns, console=console, transient=True, refresh_per_second=2)
    task = bar.add_task("Grading", total=None)

    def update(done: int, total: int) -> None:
        bar.update(task, completed=done, total=total)
        if not console.is_terminal and done and 10 * done // total > 10 * (done - 1) // total:
            click.echo(f"Grading: {done}/{total}", err=True)

    with bar if console.is_terminal else nullcontext():
        yield update
