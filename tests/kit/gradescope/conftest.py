import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest

from autograder.archive import zip_bytes
from autograder.course import Course


@pytest.fixture(scope="session")
def seen_at_once():
    """All that Gradescope shows a student before grades are published, as one string."""

    def seen(results):
        rows = [row for row in results["tests"] if row["visibility"] == "visible"]
        total = {"score": results["score"]} if rows == results["tests"] else {}
        return json.dumps([results["output"], rows, total])

    return seen


@pytest.fixture(scope="session")
def logistic():
    return Course.open().assignment("logistic")


@pytest.fixture(scope="session")
def autograder_zip(logistic, tmp_path_factory):
    from autograder.gradescope.bundle import bundle_files

    path = tmp_path_factory.mktemp("build") / "autograder.zip"
    path.write_bytes(zip_bytes(bundle_files(logistic)))
    return path


@pytest.fixture(scope="session")
def right_files(logistic):
    return {path.name: path.read_bytes() for path in logistic.reference_dir.glob("*.py")}


class Container:
    """Gradescope's folders in a temporary place, with this Python as the virtual environment."""

    def __init__(self, folder, autograder_zip):
        self.root, self.venv = folder / "autograder", folder / "venv"
        self.env = os.environ | {
            "AUTOGRADER_ROOT": str(self.root),
            "AUTOGRADER_VENV": str(self.venv),
        }
        with zipfile.ZipFile(autograder_zip) as archive:
            archive.extractall(self.root / "source")
        shutil.copy(self.root / "source" / "run_autograder", self.root)
        (self.root / "run_autograder").chmod(0o755)
        (self.root / "submission_metadata.json").write_text("{}")
        self.python = self.venv / "bin" / "python"
        self.python.parent.mkdir(parents=True)
        self.python.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} "$@"\n')
        self.python.chmod(0o755)

    def run(self, files):
        for name, content in files.items():
            path = self.root / "submission" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        subprocess.run([self.root / "run_autograder"], env=self.env, check=True, timeout=170)
        text = (self.root / "results" / "results.json").read_text()
        return json.loads(text, parse_constant=pytest.fail)


@pytest.fixture
def container(autograder_zip):
    # Open to all, like /autograder and unlike tmp_path.
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        yield Container(Path(folder), autograder_zip)
