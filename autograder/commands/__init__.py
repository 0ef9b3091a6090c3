"""One module a subcommand, each defining `command`, and the options that they share."""

from pathlib import Path

import click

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
