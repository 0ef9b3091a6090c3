"""The decisions reference, against the worked example, scikit-learn and SciPy.

Also the bounds that keep the suite fair: no recorded input leaves an answer to rounding.
"""

from fractions import Fraction
from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import optimize, stats
from sklearn import calibration, datasets, linear_model, metrics, preprocessing

from autograder.course import Course
from autograder.judge.exam import exam_for
from autograder.judge.rehearsal import trusted_code_runs
from autograder.judge.suite import Suite
from autograder.sandbox.messages import read_request


@pytest.fixture(scope="module")
def assignment():
    return Course.open(None).assignment("decisions")


@pytest.fixture(scope="module")
def reference(assignment):
    return SimpleNamespace(**Suite(assignment).reference)


@pytest.fixture(scope="module")
def spam():
    rng = np.random.default_rng(0)
    return np.repeat([0, 1], [990, 10]), np.append(rng.normal(0, 1, 990), rng.normal(2.5, 1, 10))


@pytest.fixture(scope="module", params=["breast_cancer", "diabetes", "iris", "digits"])
def forecast(request):
    """(y, p) from a model that sees two features, and so makes errors of both kinds."""
    X, target = getattr(datasets, f"load_{request.param}")(return_X_y=True)
    y = (target >= np.quantile(target, 0.7)).astype(np.int64)
    X = preprocessing.scale(X[:, :2] if request.param != "digits" else X[:, [10, 43]])
    return y, linear_model.LogisticRegression().fit(X, y).predict_proba(X)[:, 1]


@pytest.fixture(params=[16, 1], ids=["fine", "tied"])
def ranking(request, forecast):
    y, p = forecast
    return y, p.round(request.param)


def recorded_calls(assignment, function):
    exam = exam_for(assignment)
    with trusted_code_runs():
        rehearsals = [exam.rehearsal(test) for test in exam.suite.hidden[function]]
    return [read_request(request)[0] for each in rehearsals for request in each.requests]


def test_flagging_nothing_looks_accurate(reference, spam):
    y, _ = spam
    nothing = np.zeros_like(y)
    assert reference.accuracy(y, nothing) == 0.99
    assert reference.precision(y, nothing) == reference.recall(y, nothing) == 0


def test_one_scorer_makes_seven_products(reference, spam):
    table = [
        [0.713, 0.852, 0.947, 0.979, 0.990, 0.991, 0.992],
        [0.034, 0.058, 0.136, 0.261, 0.500, 0.667, 1.000],
        [1.0, 0.9, 0.8, 0.6, 0.3, 0.2, 0.2],
    ]
    assert_allclose(reference.threshold_sweep(*spam, np.arange(1, 8) / 2), table, atol=5e-4)


@pytest.mark.parametrize(("threshold", "false_positives"), [(0.5, 287), (2.0, 17)])
def test_the_spam_filter_raises_false_alarms(reference, spam, threshold, false_positives):
    y, scores = spam
    pred = reference.apply_threshold(scores, threshold)
    assert reference.confusion_counts(y, pred)[1] == false_positives


def test_the_spam_filter_has_the_stated_areas(reference, spam):
    assert round(reference.roc_auc(*spam), 5) == 0.95838
    assert round(reference.average_precision(*spam), 5) == 0.43537


@pytest.mark.parametrize("threshold", [0.0, 0.3, 0.5, 2.0])
def test_the_metrics_agree_with_scikit_learn(reference, ranking, threshold):
    y, scores = ranking
    pred = reference.apply_threshold(scores, threshold)
    # binarize flags what is strictly above its threshold.
    assert_array_equal(pred, 1 - preprocessing.binarize([-scores], threshold=-threshold)[0])
    tn, fp, fn, tp = metrics.confusion_matrix(y, pred).ravel()
    assert reference.confusion_counts(y, pred) == (tp, fp, tn, fn)
    ours = [reference.precision(y, pred), reference.recall(y, pred), reference.f1_score(y, pred)]
    theirs = metrics.precision_recall_fscore_support(y, pred, average="binary", zero_division=0)
    assert_allclose(ours, theirs[:3])
    assert_allclose(reference.accuracy(y, pred), metrics.accuracy_score(y, pred))
    specificity = metrics.recall_score(y, pred, pos_label=0)
    assert_allclose(reference.false_positive_rate(y, pred), 1 - specificity)


def test_the_roc_curve_and_its_area_agree_with_scikit_learn_and_scipy(reference, ranking):
    y, scores = ranking
    assert_allclose(
        reference.roc_curve(*ranking), metrics.roc_curve(*ranking, drop_intermediate=False)
    )
    assert_allclose(reference.roc_auc(*ranking), metrics.roc_auc_score(*ranking))
    wins = stats.mannwhitneyu(scores[y == 1], scores[y == 0]).statistic
    assert_allclose(reference.roc_auc(*ranking), wins / (y.sum() * (1 - y).sum()))


