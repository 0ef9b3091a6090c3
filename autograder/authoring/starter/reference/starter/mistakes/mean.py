import numpy as np


def median(values):
    """This is the median, not the mean.

    Should one very large value move the result?
    """
    return np.median(values)
