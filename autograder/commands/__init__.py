"""One module a subcommand, each defining `command`, and the options that they share."""

from pathlib import Path

import click

from autograder.errors import Refusal
lazy from autograder.course import Assignment, Course

course_option = click.option(
    "--course",
    type=click.Path(path_type=Path, file_okay=False),
    metavar="DIR",
    help="Use this course instead of the bundled one.",
)

trusted_option = click.option(
    "--trusted",
    is_flag=True,
    help="Run the code even where it cannot be kept away from your files.",
)


def open_assignment(course: Path | None, name: str) -> Assignment:
    """A course in the current folder is never assumed: its code would run unconfined."""
    here, chosen = Course(Path.cwd().resolve()), Course.open(course)
    if course is None and name in here.names and not here.has_the_same(name, chosen):
        raise Refusal(
            f"This folder has a {name} of its own. Pass `--course .` to use it, or run the "
            "command from another folder to use the bundled course."
        )
    return chosen.assignment(name)
