"""Let the judge get on with other work while a worker runs, without taking its eye off it."""

import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from threading import Event

from autograder.sandbox.meter import TICK_SECONDS

Chore = Callable[[], object]

_TURN_SECONDS = 0.00005


def watch_after_chores(
    watch: Callable[[], None], chores: Sequence[Chore], has_news: Callable[[], bool]
) -> None:
    """Do chores until there is news or a tick is near, then `watch`.

    If a chore runs past the tick, a thread starts to watch, so that every time limit still holds.
    """
    if not chores:
        return watch()
    deadline, chores_done = time.monotonic() + TICK_SECONDS / 2, Event()

    def watch_if_overdue() -> bool:
        if chores_done.wait(TICK_SECONDS):
            return False
        # Or the chore would hold up each of the watch's system calls, and ticks would be lost.
        usual = sys.getswitchinterval()
        sys.setswitchinterval(_TURN_SECONDS)
        try:
            watch()
        finally:
            sys.setswitchinterval(usual)
        return True

    with ThreadPoolExecutor(1) as thread:
        watched = thread.submit(watch_if_overdue)
        try:
            for chore in chores:
                if has_news() or time.monotonic() > deadline:
                    break
                chore()
        finally:
            chores_done.set()
    return None if watched.result() else watch()
