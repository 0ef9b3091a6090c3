from concurrent.futures import Future
from datetime import datetime, timedelta, timezone

import msgspec
import pytest

from autograder.classroom.exports import Handin, Student
from autograder.classroom.job import Result
from autograder.classroom.pool import run_all
from autograder.classroom.records import Adjustment
from autograder.classroom.scoring import Scorer, file_stems
from autograder.course.settings import Late
from autograder.report import Report

DUE = datetime(2027, 2, 1, 23, 59, tzinfo=timezone(timedelta(hours=-5)))
GRADED = Result("graded", report=Report(assignment="a", score=80, max_score=100, questions=()))


def record(result, points=(), **handin):
    late = Late(percent_per_day=10, grace_minutes=5, due=DUE)
    scorer = Scorer(late, {"1": [Adjustment(each, "why") for each in points]}, {"1": "1"})
    return next(scorer.records(Handin((Student("1", "1"),), **handin), result))


@pytest.mark.parametrize(
    ("result", "points", "score"),
    [
        (GRADED, [0.1, 0.2], 80.3),
        (GRADED, [-90], 0),
        (Result("missing"), [], None),
        (Result("unusable"), [], None),
        (Result("unusable"), [70], 70),
        (Result("fault"), [5], None),
    ],
)
def test_corrections_and_blanks(result, points, score):
    assert record(result, points).score == score


@pytest.mark.parametrize(("minute", "late", "score"), [(4, False, 80), (5, True, 72)])
def test_a_time_without_a_zone_is_in_the_due_dates(minute, late, score):
    scored = record(GRADED, submitted_at=datetime(2027, 2, 2, 0, minute))
    assert (scored.late, scored.score) == (late, score)


def test_a_late_mark_without_a_time_costs_nothing_and_is_reported():
    scored = record(GRADED, marked_late=True)
    assert (scored.late, scored.score) == (True, 80)
    assert "how late" in scored.attention[-1]


def test_stems_are_distinct_and_safe_on_any_file_system():
    names = ["a b", "A B", "a_b", "../..", "", "con", "学" * 200, "学" * 201, "a\n<b>", "Élève"]
    stems = file_stems([Student(name, name) for name in names])
    assert len({stem.casefold() for stem in stems.values()}) == len(names)
    assert all(0 < len(stem.encode()) < 200 for stem in stems.values())
    assert not set("".join(stems.values())) & set('/\\<>:"\n ')
    assert stems["Élève"] == "Élève"
    assert stems["con"] != "con"


class FragilePool:
    """A poisonous job takes down every job that is in the pool with it."""

    crash = BrokenPipeError

    def __init__(self):
        self.unseen = []

    def width(self):
        return 2

    def submit(self, packed):
        self.unseen.append(packed)
        pool = self

        class Seen(Future):
            def result(self, timeout=None):
                poisoned = b"poison" in pool.unseen
                pool.unseen.remove(packed)
                if poisoned:
                    raise pool.crash
                return msgspec.msgpack.encode(GRADED)

        future = Seen()
        future.set_result(None)
        return future


def test_a_job_that_always_kills_its_process_is_the_only_fault():
    jobs = [(n, b"poison" if n == 3 else b"fine") for n in range(20)]
    outcomes = [(n, result.outcome) for n, result in run_all(FragilePool(), jobs)]
    assert sorted(outcomes) == [(n, "fault" if n == 3 else "graded") for n in range(20)]
