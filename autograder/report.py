"""The result of grading one submission: the value that every output is made from.

Any text in it may come from a student, so every output must escape it.
"""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

FORMAT_VERSION = 1

Status = Literal["passed", "partial", "failed", "missing"]


class CheckResult(Struct, frozen=True):
    title: str
    # "unpaid": not run, or not counted, because of another check's failure.
    outcome: Literal["passed", "failed", "unpaid"]


class Question(Struct, frozen=True, kw_only=True):
    """The result for one function."""

    name: str
    module: str
    score: float
    max_score: float
    status: Status
    # Preformatted lines, complete with the diagnosis and its hint.
    feedback: str = ""
    diagnosis: str | None = None
    checks: tuple[CheckResult, ...] = ()
    # Earlier functions that the reference answered while this one was graded.
    borrowed: tuple[str, ...] = ()
    # Equal for two submissions whose function is wrong in the same way.
    behaviour: str | None = None


class Report(Struct, frozen=True, kw_only=True):
    format_version: int = FORMAT_VERSION
    assignment: str
    score: float
    max_score: float
    # `notices` and `public` are settled before any hidden input is sent: safe to show at once.
    notices: tuple[str, ...] = ()
    questions: tuple[Question, ...]
    public: tuple[Question, ...] = ()
    # The layers of confinement that were in force.
    confinement: tuple[str, ...] = ()


def total(points: Iterable[float]) -> float:
    """Add points exactly. Every score is a whole number of hundredths."""
    return sum(round(each * 100) for each in points) / 100
