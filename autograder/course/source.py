"""Read the functions out of a course's source files."""

import ast
from collections.abc import Iterator
from pathlib import Path

from autograder.course.layout import Assignment
from autograder.errors import CourseError


class SourceFile:
    def __init__(self, path: Path) -> None:
        try:
            self.text = path.read_text(encoding="utf-8-sig")
            self.tree = ast.parse(self.text, path.name)
        except FileNotFoundError:
            raise CourseError(f"{path} is missing. Write it, or drop it from [points].") from None
        except (SyntaxError, UnicodeError) as error:
            raise CourseError(f"{path}: {error}") from None
        self.path = path
        self.lines = [line + "\n" for line in self.text.removesuffix("\n").split("\n")]
        self.definitions = [node for node in self.tree.body if isinstance(node, ast.FunctionDef)]
        self.functions = {node.name: node for node in self.definitions}

    def function(self, name: str) -> ast.FunctionDef:
        if name not in self.functions:
            raise CourseError(
                f"{self.path} has no function {name}. Write it, or drop it from [points]."
            )
        return self.functions[name]

    def span(self, node: ast.stmt) -> slice:
        """The node's lines, with its decorators."""
        first = min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
        return slice(first - 1, node.end_lineno)

    def segment(self, node: ast.stmt) -> str:
        return "".join(self.lines[self.span(node)])

    def needed_by(self, node: ast.stmt) -> list[ast.stmt]:
        """The top-level statements that define what `node` uses, directly or not, in order."""
        needed, waiting = {node}, [node]
        while waiting:
            used = {each.id for each in ast.walk(waiting.pop()) if isinstance(each, ast.Name)}
            found = {each for each in self.tree.body if used & set(bound_names(each))} - needed
            needed |= found
            waiting += found
        return [each for each in self.tree.body if each in needed and each is not node]


def bound_names(node: ast.stmt) -> Iterator[str]:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        yield node.name
    elif isinstance(node, ast.Import | ast.ImportFrom):
        yield from (alias.asname or alias.name.partition(".")[0] for alias in node.names)
    elif isinstance(node, ast.Assign | ast.AnnAssign):
        stored = (each for each in ast.walk(node) if isinstance(each, ast.Name))
        yield from (each.id for each in stored if isinstance(each.ctx, ast.Store))


def reference_source(assignment: Assignment, module: str) -> SourceFile:
    return SourceFile(assignment.reference_dir / f"{module}.py")
