"""The public tests. Run them with `python -m pytest`, or some with `python -m pytest -k roc_auc`.

`student` stands for your code. A test with `@given` is run on many inputs that Hypothesis makes up.
"""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from autograder.checks import check, exactly, expect, shaped_like

# Eleven emails, of which four are spam, and what three filters flag.
SPAM = np.array([1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0])
EAGER = np.array([1, 1, 0, 1, 1, 0, 1, 0, 0, 0, 0])
CAUTIOUS = np.array([0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 1])
SLOPPY = np.array([1, 0, 0, 1, 1, 1, 1, 0, 1, 0, 1])
NOTHING = np.zeros(11, dtype=np.int64)

# Five payments, of which two are frauds, and how three models score them.
FRAUD = np.array([0, 1, 0, 0, 1])
GOOD = np.array([0.15, 0.95, 0.65, 0.35, 0.45])
POOR = np.array([0.85, 0.55, 0.05, 0.75, 0.25])
TIED = np.array([-1.25, 2.25, 0.75, -1.25, 0.75])

quarters = st.integers(-20, 20).map(lambda k: k / 4 + 0.125)
five_scores = st.lists(quarters, min_size=5, max_size=5).map(np.array)
costs = st.integers(0, 40).map(lambda k: k + 0.25)


@check("confusion_counts", basic=True)
def test_confusion_counts_gives_the_examples(student):
    expect(student.confusion_counts(SPAM, EAGER), (3, 2, 5, 1))
    expect(student.confusion_counts(SPAM, CAUTIOUS), (1, 2, 5, 3))
    expect(student.confusion_counts(SPAM, SLOPPY), (2, 5, 2, 2))


@check("confusion_counts", hint="There are four counts, even when some of them are 0.")
def test_confusion_counts_is_right_when_a_class_is_absent(student):
    expect(student.confusion_counts(NOTHING, EAGER), (0, 5, 6, 0))


@check("accuracy", basic=True)
def test_accuracy_gives_the_examples(student):
    expect(student.accuracy(SPAM, EAGER), 8 / 11)
    expect(student.accuracy(SPAM, CAUTIOUS), 6 / 11)
    expect(student.accuracy(SPAM, SLOPPY), 4 / 11)


@check("precision", basic=True)
def test_precision_gives_the_examples(student):
    expect(student.precision(SPAM, EAGER), 3 / 5)
    expect(student.precision(SPAM, CAUTIOUS), 1 / 3)
    expect(student.precision(SPAM, SLOPPY), 2 / 7)
    expect(student.precision(SPAM, SPAM), 1)


@check("precision", hint="A ratio whose denominator is 0 is 0.0.")
def test_precision_is_0_when_nothing_is_flagged(student):
    expect(student.precision(SPAM, NOTHING), 0.0)


@check("recall", basic=True)
def test_recall_gives_the_examples(student):
    expect(student.recall(SPAM, EAGER), 3 / 4)
    expect(student.recall(SPAM, CAUTIOUS), 1 / 4)
    expect(student.recall(SPAM, SLOPPY), 2 / 4)


@check("recall", hint="A ratio whose denominator is 0 is 0.0.")
def test_recall_is_0_when_nothing_is_positive(student):
    expect(student.recall(NOTHING, EAGER), 0.0)


@check("false_positive_rate", basic=True)
def test_false_positive_rate_gives_the_examples(student):
    expect(student.false_positive_rate(SPAM, EAGER), 2 / 7)
    expect(student.false_positive_rate(SPAM, SLOPPY), 5 / 7)
    expect(student.false_positive_rate(EAGER, SPAM), 1 / 6)


@check("false_positive_rate", hint="A ratio whose denominator is 0 is 0.0.")
def test_false_positive_rate_is_0_when_nothing_is_negative(student):
    expect(student.false_positive_rate(1 - NOTHING, EAGER), 0.0)


@check("f1_score", basic=True)
def test_f1_score_gives_the_examples(student):
    expect(student.f1_score(SPAM, EAGER), 2 / 3)
    expect(student.f1_score(SPAM, CAUTIOUS), 2 / 7)
    expect(student.f1_score(SPAM, SLOPPY), 4 / 11)


@check("f1_score", hint="A ratio whose denominator is 0 is 0.0.")
def test_f1_score_is_0_when_no_positive_is_found(student):
    expect(student.f1_score(SPAM, 1 - SPAM), 0.0)


