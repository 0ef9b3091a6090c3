from statistics import harmonic_mean

from metrics import confusion_counts, precision, recall


def from_the_counts(y, pred):
    tp, fp, _, fn = confusion_counts(y, pred)
    return tp / (tp + (fp + fn) / 2) if tp else 0.0


def with_the_standard_library(y, pred):
    return harmonic_mean([float(precision(y, pred)), float(recall(y, pred))])
