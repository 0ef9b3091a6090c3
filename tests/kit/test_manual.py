"""The manual's commands and examples work as they are written."""

import json
import os
import re
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path

import click
import msgspec
import pytest

from autograder.cli import main
from autograder.course.settings import Settings, read_settings

ROOT = Path(__file__).resolve().parents[2]
DOCS = ROOT / "autograder" / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
# A fenced block, and the file name in backticks that may stand on a line of its own above it.
BLOCK = re.compile(r"(?:^`([^`\n]+)`\n\n)?^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def blocks(page):
    return BLOCK.findall(page.read_text(encoding="utf-8"))


def shell(script, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    result = subprocess.run(
        ["bash", "-euc", script],
        cwd=folder,
        env=os.environ | {"PATH": path},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def test_an_assignment_on_another_subject_follows_from_the_manual_alone(tmp_path):
    script = "".join(
        f"mkdir -p $(dirname {file})\ncat > {file} <<'END'\n{text}END\n" if file else text
        for file, _, text in blocks(DOCS / "authoring.md")
    )
    output = shell(script, tmp_path)
    assert "words: sound" in output
    assert "100 / 100" in output
    assert output.count("4 passed") == 2
    course = tmp_path / "my-course"
    assert {path.name for path in (course / "dist/words").iterdir()} == {
        "autograder.zip",
        "handout.zip",
    }

    solution = (course / "reference/words/words.py").read_text()
    flawed = solution.replace(".lower()", "").replace("{word: w", "{word: 0.0 + w")
    (tmp_path / "words.py").write_text(flawed)
    report = json.loads(
        shell("autograder grade words words.py --course my-course --json", tmp_path)
    )
    assert [question["score"] for question in report["questions"]] == [0, 30, 40]
    assert report["questions"][0]["diagnosis"] == "Capital letters are kept."


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_command_and_link_exists(page):
    text = page.read_text(encoding="utf-8")
    for name, rest in re.findall(r"(?:^|`|bin/)autograder ([a-z-]+)([^`\n#]*)", text, re.MULTILINE):
        command = main if name.startswith("-") else main.get_command(click.Context(main), name)
        assert command, name
        options = {"--help", *(each for option in command.params for each in option.opts)}
        assert set(re.findall(r"--[a-z-]+", f"{name} {rest}")) <= options
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", text):
        assert (page.parent / target).exists(), target


def test_the_settings_page_shows_every_default(tmp_path):
    ((_, _, text),) = blocks(DOCS / "settings.md")
    (tmp_path / "shown.toml").write_text(text)
    shown = read_settings(tmp_path / "shown.toml")
    assert shown == Settings(title=shown.title, points=shown.points)
    for name, value in msgspec.to_builtins(shown).items():
        inner = value if isinstance(value, dict) and name != "points" else [name]
        assert all(key in text for key in inner)


@pytest.mark.slow
def test_the_readmes_everyday_commands(tmp_path):
    (commands,) = (text for _, _, text in blocks(PAGES[0]) if text.startswith("autograder build"))
    reference = shlex.quote(str(ROOT / "reference/logistic"))
    given = f"""
        mkdir -p export && cp -r {reference} export/first && cp -r {reference} submission
        python -m zipfile -c submissions.zip export/first submission
    """
    assert "100 / 100" in shell(given + commands, tmp_path)
    assert "100" in (tmp_path / "graded/grades.csv").read_text(encoding="utf-8-sig")


def test_one_version_of_python_is_named_throughout():
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["requires-python"]
    kit = ROOT / "autograder"
    files = [ROOT / "README.md", *ROOT.glob("assignments/*/README.md")]
    files += [path for kind in ("py", "sh", "in", "jinja") for path in kit.rglob(f"*.{kind}")]
    naming = r"(?:Python |python |python-version |version_info < \(|_cp)3[.,]? ?(\d\d)"
    named = {f">=3.{minor}" for path in files for minor in re.findall(naming, path.read_text())}
    assert named == {needed}
