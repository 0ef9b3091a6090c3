import numpy as np

from fitting import add_intercept, fit_least_squares, fit_weighted_least_squares


def _reweight(X, y, n_iter, weigh):
    w, b = fit_least_squares(X, y)
    for _ in range(n_iter):
        last = np.append(w, b)
        w, b = fit_weighted_least_squares(X, y, weigh(y - X @ w - b))
        if np.abs(np.append(w, b) - last).max() <= 1e-10 * np.abs(last).max():
            break
    return w, b


def least_squares(X, y, delta=1.0, n_iter=200):
    """This is the least-squares fit, which outliers pull.

    Do the weights change with the residuals, and does each new fit use them?
    """
    return fit_least_squares(X, y)


def l1(X, y, delta=1.0, n_iter=200):
    """This is the L1 fit: small residuals are not treated as in least squares.

    Within delta, every example has the same weight.
    """
    return _reweight(X, y, n_iter, lambda r: 1 / np.maximum(np.abs(r), 1e-8))


def ignores_delta(X, y, delta=1.0, n_iter=200):
    """The delta parameter is ignored: it is always 1.

    Use the value that the caller gives.
    """
    return _reweight(X, y, n_iter, lambda r: 1 / np.maximum(np.abs(r), 1))


def other_default(X, y, delta=1.35, n_iter=200):
    """The default delta is about 1.35, not 1.

    Keep the signature of the stub.
    """
    return _reweight(X, y, n_iter, lambda r: delta / np.maximum(np.abs(r), delta))


def no_delta_in_weight(X, y, delta=1.0, n_iter=200):
    """Beyond delta the weight is 1 / abs(r), which is right only when delta is 1.

    The weight should not jump where abs(r) equals delta.
    """
    return _reweight(
        X, y, n_iter, lambda r: np.where(np.abs(r) <= delta, 1, 1 / np.maximum(np.abs(r), 1e-8))
    )


def turns_at_1(X, y, delta=1.0, n_iter=200):
    """The loss turns straight at 1, whatever delta is.

    delta decides which residuals are small.
    """
    return _reweight(
        X, y, n_iter, lambda r: np.where(np.abs(r) <= 1, 1, delta / np.maximum(np.abs(r), 1e-8))
    )


def squared_weights(X, y, delta=1.0, n_iter=200):
    """The weights are in effect squared, so outliers count for too little.

    Whatever multiplies a row is squared along with its residual.
    """
    return _reweight(X, y, n_iter, lambda r: (delta / np.maximum(np.abs(r), delta)) ** 2)


def rooted_weights(X, y, delta=1.0, n_iter=200):
    """The weights are in effect square-rooted, so outliers count for too much.

    Is a root taken twice, or taken where none is needed?
    """
    return _reweight(X, y, n_iter, lambda r: np.sqrt(delta / np.maximum(np.abs(r), delta)))


def weights_grow(X, y, delta=1.0, n_iter=200):
    """Beyond delta, larger residuals get larger weights.

    Is the ratio the right way up?
    """
    return _reweight(X, y, n_iter, lambda r: np.maximum(np.abs(r), delta) / delta)


def squared_weights_from_zeros(X, y, delta=1.0, n_iter=200):
    """The weights are in effect squared, so outliers count for too little.

    Whatever multiplies a row is squared along with its residual.
    """
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(min(n_iter, 50)):
        r = y - X @ w - b
        w, b = fit_weighted_least_squares(X, y, (delta / np.maximum(np.abs(r), delta)) ** 2)
    return w, b


def cases_swapped(X, y, delta=1.0, n_iter=200):
    """Small residuals are reweighted and large ones are not: the two cases are swapped.

    Which residuals should lose some of their say?
    """
    return _reweight(X, y, n_iter, lambda r: np.maximum(1, delta / np.maximum(np.abs(r), 1e-8)))


