import numpy as np

from thresholds import roc_curve, threshold_sweep


def with_a_sweep(y, scores):
    candidates = sorted(set(scores.tolist()), reverse=True)
    _, precisions, recalls = threshold_sweep(y, scores, np.array(candidates))
    return precisions, recalls, candidates


def from_the_roc_curve(y, scores):
    fpr, tpr, thresholds = (np.asarray(each)[1:] for each in roc_curve(y, scores))
    tp, fp = tpr * np.sum(y == 1), fpr * np.sum(y == 0)
    return tp / (tp + fp), tpr, thresholds
