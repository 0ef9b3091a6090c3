"""Reduce code to its shape: what is left when names, comments and layout are taken away.

The code is a student's. It is parsed, never run.
"""

import ast
import builtins
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.util import decode_source
from typing import Any

from msgspec import Struct

from autograder.course import Assignment
from autograder.intake.outline import statements_of
from autograder.submission import Submission

# Several times a whole solution. It keeps one huge upload from slowing the class down.
MAX_CHARACTERS = 60_000
MAX_PIECES = 100
# Much longer code can nest deeply enough to crash Python's parser.
MAX_PIECE_CHARACTERS = 12_000

_BUILTINS = frozenset(dir(builtins))
_BLOCKS = (ast.stmt, ast.ExceptHandler, ast.match_case)
_IGNORED_FIELDS = {"annotation", "returns", "ctx"}


class Statement(Struct, frozen=True, array_like=True):
    # Words with a space between them.
    shape: str
    # Offsets into the piece's lines.
    lines: tuple[int, ...]


class Piece(Struct, frozen=True):
    """One function or method."""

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
    for node in _functions(nodes):
        with suppress(RecursionError):
            pieces.append(_piece(node, lines, known, submission.place(path, node.lineno)))
    return [piece for piece in pieces if piece.statements]


def _functions(nodes: Iterable[ast.AST]) -> Iterator[ast.FunctionDef]:
    """Functions and methods. One that is inside another is part of it."""
    for node in nodes:
        if isinstance(node, ast.FunctionDef):
            yield node
        elif isinstance(node, ast.ClassDef | ast.Try | ast.With | ast.If):
            yield from _functions(node.body)


def _parse(text: str) -> Iterator[ast.stmt]:
    """Parse each statement alone, so that a syntax error hides only the one that holds it."""
    for statement in statements_of(text):
        span = statement.span
        code = "\n".join(statement.rows[span.start : span.stop])
        if len(code) <= MAX_PIECE_CHARACTERS and (statement.definitions or statement.imports):
            with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
                with warnings.catch_warnings():
                    warnings.simplefilter("ignore")
                    module = ast.parse("\n" * span.start + code)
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
    statements = tuple(
        Statement(shape, tuple(offsets[number] for number in span if number in offsets))
        for shape, span in sorted(_statements(node, known))
    )
    return Piece(node.name, place, "\n".join(lines[number - 1] for number in numbers), statements)


def _statements(definition: ast.AST, known: dict[str, str]) -> Iterator[tuple[str, list[int]]]:
    """Each statement's shape and lines. A value that is named and used once is read in place."""
    nodes = list(_walk(definition))
    names = known | _own_names(nodes)
    uses = Counter((n.id, type(n.ctx)) for n in nodes if isinstance(n, ast.Name))
    lines_of: dict[str, list[int]] = {}
    for statement in (node for node in nodes[1:] if isinstance(node, ast.stmt)):
        used: list[str] = []
        shape = " ".join(_words(_essence(statement), names, used))
        lines = [*_span(statement), *(line for name in used for line in lines_of.get(name, ()))]
        match statement:
            case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)) if (
                uses[name, ast.Store] == 1 and uses[name, ast.Load] <= 1 and names[name] == "_"
            ):
                names[name], lines_of[name] = shape, lines
            case _ if " " in shape:
                yield shape, lines


def _own_names(nodes: list[ast.AST]) -> dict[str, str]:
    """Variables all read alike. Parameters are told apart by position, which renaming keeps."""
    stored = (n for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store))
    parameters = (node.arg for node in nodes if isinstance(node, ast.arg))
    names = {node.id: "_" for node in stored}
    return names | {name: f"_{position}" for position, name in enumerate(parameters)}


def _walk(node: ast.AST) -> Iterator[ast.AST]:
    """Every node that does work, in the order written."""
    match node:
        case ast.Expr(ast.Constant() | ast.Call(ast.Name("print"))):
            return
        case ast.Pass() | ast.Import() | ast.ImportFrom():
            return
    yield node
    for child in ast.iter_child_nodes(node):
        yield from _walk(child)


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


def _span(statement: ast.stmt) -> range:
    """Of a loop or a branch, only the heading counts: its body is statements of their own."""
    compound = any(isinstance(child, _BLOCKS) for child in ast.iter_child_nodes(statement))
    last = statement.lineno if compound else statement.end_lineno or statement.lineno
    return range(statement.lineno, last + 1)


def _words(node: ast.AST, names: dict[str, str], used: list[str]) -> list[str]:
    """Spell out a node, and add the names that it holds to `used`."""
    match node:
        case ast.Name(name):
            used.append(name)
            return names.get(name, "_").split()
        case ast.Constant(int() | float() as number):
            return [f"{number:g}" if abs(number) < 1e300 else "huge"]
        case ast.Constant(value):
            return [type(value).__name__]
        case ast.Attribute(owner, name):
            return [*_words(owner, names, used), name]
        case ast.BinOp(left, operator, right):
            sides = [_words(left, names, used), _words(right, names, used)]
            first, second = sorted(sides) if isinstance(operator, (ast.Add, ast.Mult)) else sides
            return [type(operator).__name__, *first, *second]
    words = [type(node).__name__]
    for field, content in ast.iter_fields(node):
        for child in content if isinstance(content, list) else [content]:
            wanted = field not in _IGNORED_FIELDS and not isinstance(child, _BLOCKS)
            if wanted and isinstance(child, ast.AST):
                words += _words(child, names, used)
    return words
