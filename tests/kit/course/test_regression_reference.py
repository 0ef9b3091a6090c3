"""The regression reference, against the worked example, scikit-learn and SciPy.

Also the promise behind `fit_l1` and `fit_huber`: on the suite's data, every usual reweighting loop
passes with room and wrong loops fail. The loops here share no code with the suite's own filter.
"""

from itertools import product
from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import optimize, special
from sklearn import datasets, linear_model, metrics, preprocessing

from autograder.course import Course
from autograder.judge.exam import exam_for
from autograder.judge.suite import Suite
from autograder.sandbox.messages import read_request

TRIGGER_WORDS = np.array([[0.0, 0, 1, 1, 2, 2, 6, 7, 8, 40, 50, 60]]).T
SPAM = np.repeat([0.0, 1.0], 6)


@pytest.fixture(scope="module")
def reference():
    return SimpleNamespace(**Suite(Course.open(None).assignment("regression")).reference)


@pytest.fixture(scope="module", params=["diabetes", "breast_cancer", "iris"])
def data(request):
    X, y = getattr(datasets, f"load_{request.param}")(return_X_y=True)
    return preprocessing.scale(X), y.astype(float)


def objective(r, delta):
    return np.abs(r).sum() if delta is None else special.huber(delta, r).sum()


def optimum(X, y, delta):
    """The least L1 loss, by a linear program; or the least Huber loss, by a trust region."""
    A, unit = np.column_stack([X, np.ones(len(y))]), np.abs(y).max() or 1
    dual = optimize.linprog(-y / unit, A_eq=A.T, b_eq=np.zeros(A.shape[1]), bounds=(-1, 1))
    theta = -dual.eqlin.marginals * unit
    if delta is not None:
        tight = {"ftol": 1e-12, "xtol": 1e-12, "gtol": 1e-14, "x_scale": "jac"}
        theta = optimize.least_squares(
            lambda t: A @ t - y, theta, lambda _: A.copy(), loss="huber", f_scale=delta, **tight
        ).x
    return objective(y - A @ theta, delta)


def test_least_squares_on_the_first_nine_emails(reference):
    w, b = reference.fit_least_squares(TRIGGER_WORDS[:9], SPAM[:9])
    scores = reference.predict(TRIGGER_WORDS, w, b)
    assert (round(w[0], 3), round(b, 3)) == (0.154, -0.128)
    assert round(reference.decision_boundary(w[0], b), 2) == 4.08
    assert scores[[6, 7, 8, 11]].round(2).tolist() == [0.79, 0.95, 1.10, 9.10]
    assert round(reference.mean_squared_error(SPAM[11:], scores[11:]), 2) == 65.65
    assert_array_equal(reference.classify(scores), SPAM)


def test_three_obvious_emails_make_least_squares_miss_three_others(reference):
    w, b = reference.fit_least_squares(TRIGGER_WORDS, SPAM)
    scores = reference.predict(TRIGGER_WORDS, w, b)
    assert (round(w[0], 4), round(b, 3)) == (0.0157, 0.268)
    assert round(reference.decision_boundary(w[0], b), 2) == 14.75
    assert scores[[6, 7, 8, 10]].round(2).tolist() == [0.36, 0.38, 0.39, 1.05]
    assert np.flatnonzero(reference.classify(scores) != SPAM).tolist() == [6, 7, 8]


def test_l1_moves_the_boundary_further(reference):
    w, b = reference.fit_l1(TRIGGER_WORDS, SPAM)
    scores = reference.predict(TRIGGER_WORDS, w, b)
    assert_allclose(
        [w[0], b, scores[7], np.abs(SPAM - scores).sum()], [0.02, 0, 0.14, 3.1], 0, 1e-4
    )
    assert round(reference.decision_boundary(w[0], b), 2) == 25


@pytest.mark.parametrize("delta, boundary", [(1, 14.75), (0.5, 17.33), (0.3, 21.1), (0.1, 24.32)])
def test_huber_lies_between_the_two(reference, delta, boundary):
    w, b = reference.fit_huber(TRIGGER_WORDS, SPAM, delta)
    assert round(reference.decision_boundary(w[0], b), 2) == boundary


def test_least_squares_agrees_with_scikit_learn(reference, data):
    X, y = data
    theirs = linear_model.LinearRegression().fit(X, y)
    w, b = reference.fit_least_squares(X, y)
    scores = reference.predict(X, w, b)
    assert_allclose([*w, b], [*theirs.coef_, theirs.intercept_], atol=1e-9)
    assert_allclose(scores, theirs.predict(X), atol=1e-9)
    assert_allclose(reference.mean_squared_error(y, scores), metrics.mean_squared_error(y, scores))
    assert_array_equal(
        reference.add_intercept(X), np.roll(preprocessing.add_dummy_feature(X), -1, 1)
    )


def test_weighted_least_squares_agrees_with_scikit_learn(reference, data):
    X, y = data
    weights = np.random.default_rng(0).lognormal(size=len(y))
    theirs = linear_model.LinearRegression().fit(X, y, sample_weight=weights)
    w, b = reference.fit_weighted_least_squares(X, y, weights)
    assert_allclose([*w, b], [*theirs.coef_, theirs.intercept_], atol=1e-9)


