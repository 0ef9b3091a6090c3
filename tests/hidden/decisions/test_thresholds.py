import numpy as np
from hypothesis import assume, example, given
from hypothesis import strategies as st

from autograder.checks import check, exactly, expect

from ..inputs import tenths, vectors
from .strategies import (
    cost_pairs,
    huge_rankings,
    ordinary_scores,
    ordinary_thresholds,
    rankings,
    rankings_with_costs,
    rankings_with_recall,
    scores_and_threshold,
    similar_calls,
    similar_cuts,
    sweeps,
    tied_scores,
)

SIX_EMAILS = np.array([0, 1, 1, 0, 1, 0]), np.array([-1.0, 2.0, 0.0, 0.0, 3.0, 2.5])
BACKWARDS = np.array([1, 0, 0]), np.array([0.2, 0.5, 0.8])
# Scores that look like predictions, with a zero of each sign.
ZEROS_AND_ONES = np.array([0, 1, 1, 0, 1]), np.array([0.0, -0.0, 1.0, 1.0, -0.0])
ONE_POSITIVE = (np.arange(200) == 150).astype(np.int64), np.arange(200) / 200

# No count of seven positives or fewer gives one of these recalls.
between_recalls = st.sampled_from([0.1, 0.3, 0.45, 0.55, 0.7, 0.9])

AT_OR_ABOVE = "A score at or above the threshold is positive."
TIES = "No threshold can separate equal scores: they are flagged together."
ANY_SCORES = "Scores may be negative, huge or tiny, and those that differ at all are distinct."
EXACT = f"{ANY_SCORES} A threshold taken from the scores is not rounded."
SORT_ONCE = "Sort once. How do the counts change from one candidate to the next?"
MANY_PAIRS = "There are too many pairs to visit each one, or to count in 32 bits. Sort once."


@check("apply_threshold", basic=True, weight=4)
@given(scores=vectors(tenths(0.1, 0.9), least=2), threshold=ordinary_thresholds)
def test_apply_threshold_flags_the_higher_scores(student, reference, scores, threshold):
    expect(student.apply_threshold(scores, threshold), reference.apply_threshold(scores, threshold))


@check("apply_threshold", hint=AT_OR_ABOVE)
def test_apply_threshold_gives_the_worked_examples(student):
    expect(student.apply_threshold(np.array([0.2, 0.5, 0.8]), 0.5), [0, 1, 1])
    expect(student.apply_threshold(np.array([-1.0, 0.0, 0.2]), 0.0), [0, 1, 1])
    expect(student.apply_threshold(np.array([3.0, 1.5, 2.0]), 2.0), [1, 0, 1])
    expect(student.apply_threshold(np.array([-1.0, -3.0, -2.0]), -2.0), [1, 0, 1])


@check("apply_threshold", weight=2, hint=ANY_SCORES)
@given(data=scores_and_threshold() | similar_cuts)
@example(data=(np.array([-0.0, 1.0, 0.0]), 0.0))
@example(data=(np.array([1.0, 0.0]), 2.0))
@example(data=(np.array([0.5, 0.500002, 0.6]), 0.500001))
def test_apply_threshold_is_right_for_any_scores_and_threshold(student, reference, data):
    expect(student.apply_threshold(*data), reference.apply_threshold(*data))


@check("threshold_sweep", basic=True, weight=5)
@given(data=ordinary_scores(), cuts=st.sets(ordinary_thresholds, min_size=2, max_size=4))
def test_threshold_sweep_gives_three_metrics_at_each_threshold(student, reference, data, cuts):
    y, scores = data
    assume(max(cuts) < scores.max())
    arguments = y, scores, np.array(sorted(cuts))
    expect(student.threshold_sweep(*arguments), reference.threshold_sweep(*arguments))


@check("threshold_sweep", hint=AT_OR_ABOVE)
def test_threshold_sweep_flags_a_score_that_is_on_the_threshold(student):
    right = [3 / 6, 4 / 6, 4 / 6], [3 / 6, 3 / 5, 2 / 3], [1, 1, 2 / 3]
    expect(student.threshold_sweep(*SIX_EMAILS, np.array([-1.0, 0.0, 2.0])), right)


@check("threshold_sweep", hint="Entry i of each result belongs to thresholds[i].")
def test_threshold_sweep_keeps_the_order_and_repeats_of_the_thresholds(student):
    right = [1 / 3, 1 / 3, 0, 1 / 3], [0, 1 / 3, 0, 1 / 3], [0, 1, 0, 1]
    expect(student.threshold_sweep(*BACKWARDS, np.array([0.7, 0.1, 0.3, 0.1])), right)


