import shutil
import time
import zipfile
from functools import cache

import pytest

from autograder.course import Course, catalogue
from autograder.intake import read_files
from autograder.judge import grade


@pytest.fixture(scope="session")
def logistic():
    return Course.open().assignment("logistic")


@pytest.fixture
def write_export(tmp_path):
    """Write `files` as a folder or, if the name ends so, a zip. A path ending in / is a folder."""

    def write(files, name="export"):
        root = tmp_path / name
        if root.suffix == ".zip":
            with zipfile.ZipFile(root, "w") as archive:
                for path, content in files.items():
                    archive.writestr(path, content)
            return root
        for path, content in files.items():
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            if path.endswith("/"):
                (root / path).mkdir(exist_ok=True)
            else:
                (root / path).write_bytes(content.encode() if isinstance(content, str) else content)
        return root

    return write


@pytest.fixture(scope="session")
def answers(logistic):
    """Files of a right submission, and of some with one mistake each."""
    variants = [[], *([each] for each in catalogue.mistakes(logistic)[::7])]
    return [catalogue.compose(logistic, each).files for each in variants]


@pytest.fixture(scope="session")
def alone(logistic):
    """What `autograder grade` gives these files."""

    @cache
    def report(items):
        return grade(logistic, read_files(dict(items), logistic))

    return lambda files: report(tuple(files.items()))


@pytest.fixture
def make_class(write_export, answers):
    """A folder of `size` students, and each one's files."""

    def make(size):
        work = {f"s{n:03}": answers[n % 4] for n in range(size)}
        files = {f"{id_}/{name}": text for id_, own in work.items() for name, text in own.items()}
        return write_export(files), work

    return make


@pytest.fixture
def wait_for():
    def wait(condition, seconds=90):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, "timed out"
            time.sleep(0.01)

    return wait


@pytest.fixture
def course(logistic, tmp_path):
    """A copy of the assignment that a test may edit."""
    for path in logistic.grading_files():
        target = tmp_path / "course" / path.relative_to(logistic.course.root)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, target)
    return Course.open(tmp_path / "course")
