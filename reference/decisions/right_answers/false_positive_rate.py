import numpy as np

from metrics import recall


def as_recall_of_the_other_class(y, pred):
    return recall(1 - y, pred)


def with_nan_replaced(y, pred):
    with np.errstate(invalid="ignore"):
        return np.nan_to_num(np.sum(pred > y) / np.sum(y == 0))
