import math

from metrics import recall
from thresholds import apply_threshold


def by_counting_positives(y, scores, min_recall):
    positives = sorted(scores[y == 1], reverse=True)
    return positives[math.ceil(min_recall * len(positives)) - 1]


def by_trying_each_score(y, scores, min_recall):
    return max(
        score for score in scores if recall(y, apply_threshold(scores, score)) >= min_recall - 1e-12
    )
