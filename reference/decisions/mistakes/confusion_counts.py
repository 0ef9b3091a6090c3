import numpy as np


def _count(y, pred, label, prediction):
    return int(np.sum((y == label) & (pred == prediction)))


def _counts(y, pred):
    return tuple(_count(y, pred, *outcome) for outcome in [(1, 1), (0, 1), (0, 0), (1, 0)])


def errors_swapped(y, pred):
    """False positives and false negatives have changed places.

    "Positive" and "negative" name the prediction; "false" says that it was wrong.
    """
    tp, fp, tn, fn = _counts(y, pred)
    return tp, fn, tn, fp


def negatives_swapped(y, pred):
    """True negatives and false negatives have changed places.

    The order is (tp, fp, tn, fn), and a true negative is a right prediction of 0.
    """
    tp, fp, tn, fn = _counts(y, pred)
    return tp, fp, fn, tn


def true_counts_first(y, pred):
    """The counts come in the order (tp, tn, fp, fn).

    The docstring gives the order.
    """
    tp, fp, tn, fn = _counts(y, pred)
    return tp, tn, fp, fn


def matrix_order(y, pred):
    """The counts come in the order (tn, fp, fn, tp), as in a flattened confusion matrix.

    The docstring gives the order.
    """
    tp, fp, tn, fn = _counts(y, pred)
    return tn, fp, fn, tp


def zero_is_positive(y, pred):
    """The counts come in the order (tn, fn, tp, fp), as if 0 were the positive class.

    A true positive has label 1 and prediction 1.
    """
    return _counts(1 - y, 1 - pred)


def as_a_matrix(y, pred):
    """It returns a 2 by 2 confusion matrix, not four counts.

    The docstring gives the four numbers and their order.
    """
    tp, fp, tn, fn = _counts(y, pred)
    return np.array([[tn, fp], [fn, tp]])


def shares(y, pred):
    """It returns shares of the examples, not counts.

    The four numbers should add up to n.
    """
    return tuple(count / len(y) for count in _counts(y, pred))


def every_match_is_a_true_positive(y, pred):
    """tp counts every right prediction, of either class.

    A right prediction of 0 is a true negative.
    """
    _, fp, tn, fn = _counts(y, pred)
    return np.sum(y == pred), fp, tn, fn


def or_for_and(y, pred):
    """An example is counted when its label fits or its prediction does.

    Each example belongs to exactly one of the four counts.
    """
    return tuple(np.sum((y == a) | (pred == b)) for a, b in [(1, 1), (0, 1), (0, 0), (1, 0)])


def python_and(y, pred):
    """It asks for the truth value of a whole array.

    `and` and `if` take one truth value. Which operator works element by element?
    """
    return tuple(np.sum(y == a and pred == b) for a, b in [(1, 1), (0, 1), (0, 0), (1, 0)])


def skips_the_last(y, pred):
    """The last example is not counted.

    The four numbers should add up to n. Where does the loop end?
    """
    return _counts(y[:-1], pred[:-1])


def skips_the_first(y, pred):
    """The first example is not counted.

    The four numbers should add up to n. Where does the loop start?
    """
    return _counts(y[1:], pred[1:])


def needs_a_true_positive(y, pred):
    """It breaks when there is no true positive.

    np.bincount stops at the largest value that it sees, but there are always four counts.
    """
    tn, fp, fn, tp = np.bincount(2 * y + pred)
    return tp, fp, tn, fn


def needs_every_outcome(y, pred):
    """It breaks when one of the four outcomes never happens.

    np.unique lists only what it sees, but there are always four counts.
    """
    tn, fp, fn, tp = np.unique(2 * y + pred, return_counts=True)[1]
    return tp, fp, tn, fn


def encodes_in_place(y, pred):
    """It writes its working into y, which changes the caller's array.

    `y *= 2` alters the array itself. Make a new one.
    """
    y *= 2
    y += pred
    tn, fp, fn, tp = np.bincount(y, minlength=4)
    return tp, fp, tn, fn


def every_match_is_a_true_negative(y, pred):
    """tn counts every right prediction, of either class.

    A right prediction of 1 is a true positive.
    """
    tp, fp, tn, fn = _counts(y, pred)
    return tp, fp, tp + tn, fn


def every_error_is_both(y, pred):
    """fp and fn each count every wrong prediction.

    Each example belongs to exactly one of the four counts.
    """
    tp, _, tn, _ = _counts(y, pred)
    return tp, np.sum(y != pred), tn, np.sum(y != pred)


def as_a_dictionary(y, pred):
    """It returns a dictionary, not four counts in a row.

    The docstring gives the four numbers and their order.
    """
    return dict(zip(["tp", "fp", "tn", "fn"], _counts(y, pred), strict=True))


def first_example_only(y, pred):
    """Only the first example is counted.

    Is the return inside the loop?
    """
    return _counts(y[:1], pred[:1])


def each_outcome_once(y, pred):
    """No count goes above 1, however often its outcome happens.

    `table[y, pred] += 1` adds 1 to a cell only once, even if the cell is named many times.
    """
    table = np.zeros((2, 2), dtype=int)
    table[y, pred] += 1
    return table[1, 1], table[0, 1], table[0, 0], table[1, 0]


def inverts_whole_numbers(y, pred):
    """tn is negative, as it is when ~ is applied to whole numbers.

    ~ means "not" only for booleans: ~0 is -1, and ~1 is -2.
    """
    return np.sum(y & pred), np.sum(~y & pred), np.sum(~y & ~pred), np.sum(y & ~pred)


def multiplies_inverted_whole_numbers(y, pred):
    """The errors are counted as negative numbers, as when ~ is applied to whole numbers.

    ~ means "not" only for booleans: ~0 is -1, and ~1 is -2.
    """
    return np.sum(y * pred), np.sum(~y * pred), np.sum(~y * ~pred), np.sum(y * ~pred)


def masks(y, pred):
    """It returns which examples have each outcome, not how many.

    Each of the four results is a single number.
    """
    return tuple((y == a) & (pred == b) for a, b in [(1, 1), (0, 1), (0, 0), (1, 0)])


def last_example_only(y, pred):
    """Only the last example is counted.

    Are the counts set back to 0 inside the loop, or updated after it?
    """
    return _counts(y[-1:], pred[-1:])
