import numpy as np
import pytest

from autograder.checks import exactly
from autograder.checks.compare import agrees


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
    ],
)
def test_wrong_results(got, expected):
    assert not agrees(got, expected)
