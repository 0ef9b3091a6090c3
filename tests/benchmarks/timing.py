"""Time commands from cold, and measure the memory of all their processes together."""

import os
import statistics
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil

CORES = len(os.sched_getaffinity(0))
# Everyone may keep bytecode, and nobody starts BLAS threads for tiny arrays.
ENVIRONMENT = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
ENVIRONMENT["OPENBLAS_NUM_THREADS"] = "1"


@dataclass
class Command:
    arguments: list
    cwd: Path | None = None
    env: dict = field(default_factory=dict)
    # Text that its output must hold, so that a run that did nothing is never timed.
    proof: str = ""

    def run(self, sample_every=None):
        """Returns (seconds, peak MB). Memory is the sum of proportional set sizes, if sampled."""
        with tempfile.TemporaryFile("w+") as log:
            started = time.perf_counter()
            process = subprocess.Popen(
                list(map(str, self.arguments)),
                cwd=self.cwd,
                env=ENVIRONMENT | self.env,
                stdout=log,
                stderr=subprocess.STDOUT,
            )
            peak = 0
            while sample_every and process.poll() is None:
                peak = max(peak, _memory(process.pid))
                time.sleep(sample_every)
            process.wait()
            seconds = time.perf_counter() - started
            log.seek(0)
            output = log.read()
        if self.proof not in output:
            raise RuntimeError(f"{self.arguments} did not print {self.proof!r}:\n{output[-3000:]}")
        return seconds, peak / 1e6


def _memory(pid):
    total = 0
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        for each in (process, *process.children(recursive=True)):
            with suppress(psutil.Error):
                total += each.memory_full_info().pss
    return total


@dataclass
class Timing:
    seconds: list
    megabytes: float | None = None

    @property
    def median(self):
        return statistics.median(self.seconds)

    def __str__(self):
        memory = f", {self.megabytes:.0f} MB" if self.megabytes else ""
        return with_range(self.seconds, ".2f", " s") + memory


def with_range(values, form, unit):
    spread = f" ({min(values):{form}}-{max(values):{form}})" * (len(values) > 1)
    return f"{statistics.median(values):{form}}{unit}{spread}"


def side_by_side(commands, repeats):
    """Name -> Timing. They take turns, after one untimed run that measures memory."""
    timings = {name: Timing([], command.run(0.01)[1]) for name, command in commands.items()}
    for _ in range(repeats):
        for name, command in commands.items():
            timings[name].seconds.append(command.run()[0])
    return timings


def all_at_once(commands):
    """The seconds that each takes, with one running on every core."""
    with ThreadPoolExecutor(CORES) as pool:
        return [seconds for seconds, _ in pool.map(_run_or_retry, commands)]


def _run_or_retry(command):
    """Beside another, otter's Jupyter kernel now and then dies at its start."""
    try:
        return command.run()
    except RuntimeError:
        return command.run()
