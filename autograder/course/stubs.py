"""Make the students' stubs from the reference's signatures and docstrings."""

import ast

from autograder.course.layout import Assignment
from autograder.course.source import SourceFile, bound_names, reference_source
from autograder.errors import CourseError


def stub_sources(assignment: Assignment) -> dict[str, str]:
    """File name -> text."""
    return {f"{module}.py": _stub_module(assignment, module) for module in assignment.modules}


def _stub_module(assignment: Assignment, module: str) -> str:
    source = reference_source(assignment, module)
    functions = [source.function(name) for name in assignment.modules[module]]
    head = [source.segment(source.tree.body[0])] if ast.get_docstring(source.tree) else []
    groups = ("".join(lines) for lines in _imports(assignment, source, functions))
    stubs = [_stub(source, function) for function in functions]
    return "\n\n".join(filter(None, ["\n".join(filter(None, [*head, *groups])), *stubs]))


def _imports(
    assignment: Assignment, source: SourceFile, functions: list[ast.FunctionDef]
) -> tuple[list[str], list[str]]:
    """Libraries, what the signatures need, and graded or given functions. Others would hint."""
    signatures = [part for each in functions for part in (each.args, each.returns) if part]
    mentioned = {n.id for part in signatures for n in ast.walk(part) if isinstance(n, ast.Name)}
    given = {path.stem for path in assignment.given_files()}
    libraries, siblings = [], []
    for node in source.tree.body:
        if isinstance(node, ast.ImportFrom) and node.module in assignment.modules:
            if names := [each.name for each in node.names if each.name in assignment.functions]:
                siblings.append(f"from {node.module} import {', '.join(names)}\n")
        elif isinstance(node, ast.ImportFrom) and node.module in given:
            siblings.append(source.segment(node))
        elif (
            isinstance(node, ast.Import) and node.names[0].name in assignment.settings.libraries
        ) or (not isinstance(node, ast.FunctionDef) and mentioned & set(bound_names(node))):
            libraries.append(source.segment(node))
    return libraries, siblings


def _stub(source: SourceFile, function: ast.FunctionDef) -> str:
    if not ast.get_docstring(function):
        raise CourseError(
            f"{source.path}, line {function.lineno}: give {function.name} a docstring. "
            "It is what students are told to write."
        )
    head = source.lines[function.lineno - 1 : function.body[0].end_lineno]
    indent = head[function.body[0].lineno - function.lineno][: function.body[0].col_offset]
    return "".join(head) + f'{indent}raise NotImplementedError("{function.name}")\n'
