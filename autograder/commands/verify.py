import sys
from functools import partial
from pathlib import Path
lazy import random

import click

from autograder.commands import course_option, open_assignment
from autograder.errors import CourseError
lazy from autograder.authoring.verifier import Verdict, verify
lazy from autograder.course import Course
lazy from autograder.terminal import track_step


@click.command("verify")
@click.argument("assignment_name", metavar="[ASSIGNMENT]", required=False)
@click.option("--seed", type=int, help="Seed the fresh examples. By default they differ each run.")
@course_option
def command(assignment_name: str | None, seed: int | None, course: Path | None) -> None:
    """Prove that an assignment, or each one, grades soundly."""
    seed = random.randrange(10**6) if seed is None else seed
    failed = False
    for name in [assignment_name] if assignment_name else Course.open(course).names or [""]:
        try:
            verdict = verify(open_assignment(course, name), seed, partial(track_step, name))
        except CourseError as error:
            verdict = Verdict([str(error)])
        for problem in verdict.problems:
            click.echo(f"{problem}\n")
        counts = ", ".join(f"{count} {what}" for what, count in verdict.counts.items())
        outcome = f"{len(verdict.problems)} to fix" if verdict.problems else "sound"
        click.echo(f"{name}: {outcome}" + (f" ({counts})" if counts else ""))
        failed |= bool(verdict.problems)
    sys.exit(1 if failed else 0)
