"""Rehearse on a second core: a fork of the judge shares the work, a check at a time."""

import os
import select
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NoReturn

import psutil

from autograder.errors import CourseError, GraderFault
from autograder.judge.rehearsal import Case
from autograder.judge.suite import Test
from autograder.sandbox import messages
from autograder.sandbox.client import wide_pipe
from autograder.sandbox.wire import Garbled

# A test's place in the queue is one byte.
_MOST_TESTS = 256


def has_room_for_an_understudy() -> bool:
    """A fork is safe only on Linux, in a process with one thread."""
    if sys.platform != "linux":
        return False
    return len(os.sched_getaffinity(0)) > 1 and psutil.Process().num_threads() == 1


class Understudy:
    """`tests` are in the order of need."""

    def __init__(self, tests: Sequence[Test], rehearse: Callable[[Test], list[Case]]) -> None:
        self._tests, self._rehearse = tests[:_MOST_TESTS], rehearse
        self._ready: dict[int, list[Case] | None] = {}
        self._reached = 0
        # Both processes take from this pipe, so no test is rehearsed twice.
        self._queue, filling = os.pipe()
        os.write(filling, bytes(range(len(self._tests))))
        os.close(filling)
        ours, theirs = wide_pipe()
        # So small a buffer never holds a whole message, which `poll` would miss.
        self._results = os.fdopen(ours, "rb", buffering=messages.LENGTH.size)
        self._news = select.poll()
        self._news.register(ours, select.POLLIN)
        self._pid = 0
        # If there can be no fork, the pipe just ends.
        with suppress(OSError):
            self._pid = os.fork() or self._work(theirs)
        os.close(theirs)

    def cases(self, test: Test) -> list[Case] | None:
        """None leaves it to the caller: it was not queued, was passed over, or went wrong."""
        if test not in self._tests[self._reached :]:
            return None
        wanted = self._tests.index(test)
        self._reached = wanted + 1
        self._get_ready(wanted)
        return self._ready.pop(wanted, None)

    def close(self) -> None:
        self._results.close()
        os.close(self._queue)
        if self._pid:
            # A caller that ignores SIGCHLD leaves no child to wait for.
            with suppress(ProcessLookupError, ChildProcessError):
                os.kill(self._pid, signal.SIGKILL)
                os.waitpid(self._pid, 0)

    def _get_ready(self, wanted: int) -> None:
        with suppress(EOFError, Garbled):
            while wanted not in self._ready:
                if self._news.poll(0) or not (taken := os.read(self._queue, 1)):
                    data = messages.receive(self._results)
                    self._ready |= messages.parse(data, dict[int, list[Case] | None])
                elif taken[0] >= wanted:
                    self._ready |= self._attempt(taken[0])

    def _attempt(self, place: int) -> dict[int, list[Case] | None]:
        try:
            return {place: self._rehearse(self._tests[place])}
        except CourseError, GraderFault:
            # It is raised again if the check is reached, which it may never be.
            return {place: None}

    def _work(self, pipe: int) -> NoReturn:
        try:
            # Or a write would wait for ever, once the judge is gone.
            self._results.close()
            with os.fdopen(pipe, "wb") as judge:
                while taken := os.read(self._queue, 1):
                    messages.send(judge, messages.pack(self._attempt(taken[0])))
        finally:
            os._exit(0)
