import numpy as np


def with_tanh(z):
    return (1 - np.tanh(z / 2) ** 2) / 4


def from_the_quotient_rule(z):
    small = np.exp(-np.abs(z))
    return small / (1 + small) ** 2
