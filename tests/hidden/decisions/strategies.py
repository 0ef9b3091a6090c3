"""Inputs for the decisions suite. All stay where every sound float64 method agrees."""

from itertools import product

import numpy as np
from hypothesis import strategies as st

from autograder.checks import seeded

from ..inputs import pick, random_labels, random_scale, random_size, tenths

ONE_PASS = 3000
# Few enough that a loop over the examples, inside a loop over the thresholds, is quick.
SWEPT = 200
FAST = 500_000
# A value is either exactly on a bin's edge or an attainable recall, or at least this far from it.
MARGIN = 2e-9


def _columns(rows):
    return tuple(np.array(column) for column in zip(*rows, strict=True))


def _is_power_of_two(count):
    return count & (count - 1) == 0


# Labels and predictions


def from_counts(tp, fp, tn, fn):
    """(y, pred) with these confusion counts."""
    counts = tp, fp, tn, fn
    return np.repeat([1, 0, 0, 1], counts), np.repeat([1, 1, 0, 0], counts)


@st.composite
def ordinary_predictions(draw):
    """(y, pred) with a few examples of each of the four outcomes, so that no denominator is 0."""
    outcomes = [(1, 1), (0, 1), (0, 0), (1, 0)]
    more = draw(st.lists(st.sampled_from(outcomes), min_size=1, max_size=6))
    return _columns(draw(st.permutations(outcomes + more)))


def _lopsided_predictions(rng):
    """Some outcomes happen once and others hundreds of times, so the ratios are near 0 or 1."""
    counts = np.where(rng.rand(4) < 0.5, 1, rng.randint(100, 700, 4))
    outcomes = rng.permutation(np.repeat(np.arange(4, dtype=np.int64), counts))
    return outcomes // 2, outcomes % 2


@seeded
def predictions(rng):
    """(y, pred) of any size, from all right to all wrong. A class may be rare or absent."""
    if rng.rand() < 0.15:
        return _lopsided_predictions(rng)
    n = random_size(rng, ONE_PASS)
    y = random_labels(rng, n)
    if rng.rand() < 0.15:
        y = (np.arange(n) == rng.randint(n)) ^ np.int64(rng.randint(2))
    errors = rng.rand(n) < pick(rng, 0, 0.02, 0.2, 0.2, 0.9, 1)
    return y, y ^ errors if rng.rand() < 0.5 else random_labels(rng, n)


# Labels and scores


@st.composite
def ordinary_scores(draw):
    """(y, scores) with both classes, and a few distinct scores between 0 and 1."""
    scores = draw(st.lists(tenths(0.1, 0.9), min_size=3, max_size=7, unique=True))
    return draw(_both_classes(len(scores))), np.array(scores)


@st.composite
def tied_scores(draw):
    """(y, scores) with both classes, and a few scores between 0 and 1 of which some are equal."""
    scores = draw(st.lists(tenths(0.1, 0.9), min_size=1, max_size=4, unique=True))
    scores += draw(st.lists(st.sampled_from(scores), min_size=1, max_size=4))
    return draw(_both_classes(len(scores))), np.array(draw(st.permutations(scores)))


def _both_classes(n):
    # The binary digits of a number that is neither all 0s nor all 1s.
    return st.integers(1, 2**n - 2).map(lambda bits: bits >> np.arange(n, dtype=np.int64) & 1)


# Halfway between tenths, so never on an ordinary score.
ordinary_thresholds = st.sampled_from([0.05, 0.15, 0.25, 0.35, 0.45, 0.55, 0.65, 0.75, 0.85])


def _probabilities(rng, n):
    return rng.rand(n).round(pick(rng, 0, 1, 2, 16, 16))


def _margins(rng, n):
    """Scores of either sign or of one, at an everyday scale or an extreme one."""
    scores = rng.normal(pick(rng, 0, 0, -9, 9), 2, n).round(pick(rng, 0, 1, 16))
    return scores * pick(rng, 1, 1, 1, 100, 1e4, 1e10, 1e18, 1e299, 1e-6, 1e-13, 1e-299)


def _near_ties(rng, n):
    """Clusters of scores that differ, but only just: some are neighbouring floats."""
    centres = rng.choice([0.3, 0.5, 1.0, -2.0, 1e6], 2)[rng.randint(2, size=n)]
    gap = pick(rng, 1, 1, 1e3, 1e6, 1e9) * np.spacing(centres)
    return centres + gap * rng.randint(-3, 4, n)


def _all_magnitudes(rng, n):
    return rng.randint(-1, 2, n) * 10.0 ** rng.randint(-30, 31, n)


def _all_equal(rng, n):
    return np.full(n, pick(rng, 0.0, 0.5, 1.0, -1.0, 7.0))


