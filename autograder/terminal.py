"""Show a report, or a job's progress, in a terminal."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from textwrap import indent

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text
lazy from rich.progress import MofNCompleteColumn, Progress

from autograder.report import Question, Report
from autograder.text import printable
lazy from autograder.checks.feedback import NOT_STARTED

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
        return "Not started" if question.feedback == NOT_STARTED else question.feedback
    return question.diagnosis or ""


@contextmanager
def show_progress(job: str, log_lines: int = 10) -> Iterator[Callable[[int, int], None]]:
    """Gives a function of (done, total), which draws a bar on a terminal or writes to a log."""
    console = Console(stderr=True, highlight=False, markup=False)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    bar = Progress(*columns, console=console, transient=True, refresh_per_second=2)
    task = bar.add_task(job, total=None)

    def update(done: int, total: int) -> None:
        bar.update(task, completed=done, total=total)
        is_due = done and log_lines * done // total > log_lines * (done - 1) // total
        if is_due and not console.is_terminal:
            console.print(f"{job}: {done}/{total}")

    with bar if console.is_terminal else nullcontext():
        yield update


def track_step[Item](job: str, items: Sequence[Item], step: str) -> Iterator[Item]:
    with show_progress(f"{job}: {step}", log_lines=1) as update:
        for done, item in enumerate(items):
            update(done, len(items))
            yield item
        update(len(items), len(items))
