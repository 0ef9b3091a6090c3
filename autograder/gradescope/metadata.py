"""Read Gradescope's submission_metadata.json. A part that is absent or unfamiliar is unknown."""

from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from autograder.gradescope.outcome import Memo, Points, Row

Time = Annotated[datetime, Meta(tz=True)]


class Earlier(Struct, frozen=True):
    """An earlier submission. Gradescope passes on the memo and rows of the latest one only."""

    time: datetime
    score: float | None
    crashed: bool
    memo: Memo | None
    rows: tuple[Row, ...]


class Metadata(Struct, frozen=True):
    submitted: datetime | None = None
    due: datetime | None = None
    # Oldest first.
    earlier: tuple[Earlier, ...] = ()


def read_metadata(path: Path) -> Metadata:
    try:
        document = msgspec.json.decode(path.read_bytes())
    except OSError, ValueError, msgspec.DecodeError:
        return Metadata()
    entries = _field(document, "previous_submissions", list) or []
    earlier = [each for each in map(_earlier, entries) if each]
    return Metadata(
        submitted=_field(document, "created_at", Time),
        due=_due(document),
        earlier=tuple(sorted(earlier, key=lambda each: each.time)),
    )


def _field(document: Any, path: str, kind: Any = Any) -> Any:
    """The value at a dotted path, or None unless it is there and of this kind."""
    for key in path.split("."):
        document = document.get(key) if isinstance(document, dict) else None
    try:
        # A score may come as a string; a number is not to be taken for a date.
        return msgspec.convert(document, kind, strict=kind is not Points)
    except msgspec.ValidationError:
        return None


def _due(document: Any) -> datetime | None:
    """The latest of the members' own dates: one member's extension covers the group."""
    key = "assignment.due_date"
    users = _field(document, "users", list) or [document]
    dates = [_field(user if _field(user, key) else document, key, Time) for user in users]
    # A date that cannot be read may be an extension.
    return None if None in dates else max(dates)


def _earlier(entry: Any) -> Earlier | None:
    time = _field(entry, "submission_time", Time)
    if time is None:
        return None
    score = _field(entry, "score", Points)
    rows = _field(entry, "results.tests", tuple[Row, ...]) or ()
    return Earlier(
        time=time,
        score=_field(entry, "results.score", Points) if score is None else score,
        crashed=bool(_field(entry, "autograder_error", bool)),
        memo=_field(entry, "results.extra_data", Memo),
        rows=tuple(row for row in rows if row.score is not None),
    )
