import numpy as np


def width_from_labels(y, n_classes):
    """The number of columns comes from the largest label, not from n_classes.

    A class with no examples still has its column.
    """
    return np.eye(y.max() + 1)[y]


def present_classes(y, n_classes):
    """Only the classes that occur in y get a column.

    A class with no examples still has its column.
    """
    return (y[:, None] == np.unique(y)).astype(float)


def renumbers(y, n_classes):
    """The classes that occur are renumbered from 0.

    Label j belongs in column j, whichever other labels occur.
    """
    return np.eye(n_classes)[np.unique(y, return_inverse=True)[1]]


def transposed(y, n_classes):
    """The examples are the columns, not the rows.

    There is one row for each label.
    """
    return np.eye(n_classes)[:, y]


def counts_from_one(y, n_classes):
    """Each 1 is one column too far left, as if labels began at 1.

    Labels run from 0.
    """
    return np.eye(n_classes)[y - 1]


def whole_columns(y, n_classes):
    """Every row gets a 1 for every label that occurs.

    A slice selects all the rows. Pair each row with its own label.
    """
    Y = np.zeros((len(y), n_classes))
    Y[:, y] = 1
    return Y


def whole_rows(y, n_classes):
    """The labels are used to choose rows, which are filled with 1s.

    An entry needs two indices: its example and its label.
    """
    Y = np.zeros((len(y), n_classes))
    Y[y] = 1
    return Y


def counts_from_lowest(y, n_classes):
    """The columns are counted from the lowest label in y, not from 0.

    Label j belongs in column j, whichever other labels occur.
    """
    return np.eye(n_classes)[y - y.min()]


def stores_the_label(y, n_classes):
    """The label itself is stored, not a 1.

    The column already says which label it is.
    """
    Y = np.zeros((len(y), n_classes))
    Y[np.arange(len(y)), y] = y
    return Y


def extra_column(y, n_classes):
    """There is one column too many.

    Labels run from 0 to n_classes - 1.
    """
    return np.eye(n_classes + 1)[y]


def squeezed(y, n_classes):
    """A single label gives a flat array, not a table of one row.

    The shape is (n, n_classes) even when n is 1.
    """
    return np.eye(n_classes)[y].squeeze()
