"""A worker's way to the judge."""

import os
import select
from contextlib import suppress

from autograder.sandbox.messages import LENGTH


class Outbox:
    """Each message goes into the pipe at once, so that a crash or a hang loses none.

    But waking the judge costs more than most calls do, so it waits on a second pipe, the bell.
    """

    def __init__(self, pipe: int, bell: int) -> None:
        self._pipe, self._bell = pipe, bell
        os.set_blocking(pipe, False)

    def put(self, message: bytes) -> None:
        header = LENGTH.pack(len(message))
        try:
            written = os.writev(self._pipe, (header, message))
        except BlockingIOError:
            written = 0
        if written < LENGTH.size + len(message):
            self._put_as_room_is_made(memoryview(header)[written:])
            self._put_as_room_is_made(memoryview(message)[max(0, written - LENGTH.size) :])

    def ring(self) -> None:
        os.write(self._bell, b"\0")

    def _put_as_room_is_made(self, rest: memoryview) -> None:
        while rest:
            self.ring()
            select.select([], [self._pipe], [])
            with suppress(BlockingIOError):
                rest = rest[os.write(self._pipe, rest) :]
