"""The public tests. Run them with `python -m pytest`. `student` stands for your code."""

import numpy as np

from autograder.checks import check, expect


@check("mean", basic=True)
def test_mean_gives_the_example(student):
    expect(student.mean(np.array([1.25, 2.25, 5.5])), 3.0)


@check("centre", basic=True)
def test_centre_gives_the_example(student):
    expect(student.centre(np.array([1.25, 2.25, 5.5])), [-1.75, -0.75, 2.5])
