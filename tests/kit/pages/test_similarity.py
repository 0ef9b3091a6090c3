import ast
import os
import random
import subprocess
import sys
import time
from pathlib import Path
from string import Template
from textwrap import indent

import msgspec
import pytest

from autograder.classroom.similarity import Fingerprint, find_leads, fingerprint
from autograder.course import Assignment, Course
from autograder.submission import Submission

ORDINARY = msgspec.toml.decode(Path(__file__).with_name("ordinary_answers.toml").read_bytes())
IMPORTS = {
    "sigmoid": "",
    "losses": "from sigmoid import sigmoid, sigmoid_derivative\n",
    "logistic": "from losses import log_loss_gradient\nfrom sigmoid import logit, sigmoid\n",
}
SIGNATURES = {
    "sigmoid": "z",
    "sigmoid_derivative": "z",
    "logit": "p",
    "log_loss": "y, p, eps=1e-15",
    "log_loss_from_scores": "y, z",
    "log_loss_gradient": "X, y, w, b",
    "squared_loss_gradient": "X, y, w, b",
    "predict_proba": "X, w, b",
    "fit_logistic": "X, y, learning_rate=0.1, n_iter=1000, l2=0.0",
    "decision_boundary": "w, b, threshold=0.5",
}


def popular(rng, choices):
    """The second choice is half as likely as the first, the third a third, and so on."""
    return rng.choices(range(len(choices)), [1 / (rank + 1) for rank in range(len(choices))])[0]


def independent(rng):
    """One student's functions. Habits carry across functions, which makes strangers look alike."""
    habits = {slot: ways[popular(rng, ways)] for slot, ways in ORDINARY["habits"].items()}
    picks = {name: popular(rng, answers) for name, answers in ORDINARY["answers"].items()}
    picks["squared_loss_gradient"] = picks["log_loss_gradient"]
    bodies = {name: ORDINARY["answers"][name][pick] for name, pick in picks.items()}
    return {
        name: f"def {name}({SIGNATURES[name]}):\n"
        + indent(Template(body).substitute(habits), "    ")
        for name, body in bodies.items()
    }


def submit(assignment, functions):
    files = {
        f"{module}.py": f"import numpy as np\n{IMPORTS[module]}\n"
        + "\n\n".join(functions[name] for name in names)
        for module, names in assignment.modules.items()
    }
    return Submission({path: text.encode() for path, text in files.items()})


def disguise(submission, rng, rewrite=0.0):
    """Rename, reorder, reformat and comment. `rewrite` is the share of functions also edited."""
    files = {}
    for path, content in submission.files.items():
        tree = ast.parse(content)
        functions = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
        for function in functions:
            if rng.random() < rewrite:
                edit(function, rng)
            rename(function, rng)
            function.body[:0] = ast.parse("'My own work.'\nprint('checking')").body
        tree.body = [node for node in tree.body if node not in functions] + functions[::-1]
        text = ast.unparse(tree).replace("np.", "numpy.").replace("numpy as np", "numpy")
        files[path] = text.replace(":\n", ":  # next step\n\n").replace("\n", "\r\n").encode()
    return Submission(files)


