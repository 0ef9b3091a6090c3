"""`autograder demo`: see the kit at work, with nothing to prepare."""

from pathlib import Path

import click

from autograder.commands import course_option
from autograder.errors import GraderFault
lazy from autograder.classroom.summary import summarise
lazy from autograder.course import Course
lazy from autograder.demo import tour
lazy from autograder.judge import grade
lazy from autograder.terminal import show_progress, show_report


@click.command("demo")
@click.argument("name", metavar="[ASSIGNMENT]", required=False)
@click.option(
    "--out",
    type=click.Path(path_type=Path, file_okay=False),
    metavar="DIR",
    help="Where the class's results go. Default: demo-output/ASSIGNMENT.",
)
@course_option
def command(name: str | None, out: Path | None, course: Path | None) -> None:
    """Grade sample submissions and a small generated class."""
    assignment = tour.choose_assignment(Course.open(course), name)
    out = out or Path("demo-output", assignment.name)
    tour.claim_folder(out)
    click.echo(f"Grading samples made from the answers and mistakes of {assignment.name!r}.")
    for heading, submission in tour.samples(assignment):
        _heading(heading)
        show_report(grade(assignment, submission, trusted=True))

    _heading("A generated class, graded as `autograder grade-class` would")
    with show_progress("Grading", log_lines=0) as progress:
        run = tour.grade_sample_class(assignment, out, progress)
    click.echo(summarise(run))
    if faults := [record.reason for record in run.records if record.outcome == "fault"]:
        raise GraderFault(faults[0])
    click.echo(f"\nOpen the report in a browser: {run.report.resolve().as_uri()}")


def _heading(text: str) -> None:
    click.secho(f"\n== {text} ==", bold=True)
