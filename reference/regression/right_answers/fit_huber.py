import numpy as np

from fitting import add_intercept


def from_zeros(X, y, delta=1.0, n_iter=200):
    A = add_intercept(X)
    theta = np.zeros(A.shape[1])
    for _ in range(n_iter):
        weighted = A.T * np.minimum(1, delta / (np.abs(y - A @ theta) + 1e-6))
        last, theta = theta, np.linalg.inv(weighted @ A) @ weighted @ y
        if np.allclose(theta, last):
            break
    return theta[:-1], theta[-1]


def by_newton(X, y, delta=1.0, n_iter=200):
    A = add_intercept(X)
    theta = np.linalg.lstsq(A, y, rcond=None)[0]
    lengths = 2.0 ** np.arange(-20, 12)[:, None]
    for _ in range(n_iter):
        r = y - A @ theta
        # The straight parts have no curvature. Lend them a little, so that there is a step.
        curvature = np.where(np.abs(r) <= delta, 1, 0.01 * delta / np.maximum(np.abs(r), delta))
        step = np.linalg.solve(A.T * curvature @ A, A.T @ np.clip(r, -delta, delta))
        sizes = np.abs(r - lengths * (A @ step))
        small = np.minimum(sizes, delta)
        losses = np.sum(small * (sizes - small / 2), axis=1)
        theta = theta + lengths[losses.argmin()] * step
        if losses[0] - losses.min() < 1e-10:
            break
    return theta[:-1], theta[-1]
