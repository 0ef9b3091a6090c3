import numpy as np
from hypothesis import assume, given
from hypothesis import strategies as st

from autograder.checks import check, expect, expect_error

from ..inputs import tenths
from . import corners
from .strategies import MODERATE, boundaries, models, small_models, trainings

FOUR_POINTS = np.array([[-1.0], [0.5], [1.0], [2.0]]), np.array([0, 1, 0, 1])
SEPARABLE = np.array([[-1.0, 0.5], [1.0, 1.0], [2.0, -0.5]]), np.array([0, 1, 1])


def expect_the_same_fit(student, reference, X, *settings):
    w, b = reference.fit_logistic(X, *settings)
    assume(np.abs(X @ w + b).max() <= MODERATE)
    expect(student.fit_logistic(X, *settings), (w, b))


@check("predict_proba", basic=True, weight=3)
@given(model=small_models())
def test_predict_proba_is_the_sigmoid_of_the_scores(student, reference, model):
    X, _, w, b = model
    expect(student.predict_proba(X, w, b), reference.sigmoid(X @ w + b))


@check("predict_proba")
@given(model=models())
def test_predict_proba_is_right_at_any_size_and_scale(student, reference, model):
    X, _, w, b = model
    expect(student.predict_proba(X, w, b), reference.predict_proba(X, w, b))


@check("predict_proba")
def test_predict_proba_is_right_in_the_corners(student, reference):
    for X, _, w, b in corners.MODELS:
        expect(student.predict_proba(X, w, b), reference.predict_proba(X, w, b))


@check("fit_logistic", basic=True, weight=5)
@given(model=small_models(), n_iter=st.integers(1, 4))
def test_fit_logistic_takes_gradient_steps_from_zeros(student, reference, model, n_iter):
    X, y, _, _ = model
    expect_the_same_fit(student, reference, X, y, 0.1, n_iter)


@check("fit_logistic", weight=3)
@given(training=trainings(penalised=False))
def test_fit_logistic_takes_exactly_the_steps_asked_for(student, reference, training):
    expect_the_same_fit(student, reference, *training)


@check("fit_logistic", weight=4, hint="What is the gradient of l2 / 2 * sum(w ** 2)?")
@given(training=trainings(penalised=True))
def test_fit_logistic_penalises_the_weights_but_not_the_bias(student, reference, training):
    expect_the_same_fit(student, reference, *training)


@check("fit_logistic", weight=2, seconds=6)
def test_fit_logistic_has_the_stated_defaults_and_never_stops_early(student, reference):
    expect_the_same_fit(student, reference, *FOUR_POINTS)
    expect_the_same_fit(student, reference, *SEPARABLE, 0.5, 1100)


@check("fit_logistic")
def test_fit_logistic_starts_afresh_with_the_settings_of_each_call(student, reference):
    for case in corners.TRAININGS:
        expect(student.fit_logistic(*case), reference.fit_logistic(*case))


@check("decision_boundary", basic=True, weight=2)
@given(w=tenths(-4, 4).filter(bool), b=tenths(-4, 4))
def test_decision_boundary_is_where_the_score_is_zero_by_default(student, w, b):
    expect(student.decision_boundary(w, b), -b / w)


@check("decision_boundary")
@given(boundary=boundaries())
def test_decision_boundary_is_right_for_any_threshold_and_scale(student, reference, boundary):
    expect(student.decision_boundary(*boundary), reference.decision_boundary(*boundary))


@check("decision_boundary")
def test_decision_boundary_refuses_a_weight_of_zero(student):
    for arguments in [(0.0, 1.0), (0, -2), (0.0, 0.0), (-0.0, 1.0, 0.3)]:
        expect_error(ValueError, student.decision_boundary, *arguments)


@check("decision_boundary")
def test_decision_boundary_is_right_in_the_corners(student, reference):
    for case in corners.BOUNDARIES:
        expect(student.decision_boundary(*case), reference.decision_boundary(*case))
