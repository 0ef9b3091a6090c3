import numpy as np


def with_loops(y, p, n_bins=10):
    rows = []
    for k in range(n_bins):
        low, high = k / n_bins, (k + 1) / n_bins
        inside = [i for i in range(len(p)) if low <= p[i] < high or p[i] == high == 1]
        if inside:
            rows.append((p[inside].mean(), y[inside].mean(), len(inside)))
    return tuple(zip(*rows, strict=True))


def with_histograms(y, p, n_bins=10):
    total_p, positives, counts = (
        np.histogram(p, n_bins, (0, 1), weights=weights)[0] for weights in (p, y, None)
    )
    used = counts > 0
    return total_p[used] / counts[used], positives[used] / counts[used], counts[used]
