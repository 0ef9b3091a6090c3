"""Install the kit as a new instructor would, and use it away from the checkout."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

CHECKOUT = Path(__file__).resolve().parents[2]


def run(*command, cwd, status=0):
    result = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert result.returncode == status, result.stdout + result.stderr
    return result.stdout + result.stderr


def from_a_wheel(folder):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", folder, CHECKOUT, cwd=folder)
    return next(folder.glob("*.whl"))


def from_git(folder):
    if not (CHECKOUT / ".git").exists():
        pytest.skip("this copy is not a git repository")
    return f"git+{CHECKOUT.as_uri()}"


@pytest.mark.parametrize("source", [from_a_wheel, from_git])
def test_an_installed_kit_works_and_keeps_to_itself(source, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    python, autograder = tmp_path / "venv/bin/python", tmp_path / "venv/bin/autograder"
    run(sys.executable, "-m", "venv", "venv", cwd=tmp_path)
    run(python, "-m", "pip", "install", "-q", source(tmp_path), cwd=tmp_path)
    (packages,) = tmp_path.glob("venv/lib/*/site-packages")
    installed = set(packages.rglob("*"))
    assert not {"tests", "assignments", "reference"} & {path.name for path in packages.iterdir()}

    home = tmp_path / "home"
    solution = packages / "autograder/bundled/reference/logistic"
    work = shutil.copytree(solution, home / "work")
    with (work / "sigmoid.py").open("a") as module:
        module.write(f"open({str(solution / 'losses.py')!r})\n")
    report = json.loads(run(autograder, "grade", "logistic", work, "--json", cwd=home))
    assert report["score"] == 100
    assert "PermissionError" in report["notices"][0]

    assert "report.html" in run(autograder, "demo", cwd=home)
    run(autograder, "build", "logistic", "--out", "dist", cwd=home)
    run(sys.executable, "-m", "autograder", "build", "logistic", "--out", "mine", cwd=home)
    for name in ("handout.zip", "autograder.zip"):
        assert (home / "dist" / name).read_bytes() == (home / "mine" / name).read_bytes()
    assert "logistic: sound" in run(autograder, "verify", "logistic", "--seed", 1, cwd=home)
    assert "read-only" in run(autograder, "record", "logistic", cwd=home, status=2)
    run(autograder, "new", "first", "--course", "course", cwd=home)
    assert "first: sound" in run(autograder, "verify", "--course", "course", cwd=home)
    assert set(packages.rglob("*")) == installed
