"""Visibility, lateness and attempts, from metadata as Gradescope writes it to results.json."""

import json
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from autograder.course import Assignment, Course
from autograder.course.settings import Gradescope, Late, Settings
from autograder.errors import GraderFault, UnusableSubmission
from autograder.gradescope import run
from autograder.gradescope.bundle import OTTER_CONFIG
from autograder.report import CheckResult, Question, Report

DUE = datetime.fromisoformat("2027-03-01T23:00:00-08:00")
PENALTY = Late(percent_per_day=10, max_percent=30, grace_minutes=5)


def at(hours):
    return (DUE + timedelta(hours=hours)).isoformat(timespec="microseconds")


def report(score):
    fields = {"name": "f", "module": "m", "max_score": 100.0}
    checks = (CheckResult("SECRET title", "failed"),)
    hidden = Question(**fields, score=score, status="partial", feedback="SECRET", checks=checks)
    public = Question(**fields, score=0.0, status="failed", feedback="<b>f(0)</b> \x1b[2J \ud800")
    return Report(
        assignment="a", score=score, max_score=100.0, questions=(hidden,), public=(public,)
    )


class Student:
    """Submits again and again, keeping a history in the way that Gradescope does."""

    def __init__(self, root, monkeypatch):
        self.root, self.history, self.policy = root, [], {}
        (root / "results").mkdir()
        (root / "source").mkdir()
        (root / "source" / run.CONFIG).write_text(json.dumps(OTTER_CONFIG))
        monkeypatch.setattr(run, "_assignment", self._assignment)
        monkeypatch.setattr(run, "_leave_unrun", lambda *packages: None)
        monkeypatch.setattr(run, "_grade", self._grade)

    def _assignment(self, root, name):
        chosen = Settings(title="A", points={"m": {"f": 100.0}}, **self.policy)
        return Assignment(Course(Path()), name, chosen)

    def _grade(self, assignment, upload):
        if isinstance(self.work, BaseException):
            raise self.work
        return report(self.work)

    def run(self, work, metadata):
        self.work = work
        (self.root / "submission_metadata.json").write_text(metadata)
        run.run_autograder(self.root, "a")
        return self.results

    @property
    def results(self):
        text = (self.root / "results" / "results.json").read_text()
        return json.loads(text, parse_constant=pytest.fail)

    def submit(self, work, hours, **extra):
        metadata = {
            "created_at": at(hours),
            "assignment": {"due_date": at(0)},
            "users": [{"id": 1}],
            "previous_submissions": self.history,
        }
        results = self.run(work, json.dumps(metadata | extra))
        self.remember(hours, score=results["score"], results=results)
        return results

    def remember(self, hours, **entry):
        self.history = [{**each, "results": None} for each in self.history]
        self.history.append({"submission_time": at(hours), "autograder_error": False} | entry)


@pytest.fixture
def student(tmp_path, monkeypatch):
    return Student(tmp_path, monkeypatch)


@pytest.fixture
def limited(student):
    student.policy = {"gradescope": Gradescope(attempts_per_day=2)}
    return student


def kind(results):
    return results["extra_data"]["outcome"]


def test_hidden_results_and_the_total_wait_for_publication(student, seen_at_once):
    results = student.submit(73.21, -1)
    assert results["score"] == 73.21
    assert "SECRET" in json.dumps(results)
    assert "f(0)" in seen_at_once(results)
    assert "SECRET" not in seen_at_once(results)
    assert "73.21" not in seen_at_once(results)


def test_one_setting_shows_everything(student, seen_at_once):
    student.policy = {"gradescope": Gradescope(show_hidden=True)}
    results = student.submit(73.21, -1)
    assert {row["visibility"] for row in results["tests"]} == {"visible"}
    assert "SECRET" in seen_at_once(results)


def test_a_students_text_stays_text(student):
    results = student.submit(50.0, -1)
    assert {value for key, value in results.items() if key.endswith("format")} == {"text"}
    assert "output_format" in results
    assert results["tests"][0]["output"] == "<b>f(0)</b> \\x1b[2J \\ud800"


def test_policy_is_off_by_default(student):
    assert [student.submit(80.0, 100 + hour)["score"] for hour in range(5)] == [80] * 5


@pytest.mark.parametrize(
    ("hours", "score"),
    [(-1, 73.21), (0, 73.21), (0.08, 73.21), (0.1, 65.89), (24, 65.89), (25, 58.57), (900, 51.25)],
)
def test_each_day_begun_costs_its_share(student, hours, score):
    student.policy = {"late": PENALTY}
    assert student.submit(73.21, hours)["score"] == score


def test_the_penalty_is_apart_and_only_its_percentage_shows(student, seen_at_once):
    student.policy = {"late": PENALTY}
    results = student.submit(73.21, 3)
    scores = {row["name"]: row["score"] for row in results["tests"] if "score" in row}
    assert scores == {"f": 73.21, "Late penalty": -7.32}
    assert "10%" in seen_at_once(results)
    assert not any(figure in seen_at_once(results) for figure in ("73.21", "7.32", "65.89"))


