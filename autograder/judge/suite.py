"""Load an assignment's checks, its reference and its mistakes."""

import inspect
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from hypothesis import HealthCheck, assume, is_hypothesis_test, settings
from hypothesis.errors import UnsatisfiedAssumption

from autograder.checks.marks import Check, check_of
from autograder.course import Assignment
from autograder.course.catalogue import Variant, mistakes
from autograder.course.importing import import_files, importing_solution
from autograder.errors import CourseError
from autograder.running.program import rebind

Function = Callable[..., Any]

HIDDEN_EXAMPLES = 100
PUBLIC_EXAMPLES = 25


@dataclass(frozen=True, eq=False)
class Test:
    key: str
    path: Path
    check: Check
    function: Any
    # The test without its `@given`.
    body: Function
    # How many distinct examples to record.
    examples: int

    @property
    def place(self) -> str:
        return f"{self.path}, {self.function.__name__}"


@contextmanager
def drawing_profile() -> Iterator[None]:
    """The same Hypothesis settings everywhere, whatever `CI` says. Tests take them at import."""
    settings.register_profile(
        "autograder",
        max_examples=HIDDEN_EXAMPLES,
        deadline=None,
        database=None,
        derandomize=False,
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    before = settings.get_current_profile_name()
    settings.load_profile("autograder")
    try:
        yield
    finally:
        settings.load_profile(before)


class Suite:
    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        with importing_solution(assignment):
            self._modules = {
                path.stem: import_module(path.stem)
                for path in sorted(assignment.reference_dir.glob("*.py"))
            }
        self.reference = self._reference_functions()
        self._mistakes: dict[str, list[tuple[Variant, Function]]] = {}

    @cached_property
    def hidden(self) -> dict[str, list[Test]]:
        """Each function's checks, the basic ones first."""
        tests = self._tests("hidden", self.assignment.hidden_dir, HIDDEN_EXAMPLES)
        for function, found in tests.items():
            if not any(test.check.basic for test in found):
                raise CourseError(
                    f"{self.assignment.hidden_dir}: {function} has no basic check. "
                    f'Mark one of its tests with @check("{function}", basic=True).'
                )
        return tests

    @cached_property
    def public(self) -> dict[str, list[Test]]:
        return self._tests("public", self.assignment.handout_dir, PUBLIC_EXAMPLES)

    def mistakes(self, function: str) -> list[tuple[Variant, Function]]:
        if function not in self._mistakes:
            self._mistakes[function] = []
            if variants := mistakes(self.assignment, function):
                path = variants[0].source.path
                with importing_solution(self.assignment):
                    sys.modules.update(self._modules)
                    (module,) = import_files(path.parent, [path], "_mistakes")
                self._mistakes[function] = [(each, getattr(module, each.name)) for each in variants]
        return self._mistakes[function]

    def replace_inner_calls(self, function: str, replacement: Function) -> None:
        """Have the reference's modules call `replacement` where they name `function`."""
        rebind(self._modules.values(), self.reference[function], replacement)

    def _reference_functions(self) -> dict[str, Function]:
        """Those that are no longer graded too: a check may still use one."""
        functions = {
            name: value
            for module in self._modules.values()
            for name, value in vars(module).items()
            if callable(value) and getattr(value, "__module__", None) in self._modules
        }
        for name, module in self.assignment.functions.items():
            if not hasattr(self._modules.get(module), name):
                raise CourseError(
                    f"{self.assignment.reference_dir / module}.py has no function {name}. "
                    "Write it, or drop it from [points] in assignment.toml."
                )
            functions[name] = getattr(self._modules[module], name)
        return functions

    def _tests(self, kind: str, folder: Path, examples: int) -> dict[str, list[Test]]:
        with drawing_profile():
            modules = import_files(folder.parent, sorted(folder.glob("test_*.py")), f"_{kind}")
        _make_assume_replayable(f"_{kind}.")
        tests: dict[str, list[Test]] = {function: [] for function in self.assignment.functions}
        for module in modules:
            path = Path(module.__file__ or "")
            for name, function in _test_functions(module):
                check = self._check_of(function, f"{path}, {name}")
                key = f"{kind}/{path.stem}::{name}"
                body = function.hypothesis.inner_test if is_hypothesis_test(function) else function
                test = Test(key, path, check, function, body, check.examples or examples)
                tests.get(check.function, []).append(test)
        return {
            name: sorted(found, key=lambda t: not t.check.basic) for name, found in tests.items()
        }

    def _check_of(self, function: Any, place: str) -> Check:
        check = check_of(function)
        if check is None:
            raise CourseError(
                f'{place}: put @check("the_function") above this test, which must be a function.'
            )
        if check.function not in self.reference:
            near = get_close_matches(str(check.function), self.reference, n=1)
            fix = f"Did you mean {near[0]}?" if near else "Write it in the reference first."
            raise CourseError(f"{place}: there is no function {check.function!r} to check. {fix}")
        if not check.weight > 0:
            raise CourseError(f"{place}: give the check a weight above 0.")
        return check


def _make_assume_replayable(package: str) -> None:
    """Hypothesis's own `assume` is deprecated outside a test that it is running."""
    for name, module in list(sys.modules.items()):
        if name.startswith(package) and vars(module).get("assume") is assume:
            vars(module)["assume"] = _assume


def _assume(condition: object) -> bool:
    if not condition:
        raise UnsatisfiedAssumption
    return True


def _test_functions(module: ModuleType) -> Iterator[tuple[str, Any]]:
    for name, value in vars(module).items():
        if (name.startswith("test") and inspect.isfunction(value)) or (
            name.startswith("Test") and inspect.isclass(value)
        ):
            yield name, value
