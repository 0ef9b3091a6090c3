import numpy as np

from losses import log_loss_gradient


def climbs(X, y, learning_rate=0.1, n_iter=1000, l2=0.0):
    """The steps go up the gradient, not down.

    The gradient points to where the loss grows.
    """
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(n_iter):
        dw, db = log_loss_gradient(X, y, w, b)
        w = w + learning_rate * (dw + l2 * w)
        b = b + learning_rate * db
    return w, b


def one_step_too_many(X, y, learning_rate=0.1, n_iter=1000, l2=0.0):
    """It takes one step too many.

    Count the steps when n_iter is 1.
    """
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(n_iter + 1):
        dw, db = log_loss_gradient(X, y, w, b)
        w = w - learning_rate * (dw + l2 * w)
        b = b - learning_rate * db
    return w, b


def one_step_too_few(X, y, learning_rate=0.1, n_iter=1000, l2=0.0):
    """It takes one step too few.

    Count the steps when n_iter is 1.
    """
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(1, n_iter):
        dw, db = log_loss_gradient(X, y, w, b)
        w = w - learning_rate * (dw + l2 * w)
        b = b - learning_rate * db
    return w, b


def returns_in_loop(X, y, learning_rate=0.1, n_iter=1000, l2=0.0):
    """Only one step is taken, whatever n_iter is.

    Look at the indentation of the return.
    """
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(1):
        dw, db = log_loss_gradient(X, y, w, b)
        w = w - learning_rate * (dw + l2 * w)
        b = b - learning_rate * db
    return w, b


def stale_gradient(X, y, learning_rate=0.1, n_iter=1000, l2=0.0):
    """The gradient is computed once and used for every step.

    The slope changes as the model moves.
    """
    dw, db = log_loss_gradient(X, y, np.zeros(X.shape[1]), 0.0)
    return -n_iter * learning_rate * dw, -n_iter * learning_rate * db


def starts_at_ones(X, y, learning_rate=0.1, n_iter=1000, l2=0.0):
    """The weights start at 1, not at 0.

    Everyone must start from the same place to end at the same place.
    """
    w, b = np.ones(X.shape[1]), 0.0
    for _ in range(n_iter):
        dw, db = log_loss_gradient(X, y, w, b)
        w = w - learning_rate * (dw + l2 * w)
        b = b - learning_rate * db
    return w, b


def frozen_bias(X, y, learning_rate=0.1, n_iter=1000, l2=0.0):
    """The bias is never updated.

    b is learnt too.
    """
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(n_iter):
        dw, _ = log_loss_gradient(X, y, w, b)
        w = w - learning_rate * (dw + l2 * w)
    return w, b


def bias_full_step(X, y, learning_rate=0.1, n_iter=1000, l2=0.0):
    """The bias's step is not scaled by the learning rate.

    Both parameters take the same kind of step.
    """
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(n_iter):
        dw, db = log_loss_gradient(X, y, w, b)
        w = w - learning_rate * (dw + l2 * w)
        b = b - db
    return w, b


def updates_in_turn(X, y, learning_rate=0.1, n_iter=1000, l2=0.0):
    """b is updated with a gradient taken after w has already moved.

    Take both parts of the gradient at the same point.
    """
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(n_iter):
        dw, _ = log_loss_gradient(X, y, w, b)
        w = w - learning_rate * (dw + l2 * w)
        b = b - learning_rate * log_loss_gradient(X, y, w, b)[1]
    return w, b


def summed_gradient(X, y, learning_rate=0.1, n_iter=1000, l2=0.0):
    """The steps use the summed gradient, which is n times too large.

    The objective is the mean loss.
    """
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(n_iter):
        dw, db = log_loss_gradient(X, y, w, b)
        w = w - learning_rate * (len(y) * dw + l2 * w)
        b = b - learning_rate * len(y) * db
    return w, b


