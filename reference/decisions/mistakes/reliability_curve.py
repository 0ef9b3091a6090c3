import numpy as np


def _bins(p, n_bins):
    return np.minimum((p * n_bins).astype(int), n_bins - 1)


def _curve(y, p, bins):
    _, place, counts = np.unique(bins, return_inverse=True, return_counts=True)
    return np.bincount(place, p) / counts, np.bincount(place, y) / counts, counts


def _totals_of_every_bin(y, p, n_bins):
    return tuple(np.bincount(_bins(p, n_bins), values, n_bins) for values in (p, y, None))


def empty_bins_as_zero(y, p, n_bins=10):
    """Empty bins are kept, with means of 0.

    A bin with nothing in it is left out of all three arrays.
    """
    total_p, positives, counts = _totals_of_every_bin(y, p, n_bins)
    return total_p / np.maximum(counts, 1), positives / np.maximum(counts, 1), counts


def empty_bins_as_nan(y, p, n_bins=10):
    """Empty bins are kept, with means of nan.

    A bin with nothing in it is left out of all three arrays.
    """
    total_p, positives, counts = _totals_of_every_bin(y, p, n_bins)
    return total_p / counts, positives / counts, counts


def empty_bins_in_the_counts(y, p, n_bins=10):
    """Empty bins are left out of the means, but kept in the counts.

    The three arrays have the same length.
    """
    mean_p, fraction_positive, _ = _curve(y, p, _bins(p, n_bins))
    return mean_p, fraction_positive, _totals_of_every_bin(y, p, n_bins)[2]


def drops_bins_without_positives(y, p, n_bins=10):
    """A bin that holds no positive example is left out.

    A bin is empty only if it holds no example of either class.
    """
    curve = _curve(y, p, _bins(p, n_bins))
    return tuple(values[curve[1] > 0] for values in curve)


def bin_centres(y, p, n_bins=10):
    """It returns the middle of each bin, not the mean of the probabilities in it.

    The examples need not sit in the middle of their bin.
    """
    bins = _bins(p, n_bins)
    return _curve(y, (bins + 0.5) / n_bins, bins)


def swapped(y, p, n_bins=10):
    """mean_p and fraction_positive have changed places.

    The docstring gives the order.
    """
    return _curve(p, y, _bins(p, n_bins))


def number_of_positives(y, p, n_bins=10):
    """It returns the number of positives in each bin, not their share.

    A fraction lies between 0 and 1.
    """
    mean_p, fraction_positive, counts = _curve(y, p, _bins(p, n_bins))
    return mean_p, fraction_positive * counts, counts


def shares_for_counts(y, p, n_bins=10):
    """The counts are divided by n.

    The counts should add up to n.
    """
    mean_p, fraction_positive, counts = _curve(y, p, _bins(p, n_bins))
    return mean_p, fraction_positive, counts / len(y)


def accuracy_for_fraction(y, p, n_bins=10):
    """It returns each bin's accuracy at a threshold of 0.5, not its share of positives.

    No threshold is needed: look at the labels alone.
    """
    return _curve((p >= 0.5) == y, p, _bins(p, n_bins))


def in_order_of_appearance(y, p, n_bins=10):
    """The bins come in the order in which the data first meets them.

    The lowest bin comes first.
    """
    bins = _bins(p, n_bins)
    order = np.argsort(np.unique(bins, return_index=True)[1])
    return tuple(values[order] for values in _curve(y, p, bins))


def drops_one(y, p, n_bins=10):
    """A probability of exactly 1 falls in no bin.

    The last bin also holds its upper edge.
    """
    return _curve(y[p < 1], p[p < 1], _bins(p[p < 1], n_bins))


def a_bin_for_one(y, p, n_bins=10):
    """A probability of exactly 1 gets a bin of its own.

    The last bin also holds its upper edge.
    """
    return _curve(y, p, (p * n_bins).astype(int))


def upper_edges(y, p, n_bins=10):
    """A probability on an edge goes into the bin below it.

    A bin holds its lower edge, not its upper one.
    """
    return _curve(y, p, np.maximum(np.ceil(p * n_bins) - 1, 0))


def upper_edges_without_zero(y, p, n_bins=10):
    """A probability on an edge goes into the bin below it, and 0 falls in no bin.

    A bin holds its lower edge, not its upper one.
    """
    return _curve(y[p > 0], p[p > 0], np.ceil(p[p > 0] * n_bins))


