import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from autograder.checks import check, expect

from ..inputs import tenths
from . import corners
from .strategies import (
    labels_and_probabilities,
    labels_and_scores,
    labels_with,
    models,
    small_models,
)

any_eps = st.sampled_from([0.1, 0.25, 0.01, 0.4, 0.499]) | st.floats(-15, -1).map(lambda k: 10**k)


def clipping_tolerance(y, p, eps):
    """1 - eps is rounded, so clipping p and clipping the true class's probability differ a bit."""
    rounding = abs(np.log((1 - (1 - eps)) / eps)) + 1e-19 / eps
    return 1e-9 + 1.5 * rounding * np.mean((y == 0) & (p >= 1 - eps))


def finite_differences(loss, w, b, step=1e-6):
    """(dw, db) of loss(w, b), by nudging one parameter at a time."""
    dw = [loss(w + nudge, b) - loss(w - nudge, b) for nudge in step * np.eye(len(w))]
    db = loss(w, b + step) - loss(w, b - step)
    return np.array(dw) / (2 * step), db / (2 * step)


@check("log_loss", basic=True, weight=4)
@given(data=labels_with(tenths(0.1, 0.9)))
def test_log_loss_is_right_on_ordinary_probabilities(student, reference, data):
    y, p = data
    expect(student.log_loss(y, p), reference.log_loss(y, p))


@check("log_loss", weight=2)
@given(data=labels_and_probabilities(ends=False))
def test_log_loss_ignores_the_order_of_any_number_of_rows(student, reference, data):
    y, p = data
    expect(student.log_loss(y[::-1], p[::-1]), reference.log_loss(y, p))


@check("log_loss", weight=3, hint="What is log(0)? Look at both ends of the range.")
@given(data=labels_and_probabilities(ends=True))
def test_log_loss_clips_probabilities_at_0_and_1(student, reference, data):
    y, p = data
    expect(student.log_loss(y, p), reference.log_loss(y, p), atol=clipping_tolerance(y, p, 1e-15))


@check("log_loss")
@given(data=labels_and_probabilities(ends=st.booleans()), eps=any_eps)
def test_log_loss_uses_the_given_eps(student, reference, data, eps):
    y, p = data
    expected = reference.log_loss(y, p, eps)
    expect(student.log_loss(y, p, eps), expected, atol=clipping_tolerance(y, p, eps))


@check("log_loss")
def test_log_loss_is_right_in_the_corners(student, reference):
    for case in corners.LABELS_AND_PROBABILITIES:
        expect(student.log_loss(*case), reference.log_loss(*case))


@check("log_loss_from_scores", basic=True, weight=4)
@given(data=labels_with(tenths(-6, 6)))
def test_log_loss_from_scores_is_the_log_loss_of_the_sigmoid(student, reference, data):
    y, z = data
    expect(student.log_loss_from_scores(y, z), reference.log_loss(y, reference.sigmoid(z)))


@check("log_loss_from_scores", weight=2)
@given(data=labels_and_scores(huge=False))
def test_log_loss_from_scores_treats_the_two_classes_alike(student, reference, data):
    y, z = data
    expect(student.log_loss_from_scores(1 - y, -z), reference.log_loss_from_scores(y, z))


@check("log_loss_from_scores")
def test_log_loss_from_scores_is_right_in_the_corners(student, reference):
    for case in corners.LABELS_AND_SCORES:
        expect(student.log_loss_from_scores(*case), reference.log_loss_from_scores(*case))


@check("log_loss_from_scores", weight=3, stable=True, hint="Simplify log(sigmoid(z)) on paper.")
@given(data=labels_and_scores(huge=True))
def test_log_loss_from_scores_is_stable_on_huge_scores(student, reference, data):
    y, z = data
    expect(student.log_loss_from_scores(y, z), reference.log_loss_from_scores(y, z))


@check("log_loss_from_scores", stable=True, hint="An exact formula needs no cut-off.")
def test_log_loss_from_scores_is_stable_near_the_limits_of_a_float(student, reference):
    for case in corners.LABELS_AND_HUGE_SCORES:
        expect(student.log_loss_from_scores(*case), reference.log_loss_from_scores(*case))


@check("log_loss_gradient", basic=True, weight=6)
@given(model=small_models())
def test_log_loss_gradient_agrees_with_finite_differences(student, reference, model):
    X, y, w, b = model
    slopes = finite_differences(lambda w, b: reference.log_loss_from_scores(y, X @ w + b), w, b)
    expect(student.log_loss_gradient(X, y, w, b), slopes, atol=1e-7)


@check("log_loss_gradient", weight=4, examples=150)
@given(model=models())
def test_log_loss_gradient_is_right_at_any_size_and_scale(student, reference, model):
    expect(student.log_loss_gradient(*model), reference.log_loss_gradient(*model))


@check("log_loss_gradient")
def test_log_loss_gradient_is_right_in_the_corners(student, reference):
    for case in corners.MODELS:
        expect(student.log_loss_gradient(*case), reference.log_loss_gradient(*case))


@check("squared_loss_gradient", basic=True, weight=3)
@given(model=small_models())
def test_squared_loss_gradient_agrees_with_finite_differences(student, reference, model):
    X, y, w, b = model
    slopes = finite_differences(lambda w, b: np.mean((reference.sigmoid(X @ w + b) - y) ** 2), w, b)
    expect(student.squared_loss_gradient(X, y, w, b), slopes, atol=1e-7)


@check("squared_loss_gradient")
def test_squared_loss_gradient_vanishes_where_the_model_is_most_wrong(student):
    X, y, w = np.array([[1.0]]), np.array([1]), np.array([-10.0])
    expect(student.squared_loss_gradient(X, y, w, 0.0), ([-9.078749e-5], -9.078749e-5))


@check("squared_loss_gradient", weight=2, examples=150)
@given(model=models())
def test_squared_loss_gradient_is_right_at_any_size_and_scale(student, reference, model):
    expect(student.squared_loss_gradient(*model), reference.squared_loss_gradient(*model))


@check("squared_loss_gradient")
def test_squared_loss_gradient_is_right_in_the_corners(student, reference):
    for case in corners.MODELS:
        expect(student.squared_loss_gradient(*case), reference.squared_loss_gradient(*case))
