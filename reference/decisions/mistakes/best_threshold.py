import numpy as np


def _choices(scores):
    return np.append(np.inf, np.unique(scores)[::-1])


def _costs(y, scores, thresholds, cost_fp, cost_fn, flagged=np.greater_equal):
    flags = flagged(scores, thresholds[:, None])
    return cost_fp * (flags @ (1 - y)) + cost_fn * (~flags @ y)


def _first_cheapest(y, scores, thresholds, *settings):
    return thresholds[np.argmin(_costs(y, scores, thresholds, *settings))]


def _one_example_at_a_time(y, scores, order, cost_fp, cost_fn):
    tp, fp = np.append(0, np.cumsum(y[order])), np.append(0, np.cumsum(1 - y[order]))
    return np.append(np.inf, scores[order])[np.argmin(cost_fp * fp + cost_fn * (y.sum() - tp))]


def never_infinite(y, scores, cost_fp=1.0, cost_fn=1.0):
    """+inf is not among the choices.

    Flagging nothing can be the cheapest thing to do.
    """
    return _first_cheapest(y, scores, _choices(scores)[1:], cost_fp, cost_fn)


def lowest_of_equals(y, scores, cost_fp=1.0, cost_fn=1.0):
    """Of thresholds that cost the same, it returns the lowest.

    In which order do you visit them, and does an equal cost replace the best so far?
    """
    return _first_cheapest(y, scores, _choices(scores)[::-1], cost_fp, cost_fn)


def lowest_of_equals_and_never_infinite(y, scores, cost_fp=1.0, cost_fn=1.0):
    """Of thresholds that cost the same it returns the lowest, and +inf is not among the choices.

    Start from flagging nothing, and work down.
    """
    return _first_cheapest(y, scores, np.unique(scores), cost_fp, cost_fn)


def infinity_loses_ties(y, scores, cost_fp=1.0, cost_fn=1.0):
    """+inf loses to a candidate that costs the same.

    +inf is the highest threshold of all.
    """
    return _first_cheapest(y, scores, np.roll(_choices(scores), -1), cost_fp, cost_fn)


def lowest_of_equals_after_infinity(y, scores, cost_fp=1.0, cost_fn=1.0):
    """Of candidates that cost the same, it returns the lowest.

    np.unique and np.sort put the lowest first.
    """
    return _first_cheapest(y, scores, np.append(np.inf, np.unique(scores)), cost_fp, cost_fn)


def above_the_highest(y, scores, cost_fp=1.0, cost_fn=1.0):
    """It returns the highest score plus 1 in place of +inf.

    NumPy has a value for infinity.
    """
    thresholds = np.append(scores.max() + 1, _choices(scores)[1:])
    return _first_cheapest(y, scores, thresholds, cost_fp, cost_fn)


def costs_swapped(y, scores, cost_fp=1.0, cost_fn=1.0):
    """cost_fp is charged for false negatives, and cost_fn for false positives.

    A false positive is a negative that was flagged. Check the order of the counts.
    """
    return _first_cheapest(y, scores, _choices(scores), cost_fn, cost_fp)


def ignores_the_costs(y, scores, cost_fp=1.0, cost_fn=1.0):
    """The costs are ignored: it makes the fewest errors.

    Use the values that the caller gives.
    """
    return _first_cheapest(y, scores, _choices(scores), 1, 1)


def whole_number_costs(y, scores, cost_fp=1.0, cost_fn=1.0):
    """The total cost is cut to a whole number.

    Costs may be fractions. Is a float stored in an int array?
    """
    thresholds = _choices(scores)
    return thresholds[np.argmin(np.trunc(_costs(y, scores, thresholds, cost_fp, cost_fn)))]


def rates_for_counts(y, scores, cost_fp=1.0, cost_fn=1.0):
    """The costs multiply the two error rates, not the numbers of errors.

    Each error is paid for, so a larger class weighs more.
    """
    weights = cost_fp * np.sum(y == 1), cost_fn * np.sum(y == 0)
    return _first_cheapest(y, scores, _choices(scores), *weights)


def strictly_above(y, scores, cost_fp=1.0, cost_fn=1.0):
    """A score that equals the threshold is not flagged.

    A score at or above the threshold is positive.
    """
    return _first_cheapest(y, scores, _choices(scores), cost_fp, cost_fn, np.greater)


def dearest(y, scores, cost_fp=1.0, cost_fn=1.0):
    """It returns the threshold that costs the most.

    A cost is something to make small.
    """
    return _first_cheapest(y, scores, _choices(scores), -cost_fp, -cost_fn)


