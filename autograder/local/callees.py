"""See which earlier graded functions a function calls, however it imported them."""

import inspect
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count, takewhile
from types import FrameType
from typing import Any

from autograder.running.program import Program

# Watching slows the code, and a long loop has shown what it calls well before this.
_MOST_EVENTS = 20_000


@contextmanager
def noting_callees(program: Program, function: str, callees: set[str]) -> Iterator[None]:
    earlier = list(takewhile(lambda name: name != function, program.functions))
    codes = {
        getattr(inspect.unwrap(program.functions[name]), "__code__", None): name for name in earlier
    }
    events = count()

    def profile(frame: FrameType, event: str, _: Any) -> None:
        if event == "call" and (name := codes.get(frame.f_code)):
            # One piece of code stands in for all the functions that could not be loaded.
            name = frame.f_locals.get("name") if name in program.absent else name
            callees.update(each for each in earlier if each == name)
        if next(events) > _MOST_EVENTS:
            sys.setprofile(None)

    if sys.getprofile():
        yield
        return
    sys.setprofile(profile)
    try:
        yield
    finally:
        sys.setprofile(None)
