import numpy as np

from calibration import reliability_curve


def _bins(p, n_bins):
    return np.minimum((p * n_bins).astype(int), n_bins - 1)


def _total_gap(y, p, bins):
    return np.sum(np.abs(np.bincount(bins.astype(int), p - y)))


def unweighted(y, p, n_bins=10):
    """Every bin in use counts the same, however few examples it holds.

    Weight each bin's gap by its count.
    """
    mean_p, fraction_positive, _ = reliability_curve(y, p, n_bins)
    return np.mean(np.abs(mean_p - fraction_positive))


def unweighted_sum(y, p, n_bins=10):
    """The gaps are added up, with no weights.

    Weight each bin's gap by its share of the examples.
    """
    mean_p, fraction_positive, _ = reliability_curve(y, p, n_bins)
    return np.sum(np.abs(mean_p - fraction_positive))


def signed(y, p, n_bins=10):
    """The gaps keep their signs, so they can cancel.

    Too high in one bin does not make up for too low in another.
    """
    return np.mean(p - y)


def signed_the_other_way(y, p, n_bins=10):
    """The gaps keep their signs, so they can cancel.

    Too high in one bin does not make up for too low in another.
    """
    return np.mean(y - p)


def absolute_value_last(y, p, n_bins=10):
    """The absolute value is taken after averaging, so the gaps can cancel.

    Too high in one bin does not make up for too low in another.
    """
    return abs(np.mean(p - y))


def squared(y, p, n_bins=10):
    """The gaps are squared.

    This measure uses their absolute values.
    """
    mean_p, fraction_positive, counts = reliability_curve(y, p, n_bins)
    return np.average((mean_p - fraction_positive) ** 2, weights=counts)


def largest_gap(y, p, n_bins=10):
    """It returns the largest gap, not the weighted mean.

    Every bin plays a part, by its count.
    """
    mean_p, fraction_positive, _ = reliability_curve(y, p, n_bins)
    return np.max(np.abs(mean_p - fraction_positive))


def not_divided(y, p, n_bins=10):
    """The gaps are multiplied by the counts, but the sum is not divided by n.

    The weights of a mean add up to 1.
    """
    return _total_gap(y, p, _bins(p, n_bins))


def divided_by_the_bins(y, p, n_bins=10):
    """The weighted sum is divided by the number of bins, not by n.

    A weighted mean divides by the sum of the weights.
    """
    mean_p, fraction_positive, counts = reliability_curve(y, p, n_bins)
    return np.mean(counts * np.abs(mean_p - fraction_positive))


def averaged_again(y, p, n_bins=10):
    """The weighted mean is divided again, by the number of bins.

    Weights that add up to 1 have already done the averaging.
    """
    mean_p, fraction_positive, counts = reliability_curve(y, p, n_bins)
    return np.mean(counts / len(y) * np.abs(mean_p - fraction_positive))


def no_bins(y, p, n_bins=10):
    """It averages abs(p - y) over the examples, with no bins.

    Compare each bin's mean probability with its share of positives.
    """
    return np.mean(np.abs(p - y))


def bin_centres(y, p, n_bins=10):
    """It uses the middle of each bin, not the mean of the probabilities in it.

    The examples need not sit in the middle of their bin.
    """
    bins = _bins(p, n_bins)
    return _total_gap(y, (bins + 0.5) / n_bins, bins) / len(y)


def accuracy_for_fraction(y, p, n_bins=10):
    """It uses each bin's accuracy at a threshold of 0.5, not its share of positives.

    No threshold is needed: look at the labels alone.
    """
    return _total_gap((p >= 0.5) == y, p, _bins(p, n_bins)) / len(y)


def nan_from_empty_bins(y, p, n_bins=10):
    """An empty bin makes the result nan.

    A bin with nothing in it has no mean. Leave it out.
    """
    bins = _bins(p, n_bins)
    counts = np.bincount(bins, minlength=n_bins)
    return np.sum(counts * np.abs(np.bincount(bins, p - y, n_bins) / counts)) / len(y)


def drops_one(y, p, n_bins=10):
    """A probability of exactly 1 falls in no bin.

    The last bin also holds its upper edge.
    """
    return _total_gap(y[p < 1], p[p < 1], _bins(p[p < 1], n_bins)) / len(y)


def a_bin_for_one(y, p, n_bins=10):
    """A probability of exactly 1 gets a bin of its own.

    The last bin also holds its upper edge.
    """
    return _total_gap(y, p, (p * n_bins).astype(int)) / len(y)


def upper_edges(y, p, n_bins=10):
    """A probability on an edge goes into the bin below it.

    A bin holds its lower edge, not its upper one.
    """
    return _total_gap(y, p, np.maximum(np.ceil(p * n_bins) - 1, 0)) / len(y)


def upper_edges_without_zero(y, p, n_bins=10):
    """A probability on an edge goes into the bin below it, and 0 falls in no bin.

    A bin holds its lower edge, not its upper one.
    """
    return _total_gap(y[p > 0], p[p > 0], np.ceil(p[p > 0] * n_bins)) / len(y)