@check("apply_threshold", basic=True)
def test_apply_threshold_gives_the_examples(student):
    expect(student.apply_threshold(GOOD, 0.4), [0, 1, 1, 0, 1])
    expect(student.apply_threshold(GOOD, 0.7), [0, 1, 0, 0, 0])
    expect(student.apply_threshold(POOR, 0.2), [1, 1, 0, 1, 1])


@check("apply_threshold", hint="A score at or above the threshold is positive.")
@given(scores=five_scores)
def test_apply_threshold_flags_everything_at_the_lowest_score(student, scores):
    expect(student.apply_threshold(scores, float(scores.min())), np.ones(5))


@check("threshold_sweep", basic=True)
def test_threshold_sweep_gives_the_examples(student):
    thresholds = np.array([0.4, 0.7])
    expect(student.threshold_sweep(FRAUD, GOOD, thresholds), ([0.8, 0.8], [2 / 3, 1], [1, 0.5]))
    expect(student.threshold_sweep(FRAUD, POOR, thresholds), ([0.4, 0.2], [1 / 3, 0], [0.5, 0]))


@check("threshold_sweep", hint="Entry i of each result belongs to thresholds[i].")
def test_threshold_sweep_takes_the_thresholds_as_they_come(student):
    right = [0.6, 0.8, 0.4, 0.8], [0, 2 / 3, 0.4, 2 / 3], [0, 1, 1, 1]
    expect(student.threshold_sweep(FRAUD, TIED, np.array([3.0, 0.75, -2.0, 0.75])), right)


@check("roc_curve", basic=True)
def test_roc_curve_gives_the_example(student):
    fpr, tpr = [0, 0, 1 / 3, 1 / 3, 2 / 3, 1], [0, 0.5, 0.5, 1, 1, 1]
    thresholds = exactly([np.inf, 0.95, 0.65, 0.45, 0.35, 0.15])
    expect(student.roc_curve(FRAUD, GOOD), (fpr, tpr, thresholds))


@check("roc_curve", hint="No threshold can separate equal scores: they are flagged together.")
def test_roc_curve_has_one_point_for_equal_scores(student):
    thresholds = exactly([np.inf, 2.25, 0.75, -1.25])
    expect(student.roc_curve(FRAUD, TIED), ([0, 0, 1 / 3, 1], [0, 0.5, 1, 1], thresholds))


@check("roc_auc", basic=True)
def test_roc_auc_gives_the_examples(student):
    expect(student.roc_auc(FRAUD, GOOD), 5 / 6)
    expect(student.roc_auc(FRAUD, POOR), 2 / 6)
    expect(student.roc_auc(1 - FRAUD, GOOD), 1 / 6)


@check("roc_auc", hint="Equal scores of both classes make the curve rise on a slant.")
def test_roc_auc_counts_a_tie_between_classes_as_half(student):
    expect(student.roc_auc(FRAUD, TIED), 5.5 / 6)


@check("roc_auc")
@given(scores=five_scores)
def test_roc_auc_of_a_model_and_of_its_opposite_add_up_to_1(student, scores):
    areas = [shaped_like(student.roc_auc(FRAUD, each), 0.5) for each in (scores, -scores)]
    expect(sum(areas), 1, rtol=1e-5, what="their sum")


@check("precision_recall_curve", basic=True)
def test_precision_recall_curve_gives_the_example(student):
    precision, recall = [1, 1 / 2, 2 / 3, 2 / 4, 2 / 5], [0.5, 0.5, 1, 1, 1]
    thresholds = exactly([0.95, 0.65, 0.45, 0.35, 0.15])
    expect(student.precision_recall_curve(FRAUD, GOOD), (precision, recall, thresholds))


@check("precision_recall_curve", hint="No threshold can separate equal scores.")
def test_precision_recall_curve_has_one_point_for_equal_scores(student):
    right = [1, 2 / 3, 2 / 5], [0.5, 1, 1], exactly([2.25, 0.75, -1.25])
    expect(student.precision_recall_curve(FRAUD, TIED), right)


@check("average_precision", basic=True)
def test_average_precision_gives_the_examples(student):
    expect(student.average_precision(FRAUD, GOOD), 5 / 6)
    expect(student.average_precision(FRAUD, POOR), 5 / 12)
    expect(student.average_precision(1 - FRAUD, GOOD), 8 / 15)


