"""The parts of otter that the kit relies on."""

import json

import dill
import pytest
from otter.grade.utils import merge_scores_to_df
from otter.run.run_autograder.runners import python_runner

from autograder.gradescope import messages, otter_adapter
from autograder.gradescope.attempts import Attempts
from autograder.gradescope.bundle import OTTER_CONFIG
from autograder.gradescope.metadata import Metadata
from autograder.gradescope.outcome import Memo, Outcome, Row

# As floats, these add up to 0.30000000000000004 out of 0.8999999999999999.
OUTCOME = Outcome(
    memo=Memo("graded"),
    headline="",
    open_rows=(Row("Public tests: f", "f(0) is wrong", "failed"),),
    scored_rows=(
        Row("f", "SECRET", score=0.1, max_score=0.7),
        Row("g", "fine", score=0.2, max_score=0.2),
    ),
)


@pytest.mark.parametrize(
    ("config", "score"), [({}, 0.3), ({"points_possible": 10}, 3.33), ({"score_threshold": 0.5}, 0)]
)
def test_otter_scores_under_its_configuration(tmp_path, config, score):
    (tmp_path / "config").write_text(json.dumps(OTTER_CONFIG | config))
    results = otter_adapter.score(OUTCOME, tmp_path / "config")
    assert results["score"] == score
    assert [row["name"] for row in results["tests"]] == ["Public tests: f", "f", "g"]


def test_otter_grade_tabulates_exact_totals_and_tells_a_fault_from_a_zero():
    outcomes = [OUTCOME, messages.fault(Attempts(Metadata()))]
    results = [dill.loads(otter_adapter.pickled(outcome)) for outcome in outcomes]
    results[0].file, results[1].file = "a.zip", "b.zip"
    possible, graded, failed = merge_scores_to_df(results).to_dict("records")
    assert (graded["total_points_earned"], possible["total_points_earned"]) == (0.3, 0.9)
    assert (graded["f"], graded["grading_status"]) == (0.1, "Completed")
    assert "grader failed" in failed["grading_status"]


def test_the_public_summary_neither_leaks_nor_claims_a_pass():
    results = otter_adapter.Results(OUTCOME)
    assert results.summary(public_only=True) == "Public tests: f\nf(0) is wrong"
    assert not results.passed_all_public
    assert "SECRET" in results.summary()


def test_an_interrupted_run_does_not_answer_for_the_next(tmp_path, monkeypatch):
    monkeypatch.setattr(python_runner, "grade_notebook", lambda: "the kernel's results")
    otter_adapter.answer_in_place_of_kernel(OUTCOME)
    monkeypatch.chdir(tmp_path)
    assert python_runner.grade_notebook() == "the kernel's results"
