"""Work out once what the reference's functions ask of one another on the recorded examples.

In follow-through, a right function mostly asks the very same of the ones that it borrows. Its
worker is given a sealed table of those answers.
"""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from functools import wraps
from typing import Any

from autograder.course import Assignment
from autograder.course.catalogue import reference_submission
from autograder.judge.rehearsal import Rehearsal
from autograder.judge.suite import Function, Suite
from autograder.sandbox.messages import Batch, pack, read_reply, read_request, write_request
from autograder.sandbox.session import Sandbox, Session
from autograder.sandbox.tables import LARGEST_TABULATED, Table, enter
from autograder.sandbox.wire import NotPlainData, encode

# A table is sent to each worker that borrows its function, so it must stay small.
_MOST_REQUESTS, _TABLE_BYTES = 10_000, 2**19
# The meter allows a student time in proportion to the partner's, so a table may spare it little.
_TABLE_SECONDS = 0.15


def loan_tables(assignment: Assignment, rehearsals: Iterable[Rehearsal]) -> dict[str, bytes]:
    """A function's name -> its packed table."""
    asked = _inner_requests(assignment, rehearsals)
    # In a worker, so that each answer is just what a partner would give.
    sandbox = Sandbox(assignment, reference_submission(assignment).files, trusted=True)
    with Session(sandbox) as session:
        return {name: pack(tabulate(session, name, list(each))) for name, each in asked.items()}


def tabulate(session: Session, function: str, requests: list[bytes]) -> Table:
    batch = Batch(function, requests, LARGEST_TABULATED, keep_printed=False)
    replies = session.run(batch, _TABLE_SECONDS, _TABLE_SECONDS)
    table: Table = {}
    room = _TABLE_BYTES
    for request, outcome in zip(requests, map(read_reply, replies), strict=False):
        with suppress(NotPlainData):
            answer = encode(outcome.value)
            if not (outcome.error or outcome.stopped) and len(answer) <= room:
                enter(table, request, answer)
                room -= len(answer)
    return table


def _inner_requests(
    assignment: Assignment, rehearsals: Iterable[Rehearsal]
) -> dict[str, dict[bytes, None]]:
    """The distinct small requests that each function gets from the others, in order."""
    asked: defaultdict[str, dict[bytes, None]] = defaultdict(dict)

    def noting(name: str, function: Function) -> Function:
        @wraps(function)
        def note(*arguments: Any, **keywords: Any) -> Any:
            with suppress(NotPlainData):
                request = write_request(arguments, keywords)
                if len(request) <= LARGEST_TABULATED and len(asked[name]) < _MOST_REQUESTS:
                    asked[name][request] = None
            return function(*arguments, **keywords)

        return note

    # A second copy of the reference, which is free to be changed.
    copy = Suite(assignment)
    for name in assignment.functions:
        copy.replace_inner_calls(name, noting(name, copy.reference[name]))
    for rehearsal in rehearsals:
        function = copy.reference[rehearsal.test.check.function]
        for request in rehearsal.requests:
            if len(request) <= LARGEST_TABULATED:
                arguments, keywords = read_request(request)
                # Some examples are meant to raise.
                with suppress(Exception, SystemExit):
                    function(*arguments, **keywords)
    return asked
