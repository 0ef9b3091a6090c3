"""Work out once what the reference's functions ask of one another on the recorded examples.

In follow-through, a right function mostly asks the very same of the ones that it borrows.
"""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from functools import wraps
from typing import Any

from autograder.judge.rehearsal import Rehearsal
from autograder.judge.suite import Function, Suite
from autograder.sandbox.messages import read_request, write_request
from autograder.sandbox.partner import LARGEST_TABULATED, tabulate
from autograder.sandbox.wire import NotPlainData

_MOST_REQUESTS = 10_000


def loan_tables(suite: Suite, rehearsals: Iterable[Rehearsal]) -> dict[str, bytes]:
    """A function's name -> its table, for a partner that lends it."""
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
    copy = Suite(suite.assignment)
    for name in suite.assignment.functions:
        copy.replace_inner_calls(name, noting(name, copy.reference[name]))
    for rehearsal in rehearsals:
        function = copy.reference[rehearsal.test.check.function]
        for request in rehearsal.requests:
            if len(request) <= LARGEST_TABULATED:
                arguments, keywords = read_request(request)
                # Some examples are meant to raise.
                with suppress(Exception):
                    function(*arguments, **keywords)
    return {name: tabulate(suite.reference[name], each) for name, each in asked.items()}
