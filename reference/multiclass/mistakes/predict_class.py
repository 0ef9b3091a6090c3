import numpy as np

from softmax import softmax


def no_bias(X, W, b):
    """The scores leave out the bias.

    The scores are X @ W + b.
    """
    return np.argmax(X @ W, axis=1)


def subtracts_bias(X, W, b):
    """The bias is subtracted, not added.

    The scores are X @ W + b.
    """
    return np.argmax(X @ W - b, axis=1)


def lowest_score(X, W, b):
    """It picks the lowest score, not the highest.

    A high score means a likely class.
    """
    return np.argmin(X @ W + b, axis=1)


def down_the_columns(X, W, b):
    """It picks the best example for each class, not the best class for each example.

    There is one label for each row.
    """
    return np.argmax(X @ W + b, axis=0)


def whole_table(X, W, b):
    """It finds the highest score in the whole table.

    There is one label for each row.
    """
    return np.argmax(X @ W + b)


def returns_scores(X, W, b):
    """It returns the highest score, not its label.

    You want where the maximum is, not what it is.
    """
    return np.max(X @ W + b, axis=1)


def returns_probabilities(X, W, b):
    """It returns the probabilities, not the labels.

    Choose one class for each row.
    """
    return softmax(X @ W + b)


def counts_from_one(X, W, b):
    """The labels are one too high.

    Labels run from 0.
    """
    return np.argmax(X @ W + b, axis=1) + 1


def last_of_equals(X, W, b):
    """A tie goes to the highest label, not the lowest.

    A later class must beat the best so far, not just equal it.
    """
    return len(b) - 1 - np.argmax((X @ W + b)[:, ::-1], axis=1)


def best_starts_at_zero(X, W, b):
    """When no score is above 0, the answer is always class 0.

    What does the best score so far start at?
    """
    return np.argmax(np.maximum(X @ W + b, 0), axis=1)


def largest_size(X, W, b):
    """It picks the score farthest from 0, even a negative one.

    The sign of a score matters.
    """
    return np.argmax(np.abs(X @ W + b), axis=1)


def overflows(X, W, b):
    """The scores go through exp, which makes huge ones equal.

    exp keeps the order of the scores, so you do not need it.
    """
    powers = np.exp(X @ W + b)
    return np.argmax(powers / powers.sum(axis=1, keepdims=True), axis=1)
