"""What makes grading quick changes no result."""

import os
import subprocess
import sys

import numpy as np
import psutil
import pytest

from autograder.authoring.recorder import record
from autograder.course.catalogue import reference_submission
from autograder.errors import GraderFault
from autograder.judge import grade
from autograder.judge.exam import Exam, exam_for
from autograder.judge.loans import loan_tables, tabulate
from autograder.judge.rehearsal import Case, Stage, trusted_code_runs
from autograder.running.outcome import observe
from autograder.sandbox.client import Worker
from autograder.sandbox.messages import Batch, pack, parse, read_reply, read_request, write_request
from autograder.sandbox.session import Sandbox, Session
from autograder.sandbox.tables import Table, enter, take
from autograder.sandbox.wire import decode, encode
from autograder.submission import Submission

TWINS = '''
def one_too_high(values):
    """One too high."""
    return values - values.mean() + 1


def higher_still_when_shifted(values):
    """Higher still when shifted."""
    return values - values.mean() + 1 + (abs(values).max() > 500)
'''


@pytest.fixture
def calls(monkeypatch):
    """The (function, request) of each call that is sent to a worker."""
    sent, run = [], Session.run

    def note(session, batch, *limits):
        sent.extend((batch.function, request) for request in batch.requests)
        return run(session, batch, *limits)

    monkeypatch.setattr(Session, "run", note)
    return sent


def run_mean(assignment, source, arrays):
    requests = [write_request((each,), {}) for each in arrays]
    with Session(Sandbox(assignment, {"summary.py": source.encode()})) as session:
        replies = session.run(Batch("mean", requests, 2**24, False), 5, 30)
    return list(map(read_reply, replies))


def test_a_right_answer_is_given_every_example(starter, graded, calls):
    assert graded(mean="return sum(values / len(values))").score == 100
    exam = exam_for(starter)
    assert calls == [
        (function, request)
        for function, tests in exam.suite.hidden.items()
        for test in tests
        for request in exam.rehearsal(test).requests
    ]


def test_after_a_failed_basic_check_the_others_stop_at_their_first_failure(starter, graded, calls):
    _, centre = graded(centre="return values - values.mean() + 1").questions
    assert [check.outcome for check in centre.checks] == ["failed", "failed", "unpaid"]
    exam = exam_for(starter)
    basic, shifted = map(exam.rehearsal, exam.suite.hidden["centre"])
    made = [request for function, request in calls if function == "centre"]
    assert made[: len(basic.requests)] == basic.requests
    assert len(made) < len(basic.requests) + len(shifted.requests) / 10


def test_a_basic_check_spares_its_calls_when_follow_through_takes_over(starter, graded, calls):
    report = graded(mean="return values.mean() + 1", centre="return values - mean(values)")
    assert report.questions[1].status == "passed"
    exam = exam_for(starter)
    in_all = sum(len(exam.rehearsal(test).requests) for test in exam.suite.hidden["centre"])
    assert sum(function == "centre" for function, _ in calls) == 1 + in_all


def test_spared_calls_are_made_when_only_they_can_tell_two_mistakes_apart(own_course, summary):
    assignment = own_course.assignment("first")
    (assignment.reference_dir / "mistakes/centre.py").write_text(TWINS)
    record(assignment, None)
    for extra, diagnosis in [
        ("0", "One too high."),
        ("(abs(values).max() > 500)", "Higher still when shifted."),
    ]:
        source = summary(centre=f"return values - values.mean() + 1 + {extra}")
        report = grade(assignment, Submission({"summary.py": source.encode()}))
        assert report.questions[1].diagnosis == diagnosis


def test_follow_through_never_lowers_a_score(graded):
    """The two slips cancel on whole numbers, so centre does better with its author's mean."""
    _, centre = graded(
        mean="return values.mean() + 1",
        centre="return values - mean(values) + (values == values.round()).all()",
    ).questions
    assert (centre.score, centre.borrowed) == (40, ())