def _zeros_and_ones(rng, n):
    """Scores that look like predictions. -0.0 equals 0.0."""
    return rng.choice([-0.0, 0.0, 1.0], n)


def _scores(rng, n):
    unusual = _all_magnitudes, _all_equal, _zeros_and_ones
    scores = pick(rng, *[_probabilities, _margins, _near_ties] * 3, _margins, *unusual)(rng, n)
    return np.sort(scores)[:: pick(rng, 1, -1)].copy() if rng.rand() < 0.1 else scores


def _labels_for(rng, scores):
    """Labels that the scores predict perfectly, roughly, backwards or not at all."""
    n = len(scores)
    if rng.rand() < 0.5:
        return random_labels(rng, n)
    quantiles = np.searchsorted(np.sort(scores), scores) / n
    high = quantiles + rng.normal(0, pick(rng, 0, 0.2, 0.4), n) > rng.uniform(0.1, 0.8)
    return high ^ np.int64(rng.rand() < 0.25)


def _ranking(rng):
    n = random_size(rng, SWEPT, least=2)
    scores = _scores(rng, n)
    y = _labels_for(rng, scores)
    if y.min() == y.max():
        y[rng.randint(n)] ^= 1
    return y, scores


def _threshold(rng, scores):
    """On a score, just beside one, among them, beyond them all, or a round number."""
    score, other = scores[rng.randint(len(scores), size=2)].tolist()
    beside = float(np.nextafter(score, pick(rng, np.inf, np.inf, -np.inf)))
    beyond = pick(rng, 1, -1) * (2 * float(np.abs(scores).max()) + 1)
    round_number = pick(rng, 0, 0.0, 0.0, 0.5, 1, 1.0, -1, 2, -0.5, 2.5)
    return pick(rng, score, score, score, beside, (score + other) / 2, beyond, round_number)


@seeded
def rankings(rng):
    """(y, scores) with both classes, and scores of any sign, size and closeness."""
    return _ranking(rng)


@seeded
def huge_rankings(rng):
    """(y, scores), half of each class. The classes overlap, so no pair can be skipped unsorted."""
    y = np.arange(FAST, dtype=np.int64) % 2
    return y, rng.standard_normal(FAST) + y / 2


@seeded
def scores_and_threshold(rng):
    scores = _scores(rng, random_size(rng, ONE_PASS))
    return scores, _threshold(rng, scores)


