"""Make small changes to the reference, each of which the suite should notice.

The general mutation tools rewrite a project on disk and run a test command for each change, and
know nothing of arrays: no lost transpose, no sum for a mean. So the operators are written here.
"""

import ast
import copy
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from autograder.course import Assignment
from autograder.course.catalogue import reference_submission
from autograder.course.source import SourceFile, bound_names, reference_source
from autograder.submission import Submission

_OPERATORS: dict[type, list[type]] = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Div],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
}
_OPPOSITES = [
    ("mean", "sum"),
    ("min", "max"),
    ("minimum", "maximum"),
    ("argmin", "argmax"),
    ("zeros", "ones"),
    ("any", "all"),
    ("floor", "ceil"),
    ("lower", "upper"),
    ("left", "right"),
]
_OTHER_NAME = {one: other for pair in _OPPOSITES for one, other in (pair, pair[::-1])}
# Calls that are easy to forget: what is left is their first argument.
_FORGETTABLE = {"abs", "sqrt", "exp", "log", "clip", "sort", "sorted", "unique", "cumsum"}
_SYMMETRIC = {"min", "max", "minimum", "maximum", "logaddexp", "add", "multiply"}
_CONTEXTS = (ast.expr, ast.keyword, ast.Assign, ast.AugAssign, ast.Return)


class Mutant(NamedTuple):
    # The function or constant that was changed.
    owner: str
    change: str
    # The graded functions that could show it.
    witnesses: list[str]
    submission: Submission


def mutants(assignment: Assignment) -> Iterator[Mutant]:
    files = reference_submission(assignment).files
    for module, graded in assignment.modules.items():
        source = reference_source(assignment, module)
        for owner, statement, witnesses in _targets(source, graded):
            seen: Counter[str] = Counter()
            for change, changed in _mutations(statement):
                seen[change] += 1
                lines = source.lines.copy()
                lines[source.span(statement)] = [ast.unparse(changed) + "\n"]
                submission = Submission(files | {f"{module}.py": "".join(lines).encode()})
                suffix = f" #{seen[change]}" if seen[change] > 1 else ""
                yield Mutant(owner, change + suffix, witnesses, submission)


def _targets(source: SourceFile, graded: list[str]) -> Iterator[tuple[str, ast.stmt, list[str]]]:
    users = {name: source.needed_by(source.function(name)) for name in graded}
    for statement in source.tree.body:
        name = next(bound_names(statement), "")
        if name in graded:
            yield name, statement, [name]
        elif witnesses := [function for function in graded if statement in users[function]]:
            yield name, statement, witnesses


def _mutations(statement: ast.stmt) -> Iterator[tuple[str, ast.stmt]]:
    """(a description of the change, a changed copy of the statement)"""
    for parent, node in _mutable_nodes(statement):
        for replacement in _replacements(node):
            # A lone constant says too little about where it is.
            in_context = isinstance(node, ast.Constant) and isinstance(parent, _CONTEXTS)
            shown = parent if in_context else node
            before, after = ast.unparse(shown), ast.unparse(_swapped(shown, node, replacement))
            if before != after:
                yield f"{before} -> {after}", _swapped(statement, node, replacement)


def _mutable_nodes(parent: ast.AST) -> Iterator[tuple[ast.AST, ast.AST]]:
    """All but annotations, docstrings and the messages of exceptions."""
    skipped = [getattr(parent, field, None) for field in ("annotation", "returns")]
    for node in ast.iter_child_nodes(parent):
        is_text = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if not (is_text or isinstance(node, ast.Raise) or node in skipped):
            yield parent, node
            yield from _mutable_nodes(node)


def _swapped[T: ast.AST](tree: T, old: ast.AST, new: ast.AST) -> T:
    return copy.deepcopy(tree, {id(old): new})


def _replacements(node: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.BinOp() | ast.AugAssign() | ast.BoolOp():
            for operator in _OPERATORS.get(type(node.op), []):
                yield _with(node, op=operator())
            if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub):
                yield node.left
        case ast.Compare(ops=[first, *rest]):
            for operator in _OPERATORS.get(type(first), []):
                yield _with(node, ops=[operator(), *rest])
        case ast.UnaryOp(operand=inner) | ast.Attribute(value=inner, attr="T"):
            yield inner
        case ast.Constant():
            yield from map(ast.Constant, _other_constants(node.value))
        case ast.Return(value=ast.Tuple(elts=[first, second, *rest])):
            yield _with(node, value=ast.Tuple([second, first, *rest], ast.Load()))
        case ast.Call():
            yield from _other_calls(node)


def _other_constants(value: object) -> list[Any]:
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int):
        return [value + 1, value - 1]
    if isinstance(value, float):
        return [value * 2 if value else 1.0]
    return [_OTHER_NAME[value]] if isinstance(value, str) and value in _OTHER_NAME else []


def _other_calls(call: ast.Call) -> Iterator[ast.AST]:
    field = "attr" if isinstance(call.func, ast.Attribute) else "id"
    name = getattr(call.func, field, "")
    if name in _OTHER_NAME:
        yield _with(call, func=_with(call.func, **{field: _OTHER_NAME[name]}))
    if name in _FORGETTABLE and call.args:
        yield call.args[0]
    if len(call.args) > 1 and name not in _SYMMETRIC:
        yield _with(call, args=[call.args[1], call.args[0], *call.args[2:]])
    for keyword in call.keywords:
        yield _with(call, keywords=[each for each in call.keywords if each is not keyword])


def _with[T: ast.AST](node: T, **fields: Any) -> T:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed
