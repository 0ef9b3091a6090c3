import numpy as np
from hypothesis import example, given

from autograder.checks import check, expect

from .strategies import binned_forecasts, forecasts, full_bins, ordinary_forecasts, similar_calls

# With two bins, and with four: values on each kind of edge, and no bin empty.
AT_THE_ENDS = np.array([1, 0, 0, 1]), np.array([0.0, 0.3, 1.0, 0.8]), 2
ON_INNER_EDGES = np.array([0, 1, 0, 1, 1]), np.array([0.1, 0.25, 0.5, 0.75, 0.85]), 4
# The last bin holds one example of thousands.
ONE_STRAY = np.zeros(3000, dtype=np.int64), np.append(np.full(2999, 0.05), 0.95)

EMPTY_BINS = "A bin with nothing in it is left out. There are 10 bins by default."
EDGES = "A bin holds its lower edge and not its upper one, but the last bin also holds 1."


@check("brier_score", basic=True, weight=2)
@given(data=ordinary_forecasts())
def test_brier_score_is_the_mean_squared_error(student, reference, data):
    expect(student.brier_score(*data), reference.brier_score(*data))


@check("brier_score")
@given(data=forecasts() | similar_calls())
@example(data=ONE_STRAY)
def test_brier_score_is_right_at_any_size_and_at_0_and_1(student, reference, data):
    expect(student.brier_score(*data), reference.brier_score(*data))


@check("reliability_curve", basic=True, weight=5)
@given(data=full_bins())
def test_reliability_curve_describes_each_bin(student, reference, data):
    expect(student.reliability_curve(*data), reference.reliability_curve(*data))


@check("reliability_curve", weight=2, hint=EMPTY_BINS)
@given(data=binned_forecasts(n_bins=10, on_edges=False))
def test_reliability_curve_leaves_out_the_empty_ones_of_ten_bins(student, reference, data):
    y, p, _ = data
    expect(student.reliability_curve(y, p), reference.reliability_curve(y, p))


@check("reliability_curve", weight=2, hint=EDGES)
def test_reliability_curve_puts_a_value_on_an_edge_in_the_right_bin(student):
    expect(student.reliability_curve(*AT_THE_ENDS), ([0.15, 0.9], [0.5, 0.5], [2, 2]))
    right = [0.1, 0.25, 0.5, 0.8], [0, 1, 0, 1], [1, 1, 1, 2]
    expect(student.reliability_curve(*ON_INNER_EDGES), right)


@check("reliability_curve", weight=2)
@given(data=binned_forecasts() | similar_calls([2, 5]))
@example(data=(*ONE_STRAY, 10))
def test_reliability_curve_is_right_for_any_probabilities_and_bins(student, reference, data):
    expect(student.reliability_curve(*data), reference.reliability_curve(*data))


@check("expected_calibration_error", basic=True, weight=5)
@given(data=full_bins())
def test_expected_calibration_error_weighs_each_gap_by_its_count(student, reference, data):
    expect(student.expected_calibration_error(*data), reference.expected_calibration_error(*data))


@check("expected_calibration_error", weight=2, hint=EMPTY_BINS)
@given(data=binned_forecasts(n_bins=10, on_edges=False))
def test_expected_calibration_error_leaves_out_the_empty_ones_of_ten_bins(student, reference, data):
    y, p, _ = data
    expect(student.expected_calibration_error(y, p), reference.expected_calibration_error(y, p))


@check("expected_calibration_error", weight=2, hint=EDGES)
def test_expected_calibration_error_puts_a_value_on_an_edge_in_the_right_bin(student):
    expect(student.expected_calibration_error(*AT_THE_ENDS), 0.375)
    expect(student.expected_calibration_error(*ON_INNER_EDGES), 0.35)


@check("expected_calibration_error", weight=2, examples=150)
@given(data=binned_forecasts() | similar_calls([2, 5]))
@example(data=(*ONE_STRAY, 10))
def test_expected_calibration_error_is_right_for_any_probabilities_and_bins(
    student, reference, data
):
    expect(student.expected_calibration_error(*data), reference.expected_calibration_error(*data))
