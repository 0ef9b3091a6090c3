import numpy as np

from fitting import add_intercept, fit_least_squares, fit_weighted_least_squares, predict


def from_zeros(X, y, n_iter=200):
    A = add_intercept(X)
    theta = np.zeros(A.shape[1])
    for _ in range(n_iter):
        weighted = A.T / (np.abs(y - A @ theta) + 1e-9)
        theta = np.linalg.solve(weighted @ A, weighted @ y)
    return theta[:-1], theta[-1]


def until_the_loss_settles(X, y, n_iter=200):
    w, b = fit_least_squares(X, y)
    last = np.inf
    for _ in range(n_iter):
        sizes = np.abs(y - predict(X, w, b))
        if abs(last - sizes.sum()) < 1e-6:
            break
        last = sizes.sum()
        w, b = fit_weighted_least_squares(X, y, 1 / np.maximum(sizes, 1e-6))
    return w, b


def by_interior_points(X, y, n_iter=200):
    A = add_intercept(X)
    # Newton's method on the dual: maximise y @ s, with A.T @ s == 0 and -1 < s < 1.
    s, barrier = np.zeros(len(y)), np.abs(y).max() + 1e-6
    for _ in range(n_iter):
        slope = y - barrier * 2 * s / (1 - s**2)
        root = (1 - s**2) / np.sqrt(2 * barrier * (1 + s**2))
        theta = np.linalg.lstsq(A * root[:, None], slope * root, rcond=None)[0]
        step = root**2 * (slope - A @ theta)
        overshoot = np.max(np.abs(step) / (1 - s * np.sign(step)))
        s = s + step / max(1, 1.25 * overshoot)
        if overshoot < 0.5:
            barrier /= 3
        if barrier < 1e-8:
            break
    return theta[:-1], theta[-1]
