from bisect import bisect_left, bisect_right

import numpy as np

from thresholds import roc_curve


def with_trapezoids(y, scores):
    fpr, tpr, _ = map(np.asarray, roc_curve(y, scores))
    return np.sum(np.diff(fpr) * (tpr[:-1] + tpr[1:]) / 2)


def from_average_ranks(y, scores):
    _, place, counts = np.unique(scores, return_inverse=True, return_counts=True)
    ranks = (np.cumsum(counts) - (counts - 1) / 2)[place]
    p, n = np.sum(y == 1), np.sum(y == 0)
    return (ranks[y == 1].sum() - p * (p + 1) / 2) / (p * n)


def with_a_plain_loop(y, scores):
    positives, negatives = scores[y == 1].tolist(), sorted(scores[y == 0].tolist())
    wins = 0.0
    for score in positives:
        wins += (bisect_left(negatives, score) + bisect_right(negatives, score)) / 2
    return wins / (len(positives) * len(negatives))
