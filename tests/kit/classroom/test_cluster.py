"""A real Dask scheduler and workers, on loopback."""

import json
import subprocess
import sys
from contextlib import ExitStack

import pytest

from autograder.classroom.run import grade_class
from autograder.errors import Refusal

distributed = pytest.importorskip("distributed")


@pytest.fixture
def cluster(tmp_path, wait_for):
    """The scheduler's address, and the two workers' processes."""
    with ExitStack() as stack:

        def start(*arguments):
            command = [sys.executable, "-m", "dask", *arguments, "--host=127.0.0.1"]
            process = subprocess.Popen([*command, "--no-dashboard", local], cwd=tmp_path)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        local = "--dashboard-address=127.0.0.1:0"
        contact = tmp_path / "scheduler.json"
        start("scheduler", "--port=0", f"--scheduler-file={contact}")
        wait_for(lambda: contact.exists() and contact.read_text().rstrip().endswith("}"))
        address = json.loads(contact.read_text())["address"]
        options = ["--nthreads=1", "--no-nanny"]
        workers = [start("worker", address, *options, f"--local-directory=w{n}") for n in (0, 1)]
        with distributed.Client(address) as client:
            client.wait_for_workers(2, timeout=60)
        yield address, workers


@pytest.mark.slow
def test_a_cluster_that_loses_a_worker_gives_the_same_reports(
    cluster, logistic, make_class, alone, wait_for, tmp_path
):
    address, workers = cluster
    export, work = make_class(12)

    def sabotage(done, total):
        # Once both are at work, each from its own copy of the course.
        if done < total // 2 and len(list(tmp_path.glob("w*/**/recording.xz"))) == 2:
            workers[0].kill()

    run = grade_class(logistic, export, tmp_path / "out", scheduler=address, progress=sabotage)
    assert workers[0].poll() is not None
    assert {each.id: each.report for each in run.records} == {
        id_: alone(files) for id_, files in work.items()
    }
    wait_for(lambda: not list(tmp_path.glob("w1/**/recording.xz")), 5)


def test_an_address_that_is_none_is_refused(logistic, make_class, tmp_path):
    with pytest.raises(Refusal, match="no Dask scheduler"):
        grade_class(logistic, make_class(1)[0], tmp_path / "out", scheduler="nonsense://x")
