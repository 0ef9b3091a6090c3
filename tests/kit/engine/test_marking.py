"""What a function's results earn, and what the student is told."""

import numpy as np
import pytest

from autograder.checks.relations import Probe, diagnose_by_relation
from autograder.course import Course
from autograder.course.catalogue import reference_submission, stub_submission
from autograder.judge import grade
from autograder.submission import Submission


@pytest.mark.parametrize("name", Course.open().names)
def test_the_reference_scores_100_and_the_stubs_0(name):
    assignment = Course.open().assignment(name)
    right = grade(assignment, reference_submission(assignment), public=True)
    assert (right.score, right.max_score, right.notices) == (100, 100, ())
    assert {question.status for question in right.public} == {"passed"}
    untouched = grade(assignment, stub_submission(assignment))
    assert untouched.score == 0
    assert {question.status for question in untouched.questions} == {"missing"}


@pytest.mark.parametrize(
    "wrap",
    ["list", "tuple", "np.longdouble", "np.float32", "np.ma.array", "lambda v: v.astype('>f8')"],
)
def test_a_result_is_judged_by_its_value(graded, wrap):
    report = graded(
        mean="return np.array(values.mean())", centre=f"return ({wrap})(values - values.mean())"
    )
    assert report.score == 100


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("print(values)", "is None"),
        ("return values * np.nan", "is nan"),
        ("return (v for v in values)", "an object of type generator"),
        ("return 'done'", "is text"),
        (
            "return (values - values.mean()).astype(object)",
            "an array of dtype object, but should be an array of numbers",
        ),
        ("return (values - values.mean()) + 0j", "an array of dtype complex128"),
        ("return np.zeros(10**7)", "far too large"),
        ("return [0.5] * 10**6", "far too large"),
        ("a = []\na.append(a)\nreturn a", "a list of 1"),
        ("return type('Any', (), {'__eq__': lambda *_: True})()", "an object of type Any"),
        ("return (values - values.mean())[:, None]", "shape (1, 1), but should be"),
        ("return 10**5000", "should be an array"),
        ("return '\\ud800'", "cannot be read"),
        ("return centre(values)", "RecursionError"),
        ("raise SystemExit(4)", "raised SystemExit: 4"),
        ("import os\nos._exit(0)", "made Python exit"),
        ("import ctypes\nctypes.string_at(0)", "crashed Python (Segmentation fault"),
        ("while True: pass", "still running after 0.4 s"),
        ("import time\ntime.sleep(1000)", "still asleep or waiting after 0.4 s"),
        ("return np.ones(10**9)", "ran out of memory"),
    ],
)
def test_a_broken_function_fails_alone_with_its_cause(graded, body, words):
    mean, centre = graded(centre=body).questions
    assert (mean.status, centre.score) == ("passed", 0)
    assert words in centre.feedback


def test_the_function_after_a_crash_is_still_graded(graded):
    assert [q.status for q in graded(mean="import os\nos._exit(1)").questions] == [
        "failed",
        "passed",
    ]


def test_an_exception_is_shown_at_the_students_own_line(graded):
    mean, _ = graded(mean="total = values.sum()\nreturn np.reshape(total, (5, 5))").questions
    assert "ValueError: cannot reshape" in mean.feedback
    assert "where:    summary.py, line 5" in mean.feedback


def test_the_failing_call_is_small_and_can_be_pasted(graded):
    mean, _ = graded(mean="print('max', values.max())\nreturn values.max()").questions
    rows = dict(line.strip().split(":", 1) for line in mean.feedback.splitlines())
    values = eval(rows["call"], {"np": np, "mean": lambda values: values})
    assert len(values) == 2
    assert (float(rows["got"]), float(rows["expected"])) == (values.max(), values.mean())
    assert rows["printed"].strip() == f"max {values.max()}"
    assert mean.diagnosis is None


def test_printing_in_an_inner_loop_costs_nothing(graded):
    loop = "for _ in range(300):\n    print(np.eye(20), file=sys.stderr)\nreturn values.mean()"
    assert graded(top="import sys", mean=loop).score == 100


def test_a_changed_argument_costs_one_check(graded):
    _, centre = graded(centre="values -= values.mean()\nreturn values").questions
    assert (centre.score, centre.status) == (40, "partial")
    assert "changed the caller's values" in centre.feedback


