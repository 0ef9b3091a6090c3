import numpy as np


def with_arctanh(p):
    return 2 * np.arctanh(2 * p - 1)


def solved_for_z(p):
    return -np.log(1 / p - 1)
