"""The built zip, really run: by `run_autograder`, `otter run` and `otter.api`."""

import json
import os
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import dill
import nbformat
import pytest
from otter.api import grade_submission
from otter.run.run_autograder.utils import OtterRuntimeError

from autograder.archive import zip_bytes
from autograder.authoring.handout import handout_files
from autograder.errors import GraderFault
from autograder.gradescope.bundle import bundle_files

# Right for as many calls as the public tests make. Then it tells what it is given.
TELLTALE = b"""
_logit, _calls = logit, []
def logit(p):
    _calls.append(p)
    if len(_calls) > 200:
        print("TELL" + "TALE", p)
        raise ValueError("TELL" + f"TALE {p}")
    return _logit(p)
"""


@pytest.fixture(scope="module")
def flawed_files(right_files):
    return right_files | {"sigmoid.py": right_files["sigmoid.py"] + TELLTALE}


@pytest.fixture
def otter_api(autograder_zip, tmp_path):
    def grade(content, name="submission.zip", autograder=autograder_zip):
        (tmp_path / name).write_bytes(zip_bytes(content) if name.endswith(".zip") else content)
        return grade_submission(str(tmp_path / name), str(autograder), quiet=True)

    return grade


def scores(rows):
    return {row["name"]: row["score"] for row in rows if "score" in row}


def test_every_way_in_gives_the_same_scores(
    container, otter_api, autograder_zip, flawed_files, tmp_path, seen_at_once
):
    by_api = otter_api(flawed_files)
    upload = tmp_path / "submission.zip"
    command = [sys.executable, "-m", "autograder", "grade", "logistic", upload, "--json"]
    report = json.loads(subprocess.check_output(command))
    command = [sys.executable, "-m", "otter", "run", "-a", autograder_zip, upload]
    subprocess.run(command, cwd=tmp_path, check=True)
    by_otter_run = json.loads((tmp_path / "results.json").read_text())
    on_gradescope = container.run(flawed_files)

    assert 0 < report["score"] < 100
    assert on_gradescope["score"] == by_api.total == report["score"]
    assert scores(on_gradescope["tests"]) == scores(report["questions"])
    assert by_otter_run == on_gradescope
    assert "TELLTALE" in json.dumps(on_gradescope)
    assert "TELLTALE" not in seen_at_once(on_gradescope)


def test_public_results_and_notices_show_at_once(container, right_files, logistic):
    files = {f"work/{name}": text for name, text in right_files.items() if name != "logistic.py"}
    shown = [row for row in container.run(files)["tests"] if row["visibility"] == "visible"]
    assert "logistic.py" in shown[0]["output"]
    assert [row["status"] for row in shown[1:]] == [
        "failed" if module == "logistic" else "passed" for module in logistic.functions.values()
    ]
    assert scores(shown) == {}


def test_other_users_are_kept_out(container):
    container.run({})
    for name in ("source", "submission", "results", "submission_metadata.json"):
        assert (container.root / name).stat().st_mode & 0o077 == 0


def test_another_assignments_files_are_named(container, logistic, seen_at_once):
    other = logistic.course.assignment(next(n for n in logistic.course.names if n != "logistic"))
    files = {path.name: path.read_bytes() for path in other.reference_dir.glob("*.py")}
    results = container.run(files)
    assert results["extra_data"]["outcome"] == "unusable"
    assert other.name in seen_at_once(results)


@pytest.mark.parametrize("lost", ["venv/bin/python", "autograder/**/recording.xz"])
def test_a_broken_grader_still_says_so(container, right_files, seen_at_once, lost):
    next(container.root.parent.glob(lost)).unlink()
    shown = seen_at_once(container.run(right_files))
    assert "fault of the grader" in shown
    assert '"score"' not in shown


def test_the_folders_as_otter_grade_lays_them_out(container, right_files):
    copied = {"setup.sh", "environment.yml", "requirements.txt", "otter_config.json"}
    copied |= {"run_otter.py", "files", "tests"}
    source = container.root / "source"
    assert {path.name for path in source.iterdir()} == copied | {"run_autograder"}
    (container.root / "submission_metadata.json").write_text("")
    container.run({"student.zip": zip_bytes(right_files)})
    results = dill.loads((container.root / "results" / "results.pkl").read_bytes())
    assert (results.total, results.possible) == (100, 100)


class Touch:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


