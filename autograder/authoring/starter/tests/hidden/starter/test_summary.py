import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from autograder.checks import check, expect

samples = st.lists(st.integers(-99, 99).map(float), min_size=1, max_size=8).map(np.array)


@check("mean", basic=True, weight=4)
@given(values=samples)
def test_mean_agrees_with_the_reference(student, reference, values):
    expect(student.mean(values), reference.mean(values))


@check("centre", basic=True, weight=3)
@given(values=samples)
def test_centre_agrees_with_the_reference(student, reference, values):
    expect(student.centre(values), reference.centre(values))


@check("centre", hint="Where is the mean of the result?")
@given(values=samples, shift=st.floats(-1000, 1000))
def test_centre_ignores_a_shift(student, reference, values, shift):
    expect(student.centre(values + shift), reference.centre(values))
