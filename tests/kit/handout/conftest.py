import os
import runpy
import shutil
import subprocess
import sys
from functools import cache

import pytest

from autograder.authoring.handout import handout_files
from autograder.course import Course
from autograder.course.catalogue import reference_submission

# A student has these and no others, so a handout that imports more must fail here too.
ONLY_WHAT_A_STUDENT_HAS = """
import runpy, sys
sys.modules.update(dict.fromkeys(
    "click jinja2 matplotlib msgspec otter psutil rich scipy fcntl resource pwd".split()
))
sys.argv[0] = "pytest"
runpy.run_module("pytest", run_name="__main__")
"""


@cache
def _files(name):
    return handout_files(Course.open().assignment(name))


class Unzipped:
    def __init__(self, root, files):
        self.root = root
        self.write(files)

    def write(self, files):
        for name, content in files.items():
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            (self.root / name).write_bytes(content)

    def add(self, name, code):
        with (self.root / name).open("a", encoding="utf-8") as file:
            file.write(f"\n{code}\n")
        return self

    def start(self, *options, env=None):
        return subprocess.Popen(
            [sys.executable, "-c", ONLY_WHAT_A_STUDENT_HAS, *options],
            cwd=self.root,
            env={**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", **(env or {})},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )

    def check(self, *options, typed="", env=None):
        """The output of `python -m pytest`; `self.status` is its exit status."""
        with self.start(*options, env=env) as process:
            try:
                output, _ = process.communicate(typed, timeout=120)
            finally:
                process.kill()
        self.status = process.returncode
        return output


@pytest.fixture
def unzip(tmp_path):
    def unzip(name="logistic", *, solved=True):
        handout = Unzipped(tmp_path / "my work é" / name, _files(name))
        if solved:
            handout.write(reference_submission(Course.open().assignment(name)).files)
        return handout

    return unzip


@pytest.fixture
def explore(unzip):
    """Open an explorer with no screen. `changes` is file -> code to add to the reference."""
    import matplotlib

    opened = []

    def explore(name, changes=None, *, solved=True):
        while opened:
            opened.pop().close()
        handout = unzip(name, solved=solved)
        for file, code in (changes or {}).items():
            handout.add(file, code)
        opened.append(runpy.run_path(str(handout.root / "explore.py"))["Picture"](handout.root))
        return opened[-1]

    matplotlib.use("agg")
    with matplotlib.rc_context():
        yield explore
    for explorer in opened:
        explorer.close()


@pytest.fixture
def own_course(tmp_path):
    """A copy of one assignment that a test may edit. Call the result to open it afresh."""
    root, bundled = tmp_path / "course", Course.open().root
    for folder in ("assignments/logistic", "reference/logistic", "tests/hidden"):
        shutil.copytree(bundled / folder, root / folder)
    return lambda: Course.open(root).assignment("logistic")
