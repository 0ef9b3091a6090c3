"""The one place where a failed check becomes words: call, got, expected, problem, hint."""

from collections.abc import Callable
from typing import NamedTuple

from autograder.checks.compare import UNKNOWN, Failure
from autograder.checks.display import show_call, show_result
from autograder.checks.student import Call

Place = Callable[[str, int], str]

# The title of the rule that is watched on every call.
UNCHANGED = "leaves its arguments unchanged"
NOT_STARTED = "Not started: it still raises NotImplementedError."

_MOST_CALLS = 3
_INDENT = " " * 12


class Diagnosis(NamedTuple):
    mistake: str
    hint: str = ""


def explain(
    title: str,
    failure: Failure,
    calls: list[Call],
    place: Place,
    diagnosis: Diagnosis | None = None,
    hint: str = "",
) -> str:
    """`place(file, line)` names a line of the student's code."""
    # The usual seven digits would hide so small a difference.
    exact = failure.is_near_miss
    rows = _call_rows(failure, calls, exact)
    if failure.expected is not UNKNOWN and not failure.what:
        rows.append(("expected", show_result(failure.expected, exact=exact)))
    rows.append(("problem", failure.problem))
    if calls:
        outcome = calls[-1].outcome
        source = {"error": outcome.error, "warning": outcome.warning}.get(failure.kind)
        if source and source.file:
            rows.append(("where", place(source.file, source.line)))
        rows.append(("printed", outcome.printed.rstrip()))
    if diagnosis:
        rows.append(("mistake", diagnosis.mistake))
    rows.append(("hint", diagnosis.hint if diagnosis else hint))
    lines = [
        f"  {label + ':':<10}" + text.replace("\n", "\n" + _INDENT) for label, text in rows if text
    ]
    return "\n".join([f"Failed: {title}", *lines])


def _call_rows(failure: Failure, calls: list[Call], exact: bool) -> list[tuple[str, str]]:
    """One call if the failure is about one; otherwise the last few, which made it together."""
    direct = [call for call in calls if call.outcome.value is failure.got]
    if failure.kind in ("error", "warning", "changed", "stopped"):
        direct = calls
    rows = []
    for call in direct[-1:] or calls[-_MOST_CALLS:]:
        rows.append(("call", show_call(call.function, call.arguments, call.keywords)))
        if not (call.outcome.error or call.outcome.stopped):
            rows.append(("got", show_result(call.outcome.value, exact=exact)))
    return rows
