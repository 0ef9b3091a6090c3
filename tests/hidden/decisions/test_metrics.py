from itertools import permutations, product

import numpy as np
from hypothesis import given

from autograder.checks import check, expect

from .strategies import ONE_PASS, from_counts, ordinary_predictions, predictions

# The handout's spam filter at a threshold of 2, and a filter that flags nothing.
SPAM_FILTER = from_counts(tp=6, fp=17, tn=973, fn=4)
IDLE_FILTER = from_counts(tp=0, fp=0, tn=990, fn=10)
# One outcome happens once, another thousands of times, and the other two never.
ONE_IN_THOUSANDS = [from_counts(*counts) for counts in sorted({*permutations([ONE_PASS, 1, 0, 0])})]

ZERO = "A ratio whose denominator is 0 is 0.0. Which inputs make this one's 0?"


def expect_the_same_at_the_extremes(function, right):
    """Every input of one or two examples, where counts are 0, then those where one is nearly 0."""
    for n in (1, 2):
        for digits in product([0, 1], repeat=2 * n):
            y, pred = np.array(digits[:n]), np.array(digits[n:])
            expect(function(y, pred), right(y, pred))
    for y, pred in ONE_IN_THOUSANDS:
        expect(function(y, pred), right(y, pred))


@check("confusion_counts", basic=True, weight=3)
@given(data=ordinary_predictions())
def test_confusion_counts_counts_the_four_outcomes(student, reference, data):
    expect(student.confusion_counts(*data), reference.confusion_counts(*data))


@check("confusion_counts", hint="There are four counts, even when some of them are 0.")
def test_confusion_counts_is_right_when_a_class_is_rare_or_absent(student, reference):
    expect_the_same_at_the_extremes(student.confusion_counts, reference.confusion_counts)


@check("confusion_counts")
@given(data=predictions())
def test_confusion_counts_is_right_at_any_size_and_balance(student, reference, data):
    expect(student.confusion_counts(*data), reference.confusion_counts(*data))


@check("accuracy", basic=True, weight=4)
@given(data=ordinary_predictions())
def test_accuracy_is_the_share_of_right_predictions(student, reference, data):
    expect(student.accuracy(*data), reference.accuracy(*data))


@check("accuracy")
def test_accuracy_is_right_when_a_class_is_rare_or_absent(student, reference):
    expect_the_same_at_the_extremes(student.accuracy, reference.accuracy)
    expect(student.accuracy(*SPAM_FILTER), 0.979)
    expect(student.accuracy(*IDLE_FILTER), 0.99)


@check("accuracy", weight=2)
@given(data=predictions())
def test_accuracy_is_right_at_any_size_and_balance(student, reference, data):
    expect(student.accuracy(*data), reference.accuracy(*data))


@check("precision", basic=True, weight=4)
@given(data=ordinary_predictions())
def test_precision_is_the_share_of_flags_that_are_right(student, reference, data):
    expect(student.precision(*data), reference.precision(*data))


@check("precision", hint=ZERO)
def test_precision_is_right_when_a_class_is_rare_or_absent(student, reference):
    expect_the_same_at_the_extremes(student.precision, reference.precision)
    expect(student.precision(*SPAM_FILTER), 6 / 23)
    expect(student.precision(*IDLE_FILTER), 0.0)


@check("precision", weight=2)
@given(data=predictions())
def test_precision_is_right_at_any_size_and_balance(student, reference, data):
    expect(student.precision(*data), reference.precision(*data))


@check("recall", basic=True, weight=4)
@given(data=ordinary_predictions())
def test_recall_is_the_share_of_positives_that_are_flagged(student, reference, data):
    expect(student.recall(*data), reference.recall(*data))


@check("recall", hint=ZERO)
def test_recall_is_right_when_a_class_is_rare_or_absent(student, reference):
    expect_the_same_at_the_extremes(student.recall, reference.recall)
    expect(student.recall(*SPAM_FILTER), 0.6)
    expect(student.recall(*IDLE_FILTER), 0.0)


@check("recall", weight=2)
@given(data=predictions())
def test_recall_is_right_at_any_size_and_balance(student, reference, data):
    expect(student.recall(*data), reference.recall(*data))


@check("false_positive_rate", basic=True, weight=4)
@given(data=ordinary_predictions())
def test_false_positive_rate_is_the_share_of_negatives_that_are_flagged(student, reference, data):
    expect(student.false_positive_rate(*data), reference.false_positive_rate(*data))


@check("false_positive_rate", hint=ZERO)
def test_false_positive_rate_is_right_when_a_class_is_rare_or_absent(student, reference):
    expect_the_same_at_the_extremes(student.false_positive_rate, reference.false_positive_rate)
    expect(student.false_positive_rate(*SPAM_FILTER), 17 / 990)
    expect(student.false_positive_rate(*IDLE_FILTER), 0.0)


@check("false_positive_rate", weight=2)
@given(data=predictions())
def test_false_positive_rate_is_right_at_any_size_and_balance(student, reference, data):
    expect(student.false_positive_rate(*data), reference.false_positive_rate(*data))


@check("f1_score", basic=True, weight=4)
@given(data=ordinary_predictions())
def test_f1_score_is_the_harmonic_mean_of_precision_and_recall(student, reference, data):
    expect(student.f1_score(*data), reference.f1_score(*data))


@check("f1_score", hint=ZERO)
def test_f1_score_is_right_when_a_class_is_rare_or_absent(student, reference):
    expect_the_same_at_the_extremes(student.f1_score, reference.f1_score)
    expect(student.f1_score(*SPAM_FILTER), 12 / 33)
    expect(student.f1_score(*IDLE_FILTER), 0.0)
    expect(student.f1_score(*from_counts(tp=1, fp=99, tn=0, fn=99)), 0.01)


@check("f1_score", weight=2)
@given(data=predictions())
def test_f1_score_is_right_at_any_size_and_balance(student, reference, data):
    expect(student.f1_score(*data), reference.f1_score(*data))
