"""The content of handout.zip: the assignment's folder, and the code that checks it."""

from pathlib import Path

import autograder
from autograder.authoring.generated import generated_files
from autograder.course import Assignment

_PACKAGE = Path(autograder.__file__).parent
_SHARED_PACKAGES = ("checks", "running", "local")
_PACKAGE_INIT = f'''"""The part of the autograder that checks your work on your own computer."""

import sys
from pkgutil import extend_path

if sys.version_info < (3, 15):
    sys.exit("This needs Python 3.15 or later, not %d.%d. See README.md." % sys.version_info[:2])

__version__ = "{autograder.__version__}"
# If this folder is handed in too, it must not hide the rest of the grader from otter.
__path__ = extend_path(__path__, __name__)
'''


def handout_files(assignment: Assignment) -> dict[str, bytes]:
    """Relative POSIX path -> content."""
    # Made afresh, so that a stub in which the author tried an answer is never handed out.
    generated = {name: text.encode() for name, text in generated_files(assignment).items()}
    return {**folder_files(assignment), **generated, **_shared_files()}


def folder_files(assignment: Assignment) -> dict[str, bytes]:
    """The files in `assignments/<name>/`, without caches, dotfiles and virtual environments."""
    return _files_in(assignment.handout_dir, "")


def _files_in(folder: Path, prefix: str) -> dict[str, bytes]:
    files = {}
    for path in sorted(folder.iterdir()):
        if path.name.startswith(".") or path.name.endswith(("__pycache__", ".pyc", "~")):
            continue
        if path.is_file():
            files[prefix + path.name] = path.read_bytes()
        elif path.is_dir() and not (path / "pyvenv.cfg").exists():
            files.update(_files_in(path, f"{prefix}{path.name}/"))
    return files


def _shared_files() -> dict[str, bytes]:
    paths = [path for name in _SHARED_PACKAGES for path in (_PACKAGE / name).glob("*.py")]
    files = {path.relative_to(_PACKAGE.parent).as_posix(): path.read_bytes() for path in paths}
    return {"autograder/__init__.py": _PACKAGE_INIT.encode(), **dict(sorted(files.items()))}
