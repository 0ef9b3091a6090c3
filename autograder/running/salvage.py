"""Parse what can be parsed of a file, so that a syntax error costs only its own statement."""

import ast
import re
from collections.abc import Iterator
from importlib.util import decode_source
from typing import NamedTuple

PARSE_ERRORS = (SyntaxError, ValueError, RecursionError, MemoryError)

# A line in the first column begins a statement, unless it plainly continues one.
_START = re.compile(r"(?![ \t\f\n#)\]}]|(else|elif|except|finally)\b)")
_DEFINITION = re.compile(r"(?:\A\s*|^)(?:def|class)\s+(\w+)|^(\w+) *=", re.MULTILINE)
_OPEN_STRING = "unterminated triple"
_UNFINISHED = ("never closed", _OPEN_STRING, "unexpected EOF")
# How many would-be statements a bracket or a string may span.
_LONGEST_SPAN = 100
_MOST_BROKEN = 200


class Broken(NamedTuple):
    line: int
    # The names that it would have bound.
    names: tuple[str, ...]
    problem: str


class Undecodable(Exception):
    """Python cannot read the file as text."""


def parse(source: bytes, filename: str) -> list[ast.stmt | Broken]:
    try:
        return list(ast.parse(source, filename).body)
    except PARSE_ERRORS:
        pass
    try:
        # Python itself overlooks undecodable bytes in a comment.
        text = decode_source(re.sub(rb"(?m)(^|\s)#[^\n'\"]*[\x80-\xff][^\n'\"]*$", rb"\1", source))
    except SyntaxError, UnicodeError, LookupError:
        raise Undecodable from None
    if text.count("\0") > len(text) // 4:
        raise Undecodable
    # A line that only looks blank, as after pasting from a web page, is taken as blank.
    return list(_salvage([f"{line}\n" if line.strip() else "\n" for line in text.split("\n")]))


def describe(error: Exception) -> str:
    if isinstance(error, SyntaxError):
        # Line numbers inside the message count from the statement, not from the file.
        message = re.sub(r" \(detected at line \d+\)| on line \d+", "", error.msg)
        return f"{type(error).__name__}: {message}"
    return f"Python cannot compile it ({type(error).__name__})"


def _salvage(lines: list[str]) -> Iterator[ast.stmt | Broken]:
    starts = [*_starts(lines), len(lines)]
    at = broken = 0
    while at < len(starts) - 1 and broken < _MOST_BROKEN:
        first = starts[at]
        parsed, length = _parse_shortest(lines, starts[at : at + _LONGEST_SPAN])
        at += length
        if isinstance(parsed, ast.Module):
            yield from ast.increment_lineno(parsed, first).body
            continue
        broken += 1
        yield from _rescue(lines[first : starts[at]], first, parsed)


def _rescue(lines: list[str], offset: int, error: Exception) -> Iterator[ast.stmt | Broken]:
    """Keep what is whole of a statement and the stray lines that were taken for part of it."""
    culprit = min(getattr(error, "lineno", None) or 1, len(lines)) - 1
    definitions = [at for at in range(1, culprit) if lines[at].lstrip().startswith("def ")]
    for stray in (culprit, *definitions[-1:]):
        if whole := _whole_before(lines[:stray], lines[stray]):
            yield from ast.increment_lineno(whole, offset).body
            break
    else:
        stray = 0
    if imports := _only_imports(lines[stray:]):
        # Every function may need them, so one stray space must not cost them all.
        yield from ast.increment_lineno(imports, offset + stray).body
        return
    names = _DEFINITION.findall("".join(lines[stray:]))
    yield Broken(offset + culprit + 1, tuple(one or other for one, other in names), describe(error))


def _starts(lines: list[str]) -> Iterator[int]:
    yield 0
    decorated = False
    for index, line in enumerate(lines):
        if _START.match(line):
            if index and not decorated:
                yield index
            decorated = line.startswith("@")


def _parse_shortest(lines: list[str], starts: list[int]) -> tuple[ast.Module | Exception, int]:
    """Parse from the first start to the nearest later one that completes a statement."""
    errors: list[Exception] = []
    for length, end in enumerate(starts[1:], 1):
        try:
            return ast.parse("".join(lines[starts[0] : end])), length
        except PARSE_ERRORS as error:
            errors.append(error)
            continued = lines[end - 1].endswith("\\\n")
            if not continued and not any(words in str(error) for words in _UNFINISHED):
                break
    # A string that closes before the next definition was never the trouble.
    spanned = (lines[start] for start in starts[1 : len(errors)])
    if _OPEN_STRING in str(errors[0]) and not any(map(_DEFINITION.match, spanned)):
        return errors[-1], len(errors)
    return errors[0], 1


def _whole_before(lines: list[str], culprit: str) -> ast.Module | None:
    """The statement above a bad line, if the line is only a stray after it."""
    try:
        module = ast.parse("".join(lines))
    except PARSE_ERRORS:
        return None
    last = module.body[-1] if module.body else None
    if not hasattr(last, "body"):
        return module
    if isinstance(last, ast.FunctionDef) and isinstance(last.body[-1], ast.Return | ast.Raise):
        indent = len(culprit) - len(culprit.lstrip(" \t"))
        is_outside = indent < last.body[-1].col_offset or culprit.lstrip().startswith("def ")
        return module if is_outside else None
    return None


def _only_imports(lines: list[str]) -> ast.Module | None:
    try:
        module = ast.parse("".join(line.lstrip(" \t") for line in lines))
    except PARSE_ERRORS:
        return None
    imports = [isinstance(each, ast.Import | ast.ImportFrom) for each in module.body]
    return module if imports and all(imports) else None
