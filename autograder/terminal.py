"""Show a report, or a job's progress, in a terminal."""

from collections.abc import Callable, Iterable, Sequence
from textwrap import indent
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from autograder.report import Question, Report
from autograder.text import printable

_COLOURS = {"passed": "green", "partial": "yellow", "failed": "red", "missing": "dim"}


def show_report(report: Report) -> None:
    console = Console(highlight=False, markup=False, emoji=False)
    for notice in report.notices:
        console.print(Text.assemble(("Notice: ", "yellow"), printable(notice)), soft_wrap=True)
    if report.notices:
        console.print()
    for question in report.questions:
        if question.feedback and question.status != "missing":
            console.print(question.name, style=f"bold {_COLOURS[question.status]}")
            # Unwrapped, so that the call can be pasted.
            console.print(indent(printable(question.feedback), "  ") + "\n", soft_wrap=True)
    console.print(_table(report))


def _table(report: Report) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    table.add_column(report.assignment, no_wrap=True)
    table.add_column("points", justify="right", no_wrap=True)
    table.add_column("status", no_wrap=True)
    table.add_column("")
    for question in report.questions:
        status = Text(question.status, style=_COLOURS[question.status])
        points = f"{question.score:g} / {question.max_score:g}"
        table.add_row(question.name, points, status, printable(_remark(question)))
    table.add_row("total", f"{report.score:g} / {report.max_score:g}", style="bold")
    return table


def _remark(question: Question) -> str:
    if question.status == "missing":
        return question.feedback.removesuffix(": it still raises NotImplementedError.")
    return question.diagnosis or ""


def show_progress(job: str) -> Callable[[Sequence[Any], str], Iterable[Any]]:
    """Wraps each step's items: in a bar on a terminal, and with one line in a log."""
    from rich.progress import track

    console = Console(stderr=True, highlight=False, markup=False)

    def step(items: Sequence[Any], name: str) -> Iterable[Any]:
        if console.is_terminal:
            return track(items, f"{job}: {name}", console=console, transient=True)
        console.print(f"{job}: {name} ({len(items)})")
        return items

    return step
