"""Let the judge get on with other work while a worker runs, without taking its eye off it."""

import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

Chore = Callable[[], object]

_TURN_SECONDS = 0.00005


def watch_during_chores(
    watch: Callable[[], None], chores: Sequence[Chore], give_up: Callable[[], None]
) -> None:
    """Do chores until `watch` ends. It runs in a thread, so that every time limit still holds.

    `give_up` makes it end soon, as it must after Ctrl-C.
    """
    if not chores:
        return watch()
    # Or a chore would hold up each of the watch's system calls, and ticks would be lost.
    usual = sys.getswitchinterval()
    sys.setswitchinterval(_TURN_SECONDS)
    thread = ThreadPoolExecutor(1)
    try:
        watched = thread.submit(watch)
        for chore in chores:
            if watched.done():
                break
            chore()
        watched.result()
    except BaseException:
        give_up()
        raise
    finally:
        thread.shutdown()
        sys.setswitchinterval(usual)
