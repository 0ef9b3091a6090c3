"""The same jobs on a Dask cluster, whose workers have the kit and need not share a disk."""

# mypy: allow-untyped-calls

import shutil
import threading
import time
from concurrent.futures import Future
from pathlib import Path
from tempfile import mkdtemp
from uuid import uuid4

import msgspec
from distributed import Client, KilledWorker, Worker, get_worker
from distributed.comm.addressing import resolve_address
from msgspec import Struct

from autograder.classroom import job
from autograder.course import Assignment, Course
from autograder.errors import GraderFault, Refusal


class _Parcel(Struct, frozen=True):
    kit: str
    assignment: str
    files: dict[str, bytes]


class ClusterPool:
    crash: type[Exception] = KilledWorker

    def __init__(self, assignment: Assignment, rules: job.Rules, address: str) -> None:
        self._client = _connect(address)
        self._executor = self._client.get_executor(pure=False)
        # As a task's result, the course reaches each worker once, and is made again if it is lost.
        run_id = uuid4().hex
        parcel = self._client.submit(bytes, _wrap(assignment), key=f"course-{run_id}")
        self._arguments = (run_id, parcel, rules)

    def width(self) -> int:
        # Twice the threads, to cover the time that a job spends on the network.
        return 2 * max(1, self._client.scheduler_info().get("total_threads", 1))

    def submit(self, packed: bytes) -> Future[bytes]:
        if self._client.status != "running":
            raise GraderFault("The scheduler was lost. Run the command again to go on.")
        future: Future[bytes] = self._executor.submit(_run, *self._arguments, packed)
        return future

    def close(self) -> None:
        self._client.close()


def _connect(address: str) -> Client:
    try:
        resolve_address(address)
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise Refusal(f"There is no Dask scheduler at {address}: {error}") from None
    try:
        client.wait_for_workers(1, timeout=30)
    except TimeoutError:
        client.close()
        raise Refusal(f"The scheduler at {address} has no workers. Start `dask worker`.") from None
    return client


def _wrap(assignment: Assignment) -> bytes:
    paths = (path for path in assignment.grading_files() if path.is_file())
    files = {p.relative_to(assignment.course.root).as_posix(): p.read_bytes() for p in paths}
    return msgspec.msgpack.encode(_Parcel(job.kit_digest(), assignment.name, files))


# The rest runs on a worker.

_assignments: dict[str, Assignment] = {}
_unpacking = threading.Lock()


def _run(run_id: str, parcel: bytes, rules: job.Rules, packed: bytes) -> bytes:
    with _unpacking:
        if run_id not in _assignments:
            worker = get_worker()
            _assignments[run_id] = _unpack(msgspec.msgpack.decode(parcel, type=_Parcel), worker)
            threading.Thread(target=_clear_up, args=(run_id, worker), daemon=True).start()
        assignment = _assignments[run_id]
    return job.run(assignment, rules, packed)


def _unpack(parcel: _Parcel, worker: Worker) -> Assignment:
    if job.kit_digest() != parcel.kit:
        raise Refusal(
            f"The worker at {worker.address} has another version of the kit. "
            "Install the same one everywhere."
        )
    root = Path(mkdtemp(dir=worker.local_directory))
    for name, content in parcel.files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content)
    return Course.open(root).assignment(parcel.assignment)


def _clear_up(run_id: str, worker: Worker) -> None:
    """Dask drops the parcel when the run ends, however it ends. The hidden tests go with it."""
    while True:
        time.sleep(1)
        with _unpacking:
            if f"course-{run_id}" not in worker.data:
                shutil.rmtree(_assignments.pop(run_id).course.root, ignore_errors=True)
                return
