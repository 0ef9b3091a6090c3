"""Follow-through: a student's worker asks a second worker, which holds the reference.

Only arguments and results cross. The second worker answers only the functions that it was told
to lend, and says nothing of its source, not even in an error.
"""

import builtins
from collections.abc import Callable, Collection
from functools import lru_cache
from inspect import Parameter, signature
from threading import Lock
from typing import Any, BinaryIO, NoReturn

import numpy as np

from autograder.running.outcome import Opaque
from autograder.running.program import Program
from autograder.sandbox.messages import parse, read_request, receive, send, write_request
from autograder.sandbox.outbox import Outbox
from autograder.sandbox.tables import Table, take
from autograder.sandbox.wire import NotPlainData, decode, encode

_MOST_REMEMBERED, _LARGEST_REMEMBERED = 512, 8192
_one_at_a_time = Lock()


def stand_in(name: str, known: bytes, answers: BinaryIO, questions: BinaryIO) -> Callable[..., Any]:
    """`known` is a packed table, or nothing. A question is the name on a line, then a request."""
    line = f"{name}\n".encode()
    table: Table = {}

    def post(request: bytes) -> None:
        questions.write(line)
        send(questions, request)

    def look_up_or_ask(request: bytes) -> bytes:
        nonlocal known, table
        if answer := take(table, request):
            return answer
        post(request)
        answer = receive(answers)
        # Opened only now: the partner must hear of a first call, to tell the judge.
        if known:
            known, table = b"", parse(known, Table)
        return answer

    # Callers often ask the same thing several times running.
    remembered = lru_cache(maxsize=_MOST_REMEMBERED)(look_up_or_ask)

    def answer_to(arguments: tuple[Any, ...], keywords: dict[str, Any]) -> bytes:
        request = write_request(arguments, keywords)
        with _one_at_a_time:
            if len(request) <= _LARGEST_REMEMBERED:
                return remembered(request)
            post(request)
            # The partner may need the memory.
            del request
            return receive(answers)

    def ask(*arguments: Any, **keywords: Any) -> Any:
        try:
            value = decode(answer_to(arguments, keywords))
        except NotPlainData as error:
            raise TypeError(f"{name} was given {error}") from None
        if type(value) is Opaque:
            raise getattr(builtins, value.description)(f"{name} does not accept these arguments")
        return _as_numpy(value)

    ask.__name__ = ask.__qualname__ = name
    return ask


def answer_partner(
    program: Program,
    lent: Collection[str],
    questions: BinaryIO,
    answers: BinaryIO,
    judge: Outbox,
) -> NoReturn:
    """The judge is sent each function's name, when it is first used."""
    used: set[str] = set()
    np.seterr(all="ignore")
    while True:
        name = questions.readline().decode().rstrip()
        if name not in used:
            if name not in lent:
                raise PermissionError(name)
            used.add(name)
            judge.put(name.encode())
        send(answers, _answer_next(program.functions[name], questions))


def _answer_next(function: Callable[..., Any], questions: BinaryIO) -> bytes:
    """The result, or an `Opaque` that names the built-in class of the error."""
    arguments, keywords = read_request(receive(questions))
    try:
        return encode(_call(function, arguments, keywords))
    except Exception as error:
        known = (base for base in type(error).__mro__ if base.__module__ == "builtins")
        return encode(Opaque(next(known).__name__), strict=False)


def _call(function: Callable[..., Any], values: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
    """The student's own version may take lists, or have other parameters than the reference."""
    try:
        return function(*values, **keywords)
    except TypeError, AttributeError:
        parameters = signature(function).parameters
        names = list(parameters)
        given = dict(zip(names, values, strict=False))
        given |= {key: value for key, value in keywords.items() if key in names}
        renamed = [value for key, value in keywords.items() if key not in names]
        unfilled = [name for name in names if name not in given]
        required = [name for name in unfilled if parameters[name].default is Parameter.empty]
        given |= dict(zip(required, renamed, strict=False))
        return function(
            **{key: np.array(each) if type(each) is list else each for key, each in given.items()}
        )


def _as_numpy(value: Any) -> Any:
    """A NumPy float works wherever Python's does, and also has `.shape`, `.mean()` and so on."""
    if type(value) is tuple:
        return _Parts(map(_as_numpy, value))
    return np.float64(value) if type(value) is float else value


class _Parts(tuple[Any, ...]):
    """Several results. The student's own version may have named them, in a named tuple."""

    def __getattr__(self, name: str) -> Any:
        for kind in reversed(tuple.__subclasses__()):
            fields = vars(kind).get("_fields", ())
            if len(fields) == len(self) and name in fields:
                return self[fields.index(name)]
        raise AttributeError(name)
