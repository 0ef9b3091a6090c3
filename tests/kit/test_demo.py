import csv
import re
import shutil
import subprocess
import sys

import pytest

from autograder.classroom.folder import STATE
from autograder.course import Course
from autograder.demo.classes import export_zip, generate_class
from autograder.demo.edits import slips
from autograder.judge import grade


def demo(*arguments, cwd):
    command = [sys.executable, "-m", "autograder", "demo", *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True)


def code(submission):
    return tuple(re.sub(rb"# Student.*", b"", text) for text in submission.files.values())


@pytest.fixture(scope="module")
def logistic():
    return Course.open().assignment("logistic")


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    run = demo(cwd=folder)
    assert (run.returncode, run.stderr) == (0, "")
    return folder, run.stdout


def test_the_samples_are_right_flawed_and_untouched(first_run):
    _, output = first_run
    right, flawed, untouched = map(float, re.findall(r"^total +([\d.]+) / 100", output, re.M))
    assert (right, untouched) == (100, 0)
    assert 0 < flawed < 100
    assert "mistake:" in output
    assert len(output.splitlines()) < 90


def test_the_report_has_something_in_every_part(first_run):
    folder, output = first_run
    [report] = folder.glob("demo-output/*/report.html")
    assert report.resolve().as_uri() in output
    assert [path.name for path in folder.iterdir()] == ["demo-output"]
    with report.with_name("grades.csv").open(encoding="utf-8-sig") as sheet:
        scores = [float(row["score"]) for row in csv.DictReader(sheet)]
    assert len(scores) == 20 and len(set(scores)) > 8
    assert scores[0] == scores[-1] == 100
    html = report.read_text(encoding="utf-8")
    assert re.findall(r"<bdi>(Student \d+)</bdi>", html) == ["Student 001", "Student 020"]
    for part in ('data-show="named1"', 'data-show="unnamed1"', '<i class="missing">'):
        assert part in html
    links = set(re.findall(r'href="(feedback/[^"]+)"', html))
    assert len(links) == 20 and all((report.parent / link).is_file() for link in links)


@pytest.mark.slow
def test_a_second_run_leaves_the_same_files(first_run):
    folder, _ = first_run
    before = {path: path.read_bytes() for path in folder.rglob("*.html")}
    assert demo(cwd=folder).returncode == 0
    assert {path: path.read_bytes() for path in folder.rglob("*.html")} == before


@pytest.mark.slow
def test_a_course_with_no_other_right_answers_works(logistic, tmp_path):
    for path in logistic.grading_files():
        copy = tmp_path / "course" / path.relative_to(logistic.course.root)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, copy)
    run = demo("--course", "course", "--out", "my results", cwd=tmp_path)
    assert run.returncode == 0, run.stderr
    assert (tmp_path / "my results" / "report.html").is_file()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--out", "real"], "results of a real class"),
        (["--out", "file/inside"], "Cannot write"),
        (["--course", "real"], "is not a course"),
        (["nonsense"], "There is no assignment"),
    ],
)
def test_a_wrong_call_is_refused_and_writes_nothing(tmp_path, arguments, message):
    (tmp_path / "real" / STATE).mkdir(parents=True)
    (tmp_path / "file").touch()
    before = set(tmp_path.rglob("*"))
    run = demo(*arguments, cwd=tmp_path)
    assert (run.returncode, run.stdout) == (2, "")
    assert message in run.stderr
    assert set(tmp_path.rglob("*")) == before


@pytest.mark.parametrize("name", Course.open().names)
def test_generated_students_all_differ_and_all_compile(name):
    students = generate_class(Course.open().assignment(name), 60)
    assert len({code(submission) for submission in students.values()}) == 60
    for submission in students.values():
        for path, text in submission.files.items():
            compile(text, path, "exec")


def test_the_seed_decides_the_class(logistic):
    one, again, other = (export_zip(generate_class(logistic, 8, seed)) for seed in (1, 1, 2))
    assert one == again != other
    assert [len(generate_class(logistic, size)) for size in range(4)] == [0, 1, 2, 3]


def test_a_slip_costs_points_on_its_function(logistic):
    slip = next(slips(logistic))
    report = grade(logistic, generate_class(logistic, 4, slip=slip)["Student 003"], trusted=True)
    [question] = [each for each in report.questions if each.name == slip.function]
    assert question.status == "failed"
