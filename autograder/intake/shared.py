"""A notebook, or one file with several modules' functions, as a module that the others import."""

from autograder.intake.outline import Import, Line, Statement, imports_of
from autograder.intake.source import Source
from autograder.submission import Origin


def origin_of(source: Source) -> Origin:
    cells, line = [], 1
    for number, code in source.cells:
        cells.append((line, number))
        line += code.count("\n") + 1
    return Origin(source.label, tuple(cells))


def thin_module(suppliers: dict[str, set[str]]) -> bytes:
    """Everything is imported, so that a misspelt name can still be found and suggested."""
    lines = [f"from {name} import *" for name in suppliers]
    if len(suppliers) > 1:
        lines += [f"from {name} import {f}" for name in suppliers for f in sorted(suppliers[name])]
    return "".join(f"{line}\n" for line in lines).encode()


def shared_module(source: Source, name: str, modules: set[str], graded: set[str]) -> bytes:
    """The source, line for line, without what would undo its own definitions.

    It stands for `modules`, so it cannot import from them. Of a notebook only the definitions
    stay, with the statements that they need.
    """
    kept, result = _kept(source, graded), []
    for text, outline in zip(source.texts, source.outlines, strict=True):
        rows = text.split("\n")
        for statement in outline:
            for line in statement.top_lines:
                if (code := _redirected(line, source, name, modules)) is not None:
                    _overwrite(rows, range(line.start, line.stop), line.indent + code)
            if statement not in kept:
                _overwrite(rows, statement.span, "")
        result += rows
    return "\n".join([*result, ""]).encode(errors="surrogateescape")


def _kept(source: Source, graded: set[str]) -> set[Statement]:
    if source.is_notebook:
        return set(source.needed_for(graded | source.written | {"*", "annotations"}))
    harmless = (statement for statement in source.statements if not statement.binds & graded)
    return {*source.definitions, *harmless}


def _overwrite(rows: list[str], span: range, code: str) -> None:
    rows[span.start : span.stop] = [code, *[""] * (len(span) - 1)]


def _redirected(line: Line, source: Source, name: str, modules: set[str]) -> str | None:
    """An import line without its imports of what the source itself defines, if it has any."""
    imports = imports_of(line)
    if not line.code.startswith(("import ", "from ", "lazy ")) or ";" in line.code:
        return None
    if not any(i.module.lstrip(".") in modules or i.binds in source.written for i in imports):
        return None
    codes = [
        _import_code(found, name, modules) for found in imports if found.binds not in source.written
    ]
    return "; ".join(filter(None, codes)) or "pass"


def _import_code(found: Import, name: str, modules: set[str]) -> str:
    alias = f" as {found.alias}" if found.alias else ""
    if found.module.lstrip(".") not in modules:
        start = (
            f"from {found.module} import {found.name}" if found.name else f"import {found.module}"
        )
        return start + alias
    if not found.name:
        return f"import {name} as {found.binds}"
    # Looked up when it is called, since the definition may come later.
    return alias and f"{found.alias} = lambda *args, **kwargs: {found.name}(*args, **kwargs)"
