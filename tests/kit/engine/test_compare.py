import numpy as np
import pytest

from autograder.checks import exactly
from autograder.checks.compare import Failure, agrees, expect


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
