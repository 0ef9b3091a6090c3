"""The content of autograder.zip: one zip for Gradescope, `otter run` and `otter grade`."""

import json
from pathlib import Path

import autograder
from autograder.course import Assignment
from autograder.course.layout import SETTINGS_FILE
from autograder.gradescope import messages, plugin
from autograder.gradescope.attempts import Attempts
from autograder.gradescope.metadata import Metadata
from autograder.gradescope.pins import requirements
from autograder.gradescope.run import CONFIG, COURSE, ENGINE
from autograder.judge.recording import load_recording

PACKAGE = Path(autograder.__file__).parent
SCRIPTS = Path(__file__).parent / "scripts"
NOT_FOR_GRADING = {
    *("__main__", "archive", "cli", "commands", "terminal"),
    *("authoring", "bundled", "classroom", "docs"),
}
OTTER_CONFIG = {
    "plugins": [f"{plugin.Plugin.__module__}.{plugin.Plugin.__name__}"],
    "show_hidden": True,
    "force_public_test_summary": False,
}
EMPTY_NOTEBOOK = {"cells": [], "metadata": {}, "nbformat": 4, "nbformat_minor": 5}


def bundle_files(assignment: Assignment) -> dict[str, bytes]:
    load_recording(assignment)  # Refuse a stale one now, not at the first student's upload.
    texts = {
        **_scripts(assignment),
        "requirements.txt": requirements(assignment),
        "environment.yml": "# Unused, but `otter grade` cannot build its image without it.\n",
        CONFIG: json.dumps(OTTER_CONFIG, indent=1),
        f"files/{plugin.PLACEHOLDER}": json.dumps(EMPTY_NOTEBOOK),
    }
    return {
        **{name: text.encode() for name, text in texts.items()},
        **_copy(_engine_files(), PACKAGE.parent, ENGINE),
        **_copy(_course_files(assignment), assignment.course.root, COURSE),
    }


def _scripts(assignment: Assignment) -> dict[str, str]:
    last_resort = messages.fault(Attempts(Metadata())).results_without_otter()
    values = {
        "@ASSIGNMENT@": ascii(assignment.name),
        "@ENGINE@": ENGINE,
        "@FAULT@": json.dumps(last_resort, indent=1),
        "@LIBRARIES@": ", ".join(dict.fromkeys(["numpy", *assignment.settings.libraries])),
    }
    scripts = {path.stem: path.read_text(encoding="utf-8") for path in SCRIPTS.glob("*.in")}
    for mark, value in values.items():
        scripts = {name: text.replace(mark, value) for name, text in scripts.items()}
    return scripts


def _engine_files() -> list[Path]:
    parts = [part for part in PACKAGE.iterdir() if part.stem not in NOT_FOR_GRADING]
    return [path for part in parts for path in [part, *part.rglob("*")] if path.suffix == ".py"]


def _course_files(assignment: Assignment) -> list[Path]:
    # With the other assignments' settings, intake can say whose files were handed in by mistake.
    others = assignment.course.root.glob(f"assignments/*/{SETTINGS_FILE}")
    return [*assignment.grading_files(), *others]


def _copy(paths: list[Path], root: Path, folder: str) -> dict[str, bytes]:
    return {f"{folder}/{path.relative_to(root).as_posix()}": path.read_bytes() for path in paths}
