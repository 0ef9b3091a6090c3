import numpy as np
import pytest

from autograder.classroom.pages.summary import summarise


def numbers(subset):
    return [int(record.id) for record in subset.records]


def test_figures_are_of_graded_work_before_penalties(assignment, student):
    records = [
        student(1, score=50.0, late=True, late_penalty=50.0),
        student(2, {"logit": {}}),
        student(3, {"logit": {}, "sigmoid": {}}),
        student(4, outcome="missing", report=None, score=None),
        student(5, outcome="fault", report=None, score=None),
    ]
    summary = summarise(assignment, records)
    scores = [record.report.score for record in records[:3]]
    assert (summary.median, summary.mean) == (scores[1], pytest.approx(np.mean(scores)))
    assert (numbers(summary.attention), numbers(summary.late)) == ([5], [1])


@pytest.mark.parametrize(("lost", "band"), [(0, 10), (0.01, 9), (10, 9), (10.01, 8)])
def test_a_score_on_an_edge_is_in_the_band_above(assignment, student, lost, band):
    score = assignment.points("fit_logistic") - lost
    summary = summarise(assignment, [student(1, {"fit_logistic": {"score": score}})])
    assert [index for index, each in enumerate(summary.bands) if each.records] == [band]


def test_separation_leaves_out_the_functions_own_points(assignment, student):
    rng = np.random.default_rng(0)
    names = list(assignment.functions)[:4]
    records = [student(n, {name: {} for name in names if rng.random() < n / 40}) for n in range(40)]
    own = np.array([record.report.questions[0].score for record in records])
    rest = np.array([record.report.score for record in records]) - own
    first, *_, last = summarise(assignment, records).functions
    assert first.separation == pytest.approx(np.corrcoef(own, rest)[0, 1])
    assert first.earned == pytest.approx(own.mean() / first.points)
    assert (last.separation, last.earned) == (None, 1)
    assert summarise(assignment, records[-3:]).functions[0].separation is None


def test_mistakes_are_grouped_within_a_function_and_ranked(assignment, student):
    sign, odd = {"diagnosis": "Sign.", "behaviour": "a"}, {"behaviour": "b"}
    records = [
        student(1, {"sigmoid": sign, "log_loss": odd}),
        student(2, {"logit": sign, "log_loss": odd, "sigmoid": odd}),
        student(3, {"logit": sign, "log_loss": {"behaviour": "c"}}),
        student(4, {"log_loss": odd}),
    ]
    summary = summarise(assignment, records)
    assert [numbers(mistake) for mistake in summary.named] == [[2, 3], [1]]
    [unnamed] = summary.unnamed
    assert (numbers(unnamed), unnamed.example.record) == ([1, 2, 4], records[3])


def test_a_team_or_unwritten_functions_are_no_shared_mistake(assignment, student):
    team = [student(n, {"logit": {"behaviour": "a"}}, submission="team") for n in (1, 2)]
    stubs = [student(n, {"logit": {"behaviour": "b", "status": "missing"}}) for n in (3, 4)]
    assert summarise(assignment, team + stubs).unnamed == []