def both_edges(y, p, n_bins=10):
    """A probability on an edge is counted in the bins on both sides.

    Each example belongs to exactly one bin.
    """
    edges = np.arange(n_bins + 1) / n_bins
    rows, bins = np.nonzero((edges[:-1] <= p[:, None]) & (p[:, None] <= edges[1:]))
    return _total_gap(y[rows], p[rows], bins) / len(y)


def nearest_edge(y, p, n_bins=10):
    """p * n_bins is rounded to the nearest whole number to choose the bin.

    A bin runs from its lower edge all the way up to the next.
    """
    return _total_gap(y, p, np.minimum(np.round(p * n_bins), n_bins - 1)) / len(y)


def one_bin_too_few(y, p, n_bins=10):
    """There are n_bins - 1 bins.

    How many edges do n_bins bins need?
    """
    return _total_gap(y, p, _bins(p, max(n_bins - 1, 1))) / len(y)


def always_ten_bins(y, p, n_bins=10):
    """n_bins is ignored: there are always 10 bins.

    Use the value that the caller gives.
    """
    return _total_gap(y, p, _bins(p, 10)) / len(y)


def over_the_range_of_the_data(y, p, n_bins=10):
    """The bins run from the smallest p to the largest, not from 0 to 1.

    The edges do not depend on the data.
    """
    inner_edges = np.linspace(p.min(), p.max(), n_bins + 1)[1:-1]
    return _total_gap(y, p, np.digitize(p, inner_edges)) / len(y)


def root_mean_square(y, p, n_bins=10):
    """It returns the root of the mean squared gap.

    This measure uses the gaps' absolute values.
    """
    mean_p, fraction_positive, counts = reliability_curve(y, p, n_bins)
    return np.sqrt(np.average((mean_p - fraction_positive) ** 2, weights=counts))


def gaps_over_n(y, p, n_bins=10):
    """The gaps are added up and divided by n, with no weights.

    Weight each bin's gap by its count.
    """
    mean_p, fraction_positive, _ = reliability_curve(y, p, n_bins)
    return np.sum(np.abs(mean_p - fraction_positive)) / len(y)


def drops_one_from_the_weights_too(y, p, n_bins=10):
    """A probability of exactly 1 falls in no bin.

    The last bin also holds its upper edge.
    """
    y, p = y[p < 1], p[p < 1]
    return _total_gap(y, p, _bins(p, n_bins)) / max(len(y), 1)


def one_wraps_round(y, p, n_bins=10):
    """A probability of exactly 1 lands in the first bin.

    The last bin also holds its upper edge.
    """
    return _total_gap(y, p, (p * n_bins).astype(int) % n_bins) / len(y)


def one_is_out_of_range(y, p, n_bins=10):
    """A probability of exactly 1 is given a bin number that does not exist.

    The last bin also holds its upper edge.
    """
    return _total_gap(y, p, np.arange(n_bins)[(p * n_bins).astype(int)]) / len(y)


def no_last_bin(y, p, n_bins=10):
    """The examples in the highest bin are left out.

    Do your bin numbers start at 0 or at 1? np.digitize gives 1 for the first bin.
    """
    bins = _bins(p, n_bins)
    kept = bins < n_bins - 1
    return _total_gap(y[kept], p[kept], bins[kept]) / len(y)


def equal_counts(y, p, n_bins=10):
    """The bins hold equal numbers of examples, instead of being equally wide.

    The edges do not depend on the data.
    """
    order = np.argsort(p, kind="stable")
    sizes = [len(part) for part in np.array_split(order, n_bins)]
    return _total_gap(y[order], p[order], np.repeat(np.arange(n_bins), sizes)) / len(y)


def five_by_default(y, p, n_bins=5):
    """The default number of bins is not 10.

    Keep the signature that the stub gives.
    """
    return _total_gap(y, p, _bins(p, n_bins)) / len(y)


def fifteen_by_default(y, p, n_bins=15):
    """The default number of bins is not 10.

    Keep the signature that the stub gives.
    """
    return _total_gap(y, p, _bins(p, n_bins)) / len(y)


def confidence_of_the_predicted_class(y, p, n_bins=10):
    """It compares the confidence in the likelier class, max(p, 1 - p), with the accuracy.

    Here p is the probability of class 1. Compare it with the share of positives.
    """
    confidence = np.maximum(p, 1 - p)
    return _total_gap((p >= 0.5) == y, confidence, _bins(confidence, n_bins)) / len(y)


def confidence_within_bins_of_p(y, p, n_bins=10):
    """It compares the confidence in the likelier class, max(p, 1 - p), with the accuracy.

    Here p is the probability of class 1. Compare it with the share of positives.
    """
    return _total_gap((p >= 0.5) == y, np.maximum(p, 1 - p), _bins(p, n_bins)) / len(y)


def weighted_by_the_positives(y, p, n_bins=10):
    """Each gap is weighted by its bin's number of positives, not of examples.

    Every example in a bin adds to its weight, whatever its label.
    """
    mean_p, fraction_positive, counts = reliability_curve(y, p, n_bins)
    return np.sum(counts * fraction_positive * np.abs(mean_p - fraction_positive)) / len(y)
