import numpy as np


def as_a_mean_over_the_positives(y, scores):
    return np.mean([y[scores >= score].mean() for score in scores[y == 1]])


def with_loops(y, scores):
    total = previous = 0.0
    for candidate in sorted(set(scores), reverse=True):
        flagged = [label for label, score in zip(y, scores, strict=True) if score >= candidate]
        found = sum(flagged) / y.sum()
        total += sum(flagged) / len(flagged) * (found - previous)
        previous = found
    return total