def test_l1_agrees_with_scikit_learns_median_regression(reference, data):
    X, y = data
    theirs = linear_model.QuantileRegressor(alpha=0).fit(X, y).predict(X)
    ours = reference.predict(X, *reference.fit_l1(X, y))
    assert_allclose(np.abs(y - ours).sum(), np.abs(y - theirs).sum(), rtol=1e-4)


@pytest.mark.parametrize("share", [0.1, 0.5])
def test_huber_agrees_with_scipy(reference, data, share):
    X, y = data
    delta = share * y.std()
    ours = reference.predict(X, *reference.fit_huber(X, y, delta))
    assert_allclose(objective(y - ours, delta), optimum(X, y, delta), rtol=1e-6)


def _by_rows(solve):
    return lambda A, y, weights: solve(A * np.sqrt(weights)[:, None], y * np.sqrt(weights))


SOLVERS = [
    _by_rows(lambda A, y: np.linalg.lstsq(A, y, rcond=None)[0]),
    _by_rows(lambda A, y: np.linalg.pinv(A) @ y),
    lambda A, y, weights: np.linalg.solve(A.T * weights @ A, A.T @ (weights * y)),
    lambda A, y, weights: np.linalg.inv(A.T * weights @ A) @ (A.T @ (weights * y)),
    lambda A, y, weights: np.linalg.pinv(A.T * weights @ A) @ A.T @ (weights * y),
]
USUAL_LOOPS = [
    {"from_zeros": from_zeros, "floor": floor, "guard": guard, "solve": solve}
    for from_zeros, floor, guard, solve in product(
        [False, True], [1e-6, 1e-7, 1e-8, 1e-9], [np.maximum, np.add, np.hypot], SOLVERS
    )
]
WRONG_LOOPS = {
    "least squares": {"steps": 0},
    "5 steps": {"steps": 5},
    "20 steps": {"steps": 20},
    "30 steps": {"steps": 30},
    "stops at 1e-3": {"tolerance": 1e-3},
    "floor of 0.01": {"floor": 0.01, "guard": np.add},
    "squared weights": {"power": 2},
    "rooted weights": {"power": 0.5},
}


def reweighting(
    X, y, delta, from_zeros=False, floor=1e-8, guard=np.maximum, solve=SOLVERS[0], **changes
):
    """The loss at each place where a loop may end: by any usual early stop, or at its last step."""
    A = np.column_stack([X, np.ones(len(y))])
    theta = np.zeros(A.shape[1]) if from_zeros else solve(A, y, np.ones(len(y)))
    loss, ends = objective(y - A @ theta, delta), []
    for _ in range(changes.get("steps", 200)):
        size = guard(np.abs(y - A @ theta), floor)
        weights = 1 / size if delta is None else np.minimum(1, delta / size)
        last, theta = theta, solve(A, y, weights ** changes.get("power", 1))
        last_loss, loss = loss, objective(y - A @ theta, delta)
        move = np.abs(theta - last).max()
        if move < changes.get("tolerance", 0):
            break
        if move < 1e-5 * (1 + np.abs(theta).max()) or abs(loss - last_loss) < 1e-6 * (1 + loss):
            ends.append(loss)
    return [*ends, loss]


def share_of_allowance(loss, least):
    return (loss - least) / (0.01 * least + 1e-4)


@pytest.fixture(scope="module", params=["fit_l1", "fit_huber"])
def recorded(request):
    """(X, y, delta, the true optimum) for each call that grading makes."""
    exam = exam_for(Course.open(None).assignment("regression"))
    tests = exam.suite.hidden[request.param]
    requests = [each for test in tests for each in exam.rehearsal(test).requests]
    calls = [read_request(each)[0] for each in requests]
    default = None if request.param == "fit_l1" else 1.0
    return [(*fit, optimum(*fit)) for fit in ((*call, default)[:3] for call in calls)]


def test_the_reference_is_at_the_true_optimum_on_every_recorded_fit(reference, recorded):
    for X, y, delta, least in recorded:
        w, b = reference.fit_l1(X, y) if delta is None else reference.fit_huber(X, y, delta)
        assert abs(share_of_allowance(objective(y - X @ w - b, delta), least)) < 0.1


@pytest.mark.slow
def test_the_usual_loops_pass_every_recorded_fit_with_room(recorded):
    rng = np.random.default_rng(0)
    for *fit, least in recorded:
        for loop in rng.choice(USUAL_LOOPS, 10, replace=False):
            assert share_of_allowance(max(reweighting(*fit, **loop)), least) < 0.5, (fit, loop)


@pytest.mark.parametrize("from_zeros", [False, True])
@pytest.mark.parametrize("name", WRONG_LOOPS)
def test_a_wrong_loop_fails_a_recorded_fit(recorded, name, from_zeros):
    assert any(
        share_of_allowance(reweighting(*fit, from_zeros, **WRONG_LOOPS[name])[-1], least) > 1.1
        for *fit, least in recorded
    )
