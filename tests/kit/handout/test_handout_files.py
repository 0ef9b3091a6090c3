import ast
import json
import shutil
import sys

import pytest

from autograder.authoring.generated import BEGIN, END, generated_files, write_generated_files
from autograder.authoring.handout import handout_files
from autograder.authoring.leaks import leaks
from autograder.authoring.recorder import record
from autograder.errors import CourseError


def append(path, text):
    path.write_text(path.read_text(encoding="utf-8") + text, encoding="utf-8")


def test_an_older_python_is_told_so_before_it_meets_newer_syntax(own_course, monkeypatch):
    first_to_run = handout_files(own_course())["autograder/__init__.py"]
    code = compile(ast.parse(first_to_run, feature_version=(3, 7)), "__init__.py", "exec")
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match=r"or later, not 3\.12"):
        patch.setattr(sys, "version_info", (3, 12, 1))
        exec(code, {})


def test_a_handout_is_the_folder_and_three_packages(own_course):
    folder = own_course().handout_dir
    for name in (".DS_Store", "__pycache__/a.pyc", "env/pyvenv.cfg", "data/emails.csv"):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).touch()
    shutil.copy(own_course().reference_dir / "sigmoid.py", folder)
    files = handout_files(own_course())
    shared = {name.split("/")[1] for name in files if name.startswith("autograder/")}
    assert shared == {"__init__.py", "checks", "running", "local"}
    assert {name for name in files if not name.startswith("autograder/")} == {
        *("README.md", "assignment.toml", "conftest.py", "pytest.ini", "explore.py"),
        *("sigmoid.py", "losses.py", "logistic.py", "test_public.py", "data/emails.csv"),
    }
    assert files["sigmoid.py"].count(b"raise NotImplementedError") == 3


def test_the_readme_follows_the_settings_and_keeps_the_authors_words(own_course):
    folder = own_course().handout_dir
    (folder / "README.md").write_bytes(f"\ufeffStory é\r\n{BEGIN}\r\nold\r\n{END}\r\nEnd".encode())
    plain = generated_files(own_course())["README.md"]
    assert plain.startswith(f"Story é\n{BEGIN}\n") and plain.endswith(f"{END}\nEnd")
    assert "`log_loss(y, p, eps=1e-15)` | 12 |" in plain
    assert "explore.py" in plain and "matplotlib" in plain and "Late work" not in plain

    (folder / "explore.py").unlink()
    append(folder / "assignment.toml", "[late]\npercent_per_day = 10\nmax_percent = 30\n")
    append(folder / "assignment.toml", "[limits]\ncall_seconds = 3.5\n")
    files = generated_files(own_course())
    assert (
        "10% of its score for each day begun after the due date, up to 30%." in files["README.md"]
    )
    assert "explore" not in files["README.md"] and "matplotlib" not in files["README.md"]
    assert "A call has 3.5 s" in files["README.md"] and "= 3.5\n" in files["pytest.ini"]


def test_a_missing_readme_is_started_and_writing_again_changes_nothing(own_course):
    readme = own_course().handout_dir / "README.md"
    readme.unlink()
    write_generated_files(own_course())
    text = readme.read_text(encoding="utf-8")
    assert text.startswith("# From score to probability\n") and "## Hand in" in text
    assert generated_files(own_course())["README.md"] == text


@pytest.mark.parametrize("text", [BEGIN, END, END + BEGIN, BEGIN + END + BEGIN + END])
def test_damaged_markers_are_refused_before_any_writing_is_lost(own_course, text):
    (own_course().handout_dir / "README.md").write_text(f"{text}\nAn author's evening.")
    with pytest.raises(CourseError, match="keep one line"):
        write_generated_files(own_course())


def test_copies_of_private_files_are_found_however_they_are_dressed(own_course):
    assignment = own_course()
    folder, reference = assignment.handout_dir, assignment.reference_dir
    assert leaks(assignment) == []
    solution = (reference / "logistic.py").read_text(encoding="utf-8")
    copies = {
        "logistic.py": solution,
        "renamed.py": solution.replace("learning_rate", "step").replace("X", "rows"),
        "notes.ipynb": json.dumps({"source": solution.splitlines(keepends=True)}, indent=1),
        "mistakes.md": (reference / "mistakes/fit_logistic.py").read_text(encoding="utf-8"),
        "other.txt": (reference / "right_answers/log_loss.py").read_text(encoding="utf-8"),
        "more.py": (assignment.hidden_dir / "test_losses.py").read_text(encoding="utf-8"),
    }
    for name, text in copies.items():
        (folder / name).write_text(text, encoding="utf-8")
    shutil.copy(assignment.recording_path, folder / "data.bin")
    found = leaks(assignment)
    assert {each.split()[0] for each in found} == {str(folder / n) for n in (*copies, "data.bin")}


@pytest.mark.slow
def test_an_input_that_a_public_and_a_hidden_check_share_is_found(own_course):
    assignment = own_course()
    shutil.rmtree(assignment.reference_dir / "mistakes")
    test = "import numpy as np\n@check('logit')\n"
    test += "def test_{}(student): student.logit(np.arange(1, 8) / {})\n"
    append(assignment.handout_dir / "test_public.py", test.format("shown", "9"))
    append(assignment.hidden_dir / "test_sigmoid.py", test.format("secret", "(3 * 3)"))
    record(assignment)
    (problem,) = leaks(own_course())
    assert "test_shown gives away an input of the hidden test_secret" in problem