def test_after_its_first_call_a_worker_asks_only_what_its_table_lacks(starter, summary):
    first, known, other = (write_request((np.array([each]),), {}) for each in (1.0, 2.0, 3.0))
    source, table = summary(centre="return mean(values)").encode(), {}
    for request in (first, known):
        enter(table, request, encode(-7.0))
    sandbox, files = Sandbox(starter, {"summary.py": source}), reference_submission(starter).files
    with Session(sandbox, ["mean"], files, {"mean": pack(table)}) as session:
        replies = session.run(Batch("centre", [first, known, other], 1000, False), 5, 30)
        assert session.borrowed == ["mean"]
    assert [read_reply(each).value for each in replies] == [1.0, -7.0, 3.0]


def test_a_public_tests_worker_gets_no_table(starter, summary, monkeypatch):
    borrowed, send = [], Worker.send

    def note(worker, message):
        borrowed.extend(getattr(message, "borrow", {}).values())
        send(worker, message)

    monkeypatch.setattr(Worker, "send", note)
    source = summary(mean="return values.mean() + 1", centre="return values - mean(values)")
    grade(starter, Submission({"summary.py": source.encode()}), public=True)
    assert list(map(bool, borrowed)) == [False, True]


def test_an_answer_in_a_table_opens_once_and_only_with_its_own_request():
    table, answer = {}, bytes(64)
    for request in (b"first", b"second"):
        enter(table, request, answer)
    (first_key, first), (second_key, second) = table.items()
    # A mask over zeros shows itself: it must not follow from anything else in the table.
    parts = [each[i : i + 4] for each in (first_key, second_key, second, answer) for i in range(28)]
    assert not any(part in first for part in parts)
    assert take({second_key: first}, b"second") != answer
    assert [take(table, each) for each in (b"third", b"first", b"first")] == [None, answer, None]


@pytest.mark.parametrize(
    ("body", "least", "most"),
    [
        ("return values[0]", 1000, 1000),
        ("return values[0] if values[0] % 2 else sys.exit()", 500, 500),
        ("return np.zeros(1000 if values[0] else 1)", 1, 1),
        ("return [len] if values[0] else 1", 1, 1),
        ("return np.zeros(200)", 300, 330),
        ("return time.sleep(30 * (values[0] == 3))", 3, 3),
    ],
    ids=["all", "errors", "large answers", "not plain data", "a large table", "slow answers"],
)
def test_what_a_table_leaves_out(starter, summary, body, least, most):
    source = summary(top="import sys, time", mean=body)
    requests = [write_request((each,), {}) for each in np.arange(1000)[:, None]]
    with Session(Sandbox(starter, {"summary.py": source.encode()})) as session:
        assert least <= len(tabulate(session, "mean", requests)) <= most


def test_tables_are_worked_out_as_a_partner_would_whatever_the_reference_does(own_course):
    assignment = own_course.assignment("first")
    exam = exam_for(assignment)
    with trusted_code_runs():
        rehearsal = exam.rehearsal(exam.suite.hidden["centre"][0])
    (assignment.reference_dir / "summary.py").write_text(
        "import sys\n"
        "def mean(values): return sys.flags.hash_randomization\n"
        "def centre(values): sys.exit(mean(values))\n"
    )
    table = parse(loan_tables(assignment, [rehearsal])["mean"], Table)
    answers = [take(table, request) for request in rehearsal.requests]
    assert set(map(decode, filter(None, answers))) == {0}


def test_the_tables_hold_what_the_reference_asks_and_leave_it_unchanged(starter):
    exam = exam_for(starter)
    with trusted_code_runs():
        table = parse(exam.loan_tables["mean"], Table)
        request = exam.rehearsal(exam.suite.hidden["centre"][0]).requests[-1]
    (values,), _ = read_request(request)
    assert decode(take(table, request)) == pytest.approx(values.mean())
    assert exam.suite.reference["centre"].__globals__["mean"] is exam.suite.reference["mean"]


def test_replies_that_passed_once_vouch_for_no_others():
    case = Case(b"", (b"first", b"second"), (b"1", b"2"))
    case.accept((b"ab", b"c"))
    assert case.is_known_to_pass((b"ab", b"c"))
    assert not any(map(case.is_known_to_pass, [(b"a", b"bc"), (b"ab",), (b"1",), (b"c", b"ab")]))


