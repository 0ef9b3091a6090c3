"""Why a file, or a whole submission, cannot be read."""

from autograder.errors import UnusableSubmission
from autograder.text import printable

_MAX_LENGTH = 1_000


def safe(message: str) -> str:
    """File names are the student's text: they may be huge, or hold newlines and escapes."""
    if len(message) > _MAX_LENGTH:
        message = f"{message[: _MAX_LENGTH // 2]} ... {message[-_MAX_LENGTH // 2 :]}"
    return printable(message).replace("\n", "\\n")


class _Problem(UnusableSubmission):
    def __init__(self, message: str) -> None:
        super().__init__(safe(message))


class Unreadable(_Problem):
    """One file cannot be used. The rest of the submission may still be."""


class OverLimit(_Problem):
    """The submission as a whole is past a limit."""
