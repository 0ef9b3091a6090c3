import numpy as np

from fitting import fit_least_squares, fit_weighted_least_squares


def _reweight(X, y, n_iter, weigh):
    w, b = fit_least_squares(X, y)
    for _ in range(n_iter):
        last = np.append(w, b)
        w, b = fit_weighted_least_squares(X, y, weigh(y - X @ w - b))
        if np.abs(np.append(w, b) - last).max() <= 1e-10 * np.abs(last).max():
            break
    return w, b


def least_squares(X, y, n_iter=200):
    """This is the least-squares fit, which outliers pull.

    Do the weights change with the residuals, and does each new fit use them?
    """
    return fit_least_squares(X, y)


def one_step(X, y, n_iter=200):
    """The data are reweighted only once.

    Each new fit has new residuals, and so new weights. Is all of that inside the loop?
    """
    return _reweight(X, y, 1, lambda r: 1 / np.maximum(np.abs(r), 1e-8))


def five_steps(X, y, n_iter=200):
    """The loop stops after five steps, before the fit has settled.

    Let it run for up to n_iter steps.
    """
    return _reweight(X, y, 5, lambda r: 1 / np.maximum(np.abs(r), 1e-8))


def ten_steps(X, y, n_iter=200):
    """The loop stops after ten steps, before the fit has settled.

    Let it run for up to n_iter steps.
    """
    return _reweight(X, y, 10, lambda r: 1 / np.maximum(np.abs(r), 1e-8))


def weights_grow(X, y, n_iter=200):
    """Larger residuals get larger weights, so outliers pull even harder.

    Which weight turns r ** 2 into abs(r)?
    """
    return _reweight(X, y, n_iter, lambda r: np.maximum(np.abs(r), 1e-8))


def squared_weights(X, y, n_iter=200):
    """Each example's weight is in effect 1 / r ** 2, which falls too fast.

    Which weight turns r ** 2 into abs(r)? Whatever multiplies a row is squared.
    """
    return _reweight(X, y, n_iter, lambda r: 1 / np.maximum(np.abs(r), 1e-8) ** 2)


def rooted_weights(X, y, n_iter=200):
    """Each example's weight is in effect 1 / sqrt(abs(r)), which falls too slowly.

    Which weight turns r ** 2 into abs(r)? Is a root taken twice?
    """
    return _reweight(X, y, n_iter, lambda r: 1 / np.sqrt(np.maximum(np.abs(r), 1e-8)))


def squared_weights_from_zeros(X, y, n_iter=200):
    """Each example's weight is in effect 1 / r ** 2, which falls too fast.

    Which weight turns r ** 2 into abs(r)? Whatever multiplies a row is squared.
    """
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(min(n_iter, 50)):
        r = y - X @ w - b
        w, b = fit_weighted_least_squares(X, y, 1 / np.maximum(np.abs(r), 1e-8) ** 2)
    return w, b


def signed_residuals(X, y, n_iter=200):
    """The residuals keep their sign, so every negative one is raised to the floor.

    A weight depends on the size of a residual.
    """
    return _reweight(X, y, n_iter, lambda r: 1 / np.maximum(r, 1e-8))


def floor_of_a_hundredth(X, y, n_iter=200):
    """The floor on the residuals is too high, so small ones are treated as in least squares.

    Targets may be as small as 0.01. The floor is there only to avoid dividing by 0.
    """
    return _reweight(X, y, n_iter, lambda r: 1 / np.maximum(np.abs(r), 1e-2))


def floor_of_a_thousandth(X, y, n_iter=200):
    """The floor on the residuals is too high, so small ones are treated as in least squares.

    Targets may be as small as 0.01. The floor is there only to avoid dividing by 0.
    """
    return _reweight(X, y, n_iter, lambda r: 1 / np.maximum(np.abs(r), 1e-3))


def residuals_without_bias(X, y, n_iter=200):
    """The residuals that set the weights leave out the bias.

    A residual is the target minus the whole score.
    """
    w, b = fit_least_squares(X, y)
    for _ in range(n_iter):
        w, b = fit_weighted_least_squares(X, y, 1 / np.maximum(np.abs(y - X @ w), 1e-8))
    return w, b


def one_step_from_zeros(X, y, n_iter=200):
    """Only one weighted fit is made, with weights that come from y itself.

    Each new fit has new residuals, and so new weights. Is all of that inside the loop?
    """
    return fit_weighted_least_squares(X, y, 1 / np.maximum(np.abs(y), 1e-8))


def median_bias(X, y, n_iter=200):
    """The slope is that of least squares; only the bias is fitted robustly.

    Outliers tilt a line as well as lifting it.
    """
    w, _ = fit_least_squares(X, y)
    return w, np.median(y - X @ w)