@pytest.mark.parametrize(
    ("dates", "score"),
    [
        ([at(48)], 80),
        ([at(24)], 72),
        ([None, at(48)], 80),
        ([at(-48)], 56),
        ([at(-48), None], 64),
        (["2027-03-04T07:00:00Z"], 80),
        (["next week"], 80),
    ],
)
def test_the_latest_of_the_members_own_dates_counts(student, dates, score):
    student.policy = {"late": PENALTY}
    users = [{"assignment": {"due_date": date}} if date else {} for date in dates]
    assert student.submit(80.0, 30, users=users)["score"] == score


def test_going_over_the_limit_keeps_the_last_score_and_keeps_it_hidden(limited, seen_at_once):
    limited.submit(91.5, -30)
    limited.submit(62.37, -29)
    for hours in (-28, -27, -6.01):
        results = limited.submit(100.0, hours)
        assert (kind(results), results["score"]) == ("over_limit", 62.37)
        assert "SECRET" in results["tests"][-1]["output"]
        assert "2027-03-01 17:00" in seen_at_once(results)
        assert not any(text in seen_at_once(results) for text in ("62.37", "SECRET", "f(0)"))
    assert limited.submit(100.0, -6)["score"] == 100


def test_a_kept_score_keeps_its_own_lateness(student):
    student.policy = {"late": PENALTY, "gradescope": Gradescope(attempts_per_day=1)}
    student.submit(80.0, 20)
    assert student.submit(100.0, 30)["score"] == 72


def test_faults_crashes_and_empty_uploads_use_no_attempt(limited):
    limited.submit(40.0, -20)
    limited.submit(GraderFault("disk full"), -19)
    limited.submit(UnusableSubmission("No files."), -18)
    limited.submit(KeyError("bug"), -17)
    assert limited.submit(50.0, -16)["score"] == 50
    limited.remember(-15, score=0.0, autograder_error=True)
    results = limited.submit(60.0, -14)
    assert (kind(results), results["score"]) == ("over_limit", 50)


def test_a_crash_that_gradescope_reports_uses_no_attempt(limited):
    limited.submit(40.0, -20)
    limited.remember(-19, score=0.0, autograder_error=True)
    assert limited.submit(50.0, -18)["score"] == 50


def test_a_regrade_ignores_later_submissions(limited):
    limited.submit(40.0, -3)
    limited.submit(50.0, -2)
    assert limited.submit(30.0, -4)["score"] == 30


def test_another_graders_results_are_kept_as_a_hidden_score(limited, seen_at_once):
    for hours in (-3, -2):
        rows = [{"name": "old", "score": 41.5, "visibility": "visible"}]
        limited.remember(hours, score="41.5", results={"tests": rows})
    results = limited.submit(100.0, -1)
    assert results["score"] == 41.5
    assert "41.5" not in seen_at_once(results)


@pytest.mark.parametrize("show_hidden", [False, True])
def test_a_fault_says_so_and_shows_no_zero(student, seen_at_once, capsys, show_hidden):
    student.policy = {"gradescope": Gradescope(show_hidden=show_hidden)}
    shown = seen_at_once(student.submit(GraderFault("SECRET input"), -1))
    assert "fault of the grader" in shown
    assert "SECRET" not in shown
    assert '"score"' not in shown
    assert "SECRET input" in capsys.readouterr().err


def test_a_run_that_is_cut_short_leaves_the_earlier_score(student):
    student.submit(88.0, -2)
    with pytest.raises(KeyboardInterrupt):
        student.submit(KeyboardInterrupt(), -1)
    assert (kind(student.results), student.results["score"]) == ("fault", 88)


def test_an_unusable_upload_is_explained_at_once(student, seen_at_once):
    results = student.submit(UnusableSubmission("No m.py was found."), -1)
    assert results["score"] == 0
    assert "No m.py was found." in seen_at_once(results)


@pytest.mark.parametrize("metadata", ["", "{}", "[]", "null", "{", '{"created_at": NaN}'])
def test_empty_metadata_does_no_harm(student, metadata):
    student.policy = {"late": PENALTY, "gradescope": Gradescope(attempts_per_day=1)}
    assert student.run(80.0, metadata)["score"] == 80


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.sampled_from(["", "nan", "2027-03-09", 1e300]),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["score", "tests"]), inner),
    max_leaves=4,
)
ENTRY = st.fixed_dictionaries(
    {"submission_time": st.just(at(-40)) | JUNK, "score": JUNK, "results": JUNK}
)


@settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(created=st.just(at(-1)) | JUNK, due=JUNK, users=JUNK, earlier=st.lists(ENTRY) | JUNK)
def test_unfamiliar_metadata_does_no_harm(student, created, due, users, earlier):
    student.policy = {"late": PENALTY, "gradescope": Gradescope(attempts_per_day=1)}
    metadata = {"created_at": created, "assignment": {"due_date": due}, "users": users}
    results = student.run(80.0, json.dumps(metadata | {"previous_submissions": earlier}))
    assert results["score"] == 80
