import math

import numpy as np


def with_loops(Z):
    rows = []
    for row in np.atleast_2d(Z).tolist():
        top = max(row)
        powers = [math.exp(z - top) for z in row]
        total = sum(powers)
        rows.append([power / total for power in powers])
    return rows if Z.ndim == 2 else rows[0]


def in_log_space(Z):
    return np.exp(Z - np.logaddexp.reduce(Z, axis=-1, keepdims=True))
