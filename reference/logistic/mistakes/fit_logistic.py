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


def ignores_n_iter(X, y, learning_rate=0.1, n_iter=1000, l2=0.0):
    """The n_iter parameter is ignored: it always takes 1000 steps.

    Use the value that the caller gives.
    """
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(1000):
        dw, db = log_loss_gradient(X, y, w, b)
        w = w - learning_rate * (dw + l2 * w)
        b = b - learning_rate * db
    return w, b


def bias_climbs(X, y, learning_rate=0.1, n_iter=1000, l2=0.0):
    """The bias steps up its gradient, not down.

    Both w and b move against their gradients.
    """
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(n_iter):
        dw, db = log_loss_gradient(X, y, w, b)
        w = w - learning_rate * (dw + l2 * w)
        b = b + learning_rate * db
    return w, b


def all_start_at_ones(X, y, learning_rate=0.1, n_iter=1000, l2=0.0):
    """The weights and the bias start at 1, not at 0.

    Descent starts from zeros.
    """
    w, b = np.ones(X.shape[1]), 1.0
    for _ in range(n_iter):
        dw, db = log_loss_gradient(X, y, w, b)
        w = w - learning_rate * (dw + l2 * w)
        b = b - learning_rate * db
    return w, b


def forgets_the_last_position(X, y, learning_rate=0.1, n_iter=1000, l2=0.0):
    """Each step replaces the parameters, instead of being added to them.

    A step starts from where the last one ended.
    """
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(n_iter):
        dw, db = log_loss_gradient(X, y, w, b)
        w, b = -learning_rate * (dw + l2 * w), -learning_rate * db
    return w, b


def averaged_twice(X, y, learning_rate=0.1, n_iter=1000, l2=0.0):
    """The gradient is divided by n a second time.

    log_loss_gradient already returns a mean.
    """
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(n_iter):
        dw, db = log_loss_gradient(X, y, w, b)
        w = w - learning_rate * (dw / len(y) + l2 * w)
        b = b - learning_rate * db / len(y)
    return w, b


def one_example_at_a_time(X, y, learning_rate=0.1, n_iter=1000, l2=0.0):
    """It takes a step for each example, not one for the whole batch.

    Each of the n_iter steps uses the mean gradient over all the examples.
    """
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(n_iter):
        for i in range(len(y)):
            dw, db = log_loss_gradient(X[i : i + 1], y[i : i + 1], w, b)
            w = w - learning_rate * (dw + l2 * w)
            b = b - learning_rate * db
    return w, b


def shrinks_after_the_step(X, y, learning_rate=0.1, n_iter=1000, l2=0.0):
    """The penalty is applied to w after it has already moved.

    Both parts of the gradient are taken at the same w.
    """
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(n_iter):
        dw, db = log_loss_gradient(X, y, w, b)
        w = w - learning_rate * dw
        w = w - learning_rate * l2 * w
        b = b - learning_rate * db
    return w, b
