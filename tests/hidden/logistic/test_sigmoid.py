from hypothesis import given

from autograder.checks import check, expect

from ..inputs import tenths, vectors
from . import corners
from .strategies import huge_scores_of_any_shape, probabilities_of_any_shape, scores_of_any_shape

ordinary_scores = vectors(tenths(-6, 6), least=2)


@check("sigmoid", basic=True, weight=4)
@given(z=ordinary_scores)
def test_sigmoid_is_right_on_ordinary_scores(student, reference, z):
    expect(student.sigmoid(z), reference.sigmoid(z))


@check("sigmoid")
def test_sigmoid_gives_the_worked_examples(student):
    expect(student.sigmoid(0.0), 0.5)
    expect(student.sigmoid(-0.0), 0.5)
    expect(student.sigmoid(1.3), 0.785834983)
    expect(student.sigmoid(-0.6), 0.354343694)


@check("sigmoid", weight=3, hint="A number goes in, a number comes out; an array keeps its shape.")
@given(z=scores_of_any_shape())
def test_sigmoid_is_symmetric_on_numbers_and_arrays_of_any_shape(student, reference, z):
    expect(student.sigmoid(-z), 1 - reference.sigmoid(z))


@check("sigmoid", weight=2, stable=True, hint="For which sign of z does exp(-z) grow huge?")
@given(z=huge_scores_of_any_shape())
def test_sigmoid_is_stable_on_huge_scores(student, reference, z):
    expect(student.sigmoid(z), reference.sigmoid(z))


@check("sigmoid", stable=True, hint="One exact formula for each sign of z is enough.")
def test_sigmoid_is_stable_near_the_limits_of_a_float(student, reference):
    for case in corners.HUGE_SCORES:
        expect(student.sigmoid(*case), reference.sigmoid(*case))


@check("sigmoid_derivative", basic=True, weight=3)
@given(z=ordinary_scores)
def test_sigmoid_derivative_is_the_slope_of_the_sigmoid(student, reference, z):
    step = 1e-5
    slope = (reference.sigmoid(z + step) - reference.sigmoid(z - step)) / (2 * step)
    expect(student.sigmoid_derivative(z), slope, atol=2e-9)


@check("sigmoid_derivative", weight=2)
@given(z=scores_of_any_shape())
def test_sigmoid_derivative_is_even_on_numbers_and_arrays_of_any_shape(student, reference, z):
    expect(student.sigmoid_derivative(-z), reference.sigmoid_derivative(z))


@check("sigmoid_derivative", stable=True, hint="Can you write it with the sigmoid alone?")
@given(z=huge_scores_of_any_shape())
def test_sigmoid_derivative_is_stable_on_huge_scores(student, reference, z):
    expect(student.sigmoid_derivative(z), reference.sigmoid_derivative(z))


@check("sigmoid_derivative", stable=True, hint="A stable sigmoid needs no cut-off.")
def test_sigmoid_derivative_is_stable_near_the_limits_of_a_float(student, reference):
    for case in corners.HUGE_SCORES:
        expect(student.sigmoid_derivative(*case), reference.sigmoid_derivative(*case))


@check("logit", basic=True, weight=3)
@given(p=vectors(tenths(0.1, 0.9), least=2))
def test_logit_is_right_on_ordinary_probabilities(student, reference, p):
    expect(student.logit(p), reference.logit(p))


@check("logit", weight=2)
@given(z=vectors(tenths(-13.8, 13.8)))
def test_logit_undoes_the_sigmoid(student, reference, z):
    expect(student.logit(reference.sigmoid(z)), z)


@check("logit", weight=2)
@given(p=probabilities_of_any_shape())
def test_logit_is_right_over_its_whole_range_in_any_shape(student, reference, p):
    expect(student.logit(p), reference.logit(p))
