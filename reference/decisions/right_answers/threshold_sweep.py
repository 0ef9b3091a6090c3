import numpy as np


def with_loops(y, scores, thresholds):
    accuracies, precisions, recalls = [], [], []
    for threshold in thresholds:
        tp = flagged = right = 0
        for label, score in zip(y, scores, strict=True):
            flag = int(score >= threshold)
            tp, flagged, right = tp + flag * label, flagged + flag, right + (flag == label)
        accuracies.append(right / len(y))
        precisions.append(tp / flagged if flagged else 0.0)
        recalls.append(tp / y.sum() if tp else 0.0)
    return accuracies, precisions, recalls


def by_binary_search(y, scores, thresholds):
    fn = np.searchsorted(np.sort(scores[y == 1]), thresholds)
    tn = np.searchsorted(np.sort(scores[y == 0]), thresholds)
    tp, flagged = y.sum() - fn, len(y) - fn - tn
    return np.array([(tp + tn) / len(y), tp / np.maximum(flagged, 1), tp / max(y.sum(), 1)])
