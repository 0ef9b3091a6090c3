import numpy as np
from hypothesis import assume, given
from hypothesis import strategies as st

from autograder.checks import check, expect

from . import corners
from .strategies import (
    MODERATE,
    classifiers,
    classifiers_with_ties,
    fits,
    has_clear_winners,
    labels,
    labels_and_scores,
    models,
    scores_of_either_shape,
    small_fits,
    small_labels,
    small_models,
    small_scores,
    trainings,
)

THREE_IN_A_ROW = np.array([[-5.0, -4, -3, -1, 0, 1, 3, 4, 5]]).T.copy(), np.repeat([0, 1, 2], 3)
OVERLAPPING = np.array([[-1.0], [0.5], [1.0], [2.0]]), np.array([0, 1, 0, 2])
SEPARABLE = np.array([[-1.0], [1.0]]), np.array([1, 0])
# Equal classes leave the bias at rest, and tiny features then give a tiny gradient.
NEARLY_FLAT = np.array([[-2e-8], [1e-8]]), np.array([0, 1])


def slopes(loss, point, step=1e-6):
    """The gradient of `loss` at an array, by nudging one entry at a time."""
    nudges = step * np.eye(point.size).reshape(-1, *point.shape)
    rises = [loss(point + nudge) - loss(point - nudge) for nudge in nudges]
    return np.reshape(rises, point.shape) / (2 * step)


def expect_the_same_fit(student, reference, X, *settings):
    W, b = reference.fit_softmax(X, *settings)
    assume(np.abs(X @ W + b).max() <= MODERATE)
    expect(student.fit_softmax(X, *settings), (W, b))


@check("one_hot", basic=True, weight=5)
@given(case=small_labels())
def test_one_hot_marks_the_column_of_each_label(student, reference, case):
    expect(student.one_hot(*case), reference.one_hot(*case))


@check("one_hot", weight=3, hint="A class with no examples still has its column.")
@given(case=labels())
def test_one_hot_is_right_at_any_size_and_with_absent_classes(student, reference, case):
    expect(student.one_hot(*case), reference.one_hot(*case))


@check("one_hot")
def test_one_hot_is_right_in_the_corners(student, reference):
    for case in corners.LABELS:
        expect(student.one_hot(*case), reference.one_hot(*case))


@check("softmax", basic=True, weight=6)
@given(case=small_scores())
def test_softmax_turns_each_row_into_probabilities(student, reference, case):
    _, Z = case
    expect(student.softmax(Z), reference.softmax(Z))


@check("softmax", weight=3, hint="Z may have one axis or two. The classes are on the last.")
@given(Z=scores_of_either_shape(huge=False))
def test_softmax_is_right_on_one_row_or_many(student, reference, Z):
    expect(student.softmax(Z), reference.softmax(Z))


@check("softmax")
def test_softmax_is_right_in_the_corners(student, reference):
    for case in corners.SCORES:
        expect(student.softmax(*case), reference.softmax(*case))


@check("softmax", weight=4, stable=True, hint="What can you do to a row without changing its odds?")
@given(Z=scores_of_either_shape(huge=True))
def test_softmax_is_stable_on_huge_scores(student, reference, Z):
    expect(student.softmax(Z), reference.softmax(Z))


@check("softmax", stable=True, hint="A sum can overflow when none of its terms does.")
def test_softmax_is_stable_near_the_limits_of_a_float(student, reference):
    for case in corners.HUGE_SCORES:
        expect(student.softmax(*case), reference.softmax(*case))


@check("cross_entropy", basic=True, weight=6)
@given(case=small_scores())
def test_cross_entropy_is_the_mean_surprise_at_the_true_class(student, reference, case):
    y, Z = case
    expect(student.cross_entropy(y, Z), -np.log(reference.softmax(Z)[np.arange(len(y)), y]).mean())


@check("cross_entropy", weight=3)
@given(case=labels_and_scores(huge=False))
def test_cross_entropy_is_right_at_any_size_and_with_absent_classes(student, reference, case):
    expect(student.cross_entropy(*case), reference.cross_entropy(*case))


@check("cross_entropy")
def test_cross_entropy_is_right_in_the_corners(student, reference):
    for case in corners.LABELS_AND_SCORES:
        expect(student.cross_entropy(*case), reference.cross_entropy(*case))


@check("cross_entropy", weight=4, stable=True, hint="Simplify log(softmax(Z)) on paper.")
@given(case=labels_and_scores(huge=True))
def test_cross_entropy_is_stable_on_huge_scores(student, reference, case):
    expect(student.cross_entropy(*case), reference.cross_entropy(*case))


@check("cross_entropy", stable=True, hint="An exact formula needs no cut-off.")
def test_cross_entropy_is_stable_near_the_limits_of_a_float(student, reference):
    for case in corners.LABELS_AND_HUGE_SCORES:
        expect(student.cross_entropy(*case), reference.cross_entropy(*case))


