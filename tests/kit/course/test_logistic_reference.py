"""The logistic reference, against the worked examples, scikit-learn and SciPy."""

from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import optimize, special, stats
from sklearn import datasets, linear_model, metrics, preprocessing

from autograder.course import Course
from autograder.judge.suite import Suite

TRIGGER_WORDS = np.array([[0.0, 0, 1, 1, 2, 2, 6, 7, 8, 40, 50, 60]]).T
SPAM = np.repeat([0, 1], 6)

LEFT = [-6.69, -6.63, -5.30, -4.43, -4.11, -3.72, -1.46, -1.39]
RIGHT = [0.84, 1.66, 2.68, 3.32, 3.65, 4.24, 4.87]
FIFTEEN_POINTS = np.array([LEFT + RIGHT]).T
FIFTEEN_LABELS = np.array([1, 0, 0, 0, 0, 0, 1, 0, 1, 1, 1, 1, 1, 1, 0])


@pytest.fixture(scope="module")
def reference():
    return SimpleNamespace(**Suite(Course.open(None).assignment("logistic")).reference)


@pytest.fixture(scope="module", params=["breast_cancer", "diabetes", "iris", "digits"])
def data(request):
    X, target = getattr(datasets, f"load_{request.param}")(return_X_y=True)
    return preprocessing.scale(X), (target >= np.quantile(target, 0.7)).astype(np.int64)


@pytest.fixture(scope="module")
def model(data):
    """scikit-learn's fit with l2 = 0.1. It sums the losses, and weighs them by C."""
    X, y = data
    return linear_model.LogisticRegression(
        C=1 / (0.1 * len(y)), solver="newton-cholesky", tol=1e-12
    ).fit(X, y)


def parameters(model):
    return model.coef_[0], float(model.intercept_[0])


def test_the_sigmoid_gives_the_worked_examples(reference):
    assert_array_equal(reference.sigmoid(np.array([0, 1.3, -0.6])).round(2), [0.5, 0.79, 0.35])


def test_only_the_squared_loss_stops_teaching_where_the_model_is_most_wrong(reference):
    score_of_minus_ten = np.zeros((1, 1)), np.array([1]), np.zeros(1), -10.0
    assert round(reference.log_loss_gradient(*score_of_minus_ten)[1], 3) == -1
    assert round(reference.squared_loss_gradient(*score_of_minus_ten)[1], 5) == -0.00009


def test_logistic_regression_gets_all_twelve_emails_right(reference):
    w, b = reference.fit_logistic(TRIGGER_WORDS, SPAM)
    assert 2 < reference.decision_boundary(w[0], b) < 6
    assert_array_equal(reference.predict_proba(TRIGGER_WORDS, w, b) >= 0.5, SPAM)


def test_the_sigmoid_beats_the_clipped_line_on_the_fifteen_points(reference):
    y, w = FIFTEEN_LABELS, np.array([0.1])
    line, p = np.clip(FIFTEEN_POINTS @ w, 0, 1), reference.predict_proba(FIFTEEN_POINTS, w, 0.0)
    assert round(np.mean((line >= 0.5) == y), 3) == 0.467
    assert round(np.mean((line - y) ** 2), 3) == 0.366
    assert np.mean((p >= 0.5) == y) == 0.8
    assert round(reference.log_loss(y, p), 3) == 0.617
    assert round(reference.log_loss_from_scores(y, FIFTEEN_POINTS @ w), 3) == 0.617


@pytest.mark.filterwarnings("error")
def test_the_sigmoid_its_slope_and_its_inverse_agree_with_scipy(reference):
    z = np.append(np.linspace(-40, 40, 161), [-1e4, -750, 750, 1e4])
    assert_allclose(reference.sigmoid(z), special.expit(z), rtol=1e-12)
    assert_allclose(reference.sigmoid_derivative(z), stats.logistic.pdf(z), atol=1e-15)
    p = np.linspace(1e-6, 1 - 1e-6, 100)
    assert_allclose(reference.logit(p), special.logit(p))


def test_the_probabilities_and_losses_agree_with_scikit_learn(reference, data, model):
    X, y = data
    p = model.predict_proba(X)[:, 1]
    assert_allclose(reference.predict_proba(X, *parameters(model)), p)
    assert_allclose(reference.log_loss(y, p), metrics.log_loss(y, p))
    assert_allclose(
        reference.log_loss_from_scores(y, model.decision_function(X)), metrics.log_loss(y, p)
    )


def test_the_log_loss_clips_as_scikit_learn_does(reference):
    y, p = np.array([1, 0, 1, 0]), np.array([0.0, 1.0, 1.0, 0.3])
    assert_allclose(reference.log_loss(y, p, np.finfo(float).eps), metrics.log_loss(y, p))


@pytest.mark.filterwarnings("error")
def test_the_log_loss_of_huge_scores_agrees_with_scipy(reference, data, model):
    X, y = data
    z = 1000 * model.decision_function(X)
    assert_allclose(
        reference.log_loss_from_scores(y, z), -special.log_expit((2 * y - 1) * z).mean()
    )


@pytest.mark.parametrize(
    ("gradient", "loss"),
    [
        ("log_loss_gradient", metrics.log_loss),
        ("squared_loss_gradient", metrics.mean_squared_error),
    ],
)
def test_each_gradient_is_the_slope_of_scikit_learns_loss(reference, data, gradient, loss):
    X, y = data
    point = np.random.default_rng(0).normal(0, 0.1, X.shape[1] + 1)
    slope = optimize.approx_fprime(point, lambda at: loss(y, special.expit(X @ at[:-1] + at[-1])))
    dw, db = getattr(reference, gradient)(X, y, point[:-1], point[-1])
    assert_allclose(np.append(dw, db), slope, atol=1e-6)


def test_training_converges_to_scikit_learns_fit(reference, data, model):
    w, b = reference.fit_logistic(*data, 0.4, 1000, 0.1)
    assert_allclose(np.append(w, b), np.append(*parameters(model)), atol=1e-6)


@pytest.mark.parametrize("threshold", [1e-6, 0.3, 0.5, 0.99])
def test_scikit_learn_gives_the_threshold_at_the_boundary(reference, data, threshold):
    X, y = data
    model = linear_model.LogisticRegression().fit(X[:, 2:3], y)
    w, b = parameters(model)
    boundary = reference.decision_boundary(w[0], b, threshold)
    assert_allclose(model.predict_proba([[boundary]])[0, 1], threshold)
