import numpy as np


def costs_swapped(cost_fp, cost_fn):
    """The two costs have changed places.

    When a miss is very costly, should you flag more readily or less?
    """
    return cost_fn / (cost_fp + cost_fn)


def odds(cost_fp, cost_fn):
    """It returns cost_fp / cost_fn, which is the odds at the threshold and not a probability.

    Set the two expected costs equal, and solve for p.
    """
    return cost_fp / cost_fn


def inverse_odds(cost_fp, cost_fn):
    """It returns cost_fn / cost_fp, which is not a probability.

    Set the two expected costs equal, and solve for p.
    """
    return cost_fn / cost_fp


def missing_brackets(cost_fp, cost_fn):
    """It returns cost_fp / cost_fp + cost_fn, which is 1 + cost_fn.

    Division comes before addition. Check the brackets.
    """
    return cost_fp / cost_fp + cost_fn


def always_a_half(cost_fp, cost_fn):
    """The costs are ignored: it always returns 0.5.

    That is the right threshold only when the two errors cost the same.
    """
    return 0.5


def floor_division(cost_fp, cost_fn):
    """It returns 0, whatever the costs.

    Look for // where / is meant.
    """
    return cost_fp // (cost_fp + cost_fn)


def takes_cost_fp_for_one(cost_fp, cost_fn):
    """It returns 1 / (1 + cost_fn), as if cost_fp were always 1.

    Both costs play a part.
    """
    return 1 / (1 + cost_fn)


def cheaper_cost_on_top(cost_fp, cost_fn):
    """The smaller cost is always on top, so the result never exceeds 0.5.

    When a false alarm is the costlier error, you should need more certainty to flag.
    """
    return min(cost_fp, cost_fn) / (cost_fp + cost_fn)


def log_odds(cost_fp, cost_fn):
    """It returns the log of cost_fp / cost_fn, which is a threshold on the score.

    The threshold here is a probability.
    """
    return np.log(cost_fp / cost_fn)


def over_the_difference(cost_fp, cost_fn):
    """It divides by the difference of the costs, not by their sum.

    Set the two expected costs equal, and watch the signs as you gather the terms in p.
    """
    return cost_fp / (cost_fn - cost_fp)


def over_the_other_difference(cost_fp, cost_fn):
    """It divides by the difference of the costs, not by their sum.

    Set the two expected costs equal, and watch the signs as you gather the terms in p.
    """
    return cost_fp / (cost_fp - cost_fn)


def difference_on_top(cost_fp, cost_fn):
    """The difference of the costs is on top.

    Equal costs should give 0.5. Set the two expected costs equal, and solve for p.
    """
    return (cost_fn - cost_fp) / (cost_fp + cost_fn)


def takes_cost_fn_for_one(cost_fp, cost_fn):
    """It returns cost_fp / (cost_fp + 1), as if cost_fn were always 1.

    Both costs play a part.
    """
    return cost_fp / (cost_fp + 1)
