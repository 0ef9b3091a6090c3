import numpy as np

from metrics import accuracy, false_positive_rate, precision, recall


def _sweep(y, predictions, metrics=(accuracy, precision, recall)):
    return tuple(np.array([metric(y, pred) for pred in predictions]) for metric in metrics)


def _flags(scores, thresholds):
    return (scores >= thresholds[:, None]).astype(int)


def strictly_above(y, scores, thresholds):
    """A score that equals the threshold is not flagged.

    A score at or above the threshold is positive.
    """
    return _sweep(y, (scores > thresholds[:, None]).astype(int))


def below(y, scores, thresholds):
    """It flags the scores below each threshold.

    High scores are the positive ones.
    """
    return _sweep(y, 1 - _flags(scores, thresholds))


def sorts(y, scores, thresholds):
    """The results come in ascending order of threshold, not in the order given.

    Entry i of each result belongs to thresholds[i].
    """
    return _sweep(y, _flags(scores, np.sort(thresholds)))


def sorts_descending(y, scores, thresholds):
    """The results come in descending order of threshold, not in the order given.

    Entry i of each result belongs to thresholds[i].
    """
    return _sweep(y, _flags(scores, np.sort(thresholds)[::-1]))


def sorts_and_drops_repeats(y, scores, thresholds):
    """The thresholds are sorted, and repeated ones are dropped.

    Entry i of each result belongs to thresholds[i].
    """
    return _sweep(y, _flags(scores, np.unique(thresholds)))


def drops_repeats(y, scores, thresholds):
    """A repeated threshold gets only one entry.

    Entry i of each result belongs to thresholds[i].
    """
    return _sweep(y, _flags(scores, np.array(list(dict.fromkeys(thresholds)))))


def precision_and_recall_swapped(y, scores, thresholds):
    """Precision and recall have changed places.

    Check the order of the three results, and that the labels come before the predictions.
    """
    return _sweep(y, _flags(scores, thresholds), (accuracy, recall, precision))


def accuracy_last(y, scores, thresholds):
    """The results come in the order (precision, recall, accuracy).

    The docstring gives the order.
    """
    return _sweep(y, _flags(scores, thresholds), (precision, recall, accuracy))


def false_positive_rate_for_precision(y, scores, thresholds):
    """The second result is the false positive rate, not the precision.

    Precision is the share of the flagged examples that are positive.
    """
    return _sweep(y, _flags(scores, thresholds), (accuracy, false_positive_rate, recall))


def a_row_for_each_threshold(y, scores, thresholds):
    """It returns a row for each threshold, not an array for each metric.

    There are always three results, each as long as thresholds.
    """
    return list(zip(*_sweep(y, _flags(scores, thresholds)), strict=True))


def last_threshold_only(y, scores, thresholds):
    """It returns the metrics of the last threshold alone.

    Keep each threshold's results as the loop goes on.
    """
    return tuple(values[-1] for values in _sweep(y, _flags(scores, thresholds)))


def first_threshold_only(y, scores, thresholds):
    """It returns the metrics of the first threshold alone.

    Is the return inside the loop?
    """
    return _sweep(y, _flags(scores, thresholds[:1]))


def overwrites_the_scores(y, scores, thresholds):
    """Each threshold is applied to the predictions of the one before, not to the scores.

    The scores are needed again on the next pass. Give the predictions a name of their own.
    """
    predictions = []
    for threshold in thresholds:
        scores = (scores >= threshold).astype(int)
        predictions.append(scores)
    return _sweep(y, predictions)


def whole_number_results(y, scores, thresholds):
    """The results are cut to whole numbers.

    Is a float stored in an int array?
    """
    return tuple(values.astype(int) for values in _sweep(y, _flags(scores, thresholds)))


def nan_ratios(y, scores, thresholds):
    """A ratio whose denominator is 0 comes out as nan.

    It should be 0.0: nothing may be flagged, and no example may be positive.
    """
    flags = _flags(scores, thresholds)
    tp = flags @ y
    return np.mean(flags == y, axis=1), tp / flags.sum(axis=1), tp / y.sum()


def nan_precision(y, scores, thresholds):
    """Precision is nan at a threshold that flags nothing.

    A ratio whose denominator is 0 is 0.0.
    """
    flags = _flags(scores, thresholds)
    accuracies, _, recalls = _sweep(y, flags)
    return accuracies, flags @ y / flags.sum(axis=1), recalls


def precision_of_one(y, scores, thresholds):
    """Precision is 1 at a threshold that flags nothing.

    A ratio whose denominator is 0 is 0.0.
    """
    flags = _flags(scores, thresholds)
    accuracies, precisions, recalls = _sweep(y, flags)
    return accuracies, np.where(flags.any(axis=1), precisions, 1.0), recalls


def nan_recall(y, scores, thresholds):
    """Recall is nan when no example is positive.

    A ratio whose denominator is 0 is 0.0.
    """
    flags = _flags(scores, thresholds)
    accuracies, precisions, _ = _sweep(y, flags)
    return accuracies, precisions, flags @ y / y.sum()


def raises_on_no_flags(y, scores, thresholds):
    """It divides by zero at a threshold that flags nothing.

    A ratio whose denominator is 0 is 0.0.
    """
    flags = _flags(scores, thresholds)
    accuracies, _, recalls = _sweep(y, flags)
    return accuracies, [int(pred @ y) / int(pred.sum()) for pred in flags], recalls


def same_threshold_throughout(y, scores, thresholds):
    """The thresholds are ignored: it cuts at 0.5 every time.

    Each pass of the loop has a threshold of its own.
    """
    return _sweep(y, _flags(scores, np.full(len(thresholds), 0.5)))


def counts_carry_over(y, scores, thresholds):
    """The counts are carried over from one threshold to the next.

    Each threshold starts again from 0.
    """
    flags = _flags(scores, thresholds)
    so_far = np.arange(1, len(flags) + 1)
    tp, flagged = np.cumsum(flags @ y), np.cumsum(flags.sum(axis=1))
    accuracies = np.cumsum(np.mean(flags == y, axis=1)) / so_far
    return accuracies, tp / np.maximum(flagged, 1), tp / np.maximum(so_far * y.sum(), 1)


def one_list_for_all(y, scores, thresholds):
    """The three results are one and the same list, which holds all three metrics in turn.

    `a = b = c = []` and `[[]] * 3` make a single list. Each metric needs its own.
    """
    values = np.column_stack(_sweep(y, _flags(scores, thresholds))).ravel()
    return values, values, values


def one_array_for_all(y, scores, thresholds):
    """All three results hold the recall.

    `a = b = c = np.zeros(m)` makes a single array. Each metric needs its own.
    """
    return _sweep(y, _flags(scores, thresholds), (recall, recall, recall))
