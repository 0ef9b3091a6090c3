"""Split a module into top-level statements, so that a syntax error costs only one of them."""

import __future__

import ast
import re
from collections.abc import Iterator
from importlib.util import decode_source
from types import CodeType
from typing import NamedTuple

# A line in the first column begins a statement, unless it plainly continues one.
_START = re.compile(r"(?![\s#)\]}]|$|(else|elif|except|finally)\b)")
# After a broken statement, only these are trusted to begin the next.
_SURE_START = re.compile(r"(def|class|async|import|from|if|try|for|with)\b|@|\w+ *[=:(]")
_DEFINITION = re.compile(r"^(?:def|class)\s+(\w+)|^(\w+) *=", re.MULTILINE)
_UNFINISHED = ("never closed", "unterminated triple", "unexpected EOF")
# How many would-be statements a bracket or a string may span in a file that does not parse.
_LONGEST_SPAN = 100
_MOST_BROKEN = 200
_PARSE_ERRORS = (SyntaxError, ValueError, RecursionError, MemoryError)


class Statement(NamedTuple):
    line: int
    # The names that it would bind.
    names: tuple[str, ...]
    code: CodeType | None
    # Why there is no code.
    problem: str = ""

    def mentions(self) -> set[str]:
        """Every name, attribute and one-word string in it."""
        words: set[str] = set()
        waiting = [self.code] if self.code else []
        while waiting:
            code = waiting.pop()
            words.update(code.co_names)
            words.update(
                each for each in code.co_consts if type(each) is str and each.isidentifier()
            )
            waiting += [each for each in code.co_consts if isinstance(each, CodeType)]
        return words


class Undecodable(Exception):
    """Python cannot read the file as text."""


def split_statements(source: bytes, filename: str) -> list[Statement]:
    nodes: list[ast.stmt | Statement]
    try:
        nodes = list(ast.parse(source, filename).body)
    except _PARSE_ERRORS:
        try:
            text = decode_source(source)
        except (SyntaxError, UnicodeError, LookupError):
            raise Undecodable from None
        if text.count("\0") > len(text) // 4:
            raise Undecodable from None
        nodes = list(_salvage([line + "\n" for line in text.split("\n")]))
    return list(_compile(nodes, filename))


def _salvage(lines: list[str]) -> Iterator[ast.stmt | Statement]:
    starts = [0]
    decorated = False
    for index, line in enumerate(lines):
        if _START.match(line):
            if index and not decorated:
                starts.append(index)
            decorated = line.startswith("@")
    starts.append(len(lines))
    at = broken = 0
    while at < len(starts) - 1 and broken < _MOST_BROKEN:
        first = starts[at]
        parsed, length = _parse_shortest(lines, starts[at : at + _LONGEST_SPAN])
        at += length
        if isinstance(parsed, ast.Module):
            yield from ast.increment_lineno(parsed, first).body
            continue
        broken += 1
        while at < len(starts) - 1 and not _SURE_START.match(lines[starts[at]]):
            at += 1
        names = _DEFINITION.findall("".join(lines[first : starts[at]]))
        line_number = first + (getattr(parsed, "lineno", None) or 1)
        yield Statement(line_number, tuple(a or b for a, b in names), None, _describe(parsed))


def _parse_shortest(lines: list[str], starts: list[int]) -> tuple[ast.Module | Exception, int]:
    """Parse from the first start to the nearest later one that completes a statement."""
    errors: list[Exception] = []
    for length, end in enumerate(starts[1:], 1):
        try:
            return ast.parse("".join(lines[starts[0] : end])), length
        except _PARSE_ERRORS as error:
            errors.append(error)
            continued = lines[end - 1].endswith("\\\n")
            if not continued and not any(words in str(error) for words in _UNFINISHED):
                break
    return errors[0], 1


def _compile(nodes: list[ast.stmt | Statement], filename: str) -> Iterator[Statement]:
    flags = 0
    for index, node in enumerate(nodes):
        if isinstance(node, Statement):
            yield node
        # Compiled alone, a later string would replace the module's docstring.
        elif not (index and isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
            for part in _one_name_each(node):
                names = _bound_names(part)
                try:
                    code = compile(ast.Module([part], []), filename, "exec", flags, True)
                except _PARSE_ERRORS as error:
                    line = getattr(error, "lineno", None) or part.lineno
                    yield Statement(line, names, None, _describe(error))
                else:
                    flags |= code.co_flags & __future__.annotations.compiler_flag
                    yield Statement(part.lineno, names, code)


def _one_name_each(node: ast.stmt) -> list[ast.stmt]:
    """`import scipy, numpy` should still import numpy."""
    if isinstance(node, ast.Import):
        return [ast.copy_location(ast.Import([name]), node) for name in node.names]
    if isinstance(node, ast.ImportFrom):
        parts = [ast.ImportFrom(node.module, [name], node.level) for name in node.names]
        return [ast.copy_location(part, node) for part in parts]
    return [node]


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


def _describe(error: Exception) -> str:
    if isinstance(error, SyntaxError):
        # Line numbers inside the message count from the statement, not from the file.
        message = re.sub(r" \(detected at line \d+\)| on line \d+", "", error.msg)
        return f"{type(error).__name__}: {message}"
    return f"Python cannot compile it ({type(error).__name__})"
