"""A submission's graded functions, loaded and ready to call."""

import os
import warnings
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

import numpy as np

from autograder.running.importing import NotAllowed, StudentImports
from autograder.running.loader import Loader, Notice
from autograder.running.outcome import Outcome, Raised, describe_error, observe

Function = Callable[..., Any]


class Program:
    """Loads `modules` (name -> graded functions) from `root`.

    stand_ins: functions that take the place of the student's own of the same name.
    before_statement: told (file, line) of what is about to run; returns a reason to skip it.
    """

    def __init__(
        self,
        root: Path,
        modules: Mapping[str, Collection[str]],
        libraries: Collection[str],
        *,
        stand_ins: Mapping[str, Function] | None = None,
        before_statement: Callable[[str, int], str | None] = lambda file, line: None,
    ) -> None:
        # Graded functions that could not be loaded, and why.
        self.absent: dict[str, Notice] = {}
        self.functions: dict[str, Function] = {}
        self.last_exception: BaseException | None = None
        self._root = f"{root}{os.sep}"
        self._graded, self._stand_ins = modules, stand_ins or {}
        self._loader = Loader(self._root, before_statement, self._swap_in_stand_ins)
        self.notices = self._loader.notices
        warnings.simplefilter("always", RuntimeWarning)
        _restore_numpy_names()
        self._imports = StudentImports(root, modules, libraries, self._execute)
        for name, functions in modules.items():
            module = self._imports.import_for_student(name)
            self.functions.update({function: getattr(module, function) for function in functions})
        self._loader.retry_imports()
        # Underflow is harmless, even to a module that asked NumPy to raise on everything.
        np.seterr(under="ignore")

    def call(self, name: str, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Outcome:
        return observe(self.functions[name], arguments, keywords, self._describe, self._root)

    def may_call(self, name: str) -> list[str]:
        """The graded functions that the source leads to from this one. It errs towards more."""
        reached: set[str] = set()
        waiting = [name]
        while waiting:
            found = self._loader.mentions[waiting.pop()] - reached
            reached |= found
            waiting += found
        return [function for function in self.functions if function in reached]

    def close(self) -> None:
        """Forget the student's modules, so that this process can load others."""
        self._imports.close()

    def _execute(self, module: ModuleType) -> None:
        unread = self._loader.execute(module)
        for name in self._graded.get(module.__name__, ()):
            if not callable(vars(module).get(name)):
                self._stand_as_stub(name, module, unread or self._why_absent(name, module))
        self._swap_in_stand_ins(module)

    def _why_absent(self, name: str, module: ModuleType) -> Notice:
        file = self._loader.file_of(module)
        # Not always in this file, which may import the function from another.
        lost = [notice for (_, each), notice in self._loader.lost.items() if each == name]
        if lost:
            return self._loader.lost.get((file, name), lost[0])
        if name in vars(module):
            kind = type(vars(module)[name]).__name__
            notice = Notice(file, 0, f"{name} ends up as a value of type {kind}, not a function.")
        else:
            graded = {function for functions in self._graded.values() for function in functions}
            defined = {
                key.lower(): key
                for key, value in vars(module).items()
                if callable(value) and key not in graded
            }
            near = get_close_matches(name.lower(), defined, n=1)
            advice = f" Is {defined[near[0]]} meant to be it? Rename it." if near else ""
            notice = Notice(file, 0, f"there is no function {name}.{advice}", missing=True)
        return self._loader.note(notice)

    def _stand_as_stub(self, name: str, module: ModuleType, why: Notice) -> None:
        def stub(*arguments: Any, **keywords: Any) -> NoReturn:
            raise ImportError(f"{name} could not be loaded")

        self.absent[name] = why
        setattr(module, name, stub)
        for loaded in self._imports.modules:
            vars(loaded).setdefault(name, stub)

    def _swap_in_stand_ins(self, module: ModuleType) -> None:
        """Done after each statement, so that later imports, aliases and defaults get them too."""
        for name, stand_in in self._stand_ins.items():
            own = vars(module).get(name)
            if callable(own) and own not in self._stand_ins.values():
                rebind(self._imports.modules, own, stand_in)

    def _describe(self, error: BaseException) -> Raised:
        self.last_exception = error
        raised = describe_error(error, self._root)
        if isinstance(error, NotAllowed):
            return replace(raised, name="ImportError")
        if isinstance(error, NameError | AttributeError):
            for (_, name), lost in self._loader.lost.items():
                if name == error.name or (name == "*" and isinstance(error, NameError)):
                    text = f"{raised.message}, because the grader {lost.text}"
                    return replace(raised, message=text.replace("this statement", "its definition"))
        return raised


def rebind(modules: Iterable[ModuleType], original: Function, replacement: Function) -> None:
    """Point every global name of `original` in these modules at `replacement`."""
    for names in map(vars, modules):
        names.update({key: replacement for key, value in names.items() if value is original})


def _restore_numpy_names() -> None:
    """NumPy dropped these during version 2. A score must not depend on which release grades."""
    for old, new in (("trapz", "trapezoid"), ("in1d", "isin"), ("row_stack", "vstack")):
        if old not in vars(np):
            setattr(np, old, getattr(np, new))
