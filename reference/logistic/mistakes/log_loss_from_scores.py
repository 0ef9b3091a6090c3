import numpy as np

from losses import log_loss
from sigmoid import sigmoid


def through_log_loss(y, z):
    """It goes through clipped probabilities, so the cost of a huge mistake is capped.

    A score of -1000 on label 1 costs 1000. Work from the score itself.
    """
    return log_loss(y, sigmoid(z))


def log_of_sigmoid(y, z):
    """The sigmoid rounds to 0 or 1 on huge scores, before its logarithm is taken.

    Simplify log(sigmoid(z)) on paper, so that no probability is ever formed.
    """
    p = sigmoid(z)
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


def overflows_above(y, z):
    """exp(z) overflows inside log(1 + exp(z)).

    For a huge z this is just about z. NumPy has a function for the log of a sum of exps.
    """
    return np.mean(np.log(1 + np.exp(z)) - y * z)


def overflows_below(y, z):
    """exp(-z) overflows inside log(1 + exp(-z)).

    For a very negative z this is just about -z. NumPy has a function for the log of a sum of exps.
    """
    return np.mean(np.log(1 + np.exp(-z)) + (1 - y) * z)


def overflows_both_ways(y, z):
    """exp overflows inside both classes' terms.

    For a huge t, log(1 + exp(t)) is just about t. NumPy has a function for the log of a sum of
    exps.
    """
    return np.mean(y * np.log1p(np.exp(-z)) + (1 - y) * np.log1p(np.exp(z)))


def overflows_when_wrong(y, z):
    """exp overflows when a huge score is on the wrong side.

    For a huge t, log(1 + exp(t)) is just about t. NumPy has a function for the log of a sum of
    exps.
    """
    return np.mean(np.log1p(np.exp((1 - 2 * y) * z)))


def sum_not_mean(y, z):
    """The losses are added up, not averaged.

    Doubling the data should not double the loss.
    """
    return np.sum(np.logaddexp(0, z) - y * z)


def classes_swapped(y, z):
    """The two classes are swapped: a confident right answer costs the most.

    Should a large positive score on label 1 cost a little or a lot?
    """
    return np.mean(np.logaddexp(0, -z) + y * z)


def labels_as_signs(y, z):
    """The formula for labels of -1 and 1 is used on labels of 0 and 1.

    What does your formula charge when y is 0, whatever the score?
    """
    return np.mean(np.logaddexp(0, -y * z))


def label_term_added(y, z):
    """The y * z term has the wrong sign.

    Should a large positive score on label 1 cost a little or a lot?
    """
    return np.mean(np.logaddexp(0, z) + y * z)


def ignores_labels(y, z):
    """Every example is charged as if its label were 1.

    The loss depends on y.
    """
    return np.mean(np.logaddexp(0, -z))


def no_maximum(y, z):
    """The stable form lacks its max(z, 0) term.

    Check your formula by hand for a large z with label 0.
    """
    return np.mean(np.log1p(np.exp(-np.abs(z))) - y * z)


def scores_as_probabilities(y, z):
    """The scores are used as if they were probabilities.

    A score can be any real number. What turns it into a probability?
    """
    return log_loss(y, z)


def no_minus(y, z):
    """The minus sign is missing: this is the log-likelihood.

    The logarithm of a probability is negative, and a loss is not.
    """
    return -np.mean(np.logaddexp(0, z) - y * z)


def no_label_term(y, z):
    """Every example is charged as if its label were 0.

    The labels must play a part.
    """
    return np.mean(np.logaddexp(0, z))


def positives_only(y, z):
    """Examples of class 0 are not charged.

    What does a huge score cost when the label is 0?
    """
    return np.mean(y * np.logaddexp(0, -z))


def no_absolute_value(y, z):
    """The stable form uses exp(-z) where it needs exp(-abs(z)).

    Check it on a negative score against the plain formula.
    """
    return np.mean(np.maximum(z, 0) - y * z + np.log1p(np.exp(-z)))


def no_logarithmic_term(y, z):
    """The stable form lacks its logarithm, so a score on the right side costs nothing.

    A score of 0 should cost log(2).
    """
    return np.mean(np.maximum(z, 0) - y * z)


def mirrored_first_term(y, z):
    """log(1 + exp(-z)) is paired with the label term that belongs to log(1 + exp(z)).

    Check each label on its own against the plain formula.
    """
    return np.mean(np.logaddexp(0, -z) - y * z)


def largest_score(y, z):
    """max(z, 0) is taken over the whole array, not entry by entry.

    np.max and np.maximum are different functions.
    """
    return np.mean(np.max(z, 0) - y * z + np.log1p(np.exp(-np.abs(z))))