@check("cross_entropy_gradient", basic=True, weight=8)
@given(model=small_models())
def test_cross_entropy_gradient_is_right_on_ordinary_models(student, reference, model):
    expect(student.cross_entropy_gradient(*model), reference.cross_entropy_gradient(*model))


@check("cross_entropy_gradient")
def test_cross_entropy_gradient_agrees_with_finite_differences(student, reference):
    (X, y), W, b = THREE_IN_A_ROW, np.array([[0.3, -0.2, 0.1]]), np.array([0.5, 0.0, -1.0])
    dW = slopes(lambda W: reference.cross_entropy(y, X @ W + b), W)
    db = slopes(lambda b: reference.cross_entropy(y, X @ W + b), b)
    expect(student.cross_entropy_gradient(X, y, W, b), (dW, db), atol=1e-8)


@check("cross_entropy_gradient", weight=5, hint="A class may have no examples.")
@given(model=models())
def test_cross_entropy_gradient_is_right_at_any_size_and_scale(student, reference, model):
    expect(student.cross_entropy_gradient(*model), reference.cross_entropy_gradient(*model))


@check("cross_entropy_gradient")
def test_cross_entropy_gradient_is_right_in_the_corners(student, reference):
    for case in corners.MODELS:
        expect(student.cross_entropy_gradient(*case), reference.cross_entropy_gradient(*case))


@check("fit_softmax", basic=True, weight=8)
@given(model=small_models(), n_iter=st.integers(1, 3))
def test_fit_softmax_takes_gradient_steps_from_zeros(student, reference, model, n_iter):
    X, y, _, b = model
    expect_the_same_fit(student, reference, X, y, len(b), 0.1, n_iter)


@check("fit_softmax", weight=5)
@given(training=trainings())
def test_fit_softmax_takes_exactly_the_steps_asked_for(student, reference, training):
    expect_the_same_fit(student, reference, *training)


@check("fit_softmax", weight=3, seconds=6)
def test_fit_softmax_has_the_stated_defaults_and_never_stops_early(student, reference):
    for training in [(*NEARLY_FLAT, 2, 1.0, 30), (*OVERLAPPING, 3), (*SEPARABLE, 2, 1, 1100)]:
        expect(student.fit_softmax(*training), reference.fit_softmax(*training))


@check("fit_softmax")
def test_fit_softmax_starts_afresh_with_the_settings_of_each_call(student, reference):
    for case in corners.TRAININGS:
        expect(student.fit_softmax(*case), reference.fit_softmax(*case))


@check("predict_class", basic=True, weight=4)
@given(model=small_models())
def test_predict_class_picks_the_highest_score(student, reference, model):
    X, _, W, b = model
    assume(has_clear_winners(X, W, b))
    expect(student.predict_class(X, W, b), reference.predict_class(X, W, b))


@check("predict_class", weight=2, hint="Scores may be huge, all negative, or very close.")
@given(model=classifiers())
def test_predict_class_is_right_at_any_size_and_scale(student, reference, model):
    expect(student.predict_class(*model), reference.predict_class(*model))


@check("predict_class", weight=2)
@given(model=classifiers_with_ties())
def test_predict_class_gives_a_tie_to_the_lowest_label(student, reference, model):
    expect(student.predict_class(*model), reference.predict_class(*model))


@check("predict_class")
def test_predict_class_is_right_in_the_corners(student, reference):
    for X, _, W, b in corners.MODELS:
        expect(student.predict_class(X, W, b), reference.predict_class(X, W, b))


@check("fit_indicator_regression", basic=True, weight=7)
@given(fit=small_fits())
def test_fit_indicator_regression_fits_a_line_for_each_class(student, reference, fit):
    expect(student.fit_indicator_regression(*fit), reference.fit_indicator_regression(*fit))


@check("fit_indicator_regression")
def test_fit_indicator_regression_masks_the_middle_class(student):
    expected = [[-2 / 17, 0, 2 / 17]], [1 / 3, 1 / 3, 1 / 3]
    expect(student.fit_indicator_regression(*THREE_IN_A_ROW, 3), expected)


@check("fit_indicator_regression", weight=4, hint="A class with no examples still has its line.")
@given(fit=fits())
def test_fit_indicator_regression_is_right_at_any_size_and_scale(student, reference, fit):
    expect(student.fit_indicator_regression(*fit), reference.fit_indicator_regression(*fit))


@check("fit_indicator_regression")
def test_fit_indicator_regression_is_right_in_the_corners(student, reference):
    for case in corners.FITS:
        expect(student.fit_indicator_regression(*case), reference.fit_indicator_regression(*case))
