from pathlib import Path

import click

from autograder.commands import course_option, open_assignment
from autograder.errors import Refusal
from autograder.text import printable
lazy from autograder.archive import zip_bytes
lazy from autograder.authoring.handout import handout_files
lazy from autograder.gradescope.bundle import bundle_files


@click.command()
@click.argument("name", metavar="ASSIGNMENT")
@click.option(
    "--out",
    required=True,
    type=click.Path(path_type=Path, file_okay=False),
    metavar="DIR",
    help="Write the two zip files here.",
)
@course_option
def command(name: str, out: Path, course: Path | None) -> None:
    """Write handout.zip for students and autograder.zip for Gradescope and otter."""
    assignment = open_assignment(course, name)
    zips = [
        ("autograder.zip", bundle_files(assignment), "for Gradescope; it holds the answers"),
        ("handout.zip", handout_files(assignment), "for students"),
    ]
    for file_name, files, purpose in zips:
        try:
            out.mkdir(parents=True, exist_ok=True)
            (out / file_name).write_bytes(zip_bytes(files))
        except OSError as error:
            raise Refusal(f"Cannot write {out / file_name}: {error.strerror}.") from None
        click.echo(printable(f"Wrote {out / file_name} ({purpose})."))
