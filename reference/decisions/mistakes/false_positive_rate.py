import numpy as np

from metrics import confusion_counts


def _ratio(part, whole):
    return part / whole if whole else 0.0


def over_the_flagged(y, pred):
    """It divides by the number of flagged examples, which gives 1 minus the precision.

    The false positive rate is a share of the examples that really are negative.
    """
    tp, fp, _, _ = confusion_counts(y, pred)
    return _ratio(fp, fp + tp)


def over_all_examples(y, pred):
    """It divides the false positives by the number of all examples.

    The false positive rate is a share of the examples that really are negative.
    """
    return np.mean((y == 0) & (pred == 1))


def over_the_errors(y, pred):
    """It divides fp by fp + fn.

    Which two counts have label 0? Check the order in which confusion_counts returns them.
    """
    _, fp, _, fn = confusion_counts(y, pred)
    return _ratio(fp, fp + fn)


def over_the_positives(y, pred):
    """It divides the false positives by the number of positive examples.

    What is the true label of a false positive?
    """
    tp, fp, _, fn = confusion_counts(y, pred)
    return _ratio(fp, tp + fn)


def over_the_unflagged(y, pred):
    """It divides the false positives by the number of examples that are not flagged.

    The negatives are the examples whose label is 0, whatever was predicted.
    """
    _, fp, tn, fn = confusion_counts(y, pred)
    return _ratio(fp, tn + fn)


def over_true_negatives(y, pred):
    """It divides fp by tn alone.

    The negative examples include the ones that were flagged.
    """
    _, fp, tn, _ = confusion_counts(y, pred)
    return _ratio(fp, tn)


def specificity(y, pred):
    """It returns the share of the negatives that are left alone: the true negative rate.

    A filter that never flags good mail has a false positive rate of 0.
    """
    _, fp, tn, _ = confusion_counts(y, pred)
    return _ratio(tn, fp + tn)


def false_negative_rate(y, pred):
    """It returns the share of the positives that are missed, which is 1 minus the recall.

    The false positive rate is about the negative examples alone.
    """
    tp, _, _, fn = confusion_counts(y, pred)
    return _ratio(fn, fn + tp)


def errors_swapped(y, pred):
    """It uses false negatives in place of false positives: fn / (fn + tn).

    A false positive has label 0 and prediction 1.
    """
    _, _, tn, fn = confusion_counts(y, pred)
    return _ratio(fn, fn + tn)


def missing_brackets(y, pred):
    """It returns fp / fp + tn, which is 1 + tn.

    Division comes before addition. Check the brackets.
    """
    _, fp, tn, _ = confusion_counts(y, pred)
    return _ratio(fp, fp) + tn


def raises_on_no_negatives(y, pred):
    """It divides by zero when no example is negative.

    A ratio whose denominator is 0 is 0.0.
    """
    _, fp, tn, _ = confusion_counts(y, pred)
    return fp / (fp + tn)


def nan_on_no_negatives(y, pred):
    """It returns nan when no example is negative.

    A ratio whose denominator is 0 is 0.0.
    """
    return np.sum(pred[y == 0]) / np.sum(y == 0)


def one_on_no_negatives(y, pred):
    """It returns 1 when no example is negative.

    A ratio whose denominator is 0 is 0.0. That holds for this ratio, not for its complement.
    """
    _, fp, tn, _ = confusion_counts(y, pred)
    return 1 - _ratio(tn, fp + tn)


def zero_on_no_true_negatives(y, pred):
    """It returns 0 whenever there is no true negative.

    A sum is 0 only when both of its terms are.
    """
    _, fp, tn, _ = confusion_counts(y, pred)
    return fp / (fp + tn) if tn else 0.0


def true_positive_rate(y, pred):
    """It returns the true positive rate, which is the recall.

    The false positive rate is about the negative examples alone.
    """
    tp, _, _, fn = confusion_counts(y, pred)
    return _ratio(tp, tp + fn)


def none_on_no_negatives(y, pred):
    """It returns None when no example is negative.

    A ratio whose denominator is 0 is 0.0.
    """
    _, fp, tn, _ = confusion_counts(y, pred)
    return fp / (fp + tn) if fp + tn else None
