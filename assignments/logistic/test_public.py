"""The public tests. Run them with `python -m pytest`, or one with `python -m pytest -k sigmoid`.

`student` stands for your code. A test with `@given` is run on many inputs that Hypothesis makes up.
"""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from autograder.checks import check, expect, expect_error

scores = st.integers(-50, 50).map(lambda k: k / 10 + 0.05)
probabilities = st.integers(1, 99).map(lambda k: k / 100)

X = np.array([[1.0, 2.0], [3.0, -1.0], [0.0, 4.0]])
Y = np.array([1, 0, 1])
W = np.array([0.5, -0.25])


@check("sigmoid", basic=True)
def test_sigmoid_gives_the_examples(student):
    expect(student.sigmoid(np.array([0.0, 1.25, -0.75])), [0.5, 0.7772999, 0.3208213])
    expect(student.sigmoid(2.25), 0.9046505)
    expect(student.sigmoid(np.zeros((2, 3))), np.full((2, 3), 0.5))


@check("sigmoid")
@given(z=scores)
def test_sigmoid_of_z_and_of_minus_z_add_up_to_1(student, z):
    expect(student.sigmoid(z) + student.sigmoid(-z), 1, rtol=1e-5, what="their sum")


@check("sigmoid", stable=True, hint="For which sign of z does exp(-z) grow huge?")
def test_sigmoid_is_stable_on_huge_scores(student):
    expect(student.sigmoid(np.array([-2500.0, 2500.0])), [0, 1])


@check("sigmoid_derivative", basic=True)
def test_sigmoid_derivative_gives_the_examples(student):
    z = np.array([0.0, 1.25, -0.75])
    expect(student.sigmoid_derivative(z), [0.25, 0.1731048, 0.2178950])
    expect(student.sigmoid_derivative(2.25), 0.08625794)
    expect(student.sigmoid_derivative(np.array([[-2.25]])), [[0.08625794]])


@check("sigmoid_derivative", stable=True, hint="Can you write it with the sigmoid alone?")
def test_sigmoid_derivative_is_stable_on_huge_scores(student):
    expect(student.sigmoid_derivative(np.array([-2500.0, 2500.0])), [0, 0])


@check("logit", basic=True)
def test_logit_gives_the_examples(student):
    expect(student.logit(np.array([0.5, 0.75, 0.02])), [0, 1.0986123, -3.8918203])
    expect(student.logit(0.25), -1.0986123)
    expect(student.logit(np.array([[0.98]])), [[3.8918203]])


@check("logit")
@given(p=probabilities)
def test_logit_changes_sign_when_the_classes_swap(student, p):
    expect(student.logit(p) + student.logit(1 - p), 0, atol=1e-5, what="their sum")


@check("log_loss", basic=True)
def test_log_loss_gives_the_examples(student):
    expect(student.log_loss(np.array([1, 0]), np.array([0.75, 0.5])), 0.4904146)
    expect(student.log_loss(Y, np.array([0.95, 0.25, 0.05])), 1.1115692)


@check("log_loss")
@given(p=probabilities, n=st.integers(2, 5))
def test_log_loss_is_a_mean(student, p, n):
    expect(student.log_loss(np.ones(n, dtype=np.int64), np.full(n, p)), -np.log(p))


@check("log_loss", hint="What is log(0)? Look at both ends of the range.")
def test_log_loss_clips_with_eps(student):
    expect(student.log_loss(np.array([1, 0]), np.array([0.0, 1.0]), 0.05), 2.9957323)


@check("log_loss_from_scores", basic=True)
def test_log_loss_from_scores_gives_the_examples(student):
    expect(student.log_loss_from_scores(np.array([1, 0]), np.array([1.25, 0.0])), 0.4725381)
    expect(student.log_loss_from_scores(Y, np.array([-0.75, 2.25, 0.0])), 1.3934083)
    expect(student.log_loss_from_scores(Y, np.array([1.25, -1.25, 1.25])), 0.2519291)


@check("log_loss_from_scores", stable=True, hint="Simplify log(sigmoid(z)) on paper.")
def test_log_loss_from_scores_is_stable_on_huge_scores(student):
    expect(student.log_loss_from_scores(np.array([1, 0]), np.array([-2500.0, 1500.0])), 2000)


@check("log_loss_gradient", basic=True)
def test_log_loss_gradient_gives_the_examples(student):
    expect(student.log_loss_gradient(X, Y, np.zeros(2), 0.0), ([1 / 3, -7 / 6], -1 / 6))
    expect(student.log_loss_gradient(X, Y, W, 0.75), ([0.81720139, -1.2714968], 0.013714673))
    expect(student.log_loss_gradient(X, Y, -W, -1.0), ([-0.18359954, -1.1740679], -0.39032398))


@check("squared_loss_gradient", basic=True)
def test_squared_loss_gradient_gives_the_examples(student):
    expect(student.squared_loss_gradient(X, Y, np.zeros(2), 0.0), ([1 / 6, -7 / 12], -1 / 12))
    expect(student.squared_loss_gradient(X, Y, W, 0.75), ([0.082967982, -0.50538645], -0.095660251))
    expect(student.squared_loss_gradient(X, Y, -W, -1.0), ([-0.08903629, -0.5272421], -0.17689425))


@check("predict_proba", basic=True)
def test_predict_proba_gives_the_example(student):
    expect(student.predict_proba(X, W, 0.75), [0.6791787, 0.92414182, 0.4378235])


@check("predict_proba")
@given(b=scores)
def test_predict_proba_of_the_opposite_model_is_the_other_class(student, b):
    both = np.add(student.predict_proba(X, W, b), student.predict_proba(X, -W, -b))
    expect(both, np.ones(3), rtol=1e-5, what="their sum")


@check("fit_logistic", basic=True, hint="Work out the first step on paper.")
def test_fit_logistic_gives_the_examples(student):
    expect(student.fit_logistic(X, Y, 0.6, 1), ([-0.2, 0.7], 0.1))
    expect(student.fit_logistic(X, Y, 0.25, 2), ([-0.1470685, 0.46109374], 0.060021281))
    expect(student.fit_logistic(X, Y, 0.25, 30), ([-0.57131571, 1.5046492], 0.16994628))


@check("fit_logistic", hint="What is the gradient of l2 / 2 * sum(w ** 2)?")
def test_fit_logistic_penalises_the_weights(student):
    expect(student.fit_logistic(X, Y, 0.25, 2, 0.75), ([-0.1314435, 0.40640624], 0.060021281))


@check("decision_boundary", basic=True)
def test_decision_boundary_gives_the_examples(student):
    expect(student.decision_boundary(2.0, -7.0), 3.5)
    expect(student.decision_boundary(-0.25, 1.25), 5.0)
    expect(student.decision_boundary(2.0, -7.0, 0.75), 4.0493061)


@check("decision_boundary")
def test_decision_boundary_refuses_a_weight_of_zero(student):
    expect_error(ValueError, student.decision_boundary, 0.0, 2.5)
