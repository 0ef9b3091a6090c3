"""The same jobs on a Dask cluster, whose workers have the kit and need not share a disk."""

# mypy: allow-untyped-calls

import threading
from concurrent.futures import Future
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

from distributed import Client, KilledWorker, get_worker

from autograder.classroom import job
from autograder.course import Assignment, Course
from autograder.errors import GraderFault, Refusal

_PATIENCE_SECONDS = 30
_UNPACKING = threading.Lock()


class ClusterPool:
    crash: type[Exception] = KilledWorker

    def __init__(self, assignment: Assignment, rules: job.Rules, address: str) -> None:
        self._client = _connect(address)
        self._executor = self._client.get_executor(pure=False)
        self._rules = rules
        # As a task's result, it reaches each worker once, and is made again if all copies are lost.
        self._course = self._client.submit(_arrive, _ShippedCourse(assignment), pure=False)

    def width(self) -> int:
        # Twice the threads, to cover the time that a job spends on the network.
        return 2 * max(1, self._client.scheduler_info().get("total_threads", 1))

    def submit(self, packed: bytes) -> Future[bytes]:
        if self._client.status != "running":
            raise GraderFault("The scheduler was lost. Run the command again to go on.")
        future: Future[bytes] = self._executor.submit(_run, self._course, self._rules, packed)
        return future

    def close(self) -> None:
        self._client.close()


def _connect(address: str) -> Client:
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise Refusal(f"There is no Dask scheduler at {address}: {error}") from None
    try:
        client.wait_for_workers(1, timeout=_PATIENCE_SECONDS)
    except TimeoutError:
        client.close()
        raise Refusal(f"The scheduler at {address} has no workers. Start `dask worker`.") from None
    return client


class _ShippedCourse:
    """A worker's copy on disk lasts as long as Dask holds this, so no longer than the run."""

    def __init__(self, assignment: Assignment) -> None:
        paths = [path for path in assignment.grading_files() if path.is_file()]
        self.kit = job.kit_digest()
        self.name = assignment.name
        self.files = {
            path.relative_to(assignment.course.root).as_posix(): path.read_bytes() for path in paths
        }

    def __getstate__(self) -> dict[str, object]:
        return {"kit": self.kit, "name": self.name, "files": self.files}

    @cached_property
    def assignment(self) -> Assignment:
        if job.kit_digest() != self.kit:
            raise Refusal(
                f"The worker at {get_worker().address} has another version of the kit. "
                "Install the same one everywhere."
            )
        self._folder = TemporaryDirectory(dir=get_worker().local_directory)
        root = Path(self._folder.name)
        for name, content in self.files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(content)
        return Course.open(root).assignment(self.name)


def _arrive(course: _ShippedCourse) -> _ShippedCourse:
    return course


def _run(course: _ShippedCourse, rules: job.Rules, packed: bytes) -> bytes:
    with _UNPACKING:
        assignment = course.assignment
    return job.run(assignment, rules, packed)