@check("average_precision", hint="No threshold can separate equal scores.")
@given(score=quarters)
def test_average_precision_of_equal_scores_is_the_share_of_positives(student, score):
    expect(student.average_precision(FRAUD, np.full(5, score)), 2 / 5)


@check("best_threshold", basic=True)
def test_best_threshold_gives_the_examples(student):
    expect(student.best_threshold(FRAUD, GOOD, 1.0, 4.0), exactly(0.45))
    expect(student.best_threshold(FRAUD, GOOD, 4.0, 1.0), exactly(0.95))
    expect(student.best_threshold(FRAUD, POOR, 1.0, 4.0), exactly(0.25))


@check("best_threshold", hint="Of thresholds that cost the same, return the highest.")
def test_best_threshold_settles_a_tie(student):
    expect(student.best_threshold(FRAUD, GOOD), exactly(0.95))


@check("best_threshold", hint="Flagging nothing is a choice too.")
def test_best_threshold_can_flag_nothing(student):
    expect(student.best_threshold(FRAUD, POOR, 4.0, 1.0), exactly(np.inf))


@check("threshold_for_recall", basic=True)
def test_threshold_for_recall_gives_the_examples(student):
    expect(student.threshold_for_recall(FRAUD, GOOD, 0.4), exactly(0.95))
    expect(student.threshold_for_recall(FRAUD, GOOD, 0.6), exactly(0.45))
    expect(student.threshold_for_recall(FRAUD, POOR, 0.4), exactly(0.55))


@check("threshold_for_recall", hint="A recall that equals min_recall is enough.")
@given(scores=five_scores)
def test_threshold_for_recall_of_1_is_the_lowest_score_of_a_positive(student, scores):
    expect(student.threshold_for_recall(FRAUD, scores, 1.0), exactly(scores[FRAUD == 1].min()))


@check("bayes_threshold", basic=True)
def test_bayes_threshold_gives_the_examples(student):
    expect(student.bayes_threshold(1.5, 3.5), 0.3)
    expect(student.bayes_threshold(4.5, 0.5), 0.9)
    expect(student.bayes_threshold(1.0, 99.0), 0.01)


@check("bayes_threshold")
@given(cost=costs)
def test_bayes_threshold_is_a_half_when_the_errors_cost_the_same(student, cost):
    expect(student.bayes_threshold(cost, cost), 0.5)


@check("brier_score", basic=True)
def test_brier_score_gives_the_examples(student):
    expect(student.brier_score(FRAUD, GOOD), 0.1745)
    expect(student.brier_score(FRAUD, POOR), 0.4105)
    expect(student.brier_score(1 - FRAUD, GOOD), 0.4745)


@check("reliability_curve", basic=True)
def test_reliability_curve_gives_the_examples(student):
    expect(student.reliability_curve(FRAUD, GOOD, 2), ([0.95 / 3, 0.8], [1 / 3, 1 / 2], [3, 2]))
    expect(student.reliability_curve(FRAUD, POOR, 3), ([0.15, 0.55, 0.8], [0.5, 1, 0], [2, 1, 2]))


@check("reliability_curve", hint="A bin holds its lower edge, and the last bin also holds 1.")
def test_reliability_curve_minds_the_edges_and_leaves_out_empty_bins(student):
    p = np.array([0.0, 1.0, 0.5, 0.125, 0.875])
    expect(student.reliability_curve(FRAUD, p, 4), ([0.0625, 0.5, 0.9375], [0, 0, 1], [2, 1, 2]))


@check("expected_calibration_error", basic=True)
def test_expected_calibration_error_gives_the_examples(student):
    expect(student.expected_calibration_error(FRAUD, GOOD, 2), 0.13)
    expect(student.expected_calibration_error(FRAUD, POOR, 2), 0.37)
    expect(student.expected_calibration_error(FRAUD, POOR, 3), 0.55)


@check("expected_calibration_error", hint="A bin with nothing in it is left out.")
@given(p=st.integers(0, 49).map(lambda k: k / 50 + 0.01))
def test_expected_calibration_error_of_one_probability_is_its_gap(student, p):
    expect(student.expected_calibration_error(FRAUD, np.full(5, p)), abs(p - 2 / 5))
