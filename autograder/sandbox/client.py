"""The judge's handle on one worker. Every byte that comes back is treated as hostile."""

import fcntl
import os
import select
import signal
import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from autograder.errors import GraderFault
from autograder.sandbox import messages
from autograder.sandbox.launcher import ForkServer
from autograder.sandbox.messages import LENGTH, Confine, Confined
from autograder.sandbox.meter import TICK_SECONDS, Meter
from autograder.sandbox.scratch import OVERFULL, is_overfull

# The reference may work for a student this many times as long as the student may.
_PARTNER_SHARE = 3
# Clock time, against the limit, after which something is wrong that the meter cannot see.
_BACKSTOP_FACTOR, _BACKSTOP_SECONDS = 30, 60
_PIPE_BYTES, _CHUNK_BYTES = 2**20, 2**16
JUNK = "it wrote to the grader's own channel"


class Stopped(Exception):
    """The worker is gone. The message says why, to the student."""


class Worker:
    """A confined process. `partner_pipes` are handed over to it, and closed here."""

    def __init__(
        self,
        server: ForkServer,
        terms: Confine,
        partner_pipes: Sequence[int] = (),
        partner: Worker | None = None,
    ) -> None:
        theirs_in, self._out = wide_pipe()
        self._in, theirs_out = wide_pipe()
        self._bell, their_bell = os.pipe()
        theirs = [theirs_in, theirs_out, their_bell, *partner_pipes]
        try:
            self.pid, self._scratch = server.spawn(theirs)
        finally:
            for pipe in theirs:
                os.close(pipe)
        self._server, self._terms = server, terms
        self._status: int | None = None
        self._unsent, self._unread = memoryview(b""), bytearray()
        self._frames: deque[bytes] = deque()
        for pipe in (self._in, self._out, self._bell):
            os.set_blocking(pipe, False)
        self.meter = Meter(self.pid, partner.pid if partner else None)
        self.send(terms)
        try:
            self.confined = messages.parse(next(self.receive(30, 2**20)), Confined)
        except Stopped as stop:
            raise GraderFault(f"a worker could not be confined: {stop}") from None

    def send(self, message: Any) -> None:
        self._unsent = memoryview(messages.frame(message))
        self._write()

    def receive(self, seconds: float, most_bytes: int, until: float = 1e9) -> Iterator[bytes]:
        """Yield messages, each within `seconds`, until the meter has charged `until`."""
        while True:
            if not self._frames:
                try:
                    self._wait(seconds, most_bytes, until)
                except Stopped:
                    self.end()
                    raise
            while self._frames:
                yield self._frames.popleft()

    def check_scratch(self) -> None:
        if is_overfull(self._scratch):
            # What it has said by now tells how far it had got.
            self.drain()
            raise Stopped(OVERFULL)

    def drain(self) -> list[bytes]:
        """The messages that have arrived, without waiting."""
        if self._status is None:
            with suppress(Stopped):
                self._read(2**10)
        return list(self._frames)

    def end(self) -> int:
        if self._status is None:
            self._status = 0
            for pipe in (self._in, self._out, self._bell):
                os.close(pipe)
            self._status = self._server.end(self.pid)
        return self._status

    def _wait(self, seconds: float, most_bytes: int, until: float) -> None:
        meter = self.meter
        charged, asleep, partner_seconds = meter.charged, meter.asleep, meter.partner_seconds
        backstop = time.monotonic() + _BACKSTOP_FACTOR * seconds + _BACKSTOP_SECONDS
        while not self._frames:
            started = time.monotonic()
            self._poll(TICK_SECONDS)
            meter.waited += time.monotonic() - started
            self._write()
            self._listen(most_bytes)
            if not meter.is_due():
                continue
            meter.tick()
            self.check_scratch()
            if meter.charged > until:
                raise Stopped("it is too slow: its calls together used up their time")
            if not self._frames and (
                meter.charged - charged > seconds
                or meter.partner_seconds - partner_seconds
                > _PARTNER_SHARE * min(seconds, until - charged)
                or time.monotonic() > backstop
            ):
                waiting = meter.asleep - asleep > seconds / 2
                doing = "asleep or waiting" if waiting else "running"
                raise Stopped(f"it timed out: it was still {doing} after {seconds:g} s")

    def _poll(self, seconds: float) -> None:
        poll = select.poll()
        poll.register(self._bell, select.POLLIN)
        if self._unsent:
            poll.register(self._out, select.POLLOUT)
        poll.poll(seconds * 1000)

    def _write(self) -> None:
        if self._unsent:
            try:
                # An empty view would keep the whole message in memory.
                self._unsent = self._unsent[os.write(self._out, self._unsent) :] or memoryview(b"")
            except BlockingIOError:
                return
            except BrokenPipeError:
                self._unsent = memoryview(b"")

    def _listen(self, most_bytes: int) -> None:
        gone = _read_some(self._bell) == b""
        self._read(most_bytes)
        # Replies that were sent before the end still count.
        if gone and not self._frames:
            raise Stopped(self._cause_of_death())

    def _read(self, most_bytes: int) -> None:
        unread, at = self._unread, 0
        for _ in range(_PIPE_BYTES // _CHUNK_BYTES):
            data = _read_some(self._in) or b""
            unread += data
            if len(data) < _CHUNK_BYTES:
                break
        with memoryview(unread) as view:
            while (start := at + LENGTH.size) <= len(view):
                (size,) = LENGTH.unpack_from(view, at)
                if size > most_bytes and not self._frames:
                    raise Stopped(JUNK)
                if size > most_bytes or start + size > len(view):
                    break
                at = start + size
                self._frames.append(view[start:at].tobytes())
        del unread[:at]

    def _cause_of_death(self) -> str:
        status = self.end()
        if status == messages.OUT_OF_MEMORY:
            return f"it ran out of memory: the limit is {self._terms.memory_mb} MB"
        if status == messages.OUT_OF_SPACE:
            return OVERFULL
        if status >= 0:
            return f"it made Python exit, with status {status}"
        if status == -signal.SIGKILL:
            return "it closed the grader's own channel, or was killed for lack of memory"
        return f"it crashed Python ({signal.strsignal(-status)})"


def _read_some(pipe: int) -> bytes | None:
    try:
        return os.read(pipe, _CHUNK_BYTES)
    except BlockingIOError:
        return None


def wide_pipe() -> tuple[int, int]:
    ends = os.pipe()
    # A whole batch then fits, so neither side waits for the other to read.
    with suppress(OSError, AttributeError):
        fcntl.fcntl(ends[1], fcntl.F_SETPIPE_SZ, _PIPE_BYTES)
    return ends
