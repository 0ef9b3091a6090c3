"""Run jobs on long-lived processes, any of which may die."""

import os
import secrets
import shutil
import signal
import tempfile
import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache
from itertools import islice
from multiprocessing.connection import Connection, Pipe
from pathlib import Path
from typing import Protocol

import loky
import msgspec

from autograder.classroom import job
from autograder.course import Assignment, Course
from autograder.errors import GraderFault
from autograder.process import keep_to_a_free_core
from autograder.sandbox.launcher import SCRATCH_PREFIX

_TRIES = 3
_CRASHED = job.Result("fault", "The process that was grading it died each time.")


class Pool(Protocol):
    # What a future raises when its process died.
    crash: type[Exception]

    def width(self) -> int:
        """How many jobs can run at once."""

    def submit(self, packed: bytes) -> Future[bytes]: ...

    def close(self) -> None:
        """Stop at once, whatever is running."""


@dataclass
class _Task[Tag]:
    tag: Tag
    packed: bytes
    tries: int = 0


def run_all[Tag](pool: Pool, jobs: Iterable[tuple[Tag, bytes]]) -> Iterator[tuple[Tag, job.Result]]:
    """Yield results as they come, taking few jobs ahead, so that memory stays flat.

    A process that dies can take other jobs with it, so a job's last try runs alone.
    """
    fresh = (_Task(tag, packed) for tag, packed in jobs)
    running: dict[Future[bytes], _Task[Tag]] = {}
    last_tries: list[_Task[Tag]] = []

    def start(task: _Task[Tag]) -> None:
        task.tries += 1
        running[pool.submit(task.packed)] = task

    while True:
        for task in islice(fresh, max(0, 2 * pool.width() + 1 - len(running))):
            start(task)
        if not running and not last_tries:
            return
        if not running:
            start(last_tries.pop())
        for future in wait(running, return_when=FIRST_COMPLETED).done:
            task = running.pop(future)
            result = _result(future, pool.crash)
            if result.outcome != "fault" or task.tries == _TRIES:
                yield task.tag, result
            elif task.tries < _TRIES - 1:
                start(task)
            elif result is _CRASHED:
                last_tries.append(task)
            else:
                yield task.tag, result


def _result(future: Future[bytes], crash: type[Exception]) -> job.Result:
    if future.cancelled():
        raise GraderFault("The workers were lost. Run the command again to go on.")
    try:
        return msgspec.msgpack.decode(future.result(), type=job.Result)
    except crash:
        return _CRASHED


class LocalPool:
    """Its processes end when their lifeline closes: by `close`, or because this one was killed.

    Each one's fork server then ends its workers and removes their scratch folders.
    """

    crash: type[Exception] = BrokenExecutor

    def __init__(self, assignment: Assignment, rules: job.Rules, processes: int | None) -> None:
        self._arguments = (assignment.course.root, assignment.name, rules)
        self._processes: int = processes or loky.cpu_count()
        self._executor: Executor | None = None
        self._resources = ExitStack()

    def width(self) -> int:
        return self._processes

    def submit(self, packed: bytes) -> Future[bytes]:
        # Started by the first job: a run with nothing left to grade needs no processes.
        self._executor = self._executor or self._start()
        try:
            return self._executor.submit(_run, *self._arguments, packed)
        except BrokenExecutor:
            self.close()
            return self.submit(packed)

    def close(self) -> None:
        self._resources.close()
        self._executor = None

    def _start(self) -> Executor:
        theirs, ours = Pipe(duplex=False)
        prefix = f"autograder-{secrets.token_hex(4)}-"
        self._resources.callback(_remove_scratch, prefix)
        executor: Executor = loky.ProcessPoolExecutor(
            self._processes,
            initializer=_settle_in,
            initargs=(theirs, prefix, self._processes),
            env={"OPENBLAS_NUM_THREADS": "1", SCRATCH_PREFIX: prefix},
        )
        for resource in (theirs, executor, ours):
            self._resources.enter_context(resource)
        return executor


def _remove_scratch(prefix: str) -> None:
    """When one process ends, loky kills the others with their fork servers, which then cannot."""
    for folder in Path(tempfile.gettempdir()).glob(f"{prefix}*"):
        shutil.rmtree(folder, ignore_errors=True)


def _settle_in(lifeline: Connection, pool_name: str, processes: int) -> None:
    def watch() -> None:
        lifeline.poll(None)
        os._exit(1)

    keep_to_a_free_core(pool_name, processes)
    # Ctrl-C is the parent's business. Unlike SIG_IGN, a handler is not inherited by programs.
    signal.signal(signal.SIGINT, lambda *_: None)
    threading.Thread(target=watch, daemon=True).start()


@cache
def _assignment(root: Path, name: str) -> Assignment:
    """The judge's caches hang on this object."""
    return Course(root).assignment(name)


def _run(root: Path, name: str, rules: job.Rules, packed: bytes) -> bytes:
    return job.run(_assignment(root, name), rules, packed)
