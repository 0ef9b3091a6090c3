"""What became of one upload, and its form in results.json. Who sees what is decided here."""

from collections.abc import Sequence
from datetime import datetime
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from autograder.report import total
from autograder.text import printable

# The bounds also keep out NaN and infinity, which JSON cannot hold.
Points = Annotated[float, Meta(ge=-1e9, le=1e9)]
Kind = Literal["graded", "unusable", "over_limit", "fault"]


class Row(Struct, frozen=True, omit_defaults=True):
    name: str
    output: str = ""
    status: Literal["passed", "failed"] | None = None
    score: Points | None = None
    max_score: Points | None = None


class Memo(Struct, frozen=True):
    """Left in `extra_data` for the student's next run, which sees no older results than these."""

    outcome: Kind
    # The times of earlier submissions that used no attempt.
    uncounted: tuple[Annotated[datetime, Meta(tz=True)], ...] = ()


class Outcome(Struct, frozen=True, kw_only=True):
    memo: Memo
    # Shown at once, like `open_rows`. Nothing in either may depend on a hidden test.
    headline: str
    open_rows: tuple[Row, ...]
    # Shown, with the total, when grades are published.
    scored_rows: tuple[Row, ...]
    show_hidden: bool = False

    @property
    def score(self) -> float:
        return total(row.score or 0 for row in self.scored_rows)

    def results(self, scored: Sequence[Row], score: float) -> dict[str, Any]:
        """The content of results.json, given the final scored rows and total."""
        later = "visible" if self.show_hidden else "after_published"
        return {
            "score": score,
            "output": printable(self.headline),
            "visibility": later,
            "stdout_visibility": "hidden",
            # Gradescope's default for `output` renders HTML.
            "output_format": "text",
            "test_output_format": "text",
            "test_name_format": "text",
            "extra_data": msgspec.json.decode(msgspec.json.encode(self.memo)),
            "tests": [
                *(_test(row, "visible") for row in self.open_rows),
                *(_test(row, later) for row in scored),
            ],
        }

    def results_without_otter(self) -> dict[str, Any]:
        """For an outcome that has nothing new to score."""
        return self.results(self.scored_rows, self.score)


def _test(row: Row, visibility: str) -> dict[str, Any]:
    text = {"name": printable(row.name), "output": printable(row.output)}
    return {**msgspec.to_builtins(row), **text, "visibility": visibility}
