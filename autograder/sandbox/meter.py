"""Count the time that is the student's own, so that a busy machine does not change a grade."""

import sys
import time
from contextlib import suppress

import psutil

TICK_SECONDS = 0.05

# The student's half of a round trip to the reference costs up to this much more than the other.
_ROUND_TRIP_ALLOWANCE = 1.5
_AWAKE = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
_MOST_THREADS_WATCHED = 256


class _Watched:
    def __init__(self, pid: int) -> None:
        self.process = psutil.Process(pid)
        self._cpu = 0.0

    def sample(self) -> tuple[float, bool]:
        """CPU seconds since the last sample, and whether it is neither running nor waiting to."""
        try:
            with self.process.oneshot():
                times = self.process.cpu_times()
                awake = self.process.status() in _AWAKE or self._another_thread_is_awake()
        except psutil.NoSuchProcess:
            return 0.0, True
        before, self._cpu = self._cpu, times.user + times.system
        return self._cpu - before, not awake

    def _another_thread_is_awake(self) -> bool:
        """On Linux, a process's status is that of its first thread alone."""
        if sys.platform == "linux" and self.process.num_threads() > 1:
            for thread in self.process.threads()[:_MOST_THREADS_WATCHED]:
                with suppress(psutil.NoSuchProcess):
                    if psutil.Process(thread.id).status() in _AWAKE:
                        return True
        return False


class Meter:
    def __init__(self, pid: int, partner_pid: int | None = None) -> None:
        self._worker = _Watched(pid)
        self._partner = _Watched(partner_pid) if partner_pid else None
        self._last_tick = time.monotonic()
        # CPU time and sleep, less round trips to the reference.
        self.charged = 0.0
        self.asleep = 0.0
        self.partner_seconds = 0.0
        # All that was used, by the worker and its partner.
        self.used = 0.0
        # How long the judge has waited for the worker since the last tick.
        self.waited = 0.0

    def megabytes(self) -> float:
        try:
            return float(self._worker.process.memory_info().rss / 2**20)
        except psutil.NoSuchProcess:
            return 0.0

    def is_due(self) -> bool:
        return time.monotonic() - self._last_tick >= TICK_SECONDS

    def tick(self) -> None:
        self._last_tick = time.monotonic()
        cpu, asleep = self._worker.sample()
        partner_cpu, partner_asleep = self._partner.sample() if self._partner else (0.0, True)
        idle = asleep and partner_asleep and not partner_cpu
        # Sleep counts only while the judge waits for the worker, not the other way round.
        slept = max(0.0, min(self.waited, TICK_SECONDS) - cpu) if idle else 0.0
        self.waited = 0.0
        self.asleep += slept
        self.charged += cpu + slept - min(cpu, _ROUND_TRIP_ALLOWANCE * partner_cpu)
        self.partner_seconds += partner_cpu
        self.used += cpu + slept + partner_cpu
