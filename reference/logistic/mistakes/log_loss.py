import numpy as np


def sum_not_mean(y, p, eps=1e-15):
    """The losses are added up, not averaged.

    Doubling the data should not double the loss.
    """
    p = np.clip(p, eps, 1 - eps)
    return -np.sum(y * np.log(p) + (1 - y) * np.log(1 - p))


def no_minus(y, p, eps=1e-15):
    """The minus sign is missing: this is the log-likelihood.

    The logarithm of a probability is negative, and a loss is not.
    """
    p = np.clip(p, eps, 1 - eps)
    return np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


def minus_on_one_term(y, p, eps=1e-15):
    """The minus sign applies to the first term only.

    Both classes' terms are losses. Check the brackets.
    """
    p = np.clip(p, eps, 1 - eps)
    return np.mean(-y * np.log(p) + (1 - y) * np.log(1 - p))


def positives_only(y, p, eps=1e-15):
    """Examples of class 0 are not charged.

    What does a confident 1 cost when the label is 0?
    """
    p = np.clip(p, eps, 1 - eps)
    return -np.mean(y * np.log(p))


def classes_swapped(y, p, eps=1e-15):
    """The two classes' terms are swapped.

    p is the probability of class 1.
    """
    p = np.clip(p, eps, 1 - eps)
    return -np.mean(y * np.log(1 - p) + (1 - y) * np.log(p))


def one_minus_log(y, p, eps=1e-15):
    """The term for class 0 is 1 - log(p), not log(1 - p).

    Take the probability of class 0 first, and then its logarithm.
    """
    p = np.clip(p, eps, 1 - eps)
    return -np.mean(y * np.log(p) + (1 - y) * (1 - np.log(p)))


def not_averaged(y, p, eps=1e-15):
    """It returns each example's loss, not their mean.

    The loss of a data set is one number.
    """
    p = np.clip(p, eps, 1 - eps)
    return -(y * np.log(p) + (1 - y) * np.log(1 - p))


def no_clipping(y, p, eps=1e-15):
    """p is not clipped before the logarithm.

    What is log(0)? That is what eps is for.
    """
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


def clips_below_only(y, p, eps=1e-15):
    """p is clipped at eps but not at 1 - eps.

    There are two logarithms, and each can meet a 0.
    """
    p = np.maximum(p, eps)
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


def clips_above_only(y, p, eps=1e-15):
    """p is clipped at 1 - eps but not at eps.

    There are two logarithms, and each can meet a 0.
    """
    p = np.minimum(p, 1 - eps)
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


def adds_eps(y, p, eps=1e-15):
    """eps is added inside the logarithms instead of used to clip.

    Clipping leaves a probability alone unless it is within eps of an end.
    """
    return -np.mean(y * np.log(p + eps) + (1 - y) * np.log(1 - p + eps))


def ignores_eps(y, p, eps=1e-15):
    """The eps parameter is ignored: p is always clipped at 1e-15.

    Use the value that the caller gives.
    """
    p = np.clip(p, 1e-15, 1 - 1e-15)
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


def clips_in_place(y, p, eps=1e-15):
    """p is clipped in place, which changes the caller's array.

    Clip into a new array.
    """
    np.clip(p, eps, 1 - eps, out=p)
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


def minus_between_the_terms(y, p, eps=1e-15):
    """The term for class 1 has the wrong sign.

    Both classes' terms are losses. Check the brackets.
    """
    p = np.clip(p, eps, 1 - eps)
    return np.mean(y * np.log(p) - (1 - y) * np.log(1 - p))


def same_logarithm_twice(y, p, eps=1e-15):
    """Both classes are charged -log(p).

    p is the probability of class 1. What is that of class 0?
    """
    return -np.mean(np.log(np.clip(p, eps, 1 - eps)))


def no_weight_on_the_second_term(y, p, eps=1e-15):
    """Every example is charged the term for class 0, whatever its label.

    Each example pays one of the two terms.
    """
    p = np.clip(p, eps, 1 - eps)
    return -np.mean(y * np.log(p) + np.log(1 - p))


def applies_the_sigmoid(y, p, eps=1e-15):
    """p goes through a sigmoid, as if it were a score.

    p is already a probability.
    """
    p = np.clip(1 / (1 + np.exp(-p)), eps, 1 - eps)
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


def no_logarithm(y, p, eps=1e-15):
    """The logarithm is missing: it averages the probability of the wrong class.

    A confident mistake should cost far more than 1.
    """
    return np.mean(y * (1 - p) + (1 - y) * p)


def squared_error(y, p, eps=1e-15):
    """This is the mean squared error.

    The log loss charges minus the logarithm of the true class's probability.
    """
    return np.mean((p - y) ** 2)


def replaces_exact_ends_only(y, p, eps=1e-15):
    """Only probabilities of exactly 0 and 1 are moved, not all those beyond eps.

    Clipping moves everything outside [eps, 1 - eps].
    """
    p = np.where(p == 0, eps, np.where(p == 1, 1 - eps, p))
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))