def rename(function, rng):
    nodes = list(ast.walk(function))
    own = [node.arg for node in nodes if isinstance(node, ast.arg)]
    own += [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    names = {name: f"value_{rng.getrandbits(24):x}" for name in own}
    for node in nodes:
        if isinstance(node, ast.Name):
            node.id = names.get(node.id, node.id)
        elif isinstance(node, ast.arg):
            node.arg = names[node.arg]


def edit(function, rng):
    """Move part of one formula to a line of its own."""
    spots = [
        (index, node, side)
        for index, statement in enumerate(function.body)
        if isinstance(statement, (ast.Assign, ast.Return))
        for node in ast.walk(statement)
        if isinstance(node, ast.BinOp)
        for side in ("left", "right")
        if isinstance(getattr(node, side), (ast.BinOp, ast.Call))
    ]
    if spots:
        index, node, side = rng.choice(spots)
        function.body[index:index] = ast.parse(f"part = {ast.unparse(getattr(node, side))}").body
        setattr(node, side, ast.Name("part", ast.Load()))


def strangers(rng, size):
    """A class in which nobody copied, and one in ten stopped part way."""
    students = [independent(rng) for _ in range(size)]
    for functions in students[9::10]:
        for name in list(functions)[rng.randint(2, 8) :]:
            functions[name] = f"def {name}({SIGNATURES[name]}):\n    raise NotImplementedError"
    return students


def prints(assignment, students):
    return {
        f"s{number:04}": fingerprint(assignment, submit(assignment, functions))
        for number, functions in enumerate(students)
    }


def pairs(assignment, fingerprints):
    return {frozenset((lead.first, lead.second)) for lead in find_leads(assignment, fingerprints)}


def shapes(assignment, source):
    found = fingerprint(assignment, Submission({"sigmoid.py": source}))
    return [[each.shape for each in piece.statements] for piece in found.pieces]


def share_found(assignment, classes, own_functions):
    """Let one student in 20 be copied, by someone who writes a few of the functions alone."""
    rng, found = random.Random(0), []
    for students, originals in classes:
        fingerprints, planted = dict(originals), []
        for number in rng.sample(
            [n for n in range(len(students)) if n % 10 < 9], len(students) // 20 or 1
        ):
            own = dict(rng.sample(sorted(independent(rng).items()), own_functions))
            copy = disguise(submit(assignment, students[number] | own), rng, rewrite=0.5)
            fingerprints[f"copy{number}"] = fingerprint(assignment, copy)
            planted.append({f"s{number:04}", f"copy{number}"})
        leads = pairs(assignment, fingerprints)
        found += [pair in leads for pair in planted]
    return sum(found) / len(found)


@pytest.mark.parametrize(
    ("size", "classes"),
    [
        (30, 7),
        pytest.param(30, 100, marks=pytest.mark.slow),
        pytest.param(300, 10, marks=pytest.mark.slow),
        pytest.param(3000, 1, marks=pytest.mark.slow),
    ],
)
def test_strangers_are_rarely_flagged_and_copies_are_found(assignment, size, classes):
    cohorts = [strangers(random.Random(1000 + seed), size) for seed in range(classes)]
    cohorts = [(students, prints(assignment, students)) for students in cohorts]
    flagged = sum(len(set().union(*pairs(assignment, each))) for _, each in cohorts)
    whole, partial = (share_found(assignment, cohorts, own) for own in (0, 3))
    print(f"\n{classes} classes of {size}: {flagged} of {size * classes} strangers flagged;")
    print(f"found {whole:.0%} of whole copies, and {partial:.0%} of copies of 7 functions in 10")
    assert flagged <= 0.01 * size * classes
    assert whole >= 0.85


def test_disguise_changes_no_shape(assignment):
    rng = random.Random(0)
    for functions in strangers(rng, 30):
        original = submit(assignment, functions)
        before, after = (
            sorted([each.shape for each in piece.statements] for piece in found.pieces)
            for found in (
                fingerprint(assignment, original),
                fingerprint(assignment, disguise(original, rng, rewrite=1)),
            )
        )
        assert before == after


@pytest.mark.parametrize(
    "body",
    [
        "b = g(y); a = np.exp(x); return a * a + b * b",
        "a: float = np.exp(x); b = g(y); return b * b + a * a",
        "a = exp(x); print(a); b = g(y); unused = x - y; c = a * a; return c + b * b",
    ],
)
def test_order_spelling_and_padding_change_no_shape(assignment, body):
    head = b"import numpy as np\nfrom numpy import exp\ndef f(x, y):\n    "
    original = shapes(assignment, head + b"a = np.exp(x); b = g(y); return a * a + b * b")
    assert shapes(assignment, head + body.encode()) == original
    assert shapes(assignment, head + body.replace("exp", "log").encode()) != original


def test_a_method_is_compared_like_a_function(assignment):
    inside = b"class Model:\n    def good(x):\n        return x + 1\n"
    assert shapes(assignment, inside) == shapes(assignment, GOOD)


def test_a_lead_marks_the_shared_lines_and_not_the_comments(assignment):
    rng = random.Random(1)
    original = submit(assignment, independent(rng))
    both = {"a": original, "b": disguise(original, rng)}
    [lead] = find_leads(assignment, {k: fingerprint(assignment, v) for k, v in both.items()})
    [copy] = [match.second for match in lead.matches if match.name == "fit_logistic"]
    marked = "\n".join(copy.source.split("\n")[line] for line in copy.marked)
    assert lead.share == 1
    assert copy.place.startswith("logistic.py, line ")
    assert "numpy.zeros" in marked
    assert "checking" in copy.source and "checking" not in marked
    assert "My own work" not in copy.source


def test_a_ring_is_joined_by_one_lead_fewer_than_its_size(assignment):
    students = strangers(random.Random(2), 100)
    ring = {f"s{number:04}" for number in (3, *range(100, 111))}
    leads = pairs(assignment, prints(assignment, students + [students[3]] * 11))
    assert len(leads) == 11
    assert set().union(*leads) == ring


def test_what_much_of_the_class_shares_is_no_lead(assignment):
    students = strangers(random.Random(3), 20)
    assert not pairs(assignment, prints(assignment, students + [students[0]] * 10))
    assert not pairs(assignment, prints(assignment, [students[0]] * 10))


def test_starter_code_is_no_lead(assignment, tmp_path):
    given = submit(assignment, independent(random.Random(4)))
    course = Assignment(Course(tmp_path), "logistic", assignment.settings)
    both = dict.fromkeys("ab", fingerprint(course, given))
    assert pairs(course, both)
    course.handout_dir.mkdir(parents=True)
    for path, content in given.files.items():
        (course.handout_dir / path).write_bytes(content)
    assert not pairs(course, both)


def test_one_long_function_in_a_helper_module_is_enough(assignment):
    students = strangers(random.Random(5), 30)
    steps = "".join(f"    x[{n}] = (x[{n + 1}] - {n}) / (x.size + {n * n})\n" for n in range(12))
    helper = fingerprint(assignment, Submission({"mine.py": f"def f(x):\n{steps}".encode()}))
    fingerprints = prints(assignment, students) | {"a": helper, "b": helper}
    assert pairs(assignment, fingerprints) == {frozenset("ab")}


@pytest.mark.parametrize("size", [0, 1, 2, 9])
def test_a_class_with_no_code_has_no_leads(assignment, size):
    assert find_leads(assignment, {str(number): Fingerprint() for number in range(size)}) == []


GOOD = b"def good(x):\n    return x + 1\n"


@pytest.mark.parametrize(
    "source",
    [
        b"\xef\xbb\xbf" + GOOD.replace(b"\n", b"\r\n").replace(b"    ", b"\t"),
        b"# coding: latin-1\n# caf\xe9\n" + GOOD,
        b"def bad(:\n    pass\n@cache\n" + GOOD,
        b'NOTES = """\ndef example(x):\n    return x * 2\n"""\n' + GOOD,
        GOOD + b"def bad():\n    \0\n",
        GOOD + b"def deep(x):\n    return " + b"x+" * 5_000 + b"x\n",
        GOOD + b"def nested(x):\n    return " + b"(" * 5_000,
        GOOD + b"# padding\n" * 1_000_000,
        GOOD + b"pattern = '\\d'\n",
    ],
    ids=["windows", "latin-1", "syntax", "string", "null", "deep", "nested", "huge", "warning"],
)
@pytest.mark.filterwarnings("error")
def test_awkward_code_hides_nothing_else(assignment, source):
    assert shapes(assignment, source) == shapes(assignment, GOOD) != []


@pytest.mark.parametrize("source", [b"\xff\xfe\x00", b"# coding: nonsense\n", b"# coding: hex\n"])
def test_a_file_that_is_not_text_is_left_out(assignment, source):
    assert shapes(assignment, source) == []


def test_leads_survive_json_and_do_not_depend_on_the_process(assignment):
    students = strangers(random.Random(6), 30)
    fingerprints = prints(assignment, students + students[:3])
    script = (
        "import sys, msgspec; from autograder.course import Course;"
        "from autograder.classroom.similarity import *;"
        "prints = msgspec.json.decode(sys.stdin.read(), type=dict[str, Fingerprint]);"
        "leads = find_leads(Course.open().assignment('logistic'), prints);"
        "print([(lead.first, lead.second, lead.evidence) for lead in leads])"
    )
    elsewhere = subprocess.run(
        [sys.executable, "-c", script],
        input=msgspec.json.encode(dict(reversed(fingerprints.items()))),
        env=os.environ | {"PYTHONHASHSEED": "1"},
        capture_output=True,
        check=True,
    )
    here = [
        (lead.first, lead.second, lead.evidence) for lead in find_leads(assignment, fingerprints)
    ]
    assert len(here) == 3
    assert ast.literal_eval(elsewhere.stdout.decode()) == here


@pytest.mark.slow
def test_ten_times_the_class_takes_about_ten_times_as_long(assignment):
    def seconds(size):
        fingerprints = prints(assignment, strangers(random.Random(7), size))
        start = time.process_time()
        find_leads(assignment, fingerprints)
        return time.process_time() - start

    small, large = seconds(300), seconds(3000)
    print(f"\n300 submissions: {small:.2f} s; 3,000: {large:.2f} s")
    assert large < 25 * small
