from pathlib import Path

import click

from autograder.commands import course_option, open_assignment
lazy from autograder.authoring.recorder import record


@click.command("record")
@click.argument("assignment_name", metavar="ASSIGNMENT")
@click.option("--seed", type=int, help="Draw other examples. By default the last seed is kept.")
@course_option
def command(assignment_name: str, seed: int | None, course: Path | None) -> None:
    """Record the examples and regenerate the stubs."""
    assignment = open_assignment(course, assignment_name)
    recording = record(assignment, seed)
    examples = sum(map(len, recording.examples.values()))
    click.echo(
        f"Recorded {examples} examples for {len(recording.examples)} checks with seed "
        f"{recording.seed} ({assignment.recording_path.stat().st_size // 1000} kB), "
        f"and wrote the stubs in {assignment.handout_dir}."
    )
