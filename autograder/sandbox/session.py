"""A submission that stays callable: when a worker is lost, another takes its place."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

import psutil

from autograder.course import Assignment
from autograder.errors import GraderFault, Refusal
from autograder.running.loader import Notice
from autograder.running.outcome import Outcome
from autograder.sandbox import messages
from autograder.sandbox.client import JUNK, Stopped, Worker
from autograder.sandbox.launcher import fork_server
from autograder.sandbox.messages import Batch, Confine, Load, Loaded, Reached
from autograder.sandbox.scratch import OVERFULL
from autograder.sandbox.wire import Garbled

_MOST_RESTARTS = 25
# After this many top-level statements have hung, the rest get a tenth of the time.
_PATIENCE = 3
_LOAD_FACTOR = 4
# Past the submission's limit, quick functions are still graded for this long.
_OVERDRAFT_SECONDS = 25
_LOADED_BYTES = 2**17
_LIGHT_WORKER_MB = 80


@dataclass
class Sandbox:
    """What all the sessions of one submission share."""

    assignment: Assignment
    files: dict[str, bytes]
    trusted: bool = False
    private: Sequence[str] = ()

    def __post_init__(self) -> None:
        given = {path.name: path.read_bytes() for path in self.assignment.given_files()}
        self.files = given | self.files
        self.layers: tuple[str, ...] = ()
        self.skipped: list[tuple[str, int, str]] = []
        self.seconds_used = self.seconds_to_load = 0.0
        self.seconds_allowed = self.assignment.settings.limits.submission_seconds
        self.unloadable: str | None = None

    @property
    def seconds_left(self) -> float:
        return self.seconds_allowed - self.seconds_used

    def start_worker(self, pipes: Sequence[int] = (), partner: Worker | None = None) -> Worker:
        assignment = self.assignment
        private = [str(assignment.reference_dir), str(assignment.hidden_dir), *self.private]
        terms = Confine(assignment.settings.limits.memory_mb, private)
        worker = Worker(fork_server(assignment.settings.libraries), terms, pipes, partner)
        self.layers = tuple(worker.confined.layers)
        if not self.trusted and (gap := _gap_in(worker.confined)):
            worker.end()
            raise Refusal(
                f"Student code cannot be confined on this machine: {gap}. "
                "Pass --trusted if you trust the code as you would your own."
            )
        return worker


def _gap_in(confined: messages.Confined) -> str | None:
    layers = set(confined.layers)
    if not layers & {"landlock", "user"}:
        return "without Landlock (Linux 5.13 or later) it could read the answers and your files"
    if confined.readable:
        return f"Landlock is missing, and other users may read {confined.readable[0]} (chmod go-rx)"
    if not layers & {"seccomp", "user"}:
        return "without seccomp (install libseccomp) it could use the network and end processes"
    return None


class Session:
    """Calls into one submission. `borrow` names functions that `reference` answers for it.

    `tables` hold sealed answers of the reference, each of which spares a round trip.
    """

    def __init__(
        self,
        sandbox: Sandbox,
        borrow: Sequence[str] = (),
        reference: dict[str, bytes] | None = None,
        tables: dict[str, bytes] | None = None,
    ) -> None:
        self._sandbox, self.borrow, self._reference = sandbox, list(borrow), reference or {}
        self._tables = {name: (tables or {}).get(name, b"") for name in borrow}
        self._worker: Worker | None = None
        self._partner: Worker | None = None
        self._borrowed: set[str] = set()
        self._loaded: Loaded | None = None
        self.seconds_charged = 0.0

    def __enter__(self) -> Session:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def loaded(self) -> Loaded:
        """What the first worker said after importing, before it had seen any input."""
        if self._loaded is None:
            self._loaded = self._start()
        return self._loaded

    @property
    def borrowed(self) -> list[str]:
        """The borrowed functions that have really been called."""
        if self._partner:
            self._borrowed.update(name.decode(errors="replace") for name in self._partner.drain())
        return [name for name in self.borrow if name in self._borrowed]

    def run(self, batch: Batch[bytes], seconds: float, budget: float) -> list[bytes]:
        """Replies in order. If a call stops the worker, its reply says so and is the last."""
        replies: list[bytes] = []
        if self._sandbox.seconds_left < -_OVERDRAFT_SECONDS:
            return [_stopped("it was not run: the other functions used up the submission's time")]
        if self._worker is None:
            loaded = self._start()
            self._loaded = self._loaded or loaded
        worker = self._worker
        if worker is None:
            return [_stopped(self._sandbox.unloadable or "")]
        charged, used = worker.meter.charged, worker.meter.used
        worker.send(batch)
        try:
            arriving = worker.receive(seconds, batch.reply_bytes, charged + budget)
            for reply in islice(arriving, len(batch.requests)):
                replies.append(reply)
            worker.check_scratch()
        except Stopped as stop:
            del replies[len(batch.requests) - 1 :]
            replies.append(_stopped(str(stop)))
            self.close()
        self.seconds_charged += worker.meter.charged - charged
        self._sandbox.seconds_used += worker.meter.used - used
        return replies

    def make_room(self) -> None:
        """Before another session starts: two workers must not each hold the memory limit."""
        if self._worker and self._worker.meter.megabytes() > _LIGHT_WORKER_MB:
            self.close()

    def close(self) -> None:
        """End the worker. The next call starts a fresh one."""
        self._borrowed.update(self.borrowed)
        for worker in (self._worker, self._partner):
            if worker:
                worker.end()
        self._worker = self._partner = None

    def _start(self) -> Loaded:
        """Import the submission, skipping each top-level statement that stops a worker."""
        sandbox = self._sandbox
        while not sandbox.unloadable:
            pipes = self._start_partner() if self.borrow else []
            worker = self._worker = sandbox.start_worker(pipes, self._partner)
            if self._partner:
                _share_a_core(worker, self._partner)
            modules = sandbox.assignment.modules
            worker.send(Load(sandbox.files, modules, sandbox.skipped, self._tables, []))
            loaded = self._await_load(worker)
            sandbox.seconds_used += worker.meter.used
            sandbox.seconds_to_load = worker.meter.used
            if loaded:
                return loaded
            self.close()
        notice = Notice("", 0, f"Nothing could be loaded: {sandbox.unloadable}.")
        return Loaded([notice], dict.fromkeys(sandbox.assignment.functions, notice))

    def _await_load(self, worker: Worker) -> Loaded | None:
        sandbox = self._sandbox
        limit = sandbox.assignment.settings.limits.import_seconds
        hangs = sum("timed out" in why for *_, why in sandbox.skipped)
        seconds = limit if hangs < _PATIENCE else limit / 10
        reached = Reached("", 0)
        try:
            for data in worker.receive(seconds, _LOADED_BYTES, _LOAD_FACTOR * limit):
                message: Reached | Loaded = messages.parse(data, Reached | Loaded)  # type: ignore[arg-type]
                if isinstance(message, Loaded):
                    return message
                reached = message
        except (Stopped, Garbled) as stop:
            why = JUNK if isinstance(stop, Garbled) else str(stop)
            if why == OVERFULL:
                # A worker goes no further than that statement, so its last message names it.
                for data in worker.drain():
                    with suppress(Garbled):
                        reached = messages.parse(data, Reached)
            again = any(entry[:2] == (reached.file, reached.line) for entry in sandbox.skipped)
            out_of_time = sandbox.seconds_used > 3 * _LOAD_FACTOR * limit
            if again or out_of_time or len(sandbox.skipped) >= _MOST_RESTARTS:
                sandbox.unloadable = f"the code at the top level keeps failing ({why})"
            sandbox.skipped.append((reached.file, reached.line, f"{why[0].upper()}{why[1:]}."))
        return None

    def _start_partner(self) -> list[int]:
        """Returns the student's ends of the pipes to it."""
        questions, answers = os.pipe(), os.pipe()
        partner = self._partner = self._sandbox.start_worker([questions[0], answers[1]])
        modules = self._sandbox.assignment.modules
        lending = {name: each for name, each in modules.items() if set(each) & set(self.borrow)}
        partner.send(Load(self._reference, lending, [], {}, self.borrow))
        try:
            for data in partner.receive(30, _LOADED_BYTES):
                if isinstance(messages.parse(data, Reached | Loaded), Loaded):  # type: ignore[arg-type]
                    break
        except Stopped as stop:
            raise GraderFault(f"the reference could not be loaded: {stop}") from None
        return [answers[0], questions[1]]


def _share_a_core(*workers: Worker) -> None:
    """They take turns, and waking one on another core makes a round trip three times as slow."""
    with suppress(AttributeError, OSError):
        core = psutil.Process().cpu_num()
        for worker in workers:
            os.sched_setaffinity(worker.pid, {core})


def _stopped(why: str) -> bytes:
    return messages.write_reply(Outcome(stopped=why))
