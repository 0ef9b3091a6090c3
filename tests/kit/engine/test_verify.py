"""Each of verify's checks fails on an assignment that is broken in that way."""

import pytest

from autograder.authoring.recorder import record
from autograder.authoring.verifier import verify
from autograder.errors import CourseError
from autograder.judge import grade
from autograder.judge.recording import unpack_example
from autograder.submission import Submission

REFERENCE = "reference/first/summary.py"
HIDDEN = "tests/hidden/first/test_summary.py"
SETTINGS = "assignments/first/assignment.toml"
MISTAKES = "reference/first/mistakes/mean.py"
RIGHT_ANSWERS = "reference/first/right_answers/mean.py"
EQUIVALENTS = "reference/first/equivalent_mutants.toml"
MEAN_CHECK = "expect(student.mean(values), reference.mean(values))"
SAMPLES = "st.integers(-99, 99).map(float), min_size=1, max_size=8"


@pytest.fixture
def change(own_course):
    """Replace `old` by `new` in a file of the course; with no `old`, append."""

    def apply(name, old, new):
        path = own_course.root / name
        text = path.read_text() if path.exists() else ""
        assert old in text
        path.write_text(text.replace(old, new) if old else f"{text}\n{new}\n")

    return apply


def problems(course, *, recorded=True):
    if recorded:
        record(course.assignment("first"))
    return "\n".join(verify(course.assignment("first"), seed=1).problems)


def test_a_new_assignment_is_sound(own_course):
    assert problems(own_course) == ""


@pytest.mark.parametrize(
    ("name", "old", "new", "problem"),
    [
        (RIGHT_ANSWERS, "", "def first(values): return values[0]", "first loses points for mean"),
        (MISTAKES, "np.median", "np.average", "median loses no points"),
        (MISTAKES, "", 'def twin(v):\n    "Twin."\n    return np.median(v)', "diagnosed as median"),
        (MISTAKES, "", 'def odd(v):\n    "Odd."\n    raise OSError(__file__)', "not recognised"),
        (HIDDEN, SAMPLES, "st.just(2.0), min_size=1", "returns a constant earns points"),
        (HIDDEN, "st.lists(" + SAMPLES + ")", "st.floats(1, 9).map(lambda x: [x, -x])", "argument"),
        (REFERENCE, "values - mean(values)", "values - mean(values) + 0", "passes every check"),
        (REFERENCE, "    3.0\n", "    4.0\n", "the docstring of mean is wrong"),
        (EQUIVALENTS, "", '[mean]\n"a -> b" = "why"', "there is no mutant"),
        (
            EQUIVALENTS,
            "",
            '[centre]\n"values - mean(values) -> values" = "why"',
            "listed as still right, but fails",
        ),
        (HIDDEN, "expect(student.centre(values +", "(student.centre(values +", "passes whatever"),
        (HIDDEN, "\nsamples =", "def test_centre_ignores_a_shift(): pass\nsamples =", "twice"),
        ("reference/first/mistakes/maen.py", "", "", "not named after a function"),
    ],
)  # fmt: skip
def test_verify_says_what_to_fix(own_course, change, name, old, new, problem):
    change(name, old, new)
    assert problem in problems(own_course)


def test_a_stub_that_earns_points_is_found(own_course, change):
    change(HIDDEN, MEAN_CHECK, "try: student.mean(values)\n    except Exception: pass")
    assert "The stub of mean earns points" in problems(own_course)


def test_a_right_answer_that_only_fresh_draws_expose_is_found(own_course, change):
    change(HIDDEN, '"mean", basic=True', '"mean", examples=3, basic=True')
    change(HIDDEN, "st.integers(-99, 99).map(float)", "st.floats(-99, 99)")
    recorded = record(own_course.assignment("first"))
    (examples,) = (each for key, each in recorded.examples.items() if "test_mean_agrees" in key)
    known = [unpack_example(example)["values"].tolist() for example in examples]
    change(RIGHT_ANSWERS, "", f"def rote(v): return v.mean() + (v.tolist() not in {known})")
    found = problems(own_course, recorded=False)
    assert "rote loses points for mean on fresh examples (--seed 1)" in found
    assert "on the recorded examples" not in found


def test_a_listed_mutant_is_excused(own_course, change):
    change(REFERENCE, "values - mean(values)", "values - mean(values) + 0")
    for line in problems(own_course).splitlines():
        if "why it is still right" in line:
            header = "" if (own_course.root / EQUIVALENTS).exists() else "[centre]\n"
            change(EQUIVALENTS, "", header + line)
    assert problems(own_course, recorded=False) == ""


