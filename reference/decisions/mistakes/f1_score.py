import numpy as np

from metrics import accuracy, confusion_counts, precision, recall


def _ratio(part, whole):
    return part / whole if whole else 0.0


def arithmetic_mean(y, pred):
    """It returns the ordinary mean of precision and recall, not the harmonic mean.

    F1 stays low unless both are high.
    """
    return (precision(y, pred) + recall(y, pred)) / 2


def geometric_mean(y, pred):
    """It returns the geometric mean of precision and recall, not the harmonic mean.

    The harmonic mean is the reciprocal of the mean of the reciprocals.
    """
    return np.sqrt(precision(y, pred) * recall(y, pred))


def no_factor_of_two(y, pred):
    """The factor of 2 is missing, so the result is half of F1.

    When precision and recall are equal, their mean is that same number.
    """
    p, r = precision(y, pred), recall(y, pred)
    return _ratio(p * r, p + r)


def missing_brackets(y, pred):
    """The product is divided by one of precision and recall, and the other is then added.

    Division comes before addition. Check the brackets.
    """
    p, r = precision(y, pred), recall(y, pred)
    return _ratio(2 * p * r, p) + r


def sum_over_product(y, pred):
    """The sum of precision and recall is on top, and their product underneath.

    The harmonic mean is the reciprocal of the mean of the reciprocals.
    """
    p, r = precision(y, pred), recall(y, pred)
    return _ratio(2 * (p + r), p * r)


def not_divided(y, pred):
    """It returns 2 * precision * recall, without dividing.

    When precision and recall are equal, their mean is that same number.
    """
    return 2 * precision(y, pred) * recall(y, pred)


def jaccard(y, pred):
    """It returns tp / (tp + fp + fn).

    A true positive counts in both precision and recall. Work the formula out again.
    """
    tp, fp, _, fn = confusion_counts(y, pred)
    return _ratio(tp, tp + fp + fn)


def doubled_on_top_only(y, pred):
    """It returns 2 * tp / (tp + fp + fn), which can exceed 1.

    A true positive counts in the denominators of both precision and recall.
    """
    tp, fp, _, fn = confusion_counts(y, pred)
    return _ratio(2 * tp, tp + fp + fn)


def with_accuracy(y, pred):
    """It uses accuracy in place of precision.

    F1 takes no notice of true negatives.
    """
    a, r = accuracy(y, pred), recall(y, pred)
    return _ratio(2 * a * r, a + r)


def raises_on_no_true_positives(y, pred):
    """It divides by zero when precision and recall are both 0.

    A ratio whose denominator is 0 is 0.0.
    """
    p, r = precision(y, pred), recall(y, pred)
    return 2 * p * r / (p + r)


def nan_on_no_true_positives(y, pred):
    """It returns nan when precision and recall are both 0.

    A ratio whose denominator is 0 is 0.0.
    """
    p, r = precision(y, pred), recall(y, pred)
    return 2 * p * r / np.add(p, r)


def raises_on_all_negative(y, pred):
    """It divides by zero when every label and every prediction is 0.

    A ratio whose denominator is 0 is 0.0.
    """
    tp, fp, _, fn = confusion_counts(y, pred)
    return 2 * tp / (2 * tp + fp + fn)


def nan_on_all_negative(y, pred):
    """It returns nan when every label and every prediction is 0.

    A ratio whose denominator is 0 is 0.0.
    """
    return 2 * np.sum(y * pred) / (np.sum(y) + np.sum(pred))


def one_on_all_negative(y, pred):
    """It returns 1 when every label and every prediction is 0.

    A ratio whose denominator is 0 is 0.0, even when no prediction is wrong.
    """
    tp, fp, _, fn = confusion_counts(y, pred)
    return 2 * tp / (2 * tp + fp + fn) if tp + fp + fn else 1.0


def product(y, pred):
    """It returns precision times recall.

    When precision and recall are equal, their mean is that same number.
    """
    return precision(y, pred) * recall(y, pred)


def errors_doubled(y, pred):
    """It returns tp / (tp + 2 * (fp + fn)).

    Put the counts into the harmonic mean, and simplify it again.
    """
    tp, fp, _, fn = confusion_counts(y, pred)
    return _ratio(tp, tp + 2 * (fp + fn))


def guards_the_two_ratios_only(y, pred):
    """It divides by zero when there are errors of both kinds and no true positive.

    Precision and recall can both be defined, and both be 0.
    """
    tp, fp, _, fn = confusion_counts(y, pred)
    if tp + fp == 0 or tp + fn == 0:
        return 0.0
    p, r = tp / (tp + fp), tp / (tp + fn)
    return 2 * p * r / (p + r)
