"""Changes that the catalogue does not hold: a slip of the pen, and a copier's disguise."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass

from autograder.course import Assignment
from autograder.course.source import reference_source
from autograder.submission import Submission

_SLIPS = {" - ": " + ", " + ": " - ", " / ": " * "}


@dataclass(frozen=True)
class Slip:
    """One wrong operator in a function of the reference."""

    function: str
    before: bytes
    after: bytes

    def apply(self, submission: Submission) -> Submission:
        files = ((path, text.replace(b"\r\n", b"\n")) for path, text in submission.files.items())
        return Submission({path: text.replace(self.before, self.after) for path, text in files})


def slips(assignment: Assignment) -> Iterator[Slip]:
    """Last function first, as fewer others call it. Only in a `return`, so no loop runs away."""
    for function, module in reversed(assignment.functions.items()):
        source = reference_source(assignment, module)
        node = source.function(function)
        whole, last = source.segment(node), source.segment(node.body[-1])
        for right, wrong in _SLIPS.items():
            if isinstance(node.body[-1], ast.Return) and right in last:
                slipped = whole.removesuffix(last) + last.replace(right, wrong, 1)
                yield Slip(function, whole.encode(), slipped.encode())


def disguise(submission: Submission) -> Submission:
    """The same program with other variable names, another layout and no comments."""
    files = {}
    for path, text in submission.files.items():
        tree = ast.parse(text)
        for node in tree.body:
            if isinstance(node, ast.FunctionDef):
                _rename_variables(node)
        files[path] = f"{ast.unparse(tree)}\n".encode()
    return Submission(files)


def _rename_variables(function: ast.FunctionDef) -> None:
    nodes = list(ast.walk(function))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    fixed = {"_", *(node.arg for node in nodes if isinstance(node, ast.arg))}
    fixed.update(*(node.names for node in nodes if isinstance(node, ast.Global | ast.Nonlocal)))
    own = {name.id for name in names if isinstance(name.ctx, ast.Store)} - fixed
    for name in names:
        if name.id in own:
            name.id = f"my_{name.id}"