def test_otter_runs_nothing_that_was_submitted(otter_api, right_files, tmp_path, monkeypatch):
    mark = tmp_path / "ran"
    code = f"open({str(mark)!r}, 'w').close()\n".encode()
    shadows = ["autograder/__init__.py", "tests/q1.py", "tests/engine/autograder/__init__.py"]
    shadows += ["ipykernel_launcher.py", "msgspec.py", "run_otter.py", "sitecustomize.py"]
    files = dict.fromkeys(shadows, code) | {".OTTER_LOG": pickle.dumps(Touch(mark))}
    files["logistic.py"] = code + right_files["logistic.py"]
    monkeypatch.syspath_prepend("")
    assert otter_api(right_files | files).total == 100
    assert not mark.exists()


def test_otter_takes_one_file(otter_api, right_files, logistic):
    points = sum(map(logistic.points, logistic.modules["sigmoid"]))
    assert otter_api(right_files["sigmoid.py"], "sigmoid.py").total == points


def test_otter_takes_a_notebook_only_inside_a_folder(otter_api, right_files):
    sources = [f"%%writefile {name}\n{text.decode()}" for name, text in right_files.items()]
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    notebook = nbformat.writes(nbformat.v4.new_notebook(cells=cells)).encode()
    assert otter_api({"work/answers.ipynb": notebook}).total == 100
    with pytest.raises(OtterRuntimeError, match=r"More than one \.ipynb"):
        otter_api(notebook, "answers.ipynb")


def test_under_otter_a_fault_is_an_error_and_no_score(otter_api, logistic, right_files, tmp_path):
    files = {name: text for name, text in bundle_files(logistic).items() if ".xz" not in name}
    (tmp_path / "broken.zip").write_bytes(zip_bytes(files))
    with pytest.raises(GraderFault, match="autograder record"):
        otter_api(right_files, autograder=tmp_path / "broken.zip")


# Stands in for a kernel without Landlock, in the zip's copy of the engine.
NO_LANDLOCK = b"\ndef _has_landlock():\n    return False\n"
CONFINE = "tests/engine/autograder/sandbox/confine.py"


def test_otter_run_refuses_without_landlock(otter_api, logistic, right_files, tmp_path):
    files = bundle_files(logistic)
    files[CONFINE] += NO_LANDLOCK
    (tmp_path / "old.zip").write_bytes(zip_bytes(files))
    with pytest.raises(GraderFault, match="Landlock"):
        otter_api(right_files, autograder=tmp_path / "old.zip")


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can become another user")
def test_without_landlock_root_keeps_the_folders_from_student_code(container, right_files, capfd):
    with (container.root / "source" / CONFINE).open("ab") as file:
        file.write(NO_LANDLOCK)
    secrets = ["source/tests/course/reference/logistic/sigmoid.py", "submission/losses.py"]
    secrets += ["results/results.json", "submission_metadata.json"]
    reads = "".join(f"open({str(container.root / name)!r})\n" for name in secrets)
    results = container.run(right_files | {"losses.py": right_files["losses.py"] + reads.encode()})
    assert results["score"] == 100
    assert results["tests"][0]["output"].count("PermissionError") == len(secrets)
    assert "Confinement: limits, user, seccomp." in capfd.readouterr().out


def test_setup_leaves_a_folder_that_is_not_its_own_alone(container):
    (container.venv / "include").mkdir()
    before = set(container.venv.iterdir())
    command = ["bash", container.root / "source" / "setup.sh"]
    run = subprocess.run(command, env=container.env, capture_output=True, text=True)
    assert (run.returncode, set(container.venv.iterdir())) == (1, before)
    assert "holds other files" in run.stderr


@pytest.mark.slow
def test_what_setup_installs_is_enough_and_it_can_run_twice(container, right_files):
    shutil.rmtree(container.venv)
    env = container.env | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    for _ in range(2):
        subprocess.run(["bash", container.root / "source" / "setup.sh"], env=env, check=True)
    # A notebook makes intake import the rest of what it needs.
    cell = nbformat.v4.new_code_cell(f"%time 1\n{right_files['sigmoid.py'].decode()}")
    notebook = nbformat.writes(nbformat.v4.new_notebook(cells=[cell])).encode()
    files = {name: text for name, text in right_files.items() if name != "sigmoid.py"}
    assert container.run(files | {"sigmoid.ipynb": notebook})["score"] == 100


@pytest.mark.slow
def test_a_whole_handout_can_be_graded_from_the_python_prompt(
    logistic, autograder_zip, right_files, tmp_path
):
    (tmp_path / "work.zip").write_bytes(zip_bytes(handout_files(logistic) | right_files))
    call = f"grade_submission('work.zip', {str(autograder_zip)!r}, quiet=True)"
    script = f"from otter.api import grade_submission; print({call}.total)"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path) == b"100.0\n"