@check("threshold_sweep", hint="A ratio whose denominator is 0 is 0.0.")
def test_threshold_sweep_is_right_when_nothing_is_flagged_or_a_class_is_absent(student):
    scores, thresholds = np.array([0.2, 0.6]), np.array([0.4, 0.9])
    for y, right in [
        ([0, 1], ([1, 0.5], [1, 0], [1, 0])),
        ([0, 0], ([0.5, 1], [0, 0], [0, 0])),
        ([1, 1], ([0.5, 0], [1, 0], [0.5, 0])),
    ]:
        expect(student.threshold_sweep(np.array(y), scores, thresholds), right)


@check("threshold_sweep", weight=3, hint=ANY_SCORES)
@given(sweep=sweeps() | similar_calls(np.array([[0.4, 0.7], [0.2, 0.5]])))
@example(sweep=(*ZEROS_AND_ONES, np.array([0.0, 2.0, 1.0])))
@example(sweep=(*ONE_POSITIVE, np.array([0.0, 0.75, 0.995])))
def test_threshold_sweep_is_right_for_any_scores_and_thresholds(student, reference, sweep):
    expect(student.threshold_sweep(*sweep), reference.threshold_sweep(*sweep))


@check("roc_curve", basic=True, weight=4)
@given(data=ordinary_scores())
def test_roc_curve_has_a_point_at_infinity_and_at_each_score(student, reference, data):
    expect(student.roc_curve(*data), reference.roc_curve(*data))


@check("roc_curve", hint=TIES)
@given(data=tied_scores())
def test_roc_curve_has_one_point_for_equal_scores(student, reference, data):
    expect(student.roc_curve(*data), reference.roc_curve(*data))


@check("roc_curve", weight=2, hint=EXACT)
@given(data=rankings() | similar_calls())
@example(data=ZEROS_AND_ONES)
@example(data=ONE_POSITIVE)
def test_roc_curve_is_right_for_any_scores(student, reference, data):
    fpr, tpr, thresholds = reference.roc_curve(*data)
    expect(student.roc_curve(*data), (fpr, tpr, exactly(thresholds)))


@check("roc_curve", weight=2, seconds=6, examples=1, hint=SORT_ONCE)
@given(data=huge_rankings())
def test_roc_curve_is_fast_on_half_a_million_scores(student, reference, data):
    expect(student.roc_curve(*data), reference.roc_curve(*data))


@check("roc_auc", basic=True, weight=3)
@given(data=ordinary_scores())
def test_roc_auc_is_the_area_under_the_curve(student, reference, data):
    expect(student.roc_auc(*data), reference.roc_auc(*data))


@check("roc_auc", hint="Equal scores of both classes make the curve rise on a slant.")
@given(data=tied_scores())
def test_roc_auc_counts_a_tie_between_classes_as_half(student, reference, data):
    expect(student.roc_auc(*data), reference.roc_auc(*data))


@check("roc_auc", hint=ANY_SCORES)
@given(data=rankings() | similar_calls())
@example(data=ZEROS_AND_ONES)
@example(data=ONE_POSITIVE)
def test_roc_auc_is_right_for_any_scores(student, reference, data):
    expect(student.roc_auc(*data), reference.roc_auc(*data))


@check("roc_auc", weight=2, seconds=6, examples=1, hint=MANY_PAIRS)
@given(data=huge_rankings())
def test_roc_auc_is_fast_on_half_a_million_scores(student, reference, data):
    expect(student.roc_auc(*data), reference.roc_auc(*data))


@check("precision_recall_curve", basic=True, weight=3)
@given(data=ordinary_scores())
def test_precision_recall_curve_has_a_point_at_each_score(student, reference, data):
    expect(student.precision_recall_curve(*data), reference.precision_recall_curve(*data))


@check("precision_recall_curve", hint=TIES)
@given(data=tied_scores())
def test_precision_recall_curve_has_one_point_for_equal_scores(student, reference, data):
    expect(student.precision_recall_curve(*data), reference.precision_recall_curve(*data))


@check("precision_recall_curve", hint=EXACT)
@given(data=rankings() | similar_calls())
@example(data=ZEROS_AND_ONES)
@example(data=ONE_POSITIVE)
def test_precision_recall_curve_is_right_for_any_scores(student, reference, data):
    precision, recall, thresholds = reference.precision_recall_curve(*data)
    expect(student.precision_recall_curve(*data), (precision, recall, exactly(thresholds)))


