"""The public tests. Run them with `python -m pytest`, or one with `python -m pytest -k one_hot`.

`student` stands for your code. A test with `@given` is run on many inputs that Hypothesis makes up.
"""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from autograder.checks import check, expect

numbers = st.integers(-50, 50).map(lambda k: k / 10 + 0.05)

X = np.array([[1.25], [-2.0], [0.5], [3.0]])
Y = np.array([1, 0, 2, 2])
W = np.array([[-0.5, 0.25, 1.0]])
B = np.array([0.25, 1.0, -0.5])
# The softmax of log(P) is P itself.
P = np.array([[0.1, 0.2, 0.7], [0.5, 0.25, 0.25], [0.6, 0.3, 0.1], [0.2, 0.4, 0.4]])


@check("one_hot", basic=True)
def test_one_hot_gives_the_examples(student):
    expect(student.one_hot(np.array([1, 0, 1, 1, 0, 1]), 2), [[0, 1], [1, 0], [0, 1]] * 2)
    expect(student.one_hot(np.array([5, 2]), 6), [[0, 0, 0, 0, 0, 1], [0, 0, 1, 0, 0, 0]])
    expect(student.one_hot(np.array([1]), 7), [[0, 1, 0, 0, 0, 0, 0]])


@check("softmax", basic=True)
def test_softmax_gives_the_examples(student):
    expect(student.softmax(np.array([[0.0, 1.25]])), [[0.22270014, 0.77729986]])
    expect(student.softmax(B), [0.27860069, 0.58979766, 0.13160165])
    expect(student.softmax(np.log(P)), P)


@check("softmax")
@given(shift=numbers)
def test_softmax_is_the_same_when_every_score_is_shifted(student, shift):
    expect(student.softmax(np.log(P) + shift), P)


@check("softmax", stable=True, hint="What can you do to a row without changing its odds?")
def test_softmax_is_stable_on_huge_scores(student):
    Z = np.array([[2500.0, 2500.0], [-2500.0, -1500.0]])
    expect(student.softmax(Z), [[0.5, 0.5], [0, 1]])


@check("cross_entropy", basic=True)
def test_cross_entropy_gives_the_examples(student):
    expect(student.cross_entropy(Y, X @ W + B), 0.74828088)
    expect(student.cross_entropy(Y, np.log(P)), -np.log([0.2, 0.5, 0.1, 0.4]).mean())
    expect(student.cross_entropy(Y[:2], np.log(P[:2])), -np.log([0.2, 0.5]).mean())


@check("cross_entropy")
@given(score=numbers, k=st.integers(3, 6))
def test_cross_entropy_of_k_equal_scores_is_log_k(student, score, k):
    expect(student.cross_entropy(Y, np.full((4, k), score)), np.log(k))


@check("cross_entropy", stable=True, hint="Simplify log(softmax(Z)) on paper.")
def test_cross_entropy_is_stable_on_huge_scores(student):
    expect(student.cross_entropy(Y[:2], np.array([[2500.0, 0.0], [-2500.0, -1000.0]])), 2000)


@check("cross_entropy_gradient", basic=True)
def test_cross_entropy_gradient_gives_the_examples(student):
    expected = [[0.72916667, -0.083333333, -0.64583333]], [0.083333333, 0.083333333, -0.16666667]
    expect(student.cross_entropy_gradient(X, Y, 0 * W, 0 * B), expected)
    expected = [[0.23508873, 0.020320472, -0.25540921]], [-0.0033797013, 0.20193702, -0.19855732]
    expect(student.cross_entropy_gradient(X, Y, W, B), expected)
    expected = [[1.2786319, -0.82747302, -0.45115884]], [-0.2120147, -0.044518323, 0.25653302]
    expect(student.cross_entropy_gradient(X[:2], Y[:2], -W, B), expected)


@check("fit_softmax", basic=True, hint="Work out the first step on paper.")
def test_fit_softmax_gives_the_examples(student):
    expect(student.fit_softmax(X, Y, 3, 0.48, 1), ([[-0.35, 0.04, 0.31]], [-0.04, -0.04, 0.08]))
    expected = [[-0.31187503, 0.041656746, 0.27021829]], [-0.031918602, -0.038030425, 0.069949027]
    expect(student.fit_softmax(X, Y, 3, 0.25, 2), expected)
    expected = [[-1.2525287, 0.4378307, 0.81469801]], [-0.21590228, 0.013315928, 0.20258635]
    expect(student.fit_softmax(X, Y, 3, 0.25, 30), expected)


@check("predict_class", basic=True)
def test_predict_class_gives_the_examples(student):
    expect(student.predict_class(X, W, B), [1, 0, 1, 2])
    expect(student.predict_class(X, -W, B), [0, 1, 1, 0])
    expect(student.predict_class(X, W, -B), [2, 0, 2, 2])


@check("predict_class")
@given(score=st.integers(2, 9), k=st.integers(2, 5))
def test_predict_class_gives_a_tie_to_the_lowest_label(student, score, k):
    tied = np.full(k, float(score))
    expect(student.predict_class(np.ones((1, 1)), np.zeros((1, k)), tied), [0])


@check("fit_indicator_regression", basic=True)
def test_fit_indicator_regression_gives_the_examples(student):
    expected = [[-4 / 13, 4 / 13]], [5 / 13, 8 / 13]
    expect(student.fit_indicator_regression(X[:2], Y[:2], 2), expected)
    expected = [[-0.20798065, 0.043530834, 0.16444982]], [0.3929867, 0.22007255, 0.38694075]
    expect(student.fit_indicator_regression(X, Y, 3), expected)
    expected = [[-0.2, 0, 0.2]], [0.43333333, 0, 0.56666667]
    expect(student.fit_indicator_regression(X[1:], Y[1:], 3), expected)


@check("fit_indicator_regression")
@given(start=numbers)
def test_fit_indicator_regression_passes_through_two_points(student, start):
    expected = [[-1, 1]], [1 + start, -start]
    expect(
        student.fit_indicator_regression(np.array([[start], [start + 1]]), 1 - Y[:2], 2), expected
    )
