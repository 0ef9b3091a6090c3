"""The outline is checked against Python's own parser, on code that Python ships."""

import ast
import inspect
import symtable
from importlib import import_module

import pytest

from autograder.intake.outline import statements_of


def globals_read(table):
    read = (symbol for symbol in table.get_symbols() if symbol.is_referenced())
    names = {symbol.get_name() for symbol in read if symbol.is_global()}
    return names.union(*map(globals_read, table.get_children())) - {"__class__"}


@pytest.mark.parametrize("module", ["shutil", "statistics", "dataclasses", "ntpath", "tokenize"])
def test_statements_end_where_python_ends_them_and_no_used_name_is_missed(module):
    text = inspect.getsource(import_module(module))
    statements = statements_of(text)
    assert {s.span.stop for s in statements} == {n.end_lineno for n in ast.parse(text).body}
    for statement in statements:
        code = "\n".join(statement.rows[statement.span.start : statement.span.stop])
        # Python 3.14 and later add this name themselves: it is nowhere in the source.
        read = globals_read(symtable.symtable(code, module, "exec")) - {
            "__conditional_annotations__"
        }
        assert read <= statement.uses
