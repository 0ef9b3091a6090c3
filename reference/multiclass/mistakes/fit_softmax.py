import numpy as np

from softmax import cross_entropy_gradient, one_hot


def climbs(X, y, n_classes, learning_rate=0.1, n_iter=1000):
    """The steps go up the gradient, not down.

    The gradient points to where the loss grows.
    """
    W, b = np.zeros((X.shape[1], n_classes)), np.zeros(n_classes)
    for _ in range(n_iter):
        dW, db = cross_entropy_gradient(X, y, W, b)
        W = W + learning_rate * dW
        b = b + learning_rate * db
    return W, b


def one_step_too_many(X, y, n_classes, learning_rate=0.1, n_iter=1000):
    """It takes one step too many.

    Count the steps when n_iter is 1.
    """
    W, b = np.zeros((X.shape[1], n_classes)), np.zeros(n_classes)
    for _ in range(n_iter + 1):
        dW, db = cross_entropy_gradient(X, y, W, b)
        W = W - learning_rate * dW
        b = b - learning_rate * db
    return W, b


def one_step_too_few(X, y, n_classes, learning_rate=0.1, n_iter=1000):
    """It takes one step too few.

    Count the steps when n_iter is 1.
    """
    W, b = np.zeros((X.shape[1], n_classes)), np.zeros(n_classes)
    for _ in range(1, n_iter):
        dW, db = cross_entropy_gradient(X, y, W, b)
        W = W - learning_rate * dW
        b = b - learning_rate * db
    return W, b


def returns_in_loop(X, y, n_classes, learning_rate=0.1, n_iter=1000):
    """Only one step is taken, whatever n_iter is.

    Look at the indentation of the return.
    """
    W, b = np.zeros((X.shape[1], n_classes)), np.zeros(n_classes)
    for _ in range(1):
        dW, db = cross_entropy_gradient(X, y, W, b)
        W = W - learning_rate * dW
        b = b - learning_rate * db
    return W, b


def stale_gradient(X, y, n_classes, learning_rate=0.1, n_iter=1000):
    """The gradient is computed once and used for every step.

    The slope changes as the model moves.
    """
    dW, db = cross_entropy_gradient(X, y, np.zeros((X.shape[1], n_classes)), np.zeros(n_classes))
    return -n_iter * learning_rate * dW, -n_iter * learning_rate * db


def starts_at_ones(X, y, n_classes, learning_rate=0.1, n_iter=1000):
    """The weights start at 1, not at 0.

    Everyone must start from the same place to end at the same place.
    """
    W, b = np.ones((X.shape[1], n_classes)), np.zeros(n_classes)
    for _ in range(n_iter):
        dW, db = cross_entropy_gradient(X, y, W, b)
        W = W - learning_rate * dW
        b = b - learning_rate * db
    return W, b


def frozen_bias(X, y, n_classes, learning_rate=0.1, n_iter=1000):
    """The bias is never updated.

    b is learnt too.
    """
    W, b = np.zeros((X.shape[1], n_classes)), np.zeros(n_classes)
    for _ in range(n_iter):
        dW, _ = cross_entropy_gradient(X, y, W, b)
        W = W - learning_rate * dW
    return W, b


def bias_full_step(X, y, n_classes, learning_rate=0.1, n_iter=1000):
    """The bias's step is not scaled by the learning rate.

    Both parameters take the same kind of step.
    """
    W, b = np.zeros((X.shape[1], n_classes)), np.zeros(n_classes)
    for _ in range(n_iter):
        dW, db = cross_entropy_gradient(X, y, W, b)
        W = W - learning_rate * dW
        b = b - db
    return W, b


def updates_in_turn(X, y, n_classes, learning_rate=0.1, n_iter=1000):
    """b is updated with a gradient taken after W has already moved.

    Take both parts of the gradient at the same point.
    """
    W, b = np.zeros((X.shape[1], n_classes)), np.zeros(n_classes)
    for _ in range(n_iter):
        dW, _ = cross_entropy_gradient(X, y, W, b)
        W = W - learning_rate * dW
        b = b - learning_rate * cross_entropy_gradient(X, y, W, b)[1]
    return W, b


def summed_gradient(X, y, n_classes, learning_rate=0.1, n_iter=1000):
    """The steps use the summed gradient, which is n times too large.

    The objective is the mean loss.
    """
    W, b = np.zeros((X.shape[1], n_classes)), np.zeros(n_classes)
    for _ in range(n_iter):
        dW, db = cross_entropy_gradient(X, y, W, b)
        W = W - learning_rate * len(y) * dW
        b = b - learning_rate * len(y) * db
    return W, b


def summed_weight_gradient(X, y, n_classes, learning_rate=0.1, n_iter=1000):
    """W's steps use the summed gradient, which is n times too large.

    The objective is the mean loss, for W as for b.
    """
    W, b = np.zeros((X.shape[1], n_classes)), np.zeros(n_classes)
    for _ in range(n_iter):
        dW, db = cross_entropy_gradient(X, y, W, b)
        W = W - learning_rate * len(y) * dW
        b = b - learning_rate * db
    return W, b


