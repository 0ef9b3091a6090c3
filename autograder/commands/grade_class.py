"""`autograder grade-class`: from an LMS download to grades, feedback and a report."""

import sys
from pathlib import Path
from typing import Any

import click

from autograder.commands import course_option, open_assignment, trusted_option
from autograder.errors import GraderFault
from autograder.process import quick_imports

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

    with quick_imports():
        from autograder.classroom.run import grade_class
        from autograder.classroom.summary import summarise
        from autograder.terminal import show_progress

    opened = open_assignment(course, assignment)
    try:
        with show_progress("Grading") as progress:
            run = grade_class(opened, export, out, progress=progress, **options)
    except KeyboardInterrupt:
        click.echo("Stopped. Run the same command again to go on from here.", err=True)
        sys.exit(130)
    except OSError as error:
        raise GraderFault(f"{error}. Put that right and run the command again to go on.") from None
    click.echo(summarise(run))
    if any(record.outcome == "fault" for record in run.records):
        sys.exit(1)