def ignores_rate(X, y, learning_rate=0.1, n_iter=1000, l2=0.0):
    """The learning_rate parameter is ignored.

    Use the value that the caller gives.
    """
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(n_iter):
        dw, db = log_loss_gradient(X, y, w, b)
        w = w - 0.1 * (dw + l2 * w)
        b = b - 0.1 * db
    return w, b


def ignores_l2(X, y, learning_rate=0.1, n_iter=1000, l2=0.0):
    """The l2 penalty is ignored.

    The penalty adds a term to the gradient of w.
    """
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(n_iter):
        dw, db = log_loss_gradient(X, y, w, b)
        w = w - learning_rate * dw
        b = b - learning_rate * db
    return w, b


def penalises_bias(X, y, learning_rate=0.1, n_iter=1000, l2=0.0):
    """The bias is penalised too.

    The penalty is on w alone.
    """
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(n_iter):
        dw, db = log_loss_gradient(X, y, w, b)
        w = w - learning_rate * (dw + l2 * w)
        b = b - learning_rate * (db + l2 * b)
    return w, b


def double_penalty(X, y, learning_rate=0.1, n_iter=1000, l2=0.0):
    """The penalty's gradient is twice too large.

    Differentiate l2 / 2 * w ** 2: what happens to the 2?
    """
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(n_iter):
        dw, db = log_loss_gradient(X, y, w, b)
        w = w - learning_rate * (dw + 2 * l2 * w)
        b = b - learning_rate * db
    return w, b


def half_penalty(X, y, learning_rate=0.1, n_iter=1000, l2=0.0):
    """The penalty's gradient is half what it should be.

    Differentiate l2 / 2 * w ** 2: what happens to the 2?
    """
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(n_iter):
        dw, db = log_loss_gradient(X, y, w, b)
        w = w - learning_rate * (dw + l2 / 2 * w)
        b = b - learning_rate * db
    return w, b


def penalty_over_n(X, y, learning_rate=0.1, n_iter=1000, l2=0.0):
    """The penalty is divided by the number of examples.

    The penalty is added to the mean loss, after the averaging.
    """
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(n_iter):
        dw, db = log_loss_gradient(X, y, w, b)
        w = w - learning_rate * (dw + l2 * w / len(y))
        b = b - learning_rate * db
    return w, b


def penalty_sign(X, y, learning_rate=0.1, n_iter=1000, l2=0.0):
    """The penalty has the wrong sign, so it makes the weights grow.

    A penalty pulls the weights towards 0.
    """
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(n_iter):
        dw, db = log_loss_gradient(X, y, w, b)
        w = w - learning_rate * (dw - l2 * w)
        b = b - learning_rate * db
    return w, b


def penalty_unscaled(X, y, learning_rate=0.1, n_iter=1000, l2=0.0):
    """The penalty's step is not scaled by the learning rate.

    The penalty is part of the gradient.
    """
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(n_iter):
        dw, db = log_loss_gradient(X, y, w, b)
        w = w - learning_rate * dw - l2 * w
        b = b - learning_rate * db
    return w, b


def penalty_value(X, y, learning_rate=0.1, n_iter=1000, l2=0.0):
    """The penalty itself is added to the gradient, instead of its derivative.

    Each weight is pulled back by its own size.
    """
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(n_iter):
        dw, db = log_loss_gradient(X, y, w, b)
        w = w - learning_rate * (dw + l2 / 2 * np.sum(w**2))
        b = b - learning_rate * db
    return w, b


def stops_early(X, y, learning_rate=0.1, n_iter=1000, l2=0.0):
    """It stops early, once the gradient is small.

    Take exactly n_iter steps.
    """
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(n_iter):
        dw, db = log_loss_gradient(X, y, w, b)
        w = w - learning_rate * (dw + l2 * w)
        b = b - learning_rate * db
        if np.abs(dw).max() < 1e-4 and abs(db) < 1e-4:
            break
    return w, b
