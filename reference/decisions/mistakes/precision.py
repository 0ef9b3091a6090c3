import numpy as np

from metrics import confusion_counts


def _ratio(part, whole):
    return part / whole if whole else 0.0


def recall_instead(y, pred):
    """It divides by the number of positive examples, which gives the recall.

    Precision is a share of the examples that were flagged.
    """
    tp, _, _, fn = confusion_counts(y, pred)
    return _ratio(tp, tp + fn)


def over_all_examples(y, pred):
    """It divides the true positives by the number of all examples.

    Precision is a share of the examples that were flagged.
    """
    return np.mean((y == 1) & (pred == 1))


def over_false_positives(y, pred):
    """It divides tp by fp alone.

    The flagged examples include the rightly flagged ones.
    """
    tp, fp, _, _ = confusion_counts(y, pred)
    return _ratio(tp, fp)


def over_right_predictions(y, pred):
    """It divides tp by tp + tn.

    Which two counts were flagged? Check the order in which confusion_counts returns them.
    """
    tp, _, tn, _ = confusion_counts(y, pred)
    return _ratio(tp, tp + tn)


def missing_brackets(y, pred):
    """It returns tp / tp + fp, which is 1 + fp.

    Division comes before addition. Check the brackets.
    """
    tp, fp, _, _ = confusion_counts(y, pred)
    return _ratio(tp, tp) + fp


def wrong_flags(y, pred):
    """It returns the share of the flags that are wrong.

    A filter that flags only spam has precision 1.
    """
    tp, fp, _, _ = confusion_counts(y, pred)
    return _ratio(fp, tp + fp)


def every_match_on_top(y, pred):
    """The numerator counts every right prediction, true negatives too.

    Only flagged examples play a part in precision.
    """
    return _ratio(np.sum(y == pred), np.sum(pred))


def of_class_0(y, pred):
    """It returns the precision of class 0: tn / (tn + fn).

    The positive class is 1. Check the order of the counts.
    """
    _, _, tn, fn = confusion_counts(y, pred)
    return _ratio(tn, tn + fn)


def adds_one(y, pred):
    """1 is added to the denominator.

    That changes every answer. Treat a denominator of 0 as a case of its own.
    """
    tp, fp, _, _ = confusion_counts(y, pred)
    return tp / (tp + fp + 1)


def raises_on_no_flags(y, pred):
    """It divides by zero when nothing is flagged.

    A ratio whose denominator is 0 is 0.0.
    """
    tp, fp, _, _ = confusion_counts(y, pred)
    return tp / (tp + fp)


def nan_on_no_flags(y, pred):
    """It returns nan when nothing is flagged.

    A ratio whose denominator is 0 is 0.0.
    """
    return np.sum(y * pred) / np.sum(pred)


def one_on_no_flags(y, pred):
    """It returns 1 when nothing is flagged.

    A ratio whose denominator is 0 is 0.0.
    """
    tp, fp, _, _ = confusion_counts(y, pred)
    return tp / (tp + fp) if tp + fp else 1.0


def none_on_no_flags(y, pred):
    """It returns None when nothing is flagged.

    A ratio whose denominator is 0 is 0.0.
    """
    tp, fp, _, _ = confusion_counts(y, pred)
    return tp / (tp + fp) if tp + fp else None


def guards_the_positives(y, pred):
    """It guards against having no positives, but still divides by zero when nothing is flagged.

    Test the very number that you divide by.
    """
    tp, fp, _, fn = confusion_counts(y, pred)
    return tp / (tp + fp) if tp + fn else 0.0


def zero_on_no_false_positives(y, pred):
    """It returns 0 whenever there is no false positive.

    A sum is 0 only when both of its terms are.
    """
    tp, fp, _, _ = confusion_counts(y, pred)
    return tp / (tp + fp) if tp and fp else 0.0


def over_everything_but_true_negatives(y, pred):
    """False negatives are in the denominator too.

    Only flagged examples play a part in precision.
    """
    tp, fp, _, fn = confusion_counts(y, pred)
    return _ratio(tp, tp + fp + fn)


def floor_division(y, pred):
    """It returns 0, even when some of the flags are right.

    Look for // where / is meant.
    """
    tp, fp, _, _ = confusion_counts(y, pred)
    return tp // max(tp + fp, 1)
