"""Run a student's module one top-level statement at a time, so that one bad line costs little."""

import ast
import warnings
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from autograder.running.importing import NotAllowed
from autograder.running.outcome import describe_error
from autograder.running.salvage import Broken, Undecodable
from autograder.running.statements import Statement, split_statements

NO_FILE = "this file was not handed in."
# Forty lines that all lack `plt` must not crowd out a notice that matters.
_MOST_ALIKE = 3


@dataclass(frozen=True)
class Notice:
    file: str
    line: int
    text: str
    # The thing is absent, rather than there and broken.
    missing: bool = False


class Loader:
    """`root` is the submission's folder, with a separator at its end.

    before_statement: told (file, line) of what is about to run; returns a reason to skip it.
    """

    def __init__(
        self,
        root: str,
        before_statement: Callable[[str, int], str | None],
        after_statement: Callable[[ModuleType], None],
    ) -> None:
        self.notices: list[Notice] = []
        # (file, name) -> why the statement that would have bound it was skipped
        self.lost: dict[tuple[str, str], Notice] = {}
        # A name -> the names in the statements that make it.
        self.mentions: defaultdict[str, set[str]] = defaultdict(set)
        self._root, self._before, self._after = root, before_statement, after_statement
        self._running: list[tuple[str, int]] = []
        self._failed_imports: list[tuple[Statement, ModuleType, Notice]] = []

    def file_of(self, module: ModuleType) -> str:
        return Path(module.__file__ or "").relative_to(self._root).as_posix()

    def execute(self, module: ModuleType) -> Notice | None:
        """Returns why, if the file could not be read at all."""
        file, path = self.file_of(module), Path(module.__file__ or "")
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                statements = list(split_statements(path.read_bytes(), str(path)))
        except OSError:
            return self.note(Notice(file, 0, NO_FILE, missing=True))
        except Undecodable:
            text = "Python cannot read this file. Save it as plain text with the encoding UTF-8."
            return self.note(Notice(file, 0, text))
        for statement in _without_needless_stubs(statements):
            if isinstance(statement, Broken):
                self._skip(statement, file, statement.problem)
            else:
                self._run(statement, module, file)
        return None

    def retry_imports(self) -> None:
        """In a cycle, an import fails only because the other module has not finished yet."""
        for statement, module, notice in self._failed_imports.copy():
            with suppress(Exception):
                exec(statement.code, vars(module))
                self.notices[:] = [each for each in self.notices if each is not notice]

    def note(self, notice: Notice) -> Notice:
        alike = [
            each for each in self.notices if (each.file, each.text) == (notice.file, notice.text)
        ]
        if notice not in alike and not ("NameError" in notice.text and len(alike) >= _MOST_ALIKE):
            self.notices.append(notice)
        return notice

    def _run(self, statement: Statement, module: ModuleType, file: str) -> None:
        if why := self._before(file, statement.line):
            self._skip(statement, file, why)
            return
        mentions = statement.mentions()
        # One that binds no name, such as `table["f"] = f`, may change any that it mentions.
        for name in statement.names or mentions:
            self.mentions[name] |= mentions
        self._running.append((file, statement.line))
        try:
            exec(statement.code, vars(module))
        except NotAllowed as error:
            self._skip(statement, file, str(error))
        except (Exception, SystemExit) as error:
            raised = describe_error(error, self._root)
            notice = self._skip(statement, file, f"{raised.name}: {raised.message}")
            if (
                isinstance(statement.node, ast.ImportFrom)
                and isinstance(error, ImportError)
                and error.path
            ):
                self._failed_imports.append((statement, module, notice))
        self._running.pop()
        if self._running:
            self._before(*self._running[-1])
        self._after(module)

    def _skip(self, statement: Statement | Broken, file: str, problem: str) -> Notice:
        notice = Notice(file, statement.line, f"skipped this statement. {problem}".rstrip(": "))
        self.lost.update({(file, name): notice for name in statement.names})
        return self.note(notice)


def _without_needless_stubs(statements: list[Statement | Broken]) -> list[Statement | Broken]:
    """A stub that was left in gives way to the student's own attempt, above it or below."""
    stubs = [each for each in statements if isinstance(each, Statement) and each.is_stub]
    attempts = [
        each
        for each in statements
        if isinstance(each, Broken) or (isinstance(each.node, ast.FunctionDef) and not each.is_stub)
    ]
    attempted = {name for each in attempts for name in each.names}
    needless = {id(stub) for stub in stubs if stub.names[0] in attempted}
    return [each for each in statements if id(each) not in needless]
