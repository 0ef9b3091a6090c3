"""Grading one submission, in a form that can travel to another process or machine."""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

import autograder
from autograder.classroom.records import Outcome
from autograder.classroom.similarity import Fingerprint, fingerprint
from autograder.course import Assignment
from autograder.course.layout import SETTINGS_FILE
from autograder.course.settings import Gradescope, Late
from autograder.errors import GraderFault, Refusal, UnusableSubmission
from autograder.intake import Entry, read_entries, read_files
from autograder.report import Report
from autograder.sandbox.launcher import fork_server
from autograder.submission import Submission
from autograder.text import printable

_LIGHT_BYTES = 1_000_000


class Rules(Struct, frozen=True):
    trusted: bool
    # What student code must not be able to read.
    private: tuple[Path, ...]


class Job(Struct, frozen=True):
    """Either the files as they were handed in, or what intake made of them."""

    files: dict[str, bytes] = {}
    submission: Submission | None = None


class Result(Struct, frozen=True):
    outcome: Outcome
    reason: str = ""
    report: Report | None = None
    fingerprint: Fingerprint | None = None
    # What a person should look at, although there is a score.
    attention: tuple[str, ...] = ()


def pack(entries: list[Entry], assignment: Assignment) -> bytes:
    """A bulky or damaged upload goes through intake here, which loads only what matters."""
    if sum(entry.size for entry in entries) <= _LIGHT_BYTES:
        with suppress(UnusableSubmission):
            files = {entry.path: entry.read(_LIGHT_BYTES) for entry in entries}
            return msgspec.msgpack.encode(Job(files=files))
    return msgspec.msgpack.encode(Job(submission=read_entries(entries, assignment)))


def run(assignment: Assignment, rules: Rules, packed: bytes) -> bytes:
    """Return an encoded `Result`. Only a refusal that concerns the whole class is raised."""
    try:
        return msgspec.msgpack.encode(_grade(assignment, rules, packed))
    except Exception as error:
        return msgspec.msgpack.encode(failure(error))


def failure(error: Exception) -> Result:
    if isinstance(error, UnusableSubmission):
        return Result("unusable", printable(str(error)))
    if isinstance(error, Refusal):
        raise error
    return Result("fault", printable(str(error) if isinstance(error, GraderFault) else repr(error)))


def _grade(assignment: Assignment, rules: Rules, packed: bytes) -> Result:
    fork_server(assignment.settings.libraries)
    # Imported late: the server is starting meanwhile, and the process that deals jobs needs none.
    from autograder.judge import grade

    job = msgspec.msgpack.decode(packed, type=Job)
    submission = job.submission or read_files(job.files, assignment)
    report = grade(assignment, submission, trusted=rules.trusted, private=rules.private)
    attention = tuple(_doubts(assignment, submission, report))
    try:
        return Result("graded", "", report, fingerprint(assignment, submission), attention)
    except Exception as error:
        # A score never depends on the comparison with others.
        note = f"It could not be compared with other submissions: {printable(repr(error))}"
        return Result("graded", "", report, None, (*attention, note))


def _doubts(assignment: Assignment, submission: Submission, report: Report) -> Iterator[str]:
    names = (f"{module}.py" for module in assignment.modules)
    if absent := [name for name in names if name not in submission.files]:
        yield " ".join([f"Graded without {', '.join(absent)}.", *submission.notices])
    elif not report.score:
        yield "No function earned a point."


def kit_digest() -> str:
    """Identify the kit's own code, wherever it is installed."""
    package = Path(autograder.__file__).parent
    sources = (p for p in package.rglob("*.py") if p.relative_to(package).parts[0] != "bundled")
    return digest(path.read_bytes() for path in sorted(sources))


def grader_digest(assignment: Assignment) -> str:
    """Identify all that a `Result` depends on besides the submission."""
    settings = msgspec.structs.replace(
        assignment.settings, title="", late=Late(), gradescope=Gradescope()
    )
    files = [p for p in assignment.grading_files() if p.name != SETTINGS_FILE and p.is_file()]
    course = assignment.digest(files)
    return digest([kit_digest().encode(), course.encode(), msgspec.json.encode(settings)])


def digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()