def positive_side_only(X, y, delta=1.0, n_iter=200):
    """Only targets far above the line lose weight; those far below it do not.

    Compare the size of a residual with delta.
    """
    return _reweight(X, y, n_iter, lambda r: delta / np.maximum(r, delta))


def negative_side_only(X, y, delta=1.0, n_iter=200):
    """Only targets far below the line lose weight; those far above it do not.

    Compare the size of a residual with delta.
    """
    return _reweight(X, y, n_iter, lambda r: delta / np.maximum(-r, delta))


def one_step(X, y, delta=1.0, n_iter=200):
    """The data are reweighted only once.

    Each new fit has new residuals, and so new weights. Is all of that inside the loop?
    """
    return _reweight(X, y, 1, lambda r: delta / np.maximum(np.abs(r), delta))


def five_steps(X, y, delta=1.0, n_iter=200):
    """The loop stops after five steps, before the fit has settled.

    Let it run for up to n_iter steps.
    """
    return _reweight(X, y, 5, lambda r: delta / np.maximum(np.abs(r), delta))


def ten_steps(X, y, delta=1.0, n_iter=200):
    """The loop stops after ten steps, before the fit has settled.

    Let it run for up to n_iter steps.
    """
    return _reweight(X, y, 10, lambda r: delta / np.maximum(np.abs(r), delta))


def one_step_from_zeros(X, y, delta=1.0, n_iter=200):
    """Only one weighted fit is made, with weights that come from y itself.

    Each new fit has new residuals, and so new weights. Is all of that inside the loop?
    """
    return fit_weighted_least_squares(X, y, delta / np.maximum(np.abs(y), delta))


def drops_outliers(X, y, delta=1.0, n_iter=200):
    """Examples beyond delta get no weight at all.

    The loss keeps rising beyond delta, so an outlier still pulls a little.
    """
    A = add_intercept(X)
    theta = np.linalg.lstsq(A, y, rcond=None)[0]
    for _ in range(min(n_iter, 20)):
        kept = np.abs(y - A @ theta) <= delta
        theta = np.linalg.lstsq(A * kept[:, None], y * kept, rcond=None)[0]
    return theta[:-1], theta[-1]


def loss_as_weight(X, y, delta=1.0, n_iter=200):
    """Each example is weighted by its loss, so outliers pull even harder.

    The weight is the loss's slope divided by the residual.
    """

    def loss(r):
        return np.where(np.abs(r) <= delta, r**2 / 2, delta * (np.abs(r) - delta / 2))

    return _reweight(X, y, n_iter, lambda r: loss(r) + 1e-12)


def residuals_without_bias(X, y, delta=1.0, n_iter=200):
    """The residuals that set the weights leave out the bias.

    A residual is the target minus the whole score.
    """
    w, b = fit_least_squares(X, y)
    for _ in range(n_iter):
        w, b = fit_weighted_least_squares(X, y, delta / np.maximum(np.abs(y - X @ w), delta))
    return w, b


def compares_squares(X, y, delta=1.0, n_iter=200):
    """It compares the squared residual with delta.

    The loss turns straight where abs(r) equals delta.
    """
    return _reweight(
        X, y, n_iter, lambda r: np.where(r**2 <= delta, 1, delta / np.maximum(np.abs(r), 1e-8))
    )


def delta_in_median_deviations(X, y, delta=1.0, n_iter=200):
    """The residuals are divided by their typical size before they are compared with delta.

    Statistics packages do that, but here delta is in the units of y.
    """

    def weigh(r):
        spread = np.median(np.abs(r)) / 0.6745 + 1e-12
        return delta / np.maximum(np.abs(r) / spread, delta)

    return _reweight(X, y, n_iter, weigh)


def delta_in_standard_deviations(X, y, delta=1.0, n_iter=200):
    """The residuals are divided by their typical size before they are compared with delta.

    Statistics packages do that, but here delta is in the units of y.
    """
    return _reweight(
        X, y, n_iter, lambda r: delta / np.maximum(np.abs(r) / (r.std() + 1e-12), delta)
    )