def summed_bias_gradient(X, y, n_classes, learning_rate=0.1, n_iter=1000):
    """b's steps use the summed gradient, which is n times too large.

    The objective is the mean loss, for b as for W.
    """
    W, b = np.zeros((X.shape[1], n_classes)), np.zeros(n_classes)
    for _ in range(n_iter):
        dW, db = cross_entropy_gradient(X, y, W, b)
        W = W - learning_rate * dW
        b = b - learning_rate * len(y) * db
    return W, b


def bias_climbs(X, y, n_classes, learning_rate=0.1, n_iter=1000):
    """b's steps go up the gradient, not down.

    Both parameters take the same kind of step.
    """
    W, b = np.zeros((X.shape[1], n_classes)), np.zeros(n_classes)
    for _ in range(n_iter):
        dW, db = cross_entropy_gradient(X, y, W, b)
        W = W - learning_rate * dW
        b = b + learning_rate * db
    return W, b


def other_defaults(X, y, n_classes, learning_rate=0.01, n_iter=1000):
    """The default learning_rate or n_iter is too small.

    Keep the signature of the stub.
    """
    W, b = np.zeros((X.shape[1], n_classes)), np.zeros(n_classes)
    for _ in range(n_iter):
        dW, db = cross_entropy_gradient(X, y, W, b)
        W = W - learning_rate * dW
        b = b - learning_rate * db
    return W, b


def averaged_twice(X, y, n_classes, learning_rate=0.1, n_iter=1000):
    """The steps are n times too small.

    The gradient is already a mean.
    """
    W, b = np.zeros((X.shape[1], n_classes)), np.zeros(n_classes)
    for _ in range(n_iter):
        dW, db = cross_entropy_gradient(X, y, W, b)
        W = W - learning_rate * dW / len(y)
        b = b - learning_rate * db / len(y)
    return W, b


def ignores_rate(X, y, n_classes, learning_rate=0.1, n_iter=1000):
    """The learning_rate parameter is ignored.

    Use the value that the caller gives.
    """
    W, b = np.zeros((X.shape[1], n_classes)), np.zeros(n_classes)
    for _ in range(n_iter):
        dW, db = cross_entropy_gradient(X, y, W, b)
        W = W - 0.1 * dW
        b = b - 0.1 * db
    return W, b


def classes_from_labels(X, y, n_classes, learning_rate=0.1, n_iter=1000):
    """The number of classes comes from the largest label, not from n_classes.

    A class with no examples still has its column.
    """
    n_classes = y.max() + 1
    W, b = np.zeros((X.shape[1], n_classes)), np.zeros(n_classes)
    for _ in range(n_iter):
        dW, db = cross_entropy_gradient(X, y, W, b)
        W = W - learning_rate * dW
        b = b - learning_rate * db
    return W, b


def classes_that_occur(X, y, n_classes, learning_rate=0.1, n_iter=1000):
    """The number of classes is the number of distinct labels, not n_classes.

    A class with no examples still has its column.
    """
    n_classes = len(np.unique(y))
    W, b = np.zeros((X.shape[1], n_classes)), np.zeros(n_classes)
    for _ in range(n_iter):
        dW, db = cross_entropy_gradient(X, y, W, b)
        W = W - learning_rate * dW
        b = b - learning_rate * db
    return W, b


def stops_early(X, y, n_classes, learning_rate=0.1, n_iter=1000):
    """It stops early, once the gradient is small.

    Take exactly n_iter steps.
    """
    W, b = np.zeros((X.shape[1], n_classes)), np.zeros(n_classes)
    for _ in range(n_iter):
        dW, db = cross_entropy_gradient(X, y, W, b)
        W = W - learning_rate * dW
        b = b - learning_rate * db
        if np.abs(dW).max() < 1e-6 and np.abs(db).max() < 1e-6:
            break
    return W, b


def one_against_the_rest(X, y, n_classes, learning_rate=0.1, n_iter=1000):
    """Each class is trained with a sigmoid of its own, not with softmax.

    The classes compete for one unit of probability.
    """
    W, b = np.zeros((X.shape[1], n_classes)), np.zeros(n_classes)
    for _ in range(n_iter):
        errors = 1 / (1 + np.exp(-(X @ W + b))) - one_hot(y, n_classes)
        W = W - learning_rate * X.T @ errors / len(y)
        b = b - learning_rate * errors.mean(axis=0)
    return W, b


def no_softmax(X, y, n_classes, learning_rate=0.1, n_iter=1000):
    """The steps use the raw scores, not their probabilities.

    That is descent on least squares.
    """
    W, b = np.zeros((X.shape[1], n_classes)), np.zeros(n_classes)
    for _ in range(n_iter):
        errors = X @ W + b - one_hot(y, n_classes)
        W = W - learning_rate * X.T @ errors / len(y)
        b = b - learning_rate * errors.mean(axis=0)
    return W, b
