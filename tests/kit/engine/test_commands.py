"""The command line, and the hidden suites under plain pytest."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from autograder import __version__
from autograder.cli import main
from autograder.course.catalogue import compose, mistakes
from autograder.judge.recording import load_recording


def autograder(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def unclipped(logistic, tmp_path):
    """A folder with one mistake: log_loss does not clip."""
    (mistake,) = (each for each in mistakes(logistic, "log_loss") if each.name == "no_clipping")
    for name, content in compose(logistic, [mistake]).files.items():
        (tmp_path / name).write_bytes(content)
    return tmp_path


def test_json_is_all_that_grade_prints(unclipped):
    with (unclipped / "sigmoid.py").open("a") as module:
        module.write("print('chatter')\nimport os\nos.write(1, b'noise')\n")
    command = [sys.executable, "-m", "autograder", "grade", "logistic", unclipped, "--json"]
    result = subprocess.run(command, capture_output=True, check=True)
    report = json.loads(result.stdout)
    assert (report["assignment"], report["score"], report["max_score"]) == ("logistic", 95, 100)
    (flawed,) = (each for each in report["questions"] if each["status"] != "passed")
    assert (flawed["name"], flawed["score"], flawed["status"]) == ("log_loss", 7, "partial")
    assert flawed["diagnosis"] == "p is not clipped before the logarithm."
    assert result.stderr == b""


def test_the_table_shows_the_call_and_the_total(unclipped):
    output = autograder("grade", "logistic", unclipped).output
    for words in ("call:     log_loss(np.array(", "got:", "expected:", "7 / 12", "95 / 100"):
        assert words in output


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (
            ["grade", "logistics", "."],
            "no assignment 'logistics'. Choose from: decisions, logistic",
        ),
        (["grade", "logistic", "no-such-folder"], "no-such-folder"),
        (["grade", "logistic", ".", "--course", "no-such-course"], "is not a course"),
        (["verify", "--course", "no-such-course"], "is not a course"),
        (["new", "../up"], "cannot name an assignment"),
    ],
)
def test_a_wrong_call_gets_one_line_and_status_2(arguments, words):
    result = autograder(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    (line,) = result.stderr.splitlines()
    assert words in line


def test_a_stale_recording_is_refused_and_fails_verify(own_course):
    reference = own_course.root / "reference/first"
    (reference / "summary.py").write_text((reference / "summary.py").read_text() + "# edited\n")
    refused = autograder("grade", "first", reference, "--course", own_course.root)
    assert refused.exit_code == 2
    assert "autograder record first --course" in refused.stderr
    assert autograder("verify", "--course", own_course.root).exit_code == 1


def test_a_check_that_breaks_on_this_machine_is_a_fault_not_a_zero(own_course, monkeypatch):
    suite = own_course.root / "tests/hidden/first/test_summary.py"
    suite.write_text(suite.read_text() + "    assert 'BROKEN' not in __import__('os').environ\n")
    options = ["--course", own_course.root]
    assert autograder("record", "first", *options).exit_code == 0
    monkeypatch.setenv("BROKEN", "1")
    result = autograder("grade", "first", own_course.root / "reference/first", *options)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "The grader failed, and gave no score" in result.stderr


def test_a_seed_fixes_the_examples_and_is_remembered(own_course):
    def examples(*seed):
        autograder("record", "first", "--course", own_course.root, *seed)
        return load_recording(own_course.assignment("first")).examples

    first, other = examples(), examples("--seed", 5)
    assert first != other == examples()


def test_a_recording_of_format_1_still_opens(own_course):
    """Kept as it was written: every later release must grade with it."""
    root = own_course.root.parent / "kept"
    shutil.unpack_archive(Path(__file__).with_name("course_format_1.zip"), root)
    result = autograder("grade", "first", root / "reference/first", "--course", root, "--json")
    assert json.loads(result.stdout)["score"] == 100


def test_new_overwrites_nothing(own_course):
    result = autograder("new", "first", "--course", own_course.root)
    assert result.exit_code == 2
    assert "already exists" in result.stderr


@pytest.mark.slow
def test_a_bundled_assignment_can_be_adapted(own_course):
    options = ["--course", own_course.root]
    assert autograder("new", "week3", "--from", "logistic", *options).exit_code == 0
    settings = own_course.root / "assignments/week3/assignment.toml"
    text = settings.read_text().replace("logit = 8\n", "").replace("sigmoid = 12", "sigmoid = 2.5")
    settings.write_text(f'total_points = 82.5\nlibraries = ["numpy", "scipy"]\n{text}')
    autograder("record", "week3", *options)
    assert "logit" not in (settings.parent / "logistic.py").read_text()
    assert autograder("verify", "week3", "--seed", 1, *options).exit_code == 0
    work = shutil.copytree(own_course.root / "reference/week3", own_course.root.parent / "work")
    with (work / "sigmoid.py").open("a") as module:
        module.write("from scipy.special import expit as sigmoid\n")
    report = json.loads(autograder("grade", "week3", work, "--json", *options).stdout)
    assert (report["score"], report["max_score"], report["notices"]) == (82.5, 82.5, [])
    # The course's first assignment is untouched.
    assert (
        autograder("grade", "first", own_course.root / "reference/first", *options).exit_code == 0
    )


def test_version_and_completion():
    assert __version__ in autograder("--version").output
    asking = {
        "_AUTOGRADER_COMPLETE": "bash_complete",
        "COMP_WORDS": "autograder gra",
        "COMP_CWORD": "1",
    }
    output = CliRunner().invoke(main, prog_name="autograder", env=asking).output
    assert output.split() == ["plain,grade", "plain,grade-class"]


def test_help_imports_nothing_heavy():
    script = "import sys; from autograder.cli import main; main(['--help'], standalone_mode=False)"
    script += "; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numpy", "hypothesis", "otter", "rich", "jinja2"} & set(loaded)


def test_the_hidden_suite_runs_live_on_a_submission(logistic, unclipped):
    command = [sys.executable, "-m", "pytest", logistic.hidden_dir, "--hypothesis-seed=1", "-q"]
    command += ["-k", "log_loss_clips or worked_examples", "-p", "no:cacheprovider"]

    def last_line(*options):
        result = subprocess.run([*command, *options], capture_output=True, text=True, cwd=unclipped)
        return result.stdout.splitlines()[-1]

    assert last_line().startswith("2 passed")
    assert last_line("--submission", unclipped).startswith("1 failed, 1 passed")


def test_a_forgotten_course_option_is_refused(own_course, monkeypatch, tmp_path):
    (own_course.root / "assignments/first").rename(own_course.root / "assignments/logistic")
    monkeypatch.chdir(own_course.root)
    result = autograder("build", "logistic", "--out", tmp_path / "dist")
    assert result.exit_code == 2
    assert "Pass `--course .`" in result.stderr


def test_a_regrade_does_not_fall_back_on_the_bundled_course(logistic, tmp_path):
    for path in logistic.grading_files():
        copy = tmp_path / "course" / path.relative_to(logistic.course.root)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, copy)
    shutil.copytree(logistic.handout_dir, tmp_path / "export/only")
    command = ["grade-class", "logistic", tmp_path / "export", "--out", tmp_path / "out"]
    assert autograder(*command, "--course", tmp_path / "course").exit_code == 0
    assert "Give --course again" in autograder(*command).stderr


@pytest.mark.parametrize("command", ["grade", "grade-class"])
def test_a_library_that_is_allowed_but_absent_is_refused(own_course, tmp_path, command):
    settings = own_course.root / "assignments/first/assignment.toml"
    settings.write_text(f'libraries = ["numpy", "not_here"]\n{settings.read_text()}')
    shutil.copytree(own_course.root / "reference/first", tmp_path / "export/only")
    options = ["--out", tmp_path / "out"] * (command == "grade-class")
    result = autograder(
        command, "first", tmp_path / "export", "--course", own_course.root, *options
    )
    assert result.exit_code == 2
    assert "allows not_here, which is not installed" in result.stderr
