import numpy as np


def no_bias(X, w, b):
    """The bias is left out.

    What should a row of zeros score?
    """
    return X @ w


def subtracts_bias(X, w, b):
    """The bias is subtracted, not added.

    What should a row of zeros score?
    """
    return X @ w - b


def elementwise(X, w, b):
    """The features are multiplied by their weights, but never added up.

    `*` works entry by entry. A score is a dot product.
    """
    return X * w + b


def bias_per_feature(X, w, b):
    """The bias is added once for each feature.

    Add it once, after the sum.
    """
    return np.sum(X * w + b, axis=1)


def bias_on_weights(X, w, b):
    """The bias is added to the weights, not to the score.

    Check the brackets.
    """
    return X @ (w + b)


def sums_columns(X, w, b):
    """The products are added up over the examples, not over the features.

    There is one score for each row.
    """
    return np.sum(X * w, axis=0) + b


def averages_features(X, w, b):
    """The products are averaged over the features, not added up.

    A dot product is a sum.
    """
    return np.mean(X * w, axis=1) + b


def first_feature(X, w, b):
    """Only the first feature is used.

    X may have any number of columns.
    """
    return X[:, 0] * w[0] + b


def thresholds(X, w, b):
    """It returns 0/1 predictions, not scores.

    Thresholding is the job of classify.
    """
    return (X @ w + b >= 0.5).astype(int)


def squashes(X, w, b):
    """The scores are passed through a sigmoid.

    This model is a plain line.
    """
    return 1 / (1 + np.exp(-(X @ w + b)))


def clips(X, w, b):
    """The scores are clipped to [0, 1].

    A line's scores can be any size. That is the point of this assignment.
    """
    return np.clip(X @ w + b, 0, 1)


def single_precision(X, w, b):
    """The products are worked out in float32, which loses digits when terms nearly cancel.

    Leave the arrays in float64, as they come.
    """
    return X.astype(np.float32) @ w.astype(np.float32) + b