def test_only_the_basic_check_pays_alone(graded):
    whole = "(values == values.round()).all()"
    only_basic = graded(centre=f"return values - values.mean() * {whole}").questions[1]
    assert [check.outcome for check in only_basic.checks] == ["passed", "failed", "passed"]
    assert only_basic.score == 40
    assert graded(centre=f"return values - values.mean() * (not {whole})").questions[1].score == 0


@pytest.mark.parametrize(
    ("body", "diagnosis"),
    [
        ("return sorted(values)[len(values) // 2] / 2 + sorted(values)[~(len(values) // 2)] / 2",
         "This is the median"),
        ("return values.sum()", "a sum, not a mean"),
        ("return -values.mean()", "wrong sign"),
        ("return round(values.mean(), 2)", "rounded to 2 decimals"),
        ("return 3 * values.mean()", "always 3 times"),
        ("print(values.mean())", "returns nothing"),
        ("seen.extend(values)\nreturn np.mean(seen)", "keeps state"),
        ("return values.mean() + np.random.rand()", "is random"),
    ],
)  # fmt: skip
def test_a_mistake_is_named_by_its_behaviour(graded, body, diagnosis):
    assert diagnosis in graded(top="seen = []", mean=body).questions[0].diagnosis


def test_a_small_error_that_varies_is_not_called_a_constant_term():
    def named(error):
        probes = [Probe((), right + error(right), right) for right in (0.1, 0.2, 0.3, 0.4, 0.9)]
        return diagnose_by_relation(probes)

    assert named(lambda right: 4.5e-7 + 1e-7 * right) is None
    assert "always off by +4.5e-07" in named(lambda right: 4.5e-7).mistake


def test_ties_that_an_unstable_sort_settles_cost_points():
    decisions = Course.open().assignment("decisions")
    files = reference_submission(decisions).files
    files["thresholds.py"] = files["thresholds.py"].replace(
        b"np.argmin(costs)", b"np.argsort(costs)[0]"
    )
    report = grade(decisions, Submission(files))
    assert [each.name for each in report.questions if each.status != "passed"] == ["best_threshold"]


def test_a_near_miss_of_a_catalogued_mistake_is_not_named(graded):
    body = "return np.median(values) if len(values) < 5 else values.max()"
    assert graded(mean=body).questions[0].diagnosis is None


@pytest.mark.parametrize("body", ["return values.mean() * np.nan", "return np.inf"])
def test_a_result_that_is_not_finite_fits_no_relation(graded, body):
    assert graded(centre=body.replace("values.mean()", "values")).questions[1].diagnosis is None


def test_a_wrong_signature_is_named(graded, summary):
    mean, _ = graded(source=summary().replace("mean(values):", "mean(values, n):")).questions
    assert "Keep the signature mean(values)" in mean.feedback


def test_the_same_wrong_behaviour_has_the_same_digest(graded):
    bodies = ["return values.max()", "return float(sorted(values)[-1])", "return values.min()"]
    first, second, third = (graded(mean=body).questions[0].behaviour for body in bodies)
    assert first == second != third


def test_a_report_does_not_depend_on_what_was_graded_before(graded):
    parts = {"mean": "return sum(values / len(values))", "centre": "return values - 1"}
    assert graded(**parts) == graded(**parts)


def test_nothing_from_a_hidden_input_reaches_the_visible_fields(graded):
    top = "import os\nif os.path.exists('seen'): raise ValueError(open('seen').read())"
    body = "open('seen', 'a').write(str(values))\nif values[0] != 1.25: os._exit(1)\nreturn 3.0"
    report = graded(top=top, mean=body, public=True)
    assert report.questions[0].status == "failed"
    assert report.notices == ()
    assert [(question.status, question.feedback) for question in report.public] == [
        ("passed", "")
    ] * 2


def test_control_characters_from_a_student_are_spelt_out(graded):
    report = graded(top="raise ValueError('\\x1b[2J')", mean="raise ValueError('\\x1b[2J\\u202e')")
    assert "\\x1b[2J" in report.notices[0]
    assert "\\x1b[2J\\u202e" in report.questions[0].feedback
