"""Compile a module's top-level statements one by one."""

import __future__

import ast
import copy
from collections.abc import Iterator
from types import CodeType
from typing import NamedTuple

from autograder.running.salvage import PARSE_ERRORS, Broken, describe, parse

_STRING_ANNOTATIONS = __future__.annotations.compiler_flag


class Statement(NamedTuple):
    line: int
    # The names that it binds.
    names: tuple[str, ...]
    node: ast.stmt
    code: CodeType

    @property
    def is_stub(self) -> bool:
        """Whether it defines a function that only raises NotImplementedError."""
        if not isinstance(self.node, ast.FunctionDef):
            return False
        *before, last = self.node.body
        raises = isinstance(last, ast.Raise) and "NotImplementedError" in ast.unparse(last)
        return raises and len(before) == bool(ast.get_docstring(self.node))

    def mentions(self) -> set[str]:
        """Every name, attribute and one-word string in it."""
        words: set[str] = set()
        waiting = [self.code]
        while waiting:
            code = waiting.pop()
            words.update(code.co_names)
            words.update(
                text for text in code.co_consts if type(text) is str and text.isidentifier()
            )
            waiting += [each for each in code.co_consts if isinstance(each, CodeType)]
        return words


def split_statements(source: bytes, filename: str) -> Iterator[Statement | Broken]:
    flags = 0
    for index, node in enumerate(parse(source, filename)):
        if isinstance(node, Broken):
            yield node
        # Compiled alone, a later string would replace the module's docstring.
        elif not (index and isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
            for part in _one_import_each(node):
                names, alone = _bound_names(part), ast.Module([part], [])
                try:
                    code = compile(alone, filename, "exec", flags, dont_inherit=True)
                except PARSE_ERRORS as error:
                    line = getattr(error, "lineno", None) or part.lineno
                    yield Broken(line, names, describe(error))
                else:
                    flags |= code.co_flags & _STRING_ANNOTATIONS
                    yield Statement(part.lineno, names, part, code)


def _one_import_each(node: ast.stmt) -> list[ast.stmt]:
    """`import matplotlib, numpy` should still import numpy, inside a `try` too."""
    if isinstance(node, ast.Import | ast.ImportFrom):
        return [_with(node, "names", [name]) for name in node.names]
    if (
        isinstance(node, ast.Try)
        and not (node.orelse or node.finalbody)
        and all(isinstance(each, ast.Import | ast.ImportFrom) for each in node.body)
    ):
        return [_with(node, "body", [one]) for each in node.body for one in _one_import_each(each)]
    return [node]


def _with(node: ast.stmt, field: str, value: object) -> ast.stmt:
    changed = copy.copy(node)
    setattr(changed, field, value)
    return changed


def _bound_names(node: ast.stmt) -> tuple[str, ...]:
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return (node.name,)
    names = []
    for inner in ast.walk(node):
        if isinstance(inner, ast.alias):
            names.append(inner.asname or inner.name.partition(".")[0])
        elif isinstance(inner, ast.Name) and isinstance(inner.ctx, ast.Store):
            names.append(inner.id)
    return tuple(names)
