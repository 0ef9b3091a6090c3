"""Keep a process quick to start and small."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager, suppress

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


def return_large_blocks() -> None:
    """Have glibc give them back when they are freed, at some cost in time to take them again."""
    import ctypes

    with suppress(AttributeError):
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, _LARGE_BLOCK)
        ctypes.CDLL(None).mallopt(_M_TRIM_THRESHOLD, 2 * _LARGE_BLOCK)