def the_cost(y, scores, cost_fp=1.0, cost_fn=1.0):
    """It returns the least cost, not the threshold that has it.

    Keep track of both.
    """
    return np.min(_costs(y, scores, _choices(scores), cost_fp, cost_fn))


def the_position(y, scores, cost_fp=1.0, cost_fn=1.0):
    """It returns the position of the best threshold, not the threshold.

    np.argmin gives an index.
    """
    return np.argmin(_costs(y, scores, _choices(scores), cost_fp, cost_fn))


def from_the_costs_alone(y, scores, cost_fp=1.0, cost_fn=1.0):
    """It returns cost_fp / (cost_fp + cost_fn), whatever the data.

    That suits calibrated probabilities. Here, count the errors at each threshold.
    """
    return cost_fp / (cost_fp + cost_fn)


def stops_at_the_first_rise(y, scores, cost_fp=1.0, cost_fn=1.0):
    """It stops looking as soon as the cost goes up.

    The cost can rise and then fall again.
    """
    thresholds = _choices(scores)
    costs = _costs(y, scores, thresholds, cost_fp, cost_fn)
    end = np.argmax(np.diff(costs, append=np.inf) > 0) + 1
    return thresholds[np.argmin(costs[:end])]


def ties_split_by_argsort_of_negated(y, scores, cost_fp=1.0, cost_fn=1.0):
    """The cost is taken after each example, so equal scores are split.

    No threshold can separate equal scores: they are flagged together.
    """
    return _one_example_at_a_time(y, scores, np.argsort(-scores), cost_fp, cost_fn)


def ties_split_by_argsort_reversed(y, scores, cost_fp=1.0, cost_fn=1.0):
    """The cost is taken after each example, so equal scores are split.

    No threshold can separate equal scores: they are flagged together.
    """
    return _one_example_at_a_time(y, scores, np.argsort(scores)[::-1], cost_fp, cost_fn)


def ties_split_in_given_order(y, scores, cost_fp=1.0, cost_fn=1.0):
    """The cost is taken after each example, so equal scores are split.

    No threshold can separate equal scores: they are flagged together.
    """
    return _one_example_at_a_time(y, scores, np.argsort(-scores, kind="stable"), cost_fp, cost_fn)


def ties_split_in_reverse_order(y, scores, cost_fp=1.0, cost_fn=1.0):
    """The cost is taken after each example, so equal scores are split.

    No threshold can separate equal scores: they are flagged together.
    """
    return _one_example_at_a_time(
        y, scores, np.argsort(scores, kind="stable")[::-1], cost_fp, cost_fn
    )


def ties_split_with_positives_first(y, scores, cost_fp=1.0, cost_fn=1.0):
    """The cost is taken after each example, so equal scores are split.

    No threshold can separate equal scores: they are flagged together.
    """
    return _one_example_at_a_time(y, scores, np.lexsort((y, scores))[::-1], cost_fp, cost_fn)


def ignores_cost_fp(y, scores, cost_fp=1.0, cost_fn=1.0):
    """cost_fp is ignored: a false positive always costs 1.

    Use both of the values that the caller gives.
    """
    return _first_cheapest(y, scores, _choices(scores), 1, cost_fn)


def ignores_cost_fn(y, scores, cost_fp=1.0, cost_fn=1.0):
    """cost_fn is ignored: a false negative always costs 1.

    Use both of the values that the caller gives.
    """
    return _first_cheapest(y, scores, _choices(scores), cost_fp, 1)


def one_choice_too_high(y, scores, cost_fp=1.0, cost_fn=1.0):
    """It returns the choice just above the cheapest one.

    Do the costs and the thresholds line up? Both begin with +inf.
    """
    thresholds = _choices(scores)
    return thresholds[max(np.argmin(_costs(y, scores, thresholds, cost_fp, cost_fn)) - 1, 0)]


def between_two_scores(y, scores, cost_fp=1.0, cost_fn=1.0):
    """It returns a point halfway between two scores.

    The result must be +inf or one of the scores.
    """
    best = _first_cheapest(y, scores, _choices(scores), cost_fp, cost_fn)
    return (best + max(scores[scores < best], default=best)) / 2


def on_a_grid(y, scores, cost_fp=1.0, cost_fn=1.0):
    """It tries evenly spaced thresholds from 0 to 1, instead of the scores.

    The result must be +inf or one of the scores.
    """
    return _first_cheapest(y, scores, np.linspace(0, 1, 101), cost_fp, cost_fn)


def threshold_and_cost(y, scores, cost_fp=1.0, cost_fn=1.0):
    """It returns the cost as well as the threshold.

    The result is one number.
    """
    thresholds = _choices(scores)
    costs = _costs(y, scores, thresholds, cost_fp, cost_fn)
    return thresholds[np.argmin(costs)], costs.min()
