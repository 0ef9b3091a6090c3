import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from autograder.checks import check, expect, expect_error, shaped_like

from ..inputs import tenths, vectors
from .fairness import allowance, robust_loss
from .strategies import (
    boundaries,
    fits,
    models,
    robust_fits,
    scores_and_threshold,
    similar_boundaries,
    similar_cuts,
    similar_fits,
    similar_huber_fits,
    similar_models,
    similar_pairs,
    similar_weighted_fits,
    small_fits,
    small_models,
    small_tables,
    tables,
    targets_and_scores,
)


def data(rows, targets):
    return np.array(rows, dtype=float).reshape(len(targets), -1), np.array(targets, dtype=float)


EMAILS = data([0, 0, 1, 1, 2, 2, 6, 7, 8, 40, 50, 60], [0] * 6 + [1] * 6)
# Every loop settles on these within a few steps, so a mistaken one is recognised by its answer.
WITH_AN_OUTLIER = [
    data([0, 1, 2, 3, 4], [3, 2, 21, 0, -1]),
    data([-2, -1, 0, 1, 2, 3], [-1, 2, -12, 8, 11, 14]),
    data([0, 1, 2, 3, 4, 5], [2, 3, 20, 12, 10, 16]),
    data([1, 2, 3, 4, 5, 6, 7], [-3, -2, 7, 0, 9, 2, 3]),
    data([[0, 0], [2, 0], [0, 2], [2, 2], [1, 1], [3, 1], [1, 3]], [4, 8, -2, 2, 19, 7, -3]),
]
# So many outliers, so near, that the best line depends on where the loss turns straight.
WITH_A_SECOND_LINE = data([0, 0, 0, 0, 0, 1, 1, 1, 1, 1], [0, 0, 0, 2.5, 2.5, 2, 2, 2, 4.5, 4.5])
# Loops need about 50 steps on these. Random data are seldom so slow.
SLOW_FOR_L1 = data([-5, -3, 0, 1, 2, 3, 3, 6], [-7, -5, -2, 24, 0, 6, 6, 4])
SLOW_FOR_HUBER = *data([-9, -5, -2, -2, -1, 3, 6, 7], [-5, -10, 21, 21, 21, 26, 25, 28]), 0.5
# Here the steps are small from the start, which does not mean that the loop has settled.
SMALL_STEPS = *data([0] * 100 + [1] * 100, ([0.025] * 55 + [0.005] * 45) * 2), 0.002
# The residuals are tiny beside the targets.
FAR_FROM_ZERO = data([0, 1, 2, 3, 4, 5], [990, 989, 993, 987, 986, 985])
# The determinant of the normal equations is under 1e-20, and yet they are well conditioned.
TINY_FEATURES = data(np.vstack([np.eye(6), -np.eye(6)]) / 100, np.arange(12) ** 2)

SETTLES = "Does the loop run until it settles?"


def expect_the_least_loss(fit, best, X, y, delta=None):
    """The minimiser need not be unique, so a fit is judged by its objective."""
    w, b = shaped_like(fit, best)
    loss, least = robust_loss(y - X @ w - b, delta), robust_loss(y - X @ best[0] - best[1], delta)
    name = "sum(abs(r))" if delta is None else "the sum of Huber's loss"
    assert loss <= least + allowance(least), (
        f"{name} is {loss:.5g} for this fit, but the best fit gets it down to {least:.5g}"
    )


@check("add_intercept", basic=True, weight=4)
@given(X=small_tables())
def test_add_intercept_puts_a_column_of_ones_last(student, reference, X):
    expect(student.add_intercept(X), reference.add_intercept(X))


@check("add_intercept", weight=3, hint="The column is added whatever X holds.")
@given(X=tables())
def test_add_intercept_is_right_for_any_table(student, reference, X):
    expect(student.add_intercept(X), reference.add_intercept(X))


@check("predict", basic=True, weight=4)
@given(model=small_models())
def test_predict_gives_a_score_for_each_row(student, reference, model):
    expect(student.predict(*model), reference.predict(*model))


@check("predict", weight=3)
@given(model=models() | similar_models)
@example(model=(np.array([[1000.1, 1000.0], [999.7, 1000.0]]), np.array([1.0, -1.0]), 0.0))
def test_predict_is_right_at_any_size_and_scale(student, reference, model):
    expect(student.predict(*model), reference.predict(*model))


@check("mean_squared_error", basic=True, weight=4)
@given(rows=vectors(st.tuples(tenths(-3, 3), tenths(-3, 3)), least=2))
def test_mean_squared_error_is_right_on_ordinary_scores(student, reference, rows):
    y, scores = rows.T.copy()
    expect(student.mean_squared_error(y, scores), reference.mean_squared_error(y, scores))


@check("mean_squared_error", weight=3)
@given(pair=targets_and_scores() | similar_pairs)
@example(pair=(np.zeros(3000), (np.arange(3000) == 2998) * 1.0))
def test_mean_squared_error_is_right_at_any_size_and_scale(student, reference, pair):
    expect(student.mean_squared_error(*pair), reference.mean_squared_error(*pair))


@check("fit_least_squares", basic=True, weight=8)
@given(fit=small_fits(weighted=False))
def test_fit_least_squares_finds_the_best_line(student, reference, fit):
    expect(student.fit_least_squares(*fit), reference.fit_least_squares(*fit))


@check("fit_least_squares", weight=2)
def test_fit_least_squares_fits_the_spam_filter(student):
    X, y = EMAILS
    expect(student.fit_least_squares(X[:9], y[:9]), ([2 / 13], -5 / 39))
    expect(student.fit_least_squares(X, y), ([330 / 20993], 5629 / 20993))


