def from_the_odds(cost_fp, cost_fn):
    return 1 / (1 + cost_fn / cost_fp)


def by_bisection(cost_fp, cost_fn):
    low, high = 0.0, 1.0
    for _ in range(60):
        p = (low + high) / 2
        low, high = (p, high) if (1 - p) * cost_fp > p * cost_fn else (low, p)
    return p
