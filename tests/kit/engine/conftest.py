import shutil
from textwrap import dedent

import pytest

from autograder.authoring.scaffold import start_assignment
from autograder.course import Course
from autograder.course.catalogue import reference_submission
from autograder.judge import grade
from autograder.submission import Submission

SHORT_LIMITS = "\n[limits]\ncall_seconds = 0.4\nimport_seconds = 0.4\nmemory_mb = 200\n"


@pytest.fixture(scope="session")
def logistic():
    return Course.open().assignment("logistic")


@pytest.fixture(scope="session")
def starter(tmp_path_factory):
    """The assignment that `new` makes (mean, then centre), with limits that are quick to reach."""
    course = Course.open(tmp_path_factory.mktemp("course"))
    settings = start_assignment(course, "first").handout_dir / "assignment.toml"
    settings.write_text(settings.read_text() + SHORT_LIMITS)
    return course.assignment("first")


@pytest.fixture
def own_course(starter, tmp_path):
    """A copy of the starter's course, to be broken."""
    return Course.open(shutil.copytree(starter.course.root, tmp_path / "course"))


@pytest.fixture(scope="session")
def summary():
    """The source of the starter's module: `top`, then a right answer unless told otherwise."""

    def source(top="", mean="return values.mean()", centre="return values - values.mean()"):
        def body(text):
            return dedent(text).strip().replace("\n", "\n    ")

        return (
            f"import numpy as np\n{dedent(top).strip()}\n"
            f"def mean(values):\n    {body(mean)}\n"
            f"def centre(values):\n    {body(centre)}\n"
        )

    return source


@pytest.fixture(scope="session")
def graded(starter, summary):
    def run(*, source=None, files=None, public=False, **parts):
        sources = {"summary.py": summary(**parts) if source is None else source, **(files or {})}
        encoded = {k: v if isinstance(v, bytes) else v.encode() for k, v in sources.items()}
        return grade(starter, Submission(encoded), public=public)

    return run


@pytest.fixture(scope="session")
def graded_logistic(logistic):
    """Grade the reference with text added to the end of some modules, or None for no module."""

    def run(**additions):
        files = dict(reference_submission(logistic).files)
        for module, text in additions.items():
            old = files.pop(f"{module}.py", b"")
            if text is not None:
                files[f"{module}.py"] = old + b"\n" + dedent(text).encode()
        report = grade(logistic, Submission(files))
        return report, {question.name: question for question in report.questions}

    return run
