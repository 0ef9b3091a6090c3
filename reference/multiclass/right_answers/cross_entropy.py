import math

import numpy as np


def with_loops(y, Z):
    total = 0.0
    for label, row in zip(y, Z.tolist(), strict=True):
        top = max(row)
        total += top + math.log(sum(math.exp(z - top) for z in row)) - row[label]
    return total / len(y)


def from_margins(y, Z):
    margins = Z - np.take_along_axis(Z, y[:, None], axis=1)
    return np.logaddexp.reduce(margins, axis=1).mean()
