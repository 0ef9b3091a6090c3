"""Import a course's own code, which is trusted, without one assignment's names hiding another's."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module, invalidate_caches
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType

from autograder.course.layout import Assignment
from autograder.errors import CourseError


@contextmanager
def importing_solution(assignment: Assignment) -> Iterator[None]:
    """Inside, the reference's modules and the given ones are imported afresh by plain names."""
    folder, given = assignment.reference_dir, assignment.given_files()
    names = {path.stem for path in [*folder.glob("*.py"), *given]}
    folders = [str(folder), *[str(assignment.handout_dir)] * bool(given)]
    hidden = {name: sys.modules.pop(name) for name in names if name in sys.modules}
    sys.path[:0] = folders
    try:
        with _reporting_slips(folder):
            yield
    finally:
        for entry in folders:
            sys.path.remove(entry)
        for name in names:
            sys.modules.pop(name, None)
        sys.modules.update(hidden)


def import_files(top: Path, paths: list[Path], package: str) -> list[ModuleType]:
    """Import the files afresh, with `top` as `package`, so that relative imports work."""
    for name in [name for name in sys.modules if name.partition(".")[0] == package]:
        del sys.modules[name]
    spec = ModuleSpec(package, None, is_package=True)
    spec.submodule_search_locations = [str(top)]
    sys.modules[package] = module_from_spec(spec)
    names = [".".join((package, *path.relative_to(top).with_suffix("").parts)) for path in paths]
    with _reporting_slips(top):
        return [import_module(name) for name in names]


@contextmanager
def _reporting_slips(folder: Path) -> Iterator[None]:
    # A course may be inside site-packages, where nothing should be written.
    before, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    invalidate_caches()
    try:
        yield
    except CourseError:
        raise
    except Exception as error:
        problem = f"{slip_place(error, folder)}: {type(error).__name__}: {error}"
        if isinstance(error, ModuleNotFoundError):
            problem += f". Install it or, if it is beside a hidden test, use `from .{error.name}`."
        raise CourseError(problem) from error
    finally:
        sys.dont_write_bytecode = before


def slip_place(error: BaseException, folder: Path) -> str:
    """The innermost line under `folder` that led to the error."""
    if isinstance(error, SyntaxError) and error.filename:
        return f"{error.filename}, line {error.lineno}"
    frames = traceback.extract_tb(error.__traceback__)
    inside = [frame for frame in frames if Path(frame.filename).is_relative_to(folder)]
    return f"{inside[-1].filename}, line {inside[-1].lineno}" if inside else str(folder)
