from pathlib import Path

import click

lazy from autograder.authoring.scaffold import start_assignment
lazy from autograder.course import Course


@click.command("new")
@click.argument("name")
@click.option(
    "--course",
    type=click.Path(path_type=Path, file_okay=False),
    default=Path(),
    metavar="DIR",
    help="The course to add it to, made if need be. By default, the current folder.",
)
@click.option("--from", "model", metavar="ASSIGNMENT", help="Copy this bundled assignment.")
def command(name: str, course: Path, model: str | None) -> None:
    """Start an assignment of your own."""
    assignment = start_assignment(Course.open(course), name, model)
    click.echo(
        f"Made {name}. Edit these:\n"
        f"  {assignment.reference_dir}  the solution, and common mistakes\n"
        f"  {assignment.hidden_dir}  the hidden checks\n"
        f"  {assignment.handout_dir}  the points, the README and the public tests\n"
        f"After each change:\n"
        f"  {assignment.command('record')}\n"
        f"  {assignment.command('verify')}"
    )
