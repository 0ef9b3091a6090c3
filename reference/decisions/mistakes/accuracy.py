import numpy as np

from metrics import confusion_counts


def count(y, pred):
    """It returns the number of right predictions, not their share.

    Accuracy lies between 0 and 1.
    """
    return np.sum(y == pred)


def error_rate(y, pred):
    """It returns the share of wrong predictions.

    Which two of the four counts are right predictions? Check the order that they come in.
    """
    return np.mean(y != pred)


def percentage(y, pred):
    """It returns a percentage.

    Accuracy lies between 0 and 1.
    """
    return 100 * np.mean(y == pred)


def true_positives_only(y, pred):
    """Only true positives count as right.

    Leaving a negative alone is right too.
    """
    return np.mean((y == 1) & (pred == 1))


def missing_brackets(y, pred):
    """Only tn is divided by n: it returns tp + tn / n.

    Division comes before addition. Check the brackets.
    """
    tp, _, tn, _ = confusion_counts(y, pred)
    return tp + tn / len(y)


def floor_division(y, pred):
    """It returns 0, even when some predictions are right.

    Look for // where / is meant.
    """
    return np.sum(y == pred) // len(y)


def balanced(y, pred):
    """It averages the two classes' accuracies, which is balanced accuracy.

    Every example counts the same, however rare its class.
    """
    return np.mean([np.mean(pred[y == label] == label) for label in np.unique(y)])


def unpacks_true_counts_first(y, pred):
    """It returns (tp + fp) / n, the share of examples that are flagged.

    Check the order in which confusion_counts returns the counts.
    """
    tp, tn, fp, fn = confusion_counts(y, pred)
    return (tp + tn) / (tp + tn + fp + fn)


def unpacks_tn_last(y, pred):
    """It returns (tp + fn) / n, the share of examples that are positive.

    Check the order in which confusion_counts returns the counts.
    """
    tp, fp, fn, tn = confusion_counts(y, pred)
    return (tp + tn) / (tp + tn + fp + fn)


def leaves_out_false_negatives(y, pred):
    """False negatives are left out of the denominator.

    Accuracy is a share of all the examples.
    """
    tp, fp, tn, _ = confusion_counts(y, pred)
    return (tp + tn) / max(tp + fp + tn, 1)


def finds_positives_only(y, pred):
    """It returns the recall: the negative examples play no part.

    Accuracy is a share of all the examples.
    """
    tp, _, _, fn = confusion_counts(y, pred)
    return tp / max(tp + fn, 1)