@check("fit_least_squares", weight=5, examples=150)
@given(fit=fits(weighted=False) | similar_fits)
@example(fit=TINY_FEATURES)
def test_fit_least_squares_is_right_at_any_size_and_scale(student, reference, fit):
    expect(student.fit_least_squares(*fit), reference.fit_least_squares(*fit))


@check("fit_weighted_least_squares", basic=True, weight=7, hint="Is each r ** 2 weighted once?")
@given(fit=small_fits(weighted=True))
def test_fit_weighted_least_squares_finds_the_best_line(student, reference, fit):
    expect(student.fit_weighted_least_squares(*fit), reference.fit_weighted_least_squares(*fit))


@check("fit_weighted_least_squares", weight=6, examples=150)
@given(fit=fits(weighted=True) | similar_weighted_fits)
@example(fit=(*TINY_FEATURES, np.linspace(1, 2, 12)))
def test_fit_weighted_least_squares_is_right_for_any_positive_weights(student, reference, fit):
    expect(student.fit_weighted_least_squares(*fit), reference.fit_weighted_least_squares(*fit))


@check("fit_l1", basic=True, weight=7, hint="Which weight turns r ** 2 into abs(r)?")
@pytest.mark.parametrize("fit", WITH_AN_OUTLIER)
def test_fit_l1_is_not_pulled_by_an_outlier(student, reference, fit):
    expect_the_least_loss(student.fit_l1(*fit), reference.fit_l1(*fit), *fit)


@check("fit_l1", weight=6, seconds=6, hint=f"{SETTLES} Is its floor tiny, but not 0?")
@given(fit=robust_fits(huber=False) | similar_fits)
@example(fit=FAR_FROM_ZERO)
@example(fit=SLOW_FOR_L1)
def test_fit_l1_reaches_the_least_loss_at_any_size_and_scale(student, reference, fit):
    expect_the_least_loss(student.fit_l1(*fit), reference.fit_l1(*fit), *fit)


@check("fit_huber", basic=True, weight=6, hint="Which weight gives r ** 2 / 2 the loss's slope?")
@pytest.mark.parametrize("fit", WITH_AN_OUTLIER)
def test_fit_huber_is_pulled_only_a_little_by_an_outlier(student, reference, fit):
    expect_the_least_loss(student.fit_huber(*fit), reference.fit_huber(*fit), *fit, 1.0)


@check("fit_huber", weight=4, hint="delta sets both where the loss turns straight, and its slope.")
@pytest.mark.parametrize("delta", [0.25, 4.0])
@pytest.mark.parametrize("fit", WITH_AN_OUTLIER)
def test_fit_huber_uses_the_given_delta(student, reference, fit, delta):
    best = reference.fit_huber(*fit, delta)
    expect_the_least_loss(student.fit_huber(*fit, delta), best, *fit, delta)


@check("fit_huber")
def test_fit_huber_has_a_delta_of_1_by_default(student, reference):
    fit = WITH_A_SECOND_LINE
    expect_the_least_loss(student.fit_huber(*fit), reference.fit_huber(*fit), *fit, 1.0)


@check("fit_huber", weight=4, seconds=6, hint=f"{SETTLES} Can a residual be 0?")
@given(fit=robust_fits(huber=True) | similar_huber_fits)
@example(fit=(*FAR_FROM_ZERO, 0.25))
@example(fit=SLOW_FOR_HUBER)
@example(fit=SMALL_STEPS)
def test_fit_huber_reaches_the_least_loss_at_any_size_and_scale(student, reference, fit):
    expect_the_least_loss(student.fit_huber(*fit), reference.fit_huber(*fit), *fit)


@check("classify", basic=True, weight=3)
@given(scores=vectors(tenths(0, 1).filter(lambda score: score != 0.5), least=2))
def test_classify_flags_the_scores_above_one_half_by_default(student, reference, scores):
    expect(student.classify(scores), reference.classify(scores))


@check("classify", weight=2, hint="A score at the threshold is positive; one just below is not.")
@given(case=scores_and_threshold(default=True))
def test_classify_is_right_on_and_near_the_default_threshold(student, reference, case):
    scores, _ = case
    expect(student.classify(scores), reference.classify(scores))


@check("classify", weight=2, hint="Any finite number is a threshold, 0 included.")
@given(case=scores_and_threshold(default=False) | similar_cuts)
@example(case=(np.array([0.0, 1.0]), 0.0))
@example(case=(np.array([1.0, 0.0, 1.0]), 2.0))
@example(case=(np.array([-0.0, -1.0, 0.0]), 0.0))
@example(case=(np.array([0.5, 0.500002, 0.6]), 0.500001))
def test_classify_is_right_for_any_threshold(student, reference, case):
    expect(student.classify(*case), reference.classify(*case))


@check("decision_boundary", basic=True, weight=3)
@given(w=tenths(0.1, 4), b=tenths(-4, 4))
def test_decision_boundary_is_where_the_score_is_one_half_by_default(student, w, b):
    expect(student.decision_boundary(w, b), (0.5 - b) / w)


@check("decision_boundary", weight=3)
@given(boundary=boundaries() | similar_boundaries)
@example(boundary=(1e-170, 0.0, 3e-170))
@example(boundary=(1e170, -2e170, 0.5))
def test_decision_boundary_is_right_for_any_threshold_and_scale(student, reference, boundary):
    expect(student.decision_boundary(*boundary), reference.decision_boundary(*boundary))


@check("decision_boundary")
def test_decision_boundary_refuses_a_flat_line(student):
    for arguments in [(0.0, 1.0), (0, -2), (0.0, 0.0), (0.0, 0.5), (-0.0, 3.0, 3.0)]:
        expect_error(ValueError, student.decision_boundary, *arguments)
