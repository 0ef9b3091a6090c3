import re
import shutil
import subprocess
import sys
import zipfile
from importlib.metadata import requires

import pytest
from click.testing import CliRunner
from packaging.requirements import Requirement

from autograder.cli import main
from autograder.course import Course
from autograder.errors import CourseError
from autograder.gradescope.bundle import PACKAGE
from autograder.gradescope.pins import requirements


@pytest.fixture
def course(logistic, tmp_path):
    """A copy of `logistic` to change."""
    root = tmp_path / "course"
    for folder in (logistic.handout_dir, logistic.reference_dir, logistic.hidden_dir.parent):
        shutil.copytree(folder, root / folder.relative_to(logistic.course.root))
    return root


def build(*arguments):
    return CliRunner().invoke(main, ["build", "logistic", *map(str, arguments)])


def pins(course, libraries, own=None):
    path = course / "assignments/logistic/assignment.toml"
    path.write_text(f"libraries = {libraries}\n{path.read_text()}")
    if own is not None:
        (course / "tests/hidden/logistic/requirements.txt").write_bytes(own)
    return requirements(Course.open(course).assignment("logistic")).splitlines()


def test_another_process_in_another_place_builds_the_same_bytes(tmp_path):
    assert build("--out", tmp_path / "a").exit_code == 0
    command = [sys.executable, "-m", "autograder", "build", "logistic", "--out", "b/c"]
    subprocess.run(command, cwd=tmp_path, check=True)
    for name in ("autograder.zip", "handout.zip"):
        assert (tmp_path / "a" / name).read_bytes() == (tmp_path / "b/c" / name).read_bytes()


def test_the_zip_holds_no_other_answers_and_no_manual(autograder_zip):
    names = zipfile.ZipFile(autograder_zip).namelist()
    answers = [name.split("/") for name in names if "/reference/" in name]
    assert {parts[parts.index("reference") + 1] for parts in answers} == {"logistic"}
    assert not [name for name in names if re.search(r"bundled|classroom|docs/|\.pyc", name)]


def test_a_stale_recording_is_refused_and_nothing_is_written(course, tmp_path):
    with (course / "reference/logistic/sigmoid.py").open("a") as file:
        file.write("CHANGED = True\n")
    result = build("--course", course, "--out", tmp_path / "out")
    assert result.exit_code == 2
    assert "autograder record" in result.output
    assert not (tmp_path / "out").exists()


def test_a_folder_that_cannot_be_written_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    result = build("--out", tmp_path / "file" / "out")
    assert (result.exit_code, result.output.count("\n")) == (2, 1)


def test_the_pins_are_within_what_the_kit_declares(logistic):
    pinned = dict(line.split("==") for line in requirements(logistic).splitlines())
    declared = map(Requirement, requires("classification-autograder"))
    shared = [each for each in declared if each.name in pinned]
    assert {"numpy", "otter-grader"} <= {each.name for each in shared}
    assert [each for each in shared if pinned[each.name] not in each.specifier] == []


def test_common_libraries_are_pinned_with_what_they_need(course):
    lines = pins(course, ["numpy", "math", "matplotlib", "pandas", "scipy", "sklearn", "sympy"])
    names = [line.split("==")[0] for line in lines]
    assert {"scikit-learn", "joblib", "pandas", "mpmath"} <= set(names)
    assert len(names) == len(set(names))


def test_a_course_pins_other_libraries_itself(course):
    own = b"\xef\xbb\xbf# made by uv\r\nNetworkX == 3.4.2\r\n    # via nothing\r\n\r\n"
    assert "networkx==3.4.2" in pins(course, ["networkx"], own)


@pytest.mark.parametrize(
    ("own", "message"),
    [
        (None, "networkx, whose version on Gradescope is not pinned"),
        (b"\nnetworkx>=3", "line 2: write NAME==VERSION"),
        (b"networkx==3.*", "line 1: write NAME==VERSION"),
        (b"NumPy==1.26.0", "pins numpy==1.26.0, but the grader uses"),
        ("networkx==3.4.2".encode("utf-16"), "save this file as UTF-8"),
    ],
)
def test_a_library_without_a_usable_pin_is_refused(course, own, message):
    with pytest.raises(CourseError, match=message):
        pins(course, ["networkx"], own)


def test_one_module_imports_otter():
    pattern = re.compile(r"^\s*(from|import) otter\b", re.MULTILINE)
    importers = [path.name for path in PACKAGE.rglob("*.py") if pattern.search(path.read_text())]
    assert importers == ["otter_adapter.py"]
