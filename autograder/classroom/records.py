"""One student's outcome: the value that every output of a class is made from.

Names and reasons come from students and exports, so every output must escape them.
"""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from autograder.report import Report

FORMAT_VERSION = 1

# "missing": nothing was handed in. "unusable": nothing in it can be graded. "fault": the grader's.
Outcome = Literal["graded", "missing", "unusable", "fault"]


class Adjustment(Struct, frozen=True):
    """The instructor's own correction, added to the score."""

    points: float
    reason: str


class Record(Struct, frozen=True, kw_only=True):
    format_version: int = FORMAT_VERSION
    # The export's id for the student, or their name where it has none. Unique in a class.
    id: str
    name: str
    # Names this student's files: unique in a class, and safe on any file system.
    stem: str
    email: str = ""
    # Everyone who handed in this work together, by name. Empty for work done alone.
    group: tuple[str, ...] = ()
    # The stem of a group's first member, else the student's own: one value for each submission.
    submission: str

    outcome: Outcome
    # Why there is no report.
    reason: str = ""
    report: Report | None = None

    submitted_at: datetime | None = None
    late: bool = False
    # Points, already taken from `score`.
    late_penalty: float = 0.0
    adjustments: tuple[Adjustment, ...] = ()
    # For the gradebook. None stays blank there.
    score: float | None = None
    # What `score` was before each regrade that changed it, oldest first.
    earlier_scores: tuple[float, ...] = ()
    # For the instructor only: what a person should look at.
    attention: tuple[str, ...] = ()

    @property
    def raw_score(self) -> float | None:
        """The score before the late penalty and adjustments."""
        return self.report.score if self.report else None
