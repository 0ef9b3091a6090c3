"""The multiclass reference, against the worked example, scikit-learn and SciPy."""

from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import optimize, special
from sklearn import datasets, linear_model, metrics, preprocessing

from autograder.course import Course
from autograder.judge.suite import Suite

IN_A_ROW = np.array([[-5.0, -4, -3, -1, 0, 1, 3, 4, 5]]).T, np.repeat([0, 1, 2], 3)


@pytest.fixture(scope="module")
def reference():
    return SimpleNamespace(**Suite(Course.open(None).assignment("multiclass")).reference)


@pytest.fixture(scope="module", params=["iris", "digits", "breast_cancer"])
def data(request):
    """(X, y, k), standardised, without the pixels that are always blank."""
    X, y = getattr(datasets, f"load_{request.param}")(return_X_y=True)
    return preprocessing.scale(X[:, X.std(axis=0) > 0]), y, y.max() + 1


def random_model(X, k):
    rng = np.random.default_rng(0)
    return rng.normal(0, 0.2, (X.shape[1], k)), rng.normal(size=k)


def test_least_squares_masks_the_middle_class(reference):
    X, y = IN_A_ROW
    W, b = reference.fit_indicator_regression(X, y, 3)
    scores = X @ W + b
    assert_allclose(scores[:, 1], 1 / 3)
    assert np.all(scores[:, 1] <= scores[:, [0, 2]].max(axis=1) + 1e-12)


def test_softmax_regression_classifies_all_nine(reference):
    X, y = IN_A_ROW
    assert_array_equal(reference.predict_class(X, *reference.fit_softmax(X, y, 3)), y)


def test_one_hot_agrees_with_scikit_learn(reference, data):
    _, y, k = data
    encoder = preprocessing.OneHotEncoder(categories=[range(k + 1)], sparse_output=False)
    assert_array_equal(reference.one_hot(y, k + 1), encoder.fit_transform(y[:, None]))


@pytest.mark.parametrize("scale", [1, 500])
def test_softmax_and_cross_entropy_agree_with_scipy(reference, data, scale):
    X, y, k = data
    W, b = random_model(X, k)
    Z = scale * (X @ W + b)
    assert_allclose(reference.softmax(Z), special.softmax(Z, axis=1), atol=1e-300)
    assert_allclose(reference.softmax(Z[0]), special.softmax(Z[0]), atol=1e-300)
    losses = -special.log_softmax(Z, axis=1)[np.arange(len(y)), y]
    assert_allclose(reference.cross_entropy(y, Z), losses.mean())


def test_the_gradient_is_that_of_scikit_learns_log_loss(reference, data):
    X, y, k = data
    X = X[:, :3]

    def loss(flat):
        theta = flat.reshape(-1, k)
        return metrics.log_loss(y, special.softmax(X @ theta[:-1] + theta[-1], axis=1))

    model = random_model(X, k)
    gradient = np.vstack(reference.cross_entropy_gradient(X, y, *model)).ravel()
    assert_allclose(gradient, optimize.approx_fprime(np.vstack(model).ravel(), loss), atol=1e-6)


def test_descent_reaches_scikit_learns_unpenalised_fit(reference):
    X, y = datasets.load_iris(return_X_y=True)
    # On sepal length alone the classes overlap, so the loss has a minimum.
    X = preprocessing.scale(X[:, :1])
    theirs = linear_model.LogisticRegression(C=1e12, tol=1e-10).fit(X, y)
    W, b = reference.fit_softmax(X, y, 3, 1.5, 2000)
    assert_allclose(reference.softmax(X @ W + b), theirs.predict_proba(X), atol=1e-5)
    assert_array_equal(reference.predict_class(X, W, b), theirs.predict(X))


def test_indicator_regression_agrees_with_scikit_learn(reference, data):
    X, y, k = data
    theirs = linear_model.LinearRegression().fit(X, np.eye(k)[y])
    W, b = reference.fit_indicator_regression(X, y, k)
    assert_allclose(W, theirs.coef_.T, atol=1e-9)
    assert_allclose(b, theirs.intercept_, atol=1e-9)
    classifier = linear_model.RidgeClassifier(alpha=1e-9).fit(X, y)
    assert_array_equal(reference.predict_class(X, W, b), classifier.predict(X))
