"""A time limit for student code in this process, on any operating system.

A thread watches the clock and interrupts the main thread as Ctrl-C would.
"""

import _thread
import signal
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import NamedTuple

from autograder.running.outcome import innermost_line

_TICK = 0.05
# As in the grader, the limit is on CPU time. Waiting is allowed this many times as long.
_WAITING_FACTOR = 3


class TimedOut(SystemExit):
    """A SystemExit, which `except Exception` lets through and `Program` does not."""


class _Lap(NamedTuple):
    seconds: float
    wall: float
    cpu: float

    def is_over(self) -> bool:
        wall, cpu = time.monotonic() - self.wall, time.process_time() - self.cpu
        return min(wall, cpu) > self.seconds or wall > _WAITING_FACTOR * self.seconds


class Clock:
    """Raises TimedOut only inside code whose file name starts with `root`."""

    def __init__(self, root: str) -> None:
        self._root = root
        self._lap: _Lap | None = None
        self._ringing = False
        self._closed = threading.Event()
        self._lock = threading.Lock()
        self._watcher = threading.Thread(target=self._watch, daemon=True)
        self._watcher.start()

    @contextmanager
    def limit(self, seconds: float) -> Iterator[None]:
        """The handler is set each time, since a window's event loop or pdb may have its own."""
        on_ctrl_c = signal.signal(signal.SIGINT, self._interrupted)
        self._lap = _Lap(seconds, time.monotonic(), time.process_time())
        try:
            yield
        finally:
            with self._lock:
                self._lap = None
            if self._ringing:
                time.sleep(_TICK)  # A signal is on its way, and must still find this handler.
            signal.signal(signal.SIGINT, on_ctrl_c)

    def restart(self) -> None:
        if self._lap:
            self._lap = _Lap(self._lap.seconds, time.monotonic(), time.process_time())

    def close(self) -> None:
        self._closed.set()
        self._watcher.join()

    def _watch(self) -> None:
        while not self._closed.wait(_TICK):
            with self._lock:
                lap = self._lap
                if lap and _is_being_debugged():
                    self._lap = None
                elif lap and lap.is_over():
                    self._ringing = True
                    _interrupt_main_thread()

    def _interrupted(self, number: int, frame: FrameType | None) -> None:
        __tracebackhide__ = True
        ringing, self._ringing = self._ringing, False
        if not ringing:
            raise KeyboardInterrupt
        lap = self._lap
        file, _, _ = innermost_line(traceback.walk_stack(frame), self._root)
        if file and lap and lap.is_over():
            raise TimedOut(f"it was still running after {lap.seconds:g} s")


def _interrupt_main_thread() -> None:
    if hasattr(signal, "pthread_kill"):
        # A real signal also ends a sleep.
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
    else:
        _thread.interrupt_main()


def _is_being_debugged() -> bool:
    """By pdb, or by the debugger of VS Code or PyCharm."""
    innermost = sys._current_frames()[threading.main_thread().ident or 0]
    modules = (frame.f_globals.get("__name__") for frame, _ in traceback.walk_stack(innermost))
    return "pydevd" in sys.modules or "bdb" in modules
