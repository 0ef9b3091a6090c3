"""The public tests. Run them with `python -m pytest`, or one with `python -m pytest -k classify`.

`student` stands for your code. A test with `@given` is run on many inputs that Hypothesis makes up.
"""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from autograder.checks import check, expect, expect_error, shaped_like

numbers = st.integers(-50, 50).map(lambda k: k / 10 + 0.05)

X = np.array([[1.5, 2.0], [3.0, -1.0], [0.0, 4.0], [2.0, 2.5]])
Y = np.array([1.0, 0.0, 2.5, 4.0])
W = np.array([0.5, -0.25])
# Seven points on the line 2 * x + 1, but for two outliers.
LINE = np.array([[0.5], [1.5], [2.5], [3.5], [4.5], [5.5], [6.5]])
STRAYS = np.array([2.0, 4.0, 26.0, 8.0, 1.0, 12.0, 14.0])


def residual_sizes(fit, X, y):
    w, b = shaped_like(fit, (np.zeros(X.shape[1]), 0.0))
    return np.abs(y - X @ w - b)


def expect_near_the_least(loss, least):
    assert loss <= 1.01 * least + 1e-4, f"this fit's loss is {loss:.5g}; the best is {least:.5g}"


@check("add_intercept", basic=True)
def test_add_intercept_gives_the_examples(student):
    expect(student.add_intercept(X[:2]), [[1.5, 2, 1], [3, -1, 1]])
    expect(student.add_intercept(LINE[:3]), [[0.5, 1], [1.5, 1], [2.5, 1]])
    expect(student.add_intercept(X[3:]), [[2, 2.5, 1]])


@check("predict", basic=True)
def test_predict_gives_the_examples(student):
    expect(student.predict(X, W, 0.75), [1, 2.5, -0.25, 1.125])
    expect(student.predict(X[:2], -W, 0.25), [0, -1.5])
    expect(student.predict(LINE[:3], np.array([2.0]), 1.25), [2.25, 4.25, 6.25])


@check("predict")
@given(b=numbers)
def test_predict_gives_a_row_of_zeros_the_bias(student, b):
    expect(student.predict(np.zeros((1, 2)), W, b), [b])


@check("mean_squared_error", basic=True)
def test_mean_squared_error_gives_the_examples(student):
    expect(student.mean_squared_error(Y, np.zeros(4)), 5.8125)
    expect(student.mean_squared_error(Y[:2], np.array([0.25, 2.0])), 2.28125)
    expect(student.mean_squared_error(Y[:3], np.array([4.0, 0.0, -0.5])), 6)


@check("mean_squared_error")
@given(miss=numbers)
def test_mean_squared_error_of_equal_misses_is_their_square(student, miss):
    expect(student.mean_squared_error(Y, Y + miss), miss**2)


@check("fit_least_squares", basic=True)
def test_fit_least_squares_gives_the_examples(student):
    expect(student.fit_least_squares(LINE[:3], Y[:3]), ([0.75], 1 / 24))
    expect(student.fit_least_squares(LINE[:4], Y), ([1.15], -0.425))
    expect(student.fit_least_squares(X, Y), ([2.1276923, 1.7615385], -4.8853846))


@check("fit_least_squares")
@given(b=numbers)
def test_fit_least_squares_recovers_an_exact_line(student, b):
    expect(student.fit_least_squares(X, X @ W + b), (W, b))


@check("fit_weighted_least_squares", basic=True, hint="Is each r ** 2 weighted once?")
def test_fit_weighted_least_squares_gives_the_examples(student):
    fit, weights = student.fit_weighted_least_squares, np.array([1.0, 4.0, 1.0, 0.5])
    expect(fit(LINE[:3], Y[:3], weights[:3]), ([0.75], -0.54166667))
    expect(fit(LINE[:4], Y, weights), ([1.21], -1.155))
    expect(fit(X, Y, weights), ([1.8679245, 1.5660377], -4.1037736))


@check("fit_weighted_least_squares")
@given(weight=numbers.map(abs))
def test_fit_weighted_least_squares_with_equal_weights_is_least_squares(student, weight):
    expect(student.fit_weighted_least_squares(LINE[:4], Y, np.full(4, weight)), ([1.15], -0.425))


@check("fit_l1", basic=True, hint="Which weight turns r ** 2 into abs(r)?")
def test_fit_l1_reaches_the_least_loss_on_the_examples(student):
    for y, least in [(STRAYS, 29), (5 - 3 * STRAYS, 87), (STRAYS / 1000, 0.029)]:
        expect_near_the_least(residual_sizes(student.fit_l1(LINE, y), LINE, y).sum(), least)


@check("fit_huber", basic=True, hint="Which weight gives r ** 2 / 2 the loss's slope?")
def test_fit_huber_reaches_the_least_loss_on_the_examples(student):
    for delta, least in [(1.0, 27.9231), (0.2, 5.757), (5.0, 118.077)]:
        size = residual_sizes(student.fit_huber(LINE, STRAYS, delta), LINE, STRAYS)
        losses = np.where(size <= delta, size**2 / 2, delta * (size - delta / 2))
        expect_near_the_least(losses.sum(), least)


@check("classify", basic=True)
def test_classify_gives_the_examples(student):
    expect(student.classify(np.array([0.25, 0.75, 9.1])), [0, 1, 1])
    expect(student.classify(Y, 1.75), [0, 0, 1, 1])
    expect(student.classify(W, 0.125), [1, 0])


@check("classify")
@given(threshold=numbers)
def test_classify_flags_a_score_at_the_threshold(student, threshold):
    expect(student.classify(threshold + np.array([-1, 0, 1]), threshold), [0, 1, 1])


@check("decision_boundary", basic=True)
def test_decision_boundary_gives_the_examples(student):
    expect(student.decision_boundary(2.0, -7.5), 4)
    expect(student.decision_boundary(-0.25, 1.25), 3)
    expect(student.decision_boundary(2.0, -7.5, 0.75), 4.125)


@check("decision_boundary")
def test_decision_boundary_refuses_a_flat_line(student):
    expect_error(ValueError, student.decision_boundary, 0.0, 2.5)
