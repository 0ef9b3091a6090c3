"""The exact versions that setup.sh installs. They never depend on the Python that builds."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from autograder.course import Assignment
from autograder.errors import CourseError

PINNED = Path(__file__).parent / "requirements"
PIN = re.compile(r"([A-Za-z0-9][\w.-]*)\s*==\s*(\d[\w.!+]*)", re.ASCII)


def requirements(assignment: Assignment) -> str:
    """The engine's pins, those of the assignment's libraries, and the course's own."""
    versions: dict[str, str] = {}
    for path in _pin_files(assignment):
        for name, version in _read_pins(path):
            if versions.setdefault(name, version) != version:
                raise CourseError(
                    f"{path} pins {name}=={version}, but the grader uses {versions[name]}. "
                    f"To write a file that agrees: {_how_to_pin(path)}"
                )
    return "".join(f"{name}=={version}\n" for name, version in sorted(versions.items()))


def _pin_files(assignment: Assignment) -> Iterator[Path]:
    own = assignment.hidden_dir / "requirements.txt"
    yield PINNED / "engine.txt"
    for library in assignment.settings.libraries:
        if (known := PINNED / f"{library}.txt").is_file():
            yield known
        elif library not in {"numpy", *sys.stdlib_module_names} and not own.is_file():
            raise CourseError(
                f"{assignment.name} allows the library {library}, whose version on Gradescope "
                f"is not pinned. To pin it: {_how_to_pin(own)}"
            )
    if own.is_file():
        yield own


def _read_pins(path: Path) -> Iterator[tuple[str, str]]:
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except UnicodeDecodeError:
        raise CourseError(f"{path}: save this file as UTF-8.") from None
    for number, line in enumerate(lines, start=1):
        if not (text := line.partition("#")[0].strip()):
            continue
        if not (pin := PIN.fullmatch(text)):
            raise CourseError(f"{path}, line {number}: write NAME==VERSION, not {text!r}.")
        yield re.sub(r"[-_.]+", "-", pin[1]).lower(), pin[2]


def _how_to_pin(path: Path) -> str:
    return (
        "echo PACKAGE | uv pip compile - --python-version 3.15 --python-platform linux "
        f'--no-python-downloads -c "{PINNED / "engine.txt"}" -o "{path}"'
    )
