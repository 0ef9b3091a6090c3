"""The `autograder` command. Each subcommand imports what it needs only when it runs."""

import os
import sys
from importlib import import_module
from typing import Any

import click

from autograder import __version__
from autograder.errors import GraderFault, Refusal
from autograder.text import printable

COMMANDS = ("grade", "grade-class", "build", "record", "verify", "new", "demo")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = import_module(f"autograder.commands.{cmd_name.replace('-', '_')}")
        command: click.Command = module.command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            click.echo(f"Error: {printable(str(refusal))}", err=True)
            sys.exit(2)
        except GraderFault as fault:
            click.echo(f"The grader failed, and gave no score: {printable(str(fault))}", err=True)
            sys.exit(1)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="autograder")
def main() -> None:
    """Grade, build and verify programming assignments."""
    # The arrays are tiny: a pool of BLAS threads costs more to start than it saves.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
