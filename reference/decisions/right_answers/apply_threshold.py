import numpy as np


def as_a_list_of_booleans(scores, threshold):
    return [score >= threshold for score in scores]


def with_a_step_function(scores, threshold):
    return np.heaviside(scores - threshold, 1)
