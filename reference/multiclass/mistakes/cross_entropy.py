import numpy as np

from softmax import one_hot, softmax


def _log_softmax(Z):
    shifted = Z - Z.max(axis=1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))


def log_of_softmax(y, Z):
    """It takes the log of a probability that can round to 0.

    Simplify log(softmax(Z)) on paper, so that no tiny probability is formed.
    """
    return -np.mean(np.log(softmax(Z)[np.arange(len(y)), y]))


def log_of_every_class(y, Z):
    """It takes the log of every probability, and one that rounds to 0 spoils the sum.

    Simplify log(softmax(Z)) on paper, so that no tiny probability is formed.
    """
    return -np.sum(one_hot(y, Z.shape[1]) * np.log(softmax(Z))) / len(y)


def clips(y, Z):
    """The probabilities are clipped, which caps the cost of a confident mistake.

    Simplify log(softmax(Z)) on paper, so that no tiny probability is formed.
    """
    return -np.mean(np.log(np.clip(softmax(Z)[np.arange(len(y)), y], 1e-15, 1)))


def clips_sooner(y, Z):
    """The probabilities are clipped, which caps the cost of a confident mistake.

    Simplify log(softmax(Z)) on paper, so that no tiny probability is formed.
    """
    return -np.mean(np.log(np.clip(softmax(Z)[np.arange(len(y)), y], 1e-12, 1)))


def adds_epsilon(y, Z):
    """A small number is added before the log, which caps the cost of a confident mistake.

    Simplify log(softmax(Z)) on paper, so that no tiny probability is formed.
    """
    return -np.mean(np.log(softmax(Z)[np.arange(len(y)), y] + 1e-15))


def adds_epsilon_larger(y, Z):
    """A small number is added before the log, which caps the cost of a confident mistake.

    Simplify log(softmax(Z)) on paper, so that no tiny probability is formed.
    """
    return -np.mean(np.log(softmax(Z)[np.arange(len(y)), y] + 1e-12))


def adds_epsilon_largest(y, Z):
    """A small number is added before the log, which caps the cost of a confident mistake.

    Simplify log(softmax(Z)) on paper, so that no tiny probability is formed.
    """
    return -np.mean(np.log(softmax(Z)[np.arange(len(y)), y] + 1e-9))


def unshifted(y, Z):
    """exp is taken of the raw scores, which overflows or vanishes when they are huge.

    Shift each row first, as in softmax.
    """
    return np.mean(np.log(np.exp(Z).sum(axis=1)) - Z[np.arange(len(y)), y])


def global_shift(y, Z):
    """All rows are shifted by one maximum, so a row far below it gives log(0).

    Each row needs a shift of its own.
    """
    shifted = Z - Z.max()
    return np.mean(np.log(np.exp(shifted).sum(axis=1)) - shifted[np.arange(len(y)), y])


def shift_not_undone(y, Z):
    """The row's maximum is taken off one term of the loss, but not the other.

    A shift cancels only if every score in the row gets it.
    """
    shifted = Z - Z.max(axis=1, keepdims=True)
    return np.mean(np.log(np.exp(shifted).sum(axis=1)) - Z[np.arange(len(y)), y])


def summed(y, Z):
    """The losses are added up, not averaged.

    A loss is a mean over the examples.
    """
    return -np.sum(_log_softmax(Z)[np.arange(len(y)), y])


def mean_over_classes_too(y, Z):
    """The loss is divided by the number of classes as well as by n.

    Each row has one term. Average over the rows alone.
    """
    return -np.mean(one_hot(y, Z.shape[1]) * _log_softmax(Z))


def scores_as_probabilities(y, Z):
    """The scores are used as if they were probabilities.

    Z has not been through softmax.
    """
    return -np.mean(np.log(Z[np.arange(len(y)), y]))


def softmax_twice(y, Z):
    """The scores go through softmax twice.

    The log-sum-exp form already has the softmax in it.
    """
    return -np.mean(_log_softmax(softmax(Z))[np.arange(len(y)), y])


def every_pair(y, Z):
    """Every row is scored against every example's label.

    A slice selects all the rows. Pair each row with its own label.
    """
    return -np.mean(_log_softmax(Z)[:, y])


def down_the_columns(y, Z):
    """The scores are normalised down each column, not along each row.

    Each row is one example, with probabilities of its own.
    """
    return -np.mean(_log_softmax(Z.T).T[np.arange(len(y)), y])


def in_place(y, Z):
    """The caller's scores are shifted in place.

    `a -= b` alters the caller's array. Make a new one.
    """
    Z -= Z.max(axis=1, keepdims=True)
    return np.mean(np.log(np.exp(Z).sum(axis=1)) - Z[np.arange(len(y)), y])


def binary_losses(y, Z):
    """Each class gets a yes-or-no log loss of its own, from a sigmoid.

    The classes compete for one unit of probability. Only the true class's share is scored.
    """
    return np.mean(np.sum(np.logaddexp(0, Z) - one_hot(y, Z.shape[1]) * Z, axis=1))


def other_classes_too(y, Z):
    """The wrong classes add a term -log(1 - p) each, as in the binary loss.

    Each row has one term: that of its true class.
    """
    P, Y = softmax(Z), one_hot(y, Z.shape[1])
    return -np.mean(np.sum(Y * np.log(P) + (1 - Y) * np.log(1 - P), axis=1))


def scores_its_own_prediction(y, Z):
    """It scores the class with the highest score, not the true class.

    A confident mistake should cost a lot. Where does y come in?
    """
    return -np.mean(_log_softmax(Z).max(axis=1))


def no_logarithm(y, Z):
    """The true class's probability is used without its logarithm.

    A certain, right answer should cost 0.
    """
    return -np.mean(softmax(Z)[np.arange(len(y)), y])
