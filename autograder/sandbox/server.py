"""Load the allowed libraries once, then fork a worker whenever the judge asks.

This process never sees a test, an answer or a submission, so no worker inherits one.
"""

import gc
import os
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NoReturn

from autograder.process import quick_imports, return_large_blocks
from autograder.sandbox.launcher import NUMBER, SCRATCH_PREFIX, SPAWN

# Common in submissions, and slow to import in every worker.
_PRELOAD = ("numpy.linalg", "numpy.ma", "numpy.random", "numpy.typing", "random", "fractions")
# Three to the judge, and two to a partner.
_MOST_PIPES = 5


def serve(control: socket.socket, libraries: list[str], folder: str) -> None:
    return_large_blocks()
    before = set(sys.modules)
    with quick_imports():
        for name in ("numpy", *libraries, *_PRELOAD):
            import_module(name)
    loaded = set(sys.modules) - before

    from autograder.sandbox import readable, worker
    from autograder.sandbox.confine import Confinement

    confinement = Confinement(readable.library_paths(loaded), Path(folder))
    worker.warm_up()
    gc.freeze()

    def become_worker(pipes: list[int], scratch: str) -> NoReturn:
        try:
            control.close()
            os.setsid()
            worker.run(pipes, scratch, confinement, libraries)
        finally:
            os._exit(1)

    scratches: dict[int, TemporaryDirectory[str]] = {}
    try:
        while True:
            message, pipes, _, _ = socket.recv_fds(control, NUMBER.size, _MOST_PIPES)
            if not message:
                return
            (pid,) = NUMBER.unpack(message)
            if pid == SPAWN:
                scratch = TemporaryDirectory(dir=folder, ignore_cleanup_errors=True)
                pid = os.fork() or become_worker(pipes, scratch.name)
                scratches[pid] = scratch
                for pipe in pipes:
                    os.close(pipe)
                control.sendall(NUMBER.pack(pid) + os.fsencode(scratch.name))
            else:
                status = _end(pid)
                _remove(scratches.pop(pid))
                control.sendall(NUMBER.pack(status))
    finally:
        for pid, scratch in scratches.items():
            _end(pid)
            _remove(scratch)


def _end(pid: int) -> int:
    for kill in (os.kill, os.killpg):
        with suppress(OSError):
            kill(pid, signal.SIGKILL)
    return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])


def _remove(scratch: TemporaryDirectory[str]) -> None:
    try:
        scratch.cleanup()
    except RecursionError:
        subprocess.run(["rm", "-rf", "--", scratch.name], check=False)


def main() -> NoReturn:
    prefix = os.environ.pop(SCRATCH_PREFIX, "autograder-")
    scratches = TemporaryDirectory(prefix=prefix, ignore_cleanup_errors=True)
    with scratches as folder, suppress(ConnectionError):
        # A worker may be another user, who must pass through it.
        Path(folder).chmod(0o711)
        serve(socket.socket(fileno=int(sys.argv[1])), sys.argv[2:], folder)
    os._exit(0)