@check("average_precision", basic=True, weight=3)
@given(data=ordinary_scores())
def test_average_precision_weighs_each_precision_by_the_rise_in_recall(student, reference, data):
    expect(student.average_precision(*data), reference.average_precision(*data))


@check("average_precision", hint=TIES)
@given(data=tied_scores())
def test_average_precision_takes_equal_scores_in_one_step(student, reference, data):
    expect(student.average_precision(*data), reference.average_precision(*data))


@check("average_precision", hint=ANY_SCORES)
@given(data=rankings() | similar_calls())
@example(data=ZEROS_AND_ONES)
@example(data=ONE_POSITIVE)
def test_average_precision_is_right_for_any_scores(student, reference, data):
    expect(student.average_precision(*data), reference.average_precision(*data))


@check("best_threshold", basic=True, weight=6)
@given(data=ordinary_scores())
def test_best_threshold_makes_the_fewest_errors_by_default(student, data):
    y, scores = data
    errors = np.array([np.sum((scores >= threshold) != y) for threshold in scores])
    # One clear winner, which beats flagging nothing.
    assume(np.sum(errors == errors.min()) == 1 and errors.min() < y.sum())
    expect(student.best_threshold(y, scores), scores[errors.argmin()])


@check("best_threshold", weight=2, hint="Flagging nothing is a choice too.")
def test_best_threshold_is_infinite_when_flagging_nothing_is_cheapest(student):
    expect(student.best_threshold(*BACKWARDS), np.inf)
    expect(student.best_threshold(np.array([0, 1]), np.array([3.0, -2.0]), 5.0), np.inf)


@check("best_threshold", weight=4, hint="Of thresholds that cost the same, return the highest.")
@given(
    data=ordinary_scores() | tied_scores(),
    costs=st.lists(st.sampled_from([1.0, 2.0, 3.0]), max_size=2),
)
def test_best_threshold_weighs_the_two_errors_and_settles_ties(student, reference, data, costs):
    expect(student.best_threshold(*data, *costs), reference.best_threshold(*data, *costs))


@check("best_threshold", weight=3, examples=200, hint=EXACT)
@given(data=rankings_with_costs() | similar_calls([1, 9], [2, 20]))
@example(data=(*ONE_POSITIVE, 1, 50))
@example(data=(*SIX_EMAILS, 3e-11, 7e-11))
@example(data=(np.array([0, 1]), np.array([0.9, 0.1]), 10**9, 10**9 + 1))
def test_best_threshold_is_right_for_any_scores_and_costs(student, reference, data):
    expect(student.best_threshold(*data), exactly(reference.best_threshold(*data)))


@check("threshold_for_recall", basic=True, weight=3)
@given(data=ordinary_scores(), min_recall=between_recalls)
def test_threshold_for_recall_is_the_highest_that_finds_enough(
    student, reference, data, min_recall
):
    right = reference.threshold_for_recall(*data, min_recall)
    expect(student.threshold_for_recall(*data, min_recall), right)


@check("threshold_for_recall", hint="A recall that equals min_recall is enough.")
def test_threshold_for_recall_accepts_a_recall_that_is_just_enough(student):
    y, scores = np.array([1, 0, 1, 1, 0, 1]), np.array([0.9, 0.8, 0.4, 0.7, 0.1, 0.3])
    for min_recall, threshold in [(0.5, 0.7), (0.25, 0.9), (0.75, 0.4), (1.0, 0.3)]:
        expect(student.threshold_for_recall(y, scores, min_recall), threshold)


@check("threshold_for_recall", examples=150, hint=EXACT)
@given(data=rankings_with_recall() | similar_calls([0.3, 0.9]))
@example(data=(*ZEROS_AND_ONES, 0.5))
def test_threshold_for_recall_is_right_for_any_scores_and_recall(student, reference, data):
    expect(student.threshold_for_recall(*data), exactly(reference.threshold_for_recall(*data)))


@check("bayes_threshold", basic=True, weight=2)
@given(cost_fp=st.integers(1, 12).map(float), cost_fn=st.integers(1, 12).map(float))
def test_bayes_threshold_balances_the_two_expected_costs(student, reference, cost_fp, cost_fn):
    expect(student.bayes_threshold(cost_fp, cost_fn), reference.bayes_threshold(cost_fp, cost_fn))


@check("bayes_threshold")
@given(costs=cost_pairs() | st.tuples(st.sampled_from([1, 3]), st.sampled_from([2, 5])))
def test_bayes_threshold_is_right_for_costs_of_any_size(student, reference, costs):
    expect(student.bayes_threshold(*costs), reference.bayes_threshold(*costs))
