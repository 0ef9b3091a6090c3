import numpy as np

from metrics import confusion_counts


def _ratio(part, whole):
    return part / whole if whole else 0.0


def precision_instead(y, pred):
    """It divides by the number of flagged examples, which gives the precision.

    Recall is a share of the examples that really are positive.
    """
    tp, fp, _, _ = confusion_counts(y, pred)
    return _ratio(tp, tp + fp)


def over_all_examples(y, pred):
    """It divides the true positives by the number of all examples.

    Recall is a share of the examples that really are positive.
    """
    return np.mean((y == 1) & (pred == 1))


def over_false_negatives(y, pred):
    """It divides tp by fn alone.

    The positive examples include the ones that were found.
    """
    tp, _, _, fn = confusion_counts(y, pred)
    return _ratio(tp, fn)


def over_right_predictions(y, pred):
    """It divides tp by tp + tn.

    Which two counts have label 1? Check the order in which confusion_counts returns them.
    """
    tp, _, tn, _ = confusion_counts(y, pred)
    return _ratio(tp, tp + tn)


def missing_brackets(y, pred):
    """It returns tp / tp + fn, which is 1 + fn.

    Division comes before addition. Check the brackets.
    """
    tp, _, _, fn = confusion_counts(y, pred)
    return _ratio(tp, tp) + fn


def miss_rate(y, pred):
    """It returns the share of the positives that are missed.

    A filter that catches all the spam has recall 1.
    """
    tp, _, _, fn = confusion_counts(y, pred)
    return _ratio(fn, tp + fn)


def specificity(y, pred):
    """It returns the recall of class 0: tn / (tn + fp).

    The positive class is 1. Check the order of the counts.
    """
    _, fp, tn, _ = confusion_counts(y, pred)
    return _ratio(tn, tn + fp)


def every_flag_on_top(y, pred):
    """The numerator counts every flagged example, false positives too.

    Only positive examples play a part in recall.
    """
    return _ratio(np.sum(pred), np.sum(y))


def every_match_on_top(y, pred):
    """The numerator counts every right prediction, true negatives too.

    Only positive examples play a part in recall.
    """
    return _ratio(np.sum(y == pred), np.sum(y))


def adds_one(y, pred):
    """1 is added to the denominator.

    That changes every answer. Treat a denominator of 0 as a case of its own.
    """
    tp, _, _, fn = confusion_counts(y, pred)
    return tp / (tp + fn + 1)


def raises_on_no_positives(y, pred):
    """It divides by zero when no example is positive.

    A ratio whose denominator is 0 is 0.0.
    """
    tp, _, _, fn = confusion_counts(y, pred)
    return tp / (tp + fn)


def nan_on_no_positives(y, pred):
    """It returns nan when no example is positive.

    A ratio whose denominator is 0 is 0.0.
    """
    return np.sum(y * pred) / np.sum(y)


def one_on_no_positives(y, pred):
    """It returns 1 when no example is positive.

    A ratio whose denominator is 0 is 0.0.
    """
    tp, _, _, fn = confusion_counts(y, pred)
    return tp / (tp + fn) if tp + fn else 1.0


def guards_the_flags(y, pred):
    """It guards against having no flags, but still divides by zero when no example is positive.

    Test the very number that you divide by.
    """
    tp, fp, _, fn = confusion_counts(y, pred)
    return tp / (tp + fn) if tp + fp else 0.0


def zero_on_no_false_negatives(y, pred):
    """It returns 0 whenever there is no false negative.

    A sum is 0 only when both of its terms are.
    """
    tp, _, _, fn = confusion_counts(y, pred)
    return tp / (tp + fn) if tp and fn else 0.0


def over_everything_but_true_negatives(y, pred):
    """False positives are in the denominator too.

    Only positive examples play a part in recall.
    """
    tp, fp, _, fn = confusion_counts(y, pred)
    return _ratio(tp, tp + fp + fn)


def floor_division(y, pred):
    """It returns 0, even when some of the positives are found.

    Look for // where / is meant.
    """
    tp, _, _, fn = confusion_counts(y, pred)
    return tp // max(tp + fn, 1)


def none_on_no_positives(y, pred):
    """It returns None when no example is positive.

    A ratio whose denominator is 0 is 0.0.
    """
    tp, _, _, fn = confusion_counts(y, pred)
    return tp / (tp + fn) if tp + fn else None
