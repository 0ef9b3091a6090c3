from collections import defaultdict

import numpy as np


def from_summed_residuals(y, p, n_bins=10):
    bins = np.digitize(p, np.linspace(0, 1, n_bins + 1)[1:-1])
    return np.abs(np.bincount(bins, p - y)).sum() / len(y)


def with_a_dictionary(y, p, n_bins=10):
    members = defaultdict(list)
    for i, forecast in enumerate(p):
        members[min(int(forecast // (1 / n_bins)), n_bins - 1)].append(i)
    return sum(len(at) / len(y) * abs(p[at].mean() - y[at].mean()) for at in members.values())