@pytest.mark.parametrize(
    ("name", "text", "problem"),
    [
        (HIDDEN, "# edited", "recording.xz is out of date. Run `autograder record first"),
        ("assignments/first/summary.py", "# edited", "summary.py is out of date"),
    ],
)
def test_stale_files_are_found(own_course, change, name, text, problem):
    record(own_course.assignment("first"))
    change(name, "", text)
    assert problem in problems(own_course, recorded=False)


def test_a_solution_in_the_handout_is_found(own_course, change):
    change("assignments/first/spare.py", "", (own_course.root / REFERENCE).read_text())
    assert "spare.py" in problems(own_course)


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        (HIDDEN, 'check("mean"', 'check("maen"', "no function 'maen' to check. Did you mean mean?"),
        (HIDDEN, '"mean", basic=True', '"mean"', "mean has no basic check"),
        (HIDDEN, "", "def test_unmarked(student): pass", "put @check"),
        (HIDDEN, MEAN_CHECK, "reference.mean(values)", "calls no student code"),
        (HIDDEN, MEAN_CHECK, "student.mean(iter(values))", "cannot cross the pipe"),
        (HIDDEN, MEAN_CHECK, "student.centre(values)", "Use reference.centre"),
        (HIDDEN, MEAN_CHECK, "expect(student.mean(values), 7)", "the reference fails this check"),
        (HIDDEN, MEAN_CHECK, "undefined(values)", "line 13, in test_mean_agrees"),
        (HIDDEN, MEAN_CHECK, "student.mean(np.random.rand(3))", "differ from run to run"),
        ("assignments/first/summary.py", "", "GIVEN = 1", "its edits would be lost"),
        (SETTINGS, "", '[late]\ndue = "2027-03-01"', "with no quotes"),
        (HIDDEN, "", "def broken(:", "SyntaxError"),
        (REFERENCE, "float(np.sum(values) / len(values))", "len", "cannot cross the pipe"),
        (REFERENCE, "def centre", "def center", "has no function centre"),
        (MISTAKES, "", "def nameless(values): return 0", "give nameless a docstring"),
        (SETTINGS, "mean = 50", "mean = 40", "the points add up to 90, but total_points is 100"),
        (SETTINGS, "memory_mb", "memory", "unknown field `memory`"),
        (SETTINGS, "mean = 50", "mean = fifty", "is not valid TOML"),
    ],
)
def test_an_authors_slip_is_named_with_its_file(own_course, change, name, old, new, message):
    change(name, old, new)
    with pytest.raises(CourseError) as slip:
        record(own_course.assignment("first"))
    assert message in str(slip.value)
    assert str(own_course.root) in str(slip.value)


def test_pytests_own_helpers_can_be_used(own_course, change, summary):
    change(HIDDEN, "import numpy as np", "import numpy as np\nimport pytest")
    change(
        HIDDEN,
        "",
        '@check("mean")\n@pytest.mark.parametrize("size, right", [(3, 1), (5, 2)])\n'
        "def test_mean_of_a_range(student, size, right):\n"
        "    assert student.mean(np.arange(size)) == pytest.approx(right)\n"
        "    with pytest.raises(TypeError, match='NoneType[^:]*$'):\n        student.mean(None)",
    )
    assignment = own_course.assignment("first")
    record(assignment)

    def outcomes(body):
        report = grade(assignment, Submission({"summary.py": summary(mean=body).encode()}))
        return [check.outcome for check in report.questions[0].checks]

    assert outcomes("return sum(values) / len(values)") == ["passed"] * 3
    assert outcomes("return 0 if values is None else values.mean()") == [
        "passed",
        "failed",
        "passed",
    ]


def test_a_helper_in_the_handout_is_there_for_the_reference_and_every_submission(
    own_course, change
):
    change("assignments/first/tools.py", "", "def size(values):\n    return len(values)")
    change(REFERENCE, "import numpy as np", "import numpy as np\n\nfrom tools import size")
    change(REFERENCE, "len(values)", "size(values)")
    assert problems(own_course) == ""
    assert (
        "from tools import size" in (own_course.root / "assignments/first/summary.py").read_text()
    )
    alone = Submission({"summary.py": (own_course.root / REFERENCE).read_bytes()})
    assert grade(own_course.assignment("first"), alone).score == 100
