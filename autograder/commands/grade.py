from pathlib import Path

import click
lazy import msgspec

from autograder.commands import course_option, open_assignment, trusted_option
lazy from autograder.sandbox.launcher import importing_the_judge
lazy from autograder.terminal import show_report


@click.command("grade")
@click.argument("assignment_name", metavar="ASSIGNMENT")
@click.argument("paths", metavar="SUBMISSION...", nargs=-1, required=True, type=Path)
@click.option("--json", "as_json", is_flag=True, help="Print the result as one JSON object.")
@course_option
@trusted_option
def command(
    assignment_name: str, paths: tuple[Path, ...], as_json: bool, course: Path | None, trusted: bool
) -> None:
    """Grade one folder, zip, .py file or notebook."""
    assignment = open_assignment(course, assignment_name)
    with importing_the_judge(assignment.settings.libraries):
        from autograder.intake import read_submission
        from autograder.judge import grade

    report = grade(assignment, read_submission(paths, assignment), trusted=trusted, last=True)
    if as_json:
        click.echo(msgspec.json.format(msgspec.json.encode(report), indent=2))
    else:
        show_report(report)
