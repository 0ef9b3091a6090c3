"""Reduce code to its shape: what is left when names, comments and layout are taken away.

The code is a student's. It is parsed, never run.
"""

import ast
import builtins
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from importlib.util import decode_source
from typing import Any

from msgspec import Struct

from autograder.course import Assignment
from autograder.submission import Submission

# Several times a whole solution. It keeps one huge upload from slowing the class down.
MAX_CHARACTERS = 60_000
MAX_PIECES = 100

_BUILTINS = frozenset(dir(builtins))
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_BLOCKS = (ast.stmt, ast.ExceptHandler, ast.match_case)
_IGNORED_FIELDS = {"annotation", "returns", "ctx"}


class Statement(Struct, frozen=True, array_like=True):
    # Offsets into the piece's lines, the end excluded.
    start: int
    end: int
    # Words with a space between them.
    shape: str


class Piece(Struct, frozen=True):
    """One function or class."""

    name: str
    # Where the student would look for it.
    place: str
    # As written, without the docstring.
    source: str
    statements: tuple[Statement, ...]


class Fingerprint(Struct, frozen=True):
    pieces: tuple[Piece, ...] = ()


def fingerprint(assignment: Assignment, submission: Submission) -> Fingerprint:
    """Describe a submission for `find_leads`. Code that Python cannot read is left out."""
    pieces: list[Piece] = []
    room = MAX_CHARACTERS
    for path, text in _sources(assignment, submission):
        pieces += _pieces(assignment, submission, path, text[:room])
        room = max(0, room - len(text))
    return Fingerprint(tuple(pieces[:MAX_PIECES]))


def _sources(assignment: Assignment, submission: Submission) -> Iterator[tuple[str, str]]:
    """The assignment's modules, then the student's own. The handout's scripts are nobody's work."""
    modules = [f"{module}.py" for module in assignment.modules]
    helpers = [
        path
        for path in sorted(submission.files)
        if path.endswith(".py") and not (assignment.handout_dir / path).is_file()
    ]
    for path in dict.fromkeys(modules + helpers):
        with suppress(KeyError, SyntaxError, ValueError, LookupError):
            yield path, decode_source(submission.files[path])


def _pieces(assignment: Assignment, submission: Submission, path: str, text: str) -> list[Piece]:
    lines = text.split("\n")
    nodes = list(_parse(text))
    known = {name: name for name in (*_BUILTINS, *assignment.functions)}
    known |= _imported(nodes, assignment)
    pieces = []
    for node in nodes:
        if isinstance(node, (*_FUNCTIONS, ast.ClassDef)):
            with suppress(RecursionError):
                pieces.append(_piece(node, lines, known, submission.place(path, node.lineno)))
    return [piece for piece in pieces if piece.statements]


def _parse(text: str) -> Iterator[ast.stmt]:
    """Parse each definition alone, so that a syntax error hides only the one that holds it."""
    line = 0
    for chunk in re.split(r"^(?=def \w+\(|class \w+[(:])", text, flags=re.MULTILINE):
        # A decorator at the end of a chunk belongs to the next one.
        code = "\n" * line + re.sub(r"^@.*", "", chunk, flags=re.MULTILINE)
        line += chunk.count("\n")
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                module = ast.parse(code)
            yield from module.body


def _imported(nodes: list[ast.stmt], assignment: Assignment) -> dict[str, str]:
    """Give each imported name its true one. A module gets "", so `np.exp` reads as `exp`."""
    names: dict[str, str] = {}
    for node in nodes:
        if isinstance(node, ast.Import):
            names |= {alias.asname or alias.name: "" for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            library = (node.module or "").partition(".")[0] in (
                "math",
                *assignment.settings.libraries,
            )
            names |= {
                alias.asname or alias.name: alias.name
                for alias in node.names
                if library or alias.name in assignment.functions
            }
    return names


def _piece(node: Any, lines: list[str], known: dict[str, str], place: str) -> Piece:
    numbers = list(range(node.lineno, node.end_lineno + 1))
    if ast.get_docstring(node, clean=False) is not None:
        docstring = range(max(node.body[0].lineno, node.lineno + 1), node.body[0].end_lineno + 1)
        numbers = [number for number in numbers if number not in docstring]
    offsets = {number: offset for offset, number in enumerate(numbers)}
    inside = list(ast.walk(node))
    names = known | _own_names(inside)
    statements = [
        Statement(offsets.get(each.lineno, 0), offsets.get(_last_line(each), 0) + 1, shape)
        for each in inside[1:]
        if isinstance(each, ast.stmt) and _does_work(each)
        if " " in (shape := " ".join(_words(_essence(each), names)))
    ]
    source = "\n".join(lines[number - 1] for number in numbers)
    return Piece(node.name, place, source, tuple(sorted(statements, key=lambda each: each.shape)))


def _own_names(nodes: list[ast.AST]) -> dict[str, str]:
    """Variables all read alike. Parameters are told apart by position, which renaming keeps."""
    stored = (n for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store))
    parameters = (node.arg for node in nodes if isinstance(node, ast.arg))
    names = {node.id: "_" for node in stored}
    return names | {name: f"_{position}" for position, name in enumerate(parameters)}


def _does_work(statement: ast.stmt) -> bool:
    match statement:
        case ast.Expr(ast.Constant() | ast.Call(ast.Name("print"))):
            return False
        case ast.Pass() | ast.Import() | ast.ImportFrom():
            return False
    return True


def _essence(statement: ast.stmt) -> ast.AST:
    """What is computed, whether it is then named, returned or added in place."""
    match statement:
        case (
            ast.Assign([ast.Name()], value)
            | ast.AnnAssign(ast.Name(), _, ast.expr() as value)
            | ast.Return(ast.expr() as value)
        ):
            return value
        case ast.AugAssign(target, operator, value):
            return ast.BinOp(target, operator, value)
    return statement


def _last_line(statement: ast.stmt) -> int:
    """Of a loop or a branch, only the heading counts: its body is statements of their own."""
    compound = any(isinstance(child, _BLOCKS) for child in ast.iter_child_nodes(statement))
    return statement.lineno if compound else statement.end_lineno or statement.lineno


def _words(node: ast.AST, names: dict[str, str]) -> list[str]:
    match node:
        case ast.Name(name):
            return names.get(name, "_").split()
        case ast.Constant(int() | float() as number):
            return [f"{number:g}" if abs(number) < 1e300 else "huge"]
        case ast.Constant(value):
            return [type(value).__name__]
        case ast.Attribute(owner, name):
            return [*_words(owner, names), name]
        case ast.BinOp(left, operator, right):
            sides = [_words(left, names), _words(right, names)]
            first, second = sorted(sides) if isinstance(operator, (ast.Add, ast.Mult)) else sides
            return [type(operator).__name__, *first, *second]
    words = [type(node).__name__]
    for field, content in ast.iter_fields(node):
        for child in content if isinstance(content, list) else [content]:
            wanted = field not in _IGNORED_FIELDS and not isinstance(child, _BLOCKS)
            if wanted and isinstance(child, ast.AST):
                words += _words(child, names)
    return words
