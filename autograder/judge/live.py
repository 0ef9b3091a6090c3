"""A pytest plugin that runs the hidden suites live, with fresh draws.

The student is the reference, or with `--submission PATH` that submission, in a confined worker.
"""

from collections.abc import Generator, Iterator
from contextlib import nullcontext
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import pytest

from autograder.checks.display import show_call
from autograder.checks.marks import check_of
from autograder.checks.student import Student
from autograder.course import Course
from autograder.errors import Refusal
from autograder.intake import read_submission
from autograder.judge.suite import Suite, drawing_profile
from autograder.judge.trial import outcome_of
from autograder.running.outcome import Outcome, observe
from autograder.sandbox.messages import Batch, read_request, write_request
from autograder.sandbox.session import Sandbox, Session

_REPLY_BYTES = 64 * 2**20


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--submission", type=Path, help="run the hidden suite on this submission")
    parser.addoption("--trusted", action="store_true", help="even where it cannot be confined")


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector: pytest.Collector) -> Generator[None, Any, Any]:
    """A test takes its Hypothesis settings when it is imported."""
    with drawing_profile() if collector.path.parent.parent.name == "hidden" else nullcontext():
        return (yield)


@cache
def _suite(hidden_dir: Path) -> Suite:
    return Suite(Course.open(hidden_dir.parents[2]).assignment(hidden_dir.name))


@pytest.fixture(scope="module")
def submission_session(request: pytest.FixtureRequest) -> Iterator[Session | None]:
    path, trusted = map(request.config.getoption, ("submission", "trusted"))
    if path is None:
        yield None
        return
    assignment = _suite(request.path.parent).assignment
    try:
        files = read_submission([path], assignment).files
        with Session(Sandbox(assignment, files, trusted)) as session:
            for notice in session.loaded.notices:
                print(f"{notice.file}, line {notice.line}: {notice.text}")
            yield session
    except Refusal as refusal:
        pytest.exit(str(refusal), returncode=2)


@pytest.fixture
def reference(request: pytest.FixtureRequest) -> SimpleNamespace:
    return SimpleNamespace(**_suite(request.path.parent).reference)


@pytest.fixture
def student(request: pytest.FixtureRequest, submission_session: Session | None) -> Student:
    suite, check = _suite(request.path.parent), check_of(request.function)
    if check is None:
        pytest.fail('Put @check("the_function") above this test.')
    if check.function not in suite.assignment.functions:
        pytest.skip(f"{check.function} is not in [points]")
    seconds = check.seconds or suite.assignment.settings.limits.call_seconds

    def run(function: str, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Outcome:
        sent = write_request(arguments, keywords)
        if submission_session is None:
            outcome = observe(suite.reference[function], *read_request(sent))
        else:
            batch = Batch(function, [sent], _REPLY_BYTES, keep_printed=False)
            outcome = outcome_of(submission_session.run(batch, seconds, 2 * seconds)[0])
        if outcome.stopped:
            # Not to Hypothesis, which would wait for the same hang again and again.
            raise _Stopped(f"{show_call(function, arguments, keywords)}: {outcome.stopped}")
        assert not outcome.changed, f"the call changed the caller's {outcome.changed}"
        return outcome

    return Student(check, run, [])


class _Stopped(BaseException):
    pass
