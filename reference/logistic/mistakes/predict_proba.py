import numpy as np

from sigmoid import sigmoid


def no_sigmoid(X, w, b):
    """These are the scores: the sigmoid is missing.

    A probability lies between 0 and 1.
    """
    return X @ w + b


def no_bias(X, w, b):
    """The bias is left out.

    What should a row of zeros give?
    """
    return sigmoid(X @ w)


def bias_outside(X, w, b):
    """The bias is added after the sigmoid.

    The bias is part of the score.
    """
    return sigmoid(X @ w) + b


def bias_subtracted(X, w, b):
    """The bias is subtracted.

    A larger bias makes class 1 more likely.
    """
    return sigmoid(X @ w - b)


def class_zero(X, w, b):
    """These are the probabilities of class 0.

    A large score means class 1.
    """
    return sigmoid(-(X @ w + b))


def hard_labels(X, w, b):
    """These are 0/1 predictions, not probabilities.

    Leave the threshold to the caller.
    """
    return (X @ w + b >= 0).astype(int)


def elementwise(X, w, b):
    """X and w are multiplied entry by entry, and never summed.

    Each row gives one score. Compare * with @.
    """
    return sigmoid(X * w + b)


def wrong_order(X, w, b):
    """The product is w @ X, which sums over the examples.

    Write down the shapes: which axis must w meet?
    """
    return sigmoid(w @ X + b)


def two_columns(X, w, b):
    """It returns a column for each class.

    Only the probability of class 1 is wanted.
    """
    p = sigmoid(X @ w + b)
    return np.column_stack([1 - p, p])


def bias_for_each_feature(X, w, b):
    """The bias is added once for each feature.

    Sum the products first, and add the bias once.
    """
    return sigmoid(np.sum(X * w + b, axis=1))


def bias_added_to_the_weights(X, w, b):
    """The bias is added to the weights, before the product.

    Check the brackets.
    """
    return sigmoid(X @ (w + b))


def sums_over_the_examples(X, w, b):
    """The products are summed over the examples, not over the features.

    There is one probability for each row of X.
    """
    return sigmoid(np.sum(X * w, axis=0) + b)


def sums_everything(X, w, b):
    """All the products are added into a single score.

    There is one probability for each row of X.
    """
    return sigmoid(np.sum(X * w) + b)


def standardises(X, w, b):
    """X is standardised first, which changes what the weights mean.

    A row's probability does not depend on the other rows.
    """
    return sigmoid((X - X.mean(axis=0)) / X.std(axis=0) @ w + b)


def standardises_with_a_guard(X, w, b):
    """X is standardised first, which changes what the weights mean.

    A row's probability does not depend on the other rows.
    """
    return sigmoid((X - X.mean(axis=0)) / (X.std(axis=0) + 1e-12) @ w + b)


def centres(X, w, b):
    """X is centred first, which changes what the bias means.

    A row's probability does not depend on the other rows.
    """
    return sigmoid((X - X.mean(axis=0)) @ w + b)
