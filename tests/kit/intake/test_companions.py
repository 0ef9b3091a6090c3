"""What travels with the modules."""

import pytest

from autograder.intake import Limits


def calling(statement, value):
    return f"{statement}\ndef accuracy(y): return {value}\n"


@pytest.mark.parametrize(
    ("statement", "value", "helpers"),
    [
        ("import tools", "tools.X", {"hw/tools.py": "from deeper import X"}),
        ("from . import tools", "tools.X", {"hw/tools.py": "X = 'right'"}),
        ("from .tools import X", "X", {"hw/tools.py": "X = 'right'"}),
        ("import os; import tools as t", "t.X", {"hw/tools.py": "X = 'right'"}),
        ("def f():\n    import tools\n    return tools.X", "f()", {"tools.py": "X = 'right'"}),
        (
            "from pkg import X",
            "X",
            {"hw/pkg/__init__.py": "from .a import X", "hw/pkg/a.py": "X='right'"},
        ),
        ("from hw.tools import X", "X", {"hw/tools.py": "X = 'right'"}),
        ("from tools import X", "X", {"lib/tools.py": "X = 'right'", "a/b/tools.py": "X = 0"}),
        ("from tools import X", "X", {"hw/tools.py": "X = 'right'", "tools.py": "X = 0"}),
        ("lazy import tools", "tools.X", {"hw/tools.py": "lazy from deeper import X"}),
        ("import os; lazy from tools import X", "X", {"hw/tools.py": "X = 'right'"}),
        ("from lazy import X", "X", {"hw/lazy.py": "X = 'right'"}),
        ("import importlib", "importlib.import_module('tools').X", {"hw/tools.py": "X = 'right'"}),
        ("from explore import X", "X", {"hw/explore.py": "X = 'right'"}),
    ],
)
def test_helpers_can_be_imported(read, answers, statement, value, helpers):
    files = {"hw/metrics.py": calling(statement, value), "hw/deeper.py": "X = 'right'", **helpers}
    assert answers(read(files)) == {"accuracy": "right"}


def test_modules_from_different_folders_each_bring_their_helpers(read, answers):
    files = {
        "a/metrics.py": calling("from one import X", "X"),
        "a/one.py": "X = 1",
        "b/thresholds.py": "from two import X\ndef sweep(y): return X\n",
        "b/two.py": "X = 2",
    }
    assert answers(read(files)) == {"accuracy": "1", "sweep": "2"}


def test_a_helper_renamed_by_the_lms_gets_its_name_back(read, answers):
    submission = read({"metrics.py": calling("from tools import X", "X"), "tools-1.py": "X = 1"})
    assert answers(submission) == {"accuracy": "1"}
    assert submission.notices == ("Read 'tools-1.py' as tools.py.",)


def test_a_distant_namesake_of_a_library_is_left_behind(read):
    files = {"metrics.py": calling("import numpy", 1), "old/numpy/__init__.py": ""}
    assert set(read(files).files) == {"metrics.py"}


def test_the_handouts_own_files_stay_behind(read, code):
    names = ["test_metrics.py", "conftest.py", "explore.py", "pytest.ini", "assignment.toml"]
    names += ["README.md", "autograder/__init__.py", "sitecustomize.py", "notes.pdf"]
    files = {**dict.fromkeys(names, "import metrics"), **code.solved}
    files["metrics.py"] += "# See README.md, notes.pdf and explore.py.\n"
    assert set(read(files).files) == set(code.solved)


def test_small_data_travels_and_what_the_code_names_goes_first(read, code):
    files = {
        "hw/metrics.py": code.metrics + "open('table.bin')",
        "hw/aaa.csv": "1" * 60,
        "hw/data/small.csv": "1",
        "hw/table.bin": "1" * 60,
        "elsewhere.csv": "1",
    }
    submission = read(files, Limits(extra_bytes=100))
    assert set(submission.files) == {"metrics.py", "table.bin", "data/small.csv"}


def test_every_file_can_be_written(read, write, code, tmp_path):
    awkward = ["a.csv", "a.csv/b.csv", "metrics.py/c.csv", "x" * 300 + ".csv", "nul\0.csv"]
    submission = read({**code.solved, **dict.fromkeys([*awkward, "\udcff.csv"], "1")})
    write(tmp_path, submission.files)
    assert {path.name for path in tmp_path.iterdir()} == {*code.solved, "a.csv", "?.csv"}