def test_the_precision_recall_curve_and_its_average_agree_with_scikit_learn(reference, ranking):
    # scikit-learn's thresholds ascend, and its curve has an extra end point.
    precision, recall, thresholds = metrics.precision_recall_curve(*ranking)
    theirs = precision[-2::-1], recall[-2::-1], thresholds[::-1]
    assert_allclose(reference.precision_recall_curve(*ranking), theirs)
    assert_allclose(reference.threshold_sweep(*ranking, theirs[2])[1:], theirs[:2])
    assert_allclose(
        reference.average_precision(*ranking), metrics.average_precision_score(*ranking)
    )


@pytest.mark.parametrize(("cost_fp", "cost_fn"), [(1, 1), (1, 10), (3, 1), (1000, 1)])
def test_the_best_threshold_is_the_cheapest_on_scikit_learns_curve(
    reference, ranking, cost_fp, cost_fn
):
    y, _ = ranking
    fpr, tpr, thresholds = metrics.roc_curve(*ranking, drop_intermediate=False)
    costs = np.round(cost_fp * fpr * (1 - y).sum() + cost_fn * (1 - tpr) * y.sum())
    highest_of_the_cheapest = thresholds[costs == costs.min()].max()
    assert reference.best_threshold(*ranking, cost_fp, cost_fn) == highest_of_the_cheapest


@pytest.mark.parametrize("min_recall", [0.001, 0.501, 0.951, 1.0])
def test_the_threshold_for_a_recall_is_the_highest_that_reaches_it(reference, ranking, min_recall):
    y, scores = ranking
    threshold = reference.threshold_for_recall(y, scores, min_recall)
    assert threshold in scores
    assert metrics.recall_score(y, scores >= threshold) >= min_recall
    assert metrics.recall_score(y, scores > threshold) < min_recall


@pytest.mark.parametrize(("cost_fp", "cost_fn"), [(1, 1), (3, 7), (50, 0.5)])
def test_the_bayes_threshold_is_where_the_expected_costs_cross(reference, cost_fp, cost_fn):
    crossing = optimize.brentq(lambda p: (1 - p) * cost_fp - p * cost_fn, 0, 1)
    assert_allclose(reference.bayes_threshold(cost_fp, cost_fn), crossing)


def test_the_brier_score_agrees_with_scikit_learn(reference, forecast):
    assert_allclose(reference.brier_score(*forecast), metrics.brier_score_loss(*forecast))


@pytest.mark.parametrize("n_bins", [1, 10, 64])
def test_calibration_agrees_with_scikit_learn_and_scipy(reference, forecast, n_bins):
    y, p = forecast
    fraction_positive, mean_p = calibration.calibration_curve(y, p, n_bins=n_bins)
    counts = stats.binned_statistic(p, p, "count", n_bins, (0, 1)).statistic
    curve = mean_p, fraction_positive, counts[counts > 0]
    assert_allclose(reference.reliability_curve(y, p, n_bins), curve)
    gaps = stats.binned_statistic(p, p - y, "sum", n_bins, (0, 1)).statistic
    assert_allclose(reference.expected_calibration_error(y, p, n_bins), np.abs(gaps).sum() / len(y))


@pytest.mark.parametrize("function", ["reliability_curve", "expected_calibration_error"])
def test_no_recorded_probability_is_left_to_rounding_at_an_edge(assignment, function):
    for _, p, *given in recorded_calls(assignment, function):
        n_bins = given[0] if given else 10
        distances = np.abs(p[:, None] - np.arange(1, n_bins) / n_bins)
        assert np.all((p >= 0) & (p <= 1))
        assert np.all((distances >= 1e-9) | ((distances == 0) & (n_bins.bit_count() == 1)))


def test_no_recorded_recall_is_left_to_rounding(assignment):
    for y, _, min_recall in recorded_calls(assignment, "threshold_for_recall"):
        positives = int(y.sum())
        distance = np.abs(np.arange(1, positives + 1) / positives - min_recall).min()
        assert 0 < min_recall <= 1 and 0 < positives < len(y)
        assert distance >= 1e-9 or min_recall == 1 or (distance == 0 and positives.bit_count() == 1)


def test_recorded_costs_tie_only_when_they_are_whole_numbers(assignment):
    for y, _, *given in recorded_calls(assignment, "best_threshold"):
        cost_fp, cost_fn = map(Fraction, [*given, 1, 1][:2])
        if cost_fp.denominator == cost_fn.denominator == 1:
            assert len(y) * max(cost_fp, cost_fn) < 2**53
        else:
            # No number of false positives costs nearly the same as some number of false negatives.
            trades = [fp * cost_fp / cost_fn for fp in range(1, len(y))]
            assert all(abs(fn - round(fn)) > 1e-9 for fn in trades if fn < len(y))