def both_edges(y, p, n_bins=10):
    """A probability on an edge is counted in the bins on both sides.

    Each example belongs to exactly one bin.
    """
    edges = np.arange(n_bins + 1) / n_bins
    rows, bins = np.nonzero((edges[:-1] <= p[:, None]) & (p[:, None] <= edges[1:]))
    return _curve(y[rows], p[rows], bins)


def nearest_edge(y, p, n_bins=10):
    """p * n_bins is rounded to the nearest whole number to choose the bin.

    A bin runs from its lower edge all the way up to the next.
    """
    return _curve(y, p, np.minimum(np.round(p * n_bins), n_bins - 1))


def one_bin_too_few(y, p, n_bins=10):
    """There are n_bins - 1 bins.

    How many edges do n_bins bins need?
    """
    return _curve(y, p, _bins(p, max(n_bins - 1, 1)))


def always_ten_bins(y, p, n_bins=10):
    """n_bins is ignored: there are always 10 bins.

    Use the value that the caller gives.
    """
    return _curve(y, p, _bins(p, 10))


def over_the_range_of_the_data(y, p, n_bins=10):
    """The bins run from the smallest p to the largest, not from 0 to 1.

    The edges do not depend on the data.
    """
    inner_edges = np.linspace(p.min(), p.max(), n_bins + 1)[1:-1]
    return _curve(y, p, np.digitize(p, inner_edges))


def totals(y, p, n_bins=10):
    """It returns each bin's totals of p and of y, not their means.

    Divide by the number of examples in the bin.
    """
    mean_p, fraction_positive, counts = _curve(y, p, _bins(p, n_bins))
    return mean_p * counts, fraction_positive * counts, counts


def positives_over_all_examples(y, p, n_bins=10):
    """Each bin's positives are divided by the number of all examples.

    The fraction is a share of the examples in that bin.
    """
    mean_p, fraction_positive, counts = _curve(y, p, _bins(p, n_bins))
    return mean_p, fraction_positive * counts / len(y), counts


def lower_edges(y, p, n_bins=10):
    """It returns each bin's lower edge, not the mean of the probabilities in it.

    The examples need not sit on the edge of their bin.
    """
    bins = _bins(p, n_bins)
    return _curve(y, bins / n_bins, bins)


def one_wraps_round(y, p, n_bins=10):
    """A probability of exactly 1 lands in the first bin.

    The last bin also holds its upper edge.
    """
    return _curve(y, p, (p * n_bins).astype(int) % n_bins)


def one_is_out_of_range(y, p, n_bins=10):
    """A probability of exactly 1 is given a bin number that does not exist.

    The last bin also holds its upper edge.
    """
    return _curve(y, p, np.arange(n_bins)[(p * n_bins).astype(int)])


def no_last_bin(y, p, n_bins=10):
    """The examples in the highest bin are left out.

    Do your bin numbers start at 0 or at 1? np.digitize gives 1 for the first bin.
    """
    bins = _bins(p, n_bins)
    kept = bins < n_bins - 1
    return _curve(y[kept], p[kept], bins[kept])


def equal_counts(y, p, n_bins=10):
    """The bins hold equal numbers of examples, instead of being equally wide.

    The edges do not depend on the data.
    """
    order = np.argsort(p, kind="stable")
    sizes = [len(part) for part in np.array_split(order, n_bins)]
    return _curve(y[order], p[order], np.repeat(np.arange(n_bins), sizes))


def five_by_default(y, p, n_bins=5):
    """The default number of bins is not 10.

    Keep the signature that the stub gives.
    """
    return _curve(y, p, _bins(p, n_bins))


def fifteen_by_default(y, p, n_bins=15):
    """The default number of bins is not 10.

    Keep the signature that the stub gives.
    """
    return _curve(y, p, _bins(p, n_bins))


def counts_the_positives(y, p, n_bins=10):
    """The third result counts each bin's positives, not all its examples.

    The counts should add up to n.
    """
    mean_p, fraction_positive, counts = _curve(y, p, _bins(p, n_bins))
    return mean_p, fraction_positive, np.round(fraction_positive * counts)


def running_counts(y, p, n_bins=10):
    """Each count includes the bins before it.

    The counts should add up to n. Each bin starts again from 0.
    """
    mean_p, fraction_positive, counts = _curve(y, p, _bins(p, n_bins))
    return mean_p, fraction_positive, np.cumsum(counts)


def confidence_of_the_predicted_class(y, p, n_bins=10):
    """It bins the confidence in the likelier class, max(p, 1 - p), and gives each bin's accuracy.

    Here p is the probability of class 1. Compare it with the share of positives.
    """
    confidence = np.maximum(p, 1 - p)
    return _curve((p >= 0.5) == y, confidence, _bins(confidence, n_bins))
