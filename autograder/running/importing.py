"""Decide what an `import` in a student's module means."""

import builtins
import sys
from collections.abc import Callable, Collection, Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

# Their modules share names with the students', so they must not be taken for a folder.
_WELL_KNOWN_LIBRARIES = {"sklearn", "scipy", "torch", "tensorflow", "keras", "jax", "statsmodels"}


class NotAllowed(ModuleNotFoundError):
    pass


class StudentImports(MetaPathFinder, Loader):
    """Finds the modules in `root`, and has `execute` run each. The `required` always exist."""

    def __init__(
        self,
        root: Path,
        required: Collection[str],
        libraries: Collection[str],
        execute: Callable[[ModuleType], None],
    ) -> None:
        self.modules: list[ModuleType] = []
        self._root, self._required, self._libraries = root, required, libraries
        self._execute = execute
        names = {path.stem for path in root.iterdir() if path.suffix == ".py" or path.is_dir()}
        self._own = (names | set(required)) - set(libraries)
        # A helper called random.py must not take the place of Python's, for anyone but the student.
        self._namesakes: dict[str, ModuleType | None] = dict.fromkeys(
            name
            for name in self._own
            if name in sys.modules
            or (name in sys.stdlib_module_names and not self._holds_code(name))
        )
        sys.meta_path.insert(0, self)

    def close(self) -> None:
        sys.meta_path.remove(self)
        for name in list(sys.modules):
            if name.partition(".")[0] in self._own - self._namesakes.keys():
                del sys.modules[name]

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        top = fullname.partition(".")[0]
        if top not in self._own or top in self._namesakes:
            return None
        if fullname in self._required:
            return self._spec(fullname)
        spec = PathFinder.find_spec(fullname, path or [str(self._root)])
        if spec and spec.origin and spec.origin.endswith(".py"):
            spec.loader = self
        return spec

    def exec_module(self, module: ModuleType) -> None:
        self.modules.append(module)
        # A `lazy import` runs at once too, so that a refusal is put down to its line.
        hooks = dict.fromkeys(("__import__", "__lazy_import__"), self.import_for_student)
        vars(module)["__builtins__"] = vars(builtins) | hooks
        self._execute(module)

    def import_for_student(
        self,
        name: str,
        globals: dict[str, Any] | None = None,
        locals: Any = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> Any:
        package = (globals or {}).get("__package__") or ""
        if level and package and level <= package.count(".") + 1:
            return builtins.__import__(name, globals, locals, fromlist, level)
        if not name:
            # `from . import helpers`, outside any package
            return self._siblings(fromlist or ())
        top, _, rest = name.partition(".")
        if name in self._namesakes and (name in self._required or self._file(name).is_file()):
            return self._namesake(name)
        last = rest.rpartition(".")[2]
        # The student's modules, named from a folder further up that was not handed in.
        if last in self._required and not self._is_package(top):
            return self.import_for_student(last) if fromlist else self._siblings([last])
        if fromlist and set(fromlist) <= set(self._required) and not self._is_known(top):
            return self._siblings(fromlist)
        if not self._is_allowed(top):
            allowed = ", ".join([*self._libraries, "the standard library"])
            message = (
                f"{top} is not allowed, or was not handed in: use {allowed} and your own files"
            )
            raise NotAllowed(message, name=top)
        return builtins.__import__(name, globals, locals, fromlist, 0)

    def _siblings(self, names: Sequence[str]) -> ModuleType:
        package = ModuleType("siblings")
        vars(package).update({name: self.import_for_student(name) for name in names})
        return package

    def _is_known(self, name: str) -> bool:
        return self._is_allowed(name) or self._is_package(name)

    def _is_allowed(self, name: str) -> bool:
        if name in self._own or name in self._libraries or name in sys.stdlib_module_names:
            return True
        # The student may have put a folder of helpers on sys.path.
        return name.isidentifier() and any(self._root.glob(f"*/{name}.py"))

    def _is_package(self, name: str) -> bool:
        """A real one, so that `from sklearn.metrics import ...` is never the student's metrics."""
        if (self._root / name).is_dir() or name in self._libraries:
            return True
        return name in sys.stdlib_module_names or name in _WELL_KNOWN_LIBRARIES

    def _holds_code(self, folder: str) -> bool:
        return any((self._root / folder).glob("*.py"))

    def _file(self, name: str) -> Path:
        return self._root / f"{name}.py"

    def _spec(self, name: str) -> ModuleSpec | None:
        return spec_from_file_location(name, self._file(name), loader=self)  # type: ignore[arg-type]

    def _namesake(self, name: str) -> ModuleType:
        """The student's module, with Python's own of that name behind it."""
        module = self._namesakes[name]
        if module is None:
            spec = self._spec(name)
            assert spec is not None
            module = self._namesakes[name] = module_from_spec(spec)
            if name in sys.stdlib_module_names and name not in self._required:
                vars(module)["__getattr__"] = lambda key: getattr(import_module(name), key)
            self.exec_module(module)
            if name in sys.modules and name not in self._required:
                # For `from math import *`, which asks for no name.
                vars(module).update(vars(sys.modules[name]) | vars(module))
        return module
