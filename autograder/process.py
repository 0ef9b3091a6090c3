"""Keep a process quick to start and small."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
lazy import ctypes
lazy import socket

_LARGE_BLOCK = 2**21
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3


@contextmanager
def quick_imports() -> Iterator[None]:
    """What is imported stays for good, so the garbage collector need never look at it."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def keep_to_a_free_core(group: str, size: int) -> None:
    """If the group has a process for every core, stay on one of them, with all children.

    A judge and its workers take turns, and waking one on another core is slow.
    """
    if sys.platform != "linux" or size != len(os.sched_getaffinity(0)):
        return
    for core in os.sched_getaffinity(0):
        with suppress(OSError), socket.socket(socket.AF_UNIX) as claim:
            # One process at a time can have this name, which is free again when that one ends.
            claim.bind(f"\0{group}{core}")
            os.sched_setaffinity(0, {core})
            claim.detach()
            return


def return_large_blocks() -> None:
    """Have glibc give them back when they are freed, at some cost in time to take them again."""
    with suppress(AttributeError):
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, _LARGE_BLOCK)
        ctypes.CDLL(None).mallopt(_M_TRIM_THRESHOLD, 2 * _LARGE_BLOCK)
