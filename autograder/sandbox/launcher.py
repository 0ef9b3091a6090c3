"""Start the fork server, and ask it to start and end workers."""

import atexit
import os
import socket
import struct
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path

import autograder
from autograder.errors import GraderFault, Refusal
from autograder.process import quick_imports, return_large_blocks

NUMBER = struct.Struct("<i")
SPAWN = 0
# Names the variable that says how scratch folders begin, for a caller that must find its own.
SCRATCH_PREFIX = "AUTOGRADER_SCRATCH_PREFIX"

_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "MPLBACKEND": "Agg",
    # Otherwise each thread reserves 64 MB of the memory limit.
    "MALLOC_ARENA_MAX": "1",
}
# All that is passed on from the grader's environment: what NumPy and the server need.
_INHERITED = ("LD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE", "TMPDIR", SCRATCH_PREFIX)


class ForkServer:
    def __init__(self, libraries: tuple[str, ...]) -> None:
        require_libraries(libraries)
        self._control, theirs = socket.socketpair()
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115 (lives as long as the server)
        path = [entry for entry in sys.path if entry] + [str(Path(autograder.__path__[0]).parent)]
        start = f"import sys; sys.path = {path!r}; from autograder.sandbox import server; "
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-SBc", start + "server.main()", str(theirs.fileno()), *libraries],
                env=_ENVIRONMENT
                | {key: os.environ[key] for key in _INHERITED if key in os.environ},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=self._errors,
                pass_fds=[theirs.fileno()],
                start_new_session=True,
            )
        atexit.register(self._close, os.getpid())

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def spawn(self, pipes: list[int]) -> tuple[int, Path]:
        """Start a worker that holds these pipes. Returns its pid and its scratch folder."""
        answer = self._ask(SPAWN, pipes)
        return NUMBER.unpack_from(answer)[0], Path(os.fsdecode(answer[NUMBER.size :]))

    def end(self, pid: int) -> int:
        """End a worker. Returns its exit status, negative for a signal."""
        status: int = NUMBER.unpack(self._ask(pid, []))[0]
        return status

    def _ask(self, number: int, pipes: list[int]) -> bytes:
        try:
            socket.send_fds(self._control, [NUMBER.pack(number)], pipes)
            answer = self._control.recv(8192)
        except OSError:
            answer = b""
        if not answer:
            self._process.wait()
            self._errors.seek(0)
            last_words = self._errors.read().decode(errors="replace").strip().rpartition("\n")[2]
            raise GraderFault(f"the process that starts workers has ended. {last_words}")
        return answer

    def _close(self, owner: int) -> None:
        if os.getpid() == owner:
            with suppress(OSError):
                self._control.shutdown(socket.SHUT_RDWR)
            self._process.wait()


def require_libraries(libraries: tuple[str, ...]) -> None:
    for library in libraries:
        if find_spec(library) is None:
            raise Refusal(f"The assignment allows {library}, which is not installed. Install it.")


def fork_server(libraries: tuple[str, ...]) -> ForkServer:
    """This process's server. Ask early: it loads NumPy while the caller does the same."""
    if os.name != "posix":
        raise Refusal("Grading needs Linux or macOS. On Windows, run it in WSL.")
    key = os.getpid(), libraries
    if key not in _servers or not _servers[key].alive:
        _servers[key] = ForkServer(libraries)
    return _servers[key]


@contextmanager
def importing_the_judge(libraries: tuple[str, ...]) -> Iterator[None]:
    """For a process that grades one submission and ends. The server starts meanwhile."""
    fork_server(libraries)
    with quick_imports():
        yield
    return_large_blocks()


_servers: dict[tuple[int, tuple[str, ...]], ForkServer] = {}
