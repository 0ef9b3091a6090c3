import numpy as np

from softmax import one_hot, softmax


def summed(X, y, W, b):
    """The gradient is summed over the examples, not averaged.

    The loss is a mean, so both parts of its gradient are means.
    """
    errors = softmax(X @ W + b) - one_hot(y, len(b))
    return X.T @ errors, errors.sum(axis=0)


def summed_bias(X, y, W, b):
    """db is summed over the examples, not averaged.

    The loss is a mean, so both parts of its gradient are means.
    """
    errors = softmax(X @ W + b) - one_hot(y, len(b))
    return X.T @ errors / len(y), errors.sum(axis=0)


def summed_weights(X, y, W, b):
    """dW is summed over the examples, not averaged.

    The loss is a mean, so both parts of its gradient are means.
    """
    errors = softmax(X @ W + b) - one_hot(y, len(b))
    return X.T @ errors, errors.mean(axis=0)


def backwards(X, y, W, b):
    """The gradient has the wrong sign.

    Raising the true class's score should lower the loss.
    """
    errors = one_hot(y, len(b)) - softmax(X @ W + b)
    return X.T @ errors / len(y), errors.mean(axis=0)


def no_bias(X, y, W, b):
    """The scores leave out the bias.

    The probabilities come from X @ W + b.
    """
    errors = softmax(X @ W) - one_hot(y, len(b))
    return X.T @ errors / len(y), errors.mean(axis=0)


def no_softmax(X, y, W, b):
    """The errors use the raw scores, not their probabilities.

    That is the gradient of least squares.
    """
    errors = X @ W + b - one_hot(y, len(b))
    return X.T @ errors / len(y), errors.mean(axis=0)


def raw_labels(X, y, W, b):
    """The labels themselves are subtracted from the probabilities.

    Each class's probability is compared with 0 or 1.
    """
    errors = softmax(X @ W + b) - y[:, None]
    return X.T @ errors / len(y), errors.mean(axis=0)


def no_labels(X, y, W, b):
    """The labels are never subtracted from the probabilities.

    The true class's score appears twice in the loss.
    """
    errors = softmax(X @ W + b)
    return X.T @ errors / len(y), errors.mean(axis=0)


def whole_columns(X, y, W, b):
    """1 is subtracted in every row for every label that occurs.

    A slice selects all the rows. Pair each row with its own label.
    """
    errors = softmax(X @ W + b)
    errors[:, y] -= 1
    return X.T @ errors / len(y), errors.mean(axis=0)


def one_bias(X, y, W, b):
    """db is a single number, not one for each class.

    Average over the examples only.
    """
    errors = softmax(X @ W + b) - one_hot(y, len(b))
    return X.T @ errors / len(y), errors.mean()


def bias_by_rows(X, y, W, b):
    """db is averaged over the classes, not over the examples.

    db has the shape of b.
    """
    errors = softmax(X @ W + b) - one_hot(y, len(b))
    return X.T @ errors / len(y), errors.mean(axis=1)


def divides_by_classes(X, y, W, b):
    """The gradient is divided by the number of classes, not of examples.

    The loss is a mean, so both parts of its gradient are means.
    """
    errors = softmax(X @ W + b) - one_hot(y, len(b))
    return X.T @ errors / len(b), errors.sum(axis=0) / len(b)


def divides_by_features(X, y, W, b):
    """The gradient is divided by the number of features, not of examples.

    The loss is a mean, so both parts of its gradient are means.
    """
    errors = softmax(X @ W + b) - one_hot(y, len(b))
    return X.T @ errors / len(W), errors.sum(axis=0) / len(W)


def divides_by_entries(X, y, W, b):
    """The gradient is divided by the number of classes as well as by n.

    Each row has one term in the loss.
    """
    errors = softmax(X @ W + b) - one_hot(y, len(b))
    return X.T @ errors / errors.size, errors.sum(axis=0) / errors.size


def sigmoids(X, y, W, b):
    """Each score goes through a sigmoid of its own, not through softmax.

    The classes compete for one unit of probability.
    """
    errors = 1 / (1 + np.exp(-(X @ W + b))) - one_hot(y, len(b))
    return X.T @ errors / len(y), errors.mean(axis=0)


def down_the_columns(X, y, W, b):
    """The probabilities are normalised down each column, not along each row.

    Each row is one example, with probabilities of its own.
    """
    errors = softmax((X @ W + b).T).T - one_hot(y, len(b))
    return X.T @ errors / len(y), errors.mean(axis=0)


def extra_slope(X, y, W, b):
    """The errors are also multiplied by p * (1 - p).

    The log in the loss cancels the slope of the softmax.
    """
    P = softmax(X @ W + b)
    errors = (P - one_hot(y, len(b))) * P * (1 - P)
    return X.T @ errors / len(y), errors.mean(axis=0)


def classes_from_labels(X, y, W, b):
    """The number of classes comes from the largest label.

    A class may be absent from y. W and b know how many there are.
    """
    errors = softmax(X @ W + b) - one_hot(y, y.max() + 1)
    return X.T @ errors / len(y), errors.mean(axis=0)


def classes_that_occur(X, y, W, b):
    """The number of classes is the number of distinct labels.

    A class may be absent from y. W and b know how many there are.
    """
    errors = softmax(X @ W + b) - one_hot(y, len(np.unique(y)))
    return X.T @ errors / len(y), errors.mean(axis=0)


def weights_divided_by_entries(X, y, W, b):
    """dW is divided by the number of classes as well as by n.

    Each row has one term in the loss.
    """
    errors = softmax(X @ W + b) - one_hot(y, len(b))
    return X.T @ errors / errors.size, errors.mean(axis=0)


def weights_divided_by_classes(X, y, W, b):
    """dW is divided by the number of classes, not of examples.

    Which axis of X counts the examples?
    """
    errors = softmax(X @ W + b) - one_hot(y, len(b))
    return X.T @ errors / len(b), errors.mean(axis=0)


def weights_divided_by_features(X, y, W, b):
    """dW is divided by the number of features, not of examples.

    Which axis of X counts the examples?
    """
    errors = softmax(X @ W + b) - one_hot(y, len(b))
    return X.T @ errors / len(W), errors.mean(axis=0)


def hard_predictions(X, y, W, b):
    """The errors use the predicted labels, not the probabilities.

    The loss is smooth in the scores, and so is its gradient.
    """
    errors = one_hot(np.argmax(X @ W + b, axis=1), len(b)) - one_hot(y, len(b))
    return X.T @ errors / len(y), errors.mean(axis=0)
