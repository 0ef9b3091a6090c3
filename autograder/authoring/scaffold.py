"""Start an assignment in a course of one's own, as a copy of one that works."""

import re
import shutil
from pathlib import Path

from autograder.authoring.recorder import record
from autograder.course import Assignment, Course
from autograder.errors import Refusal

_STARTER = Course(Path(__file__).parent / "starter")
_PYTEST_SETTINGS = "[pytest]\ntestpaths = tests/hidden\naddopts = --import-mode=importlib\n"


def start_assignment(course: Course, name: str, model: str | None = None) -> Assignment:
    """Copy the bundled assignment `model`, or the starter. Nothing is ever overwritten."""
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]{0,59}", name):
        raise Refusal(f"{name!r} cannot name an assignment. Use letters, digits, - and _.")
    bundled = Course.open()
    source = bundled.assignment(model) if model else _STARTER.assignment("starter")
    target = Assignment(course, name, source.settings)
    folders = {
        target.handout_dir: source.handout_dir,
        target.reference_dir: source.reference_dir,
        target.hidden_dir: source.hidden_dir,
    }
    shared = {target.hidden_dir.parent / path.name: path for path in source.shared_sources()}
    for path in folders:
        if path.exists():
            raise Refusal(f"{path} already exists. Choose another name, or move it away.")
    for path, original in shared.items():
        if path.exists() and path.read_bytes() != original.read_bytes():
            raise Refusal(f"{path} differs from the one that {model} needs. Rename yours first.")
    try:
        for path, original in folders.items():
            shutil.copytree(original, path, ignore=shutil.ignore_patterns("__pycache__", ".*"))
        for path, original in shared.items():
            shutil.copyfile(original, path)
        conftest = Path("tests/hidden/conftest.py")
        _write_if_absent(course.root / conftest, (bundled.root / conftest).read_text())
        if not (course.root / "pyproject.toml").exists():
            _write_if_absent(course.root / "pytest.ini", _PYTEST_SETTINGS)
    except OSError as error:
        raise Refusal(f"Could not write to {course.root}: {error}") from None
    record(target)
    return target


def _write_if_absent(path: Path, text: str) -> None:
    if not path.exists():
        path.write_text(text, encoding="utf-8")
