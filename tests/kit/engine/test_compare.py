import numpy as np
import pytest

from autograder.checks import exactly
from autograder.checks.compare import Failure, agrees, expect
from autograder.checks.feedback import explain
from autograder.checks.relations import diagnose_by_kind
from autograder.checks.student import Call
from autograder.running.outcome import Outcome


@pytest.mark.parametrize(
    ("got", "expected"),
    [
        (1000.0009, 1000.0),
        (9e-10, 0.0),
        (np.inf, np.inf),
        (2999.9999999, 3000),
        ([True, False], np.array([1, 0])),
        (np.array([[1, 2], [3, 4]]), ([1.0, 2.0], [3.0, 4.0])),
        ({"a": [10**30]}, {"a": [10**30]}),
        (["a", None], ["a", None]),
        ((1 + 1e-9, 0.3), (1.0, exactly(0.3))),
    ],
)
def test_right_results(got, expected):
    assert agrees(got, expected)


@pytest.mark.parametrize(
    ("got", "expected"),
    [
        (1000.0011, 1000.0),
        (2e-9, 0.0),
        (np.nan, 0.0),
        (1e308, np.inf),
        (-np.inf, np.inf),
        ([1.0], 1.0),
        ([10**7 + 1], [10**7]),
        (np.array([10**12 + 1]), np.array([10**12])),
        ([[2**60 + 1, 1]], [[2**60, 1]]),
        ("1", 1),
        ({"a": 1, "b": 0}, {"a": 1}),
        ((1.0, 0.1 + 0.2), (1.0, exactly(0.3))),
        ((1.0, 2.0, 3.0), (1.0, 2.0)),
        (np.ones((2, 3)), np.ones((3, 2))),
        (np.ones(2).view(np.int64), np.ones(2)),
    ],
)
def test_wrong_results(got, expected):
    assert not agrees(got, expected)


@pytest.mark.parametrize("shape", [(100_001,), (1, 100_001), (50_001, 2), (3, 3, 20_000)])
@pytest.mark.parametrize("place", [0, 50_000, 100_000])
@pytest.mark.parametrize("array_of", [None, "atol", "rtol"])
def test_one_wrong_number_is_found_in_a_large_result(shape, place, array_of):
    expected = np.random.default_rng(0).random(shape)
    got, index = expected + 1e-10, np.unravel_index(place, shape)
    tolerances = {array_of: np.full(shape, 1e-9)} if array_of else {}
    expect(got, expected, **tolerances)
    got[index] += 1e-5
    with pytest.raises(Failure) as failure:
        expect(got, expected, **tolerances)
    assert f"at {list(map(int, index))}" in failure.value.problem


def failure_of(got, expected):
    with pytest.raises(Failure) as caught:
        expect(got, expected)
    return caught.value


@pytest.mark.parametrize(
    ("got", "expected", "named"),
    [
        (float(np.float32(0.1)), exactly(0.1), True),
        ((0.5, np.float32([np.inf, 0.8])), (0.5, exactly(np.array([np.inf, 0.8]))), True),
        ((0.9, np.float32([np.inf, 0.8])), (0.5, exactly(np.array([np.inf, 0.8]))), False),
        (np.nextafter(0.1, 1), exactly(0.1), False),
        (0.5, exactly(0.5 + 1e-12), False),
        (123456.0, exactly(123456.0001), False),
        (float(np.float32(0.1)), 0.2, False),
        ("a", "b", False),
    ],
)
def test_an_exact_value_that_was_cut_to_float32_is_named(got, expected, named):
    diagnosis = diagnose_by_kind(failure_of(got, expected))
    assert bool(diagnosis and "float32" in diagnosis.mistake) == named


@pytest.mark.parametrize(("got", "shown"), [(0.100000001, "0.100000001"), (1 / 3, "0.3333333")])
def test_a_result_is_shown_with_enough_digits_to_look_wrong(got, shown):
    calls = [Call("cut", (), {}, Outcome(got))]
    text = explain("is right", failure_of(got, exactly(0.1)), calls, "{}, line {}".format)
    assert f"got:      {shown}\n  expected: 0.1\n" in text