def test_a_check_that_is_rehearsed_early_fails_only_when_it_is_reached(starter, monkeypatch):
    warm = exam_for(starter)
    exam = Exam(warm.suite, warm.recording)
    monkeypatch.setattr(Stage, "play", lambda *_: 1 / 0)
    assert exam.loan_tables == {}
    with pytest.raises(GraderFault, match="a check on centre does not work"):
        exam.rehearsal(exam.suite.hidden["centre"][0])


def test_the_last_submission_gets_the_same_report_and_leaves_no_answers_kept(starter, summary):
    source = summary(mean="return values.mean() + 1", centre="return values - mean(values)")
    work = Submission({"summary.py": source.encode()})
    usual = grade(starter, work, public=True)
    assert exam_for(starter)._rehearsals
    assert grade(starter, work, public=True, last=True) == usual
    assert not exam_for(starter)._rehearsals


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets a process choose its core")
@pytest.mark.parametrize(("work", "sleeps"), [("spin", False), ("lambda: time.sleep(1)", True)])
def test_a_thread_that_waits_for_a_busy_core_is_not_charged_as_asleep(
    starter, summary, work, sleeps
):
    top = "import threading, time\ndef spin():\n    while time.thread_time() < 1: pass"
    source = summary(top=top, mean=f"t = threading.Thread(target={work})\nt.start()\nt.join()")
    rival = subprocess.Popen([sys.executable, "-c", "while True: pass"])
    with rival, Session(Sandbox(starter, {"summary.py": source.encode()})) as session:
        try:
            assert not session.loaded.absent
            worker = session._worker
            for pid in (rival.pid, worker.pid):
                os.sched_setaffinity(pid, {min(os.sched_getaffinity(0))})
            session.run(Batch("mean", [write_request((np.ones(1),), {})], 1000, False), 20, 20)
        finally:
            rival.kill()
    assert (worker.meter.asleep > 0.3) == sleeps


@pytest.mark.parametrize("size", [1, 500, 8190, 400_000])
def test_replies_arrive_whole_when_they_overfill_the_pipe(starter, summary, size):
    count = min(3000, 2_000_000 // size)
    source = summary(mean=f"return np.full({size}, values[0])")
    replies = run_mean(starter, source, np.arange(count)[:, None])
    assert [(len(each.value), each.value.min(), each.value.max()) for each in replies] == [
        (size, number, number) for number in range(count)
    ]


def test_a_crash_is_put_down_to_its_own_call(starter, summary):
    source = summary(top="import os", mean="return os._exit(3) if values[0] == 70 else values[0]")
    *before, last = run_mean(starter, source, np.arange(100)[:, None])
    assert [each.value for each in before] == list(range(70))
    assert last.stopped == "it made Python exit, with status 3"


def test_the_judge_is_not_woken_for_each_reply(starter, summary, monkeypatch):
    sleeps, poll = [], Worker._poll
    monkeypatch.setattr(Worker, "_poll", lambda *arguments: sleeps.append(poll(*arguments)))
    source = summary(top="import time", mean="time.sleep(0.0001)")
    assert len(run_mean(starter, source, np.zeros((1000, 1)))) == 1000
    assert len(sleeps) < 250


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets a process choose its core")
def test_only_follow_through_is_kept_to_one_core(starter):
    files, cores = reference_submission(starter).files, os.sched_getaffinity(0)
    for borrow, expected in [([], len(cores)), (["mean"], 1)]:
        with Session(Sandbox(starter, files), borrow, files) as session:
            assert not session.loaded.absent
            assert len(psutil.Process(session._worker.pid).cpu_affinity()) == expected
    assert os.sched_getaffinity(0) == cores


@pytest.mark.parametrize("size", [3, 300_000])
@pytest.mark.parametrize("kind", [np.array, np.ma.array, lambda values: values.astype(object)])
def test_a_changed_argument_is_seen_at_any_size_and_a_nan_is_no_change(size, kind):
    def swap_ends(limit, values):
        values[[0, -1]] = values[[-1, 0]]

    assert observe(swap_ends, (np.nan, kind(np.arange(size))), {}).changed == "values"
    assert observe(swap_ends, (np.nan, np.full(size, np.nan)), {}).changed is None