@seeded
def sweeps(rng):
    """(y, scores, thresholds). A class may be absent; the thresholds are unsorted and repeat."""
    n = random_size(rng, SWEPT)
    scores = _scores(rng, n)
    distinct = [float(_threshold(rng, scores)) for _ in range(3)]
    m = 120 if rng.rand() < 0.02 else pick(rng, 1, 2, 3, 4, 6, min(n, 8))
    thresholds = rng.choice(np.append(distinct, scores[: m // 3]), m)
    return _labels_for(rng, scores), scores, thresholds


def _whole_costs(rng):
    """Totals of these are exact, so they may tie."""
    costs = pick(rng, (1, 1), (1, 2), (1, 3), (2, 3), (3, 3), (1, 10), (1, 1000), (1, 10**6))
    scale = pick(rng, 1, 1, 1.0, 1.0, 7.0, 10**6 if costs[1] > 10 else 1e12)
    return costs[0] * scale, costs[1] * scale


def _fractional_costs(rng):
    """Totals never tie: the first cost's digits are a prime that exceeds any count."""
    # Totals differ by 1e-11 or more, so a method may allow 1e-12 for its own rounding.
    scale = random_scale(rng, -8, 3)
    return pick(rng, 0.211, 0.503, 1.511, 2.51) * scale, rng.randint(1, 30) / 10 * scale


def _nearly_equal_costs(rng):
    """Totals come close, but by far more than rounding."""
    return 1.0, 1 + pick(rng, 1, -1) * pick(rng, 1e-4, 1e-6, 2e-8)


@seeded
def cost_pairs(rng):
    """(cost_fp, cost_fn), alike or far apart, from tiny to huge."""
    if rng.rand() < 0.3:
        return _whole_costs(rng)[:: pick(rng, 1, -1)]
    cost, ratio = rng.uniform(0.1, 2) * random_scale(rng, -15, 12), random_scale(rng, -8, 8)
    return cost, cost * ratio * pick(rng, 1, 1 + 8e-6, rng.uniform(0.2, 5), rng.uniform(0.2, 5))


def _many_cheapest(rng):
    """Each run of negatives costs just what the positives after it save, so the totals tie."""
    cost_fp, cost_fn = pick(rng, (3, 2), (1, 5), (3, 7), (10, 3), (7, 11))[:: pick(rng, 1, -1)]
    runs = ([0] * cost_fn + [1] * cost_fp) * rng.randint(2, 9)
    # The first of the cheapest may be anywhere: a sort that is not stable loses it in some places.
    y = np.array([1] * rng.randint(pick(rng, 3, 30)) + runs + [0] * rng.randint(3))
    order, scale = rng.permutation(len(y)), pick(rng, 1, 1.0)
    return y[order], 1 - order / len(y), cost_fp * scale, cost_fn * scale


@seeded
def rankings_with_costs(rng):
    """(y, scores, cost_fp, cost_fn)"""
    if rng.rand() < 0.15:
        return _many_cheapest(rng)
    costs = pick(rng, *[_whole_costs, _fractional_costs] * 2, _nearly_equal_costs)(rng)
    return *_ranking(rng), *costs[:: pick(rng, 1, -1)]


@seeded
def rankings_with_recall(rng):
    """(y, scores, min_recall), often on an attainable recall or just to either side of it."""
    y, scores = _ranking(rng)
    positives = int(y.sum())
    found = rng.randint(positives)
    gap = pick(rng, MARGIN, 1e-6, 1e-3, rng.uniform(0.05, 0.95) / positives)
    attainable = (found + 1) / positives if _is_power_of_two(positives) else pick(rng, 1, 1.0)
    return y, scores, pick(rng, attainable, found / positives + gap, (found + 1) / positives - gap)


# Labels and probabilities


@st.composite
def ordinary_forecasts(draw):
    """(y, p) in a few tidy numbers."""
    rows = st.tuples(st.integers(0, 1), tenths(0.1, 0.9))
    return _columns(draw(st.lists(rows, min_size=2, max_size=6)))


@st.composite
def full_bins(draw):
    """(y, p, n_bins) with something in each of a few bins, and nothing on an edge."""
    n_bins = draw(st.integers(2, 4))
    bins = [*range(n_bins), *draw(st.lists(st.integers(0, n_bins - 1), min_size=1, max_size=4))]
    inside = st.sampled_from([0.2, 0.4, 0.6, 0.8])
    rows = [(draw(st.integers(0, 1)), round((k + draw(inside)) / n_bins, 2)) for k in bins]
    return *_columns(draw(st.permutations(rows))), n_bins


def _outcomes_of(rng, p):
    """Labels for which p is calibrated, as right as it can be, as wrong, or unrelated."""
    drawn = pick(rng, rng.rand(len(p)) < p, p > 0.5, p < 0.5, *[random_labels(rng, len(p))] * 2)
    return drawn.astype(np.int64)


def _with_ends(rng, p):
    """Set some of the probabilities to 0 or 1, or very near."""
    ends = np.abs(rng.randint(2, size=len(p)) - pick(rng, 0.0, 0.0, 0.0, 1e-12, 1e-4))
    return np.where(rng.rand(len(p)) < pick(rng, 0, 0.3, 0.3, 0.6, 1), ends, p)


@seeded
def forecasts(rng):
    """(y, p) of any size, ends included."""
    p = _with_ends(rng, _probabilities(rng, random_size(rng, ONE_PASS)))
    return _outcomes_of(rng, p), p


@seeded
def binned_forecasts(rng, n_bins=None, on_edges=True):
    """(y, p, n_bins) with crowded, sparse and empty bins, and values at their very edges."""
    n_bins = n_bins or pick(rng, 1, 2, 2, 3, 4, 4, 5, 7, 8, 10, 15, 16, 20, 49, 64, 100, 300, 1024)
    n = random_size(rng, min(ONE_PASS, 60_000 // n_bins))
    in_use = rng.randint(n_bins, size=pick(rng, 1, 2, 5, 5 * n_bins))
    lower = rng.choice(in_use, n) / n_bins
    offsets = rng.uniform(0.01, 0.99, n) / n_bins
    edge = 0.0 if on_edges and _is_power_of_two(n_bins) else MARGIN
    extremes = rng.choice([edge, edge, MARGIN, 1 / n_bins - MARGIN], n)
    p = lower + np.where(rng.rand(n) < pick(rng, 0, 0.5, 1), extremes, offsets)
    p = _with_ends(rng, p) if on_edges else p
    return _outcomes_of(rng, p), p, n_bins


# Calls that differ in a single argument, which show up a result kept from an earlier call.

_LABELS = np.array([0, 1, 1, 0, 1]), np.array([1, 0, 1, 0, 0])
_SCORES = np.array([0.15, 0.35, 0.85, 0.65, 0.95]), np.array([0.55, 0.45, 0.05, 0.35, 0.72])


def similar_calls(*choices):
    """(y, scores, ...) in every combination, given the choices for each further argument."""
    return st.sampled_from([*product(_LABELS, _SCORES, *choices)])


similar_cuts = st.sampled_from([*product(_SCORES, [0.4, 0.7])])
