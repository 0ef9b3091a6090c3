"""A fork of the judge shares the rehearsals. Whatever becomes of it, no result changes."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import closing

import msgspec
import psutil
import pytest

from autograder.authoring.recorder import record
from autograder.course import Course
from autograder.errors import GraderFault
from autograder.judge import grade
from autograder.judge.exam import Exam, exam_for
from autograder.judge.rehearsal import Case, Stage
from autograder.judge.understudy import Understudy, has_room_for_an_understudy
from autograder.submission import Submission

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="there is an understudy only on Linux"),
    # The threads are pytest's, and the fork has nothing to do with them.
    pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning"),
]
two_cores = pytest.mark.skipif(
    len(psutil.Process().cpu_affinity()) < 2 if sys.platform == "linux" else True,
    reason="an understudy needs a second core",
)

# For the end of the reference: in a fork of the judge, it leaves its pid in a file.
TELLTALE = """
import os

_judge, _mean = os.getpid(), mean


def mean(values):
    "The mean."
    if os.getpid() != _judge:
        open({folder!r} + "/" + str(os.getpid()), "w").close()
    return _mean(values)
"""


def signed(test):
    """A rehearsal that says which test it is of, and who did it."""
    time.sleep(0.01)
    return [Case(b"%d" % test, (b"%d" % os.getpid(),), (bytes(300_000),))]


def test_each_test_is_rehearsed_once_and_both_processes_help(tmp_path):
    def noted(test):
        (tmp_path / f"{test} {os.getpid()}").touch()
        return signed(test)

    with closing(Understudy(range(100), noted)) as understudy:
        cases = [understudy.cases(test)[0] for test in range(100)]
    assert [int(case.example) for case in cases] == list(range(100))
    assert len({case.requests for case in cases}) == 2
    assert len(list(tmp_path.iterdir())) == 100


def test_what_is_not_queued_or_was_passed_over_is_left_to_the_judge():
    with closing(Understudy(range(300), signed)) as understudy:
        answers = [understudy.cases(test) for test in (999, 200, 3, 200, 201, 299)]
    assert [each and each[0].example for each in answers] == [
        None,
        b"200",
        None,
        None,
        b"201",
        None,
    ]


@pytest.mark.parametrize("fate", ["exit", "interrupt", "killed while writing", "never born"])
def test_a_lost_understudy_keeps_nobody_waiting(fate, monkeypatch):
    judge = os.getpid()

    def doomed(test):
        if os.getpid() == judge:
            return signed(test)
        if fate == "interrupt":
            raise KeyboardInterrupt
        if fate == "exit":
            os._exit(3)
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        signal.setitimer(signal.ITIMER_REAL, 0.1)
        return [Case(bytes(5_000_000), (), ())]

    def no_fork():
        raise BlockingIOError

    if fate == "never born":
        monkeypatch.setattr(os, "fork", no_fork)
    with closing(Understudy(range(5), doomed)) as understudy:
        if understudy._pid:
            os.waitid(os.P_PID, understudy._pid, os.WEXITED | os.WNOWAIT)
        assert [understudy.cases(test) for test in range(5)] == [None] * 5


def test_closing_leaves_no_process_and_no_pipe():
    us = psutil.Process()
    before = us.num_fds(), us.children()
    Understudy(range(3), lambda test: time.sleep(1000)).close()
    assert (us.num_fds(), us.children()) == before


def test_it_ends_when_the_judge_is_gone():
    understudy = Understudy(range(200), signed)
    understudy._results.close()
    assert os.waitid(os.P_PID, understudy._pid, os.WEXITED | os.WNOWAIT).si_code == os.CLD_EXITED
    understudy.close()


def test_no_fork_lives_beside_a_huge_check_and_another_follows_it(monkeypatch):
    warm = exam_for(Course.open().assignment("decisions"))
    exam, started = Exam(warm.suite, warm.recording), []
    others = set(psutil.Process().children())
    monkeypatch.setattr("autograder.judge.exam.has_room_for_an_understudy", lambda: True)
    monkeypatch.setattr(Stage, "rehearse_one", lambda *_: Case(b"", (b"",), (b"",)))
    with exam.with_an_understudy():
        for test in exam._hidden_tests():
            exam.rehearsal(test)
            forks = set(psutil.Process().children()) - others
            assert len(forks) == (0 if test.check.seconds else 1)
            started += forks
    assert len(set(started)) == 3
    assert set(psutil.Process().children()) == others


def test_a_broken_check_is_a_fault_only_when_it_is_reached(starter, monkeypatch):
    warm, rehearse = exam_for(starter), Stage.rehearse
    exam = Exam(warm.suite, warm.recording)
    first, broken, *rest = exam._hidden_tests()

    def without_examples(stage, test, examples):
        return rehearse(stage, test, [] if test is broken else examples)

    monkeypatch.setattr(Stage, "rehearse", without_examples)
    monkeypatch.setattr("autograder.judge.exam.has_room_for_an_understudy", lambda: True)
    with exam.with_an_understudy():
        assert exam.rehearsal(first).right == warm.rehearsal(first).right
        with pytest.raises(GraderFault, match="does not work on this machine"):
            exam.rehearsal(broken)
        assert exam.rehearsal(rest[-1]).requests == warm.rehearsal(rest[-1]).requests


def test_a_process_with_threads_is_not_forked():
    done = threading.Event()
    threading.Thread(target=done.wait).start()
    try:
        assert not has_room_for_an_understudy()
    finally:
        done.set()


@two_cores
def test_the_grade_command_uses_one_and_gives_the_same_report(own_course, summary, tmp_path):
    assignment, forks = own_course.assignment("first"), tmp_path / "forks"
    forks.mkdir()
    with (assignment.reference_dir / "summary.py").open("a") as reference:
        reference.write(TELLTALE.format(folder=str(forks)))
    record(assignment)
    work = tmp_path / "summary.py"
    # The slow import gives the fork time to take a check.
    slow = "import time\ntime.sleep(0.3)"
    work.write_text(summary(slow, "return values.mean() + 1", "return values - mean(values)"))
    arguments = ["grade", "first", work, "--course", own_course.root, "--json"]
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    printed = subprocess.check_output(
        [sys.executable, "-m", "autograder", *arguments], env=environment
    )
    (fork,) = forks.iterdir()
    assert not psutil.pid_exists(int(fork.name))
    alone = grade(assignment, Submission({"summary.py": work.read_bytes()}))
    assert json.loads(printed) == json.loads(msgspec.json.encode(alone))
