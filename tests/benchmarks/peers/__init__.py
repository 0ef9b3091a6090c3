"""Set up stock otter and plain pytest with an assignment's own checks."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat

from autograder.judge.suite import HIDDEN_EXAMPLES, Suite
from autograder.local.plugin import EXAMPLES as LOCAL_EXAMPLES

HERE = Path(__file__).parent
OTTER = [sys.executable, "-m", "otter"]

OTTER_TESTS = """\
from otter.test_files import test_case

OK_FORMAT = False
name = {function!r}
"""
OTTER_CASE = """

@test_case(points=1)
def {name}():
    import in_process

    in_process.run_test({module!r}, {name!r})
"""


def set_up_pytest(assignment, folder):
    """Returns the command, which finds the submission in $SUBMISSION."""
    _copy_hidden_suite(assignment, folder)
    shutil.copy(HERE / "pytest_fixtures.py", folder / "conftest.py")
    (folder / "pytest.ini").write_text("[pytest]\npythonpath = .\n")
    options = ["-q", "--tb=line", "--disable-plugin-autoload", "-p", "no:cacheprovider"]
    return [sys.executable, "-m", "pytest", *options, folder]


def set_up_otter_run(assignment, folder):
    """Returns a stock autograder.zip, made by `otter generate`."""
    _copy_hidden_suite(assignment, folder)
    _write_otter_files(Suite(assignment).hidden, f"suite.{assignment.name}.", folder)
    files = ["in_process.py", "plan.json", "solution", "suite", "driver.ipynb"]
    subprocess.run([*OTTER, "generate", *files], cwd=folder, check=True, capture_output=True)
    return folder / "autograder.zip"


def set_up_otter_check(assignment, folder):
    """Returns the command, to be run in `folder` once the student's files are there."""
    _write_plan(assignment, folder, LOCAL_EXAMPLES)
    for path in assignment.handout_dir.glob("test_*.py"):
        shutil.copy(path, folder)
    _write_otter_files(Suite(assignment).public, "", folder)
    return [*OTTER, "check", "driver.ipynb"]


def _write_plan(assignment, folder, examples):
    folder.mkdir(parents=True)
    shutil.copy(HERE / "in_process.py", folder)
    plan = {"functions": assignment.functions, "examples": examples}
    (folder / "plan.json").write_text(json.dumps(plan))


def _copy_hidden_suite(assignment, folder):
    _write_plan(assignment, folder, HIDDEN_EXAMPLES)
    only_python = shutil.ignore_patterns("mistakes", "right_answers", "*.xz", "__pycache__")
    shutil.copytree(assignment.reference_dir, folder / "solution", ignore=only_python)
    suite = folder / "suite"
    shutil.copytree(assignment.hidden_dir, suite / assignment.name, ignore=only_python)
    for path in assignment.shared_sources():
        shutil.copy(path, suite)
    for package in (suite, suite / assignment.name):
        (package / "__init__.py").touch()


def _write_otter_files(tests, package, folder):
    (folder / "tests").mkdir()
    for function, found in tests.items():
        cases = (
            OTTER_CASE.format(name=test.function.__name__, module=package + test.path.stem)
            for test in found
        )
        text = OTTER_TESTS.format(function=function) + "".join(cases)
        (folder / "tests" / f"{function}.py").write_text(text)
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("import in_process")])
    nbformat.write(notebook, folder / "driver.ipynb")
