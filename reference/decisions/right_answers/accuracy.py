import numpy as np

from metrics import confusion_counts


def from_the_counts(y, pred):
    tp, fp, tn, fn = confusion_counts(y, pred)
    return (tp + tn) / (tp + fp + tn + fn)


def in_single_precision(y, pred):
    return np.float32(1 - np.abs(y - pred).mean())
