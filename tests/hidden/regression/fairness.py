"""Say whether every sound method gets a fit right. The strategies keep only such data.

These filters run when examples are drawn, and never in grading.
"""

from itertools import product

import numpy as np

MOST_CONDITION = 1e3
# A loop may use this share of the allowance, from half-way through its 200 steps.
ROOM, HALF_WAY, STEPS = 0.25, 100, 200
# The usual loops: (starts from least squares, floor, adds the floor rather than raising to it).
LOOPS = np.array(list(product([0, 1], [1e-6, 1e-9], [0, 1])))


def allowance(optimum):
    return 0.01 * optimum + 1e-4


def robust_loss(r, delta=None):
    """Huber's objective along the last axis, or the L1 objective if there is no delta."""
    size = np.abs(r)
    if delta is None:
        return size.sum(axis=-1)
    return np.where(size <= delta, size**2 / 2, delta * (size - delta / 2)).sum(axis=-1)


def suits_every_solver(X, y, weights=None):
    """Whether even the normal equations, whose error is the largest, meet the tolerance."""
    A = _with_ones(X)
    root = np.ones(len(y)) if weights is None else np.sqrt(weights)
    theta, _, _, sizes = np.linalg.lstsq(A * root[:, None], y * root, rcond=None)
    if not _is_well_conditioned(A) or sizes[0] > MOST_CONDITION * sizes[-1]:
        return False
    scale = np.linalg.norm(theta) + np.linalg.norm(y * root) / sizes[0]
    error = 2e-15 * (sizes[0] / sizes[-1]) ** 2 * scale
    return error <= 1e-9 + 5e-7 * np.abs(theta).min()


def suits_every_loop(X, y, delta=None):
    """Whether each usual reweighting loop is near the optimum at every step where it may stop."""
    A = _with_ones(X)
    if not _is_well_conditioned(A):
        return False
    try:
        thetas, systems = _reweight(A, y, delta)
    except np.linalg.LinAlgError:
        return False
    # Rounded, since a result may be given in float32.
    losses = robust_loss(y - thetas.astype(np.float32) @ A.T, delta)
    near = losses[1:] <= losses.min() + ROOM * allowance(losses.min())
    return near[_may_stop(thetas, losses)].all() and np.linalg.cond(systems[::4]).max() < 1e13


def _with_ones(X):
    return np.column_stack([X, np.ones(len(X))])


def _is_well_conditioned(A):
    return np.linalg.cond(A) <= MOST_CONDITION


def _reweight(A, y, delta):
    """Each step of each loop, and its normal equations, solved in the least accurate way."""
    warm, floor, adds = LOOPS.T[:, :, None]
    thetas, systems = [warm * np.linalg.lstsq(A, y, rcond=None)[0]], []
    for _ in range(STEPS):
        size = np.abs(y - thetas[-1] @ A.T)
        size = np.where(adds, size + floor, np.maximum(size, floor))
        weights = 1 / size if delta is None else np.minimum(1, delta / size)
        weighted = A.T * weights[:, None, :]
        systems.append(weighted @ A)
        thetas.append(np.linalg.inv(systems[-1]) @ weighted @ y)
    return np.array(thetas), np.array(systems)


def _may_stop(thetas, losses):
    """Twice as eager as a tolerance of 1e-5 on the parameters, or of 1e-6 on the loss."""
    moves = np.abs(np.diff(thetas, axis=0)).max(axis=-1)
    stops = moves <= 2e-5 + 2e-5 * np.abs(thetas[1:]).max(axis=-1)
    stops |= np.abs(np.diff(losses, axis=0)) <= 2e-6 * (1 + losses[1:])
    stops[HALF_WAY:] = True
    return stops
