"""A Python file or a notebook's code, and which functions it holds work on."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from autograder.intake.entries import Entry
from autograder.intake.outline import Import, Statement, imports_of, outside_brackets, statements_of

# A name, the index of a statement, or the top-level calls of a name or of what a statement defines.
_Node = str | int | tuple[str, str | int]

_DECORATED = re.compile(r"[\w.]+\(.*\)\((\w+)\)")
_FIRST_ARGUMENT = re.compile(r"[\w.]+\(\s*(lambda\b|\w+(?=\s*[,)]))")


def text_of(content: bytes) -> str:
    """Good enough to read names in, whatever the encoding. What runs is the bytes."""
    text = content.decode("utf-8-sig", "surrogateescape").replace("\0", "")
    return text.replace("\r\n", "\n").replace("\r", "\n")


@dataclass(frozen=True, eq=False)
class Source:
    entry: Entry  # where it stands among the student's files
    label: str  # what the student knows it as
    content: bytes
    # For a notebook, or a file that one writes: each cell's number and code.
    cells: tuple[tuple[int, str], ...] = ()
    is_notebook: bool = False
    _versions: dict[str, frozenset[str]] = field(default_factory=dict, init=False)

    @cached_property
    def texts(self) -> list[str]:
        return [code for _, code in self.cells] or [text_of(self.content)]

    @cached_property
    def outlines(self) -> list[list[Statement]]:
        return [statements_of(text) for text in self.texts]

    @cached_property
    def statements(self) -> list[Statement]:
        return [statement for outline in self.outlines for statement in outline]

    @cached_property
    def imports(self) -> list[Import]:
        """Those inside functions too."""
        lines = (line for statement in self.statements for line in statement.lines)
        return [found for line in lines for found in imports_of(line)]

    @cached_property
    def imported(self) -> set[str]:
        """The modules that it imports, by their dotted names and without leading dots."""
        return {found.module.lstrip(".") or found.name for found in self.imports}

    @cached_property
    def stubs(self) -> set[str]:
        return {name for statement in self.statements for name in statement.stubs}

    @cached_property
    def written(self) -> set[str]:
        """The functions that it gives a body."""
        return {name for names, _ in self._roles for name in names}

    @cached_property
    def bound(self) -> set[str]:
        """Every name that it gives a meaning other than a stub, by import or assignment too."""
        return {name for statement in self.statements for name in statement.binds - statement.stubs}

    @cached_property
    def definitions(self) -> list[Statement]:
        """Its statements, less those that overwrite a function with a result or a stub."""
        pairs = zip(self.statements, self._roles, strict=True)
        return [s for s, (_, harmful) in pairs if not harmful and not s.stubs & self.written]

    @cached_property
    def _roles(self) -> list[tuple[set[str], bool]]:
        """For each statement: the functions that it makes, and whether it overwrites one."""
        roles = []
        functions: dict[str, bool] = {}  # as they stand at this point -> whether it is a factory
        protected = {name for s in self.statements for name in s.definitions.keys() - s.stubs}
        for statement in self.statements:
            made = set(statement.definitions) - statement.stubs
            if statement.assignment and _is_function(statement.assignment[1], functions):
                made = {statement.assignment[0]}
            declares = made | set(statement.definitions) | {i.binds for i in statement.imports}
            roles.append((made, not declares and bool(statement.assigns & protected)))
            for name in statement.assigns:
                functions.pop(name, None)
            functions |= {name: _is_factory(statement) for name in made}
            protected |= declares - statement.stubs
        return roles

    def version(self, function: str) -> frozenset[str]:
        """The code that decides what a function does, however it is commented or imported."""
        if function not in self._versions:
            needed = self.needed_for([function])
            own = (s for s in needed if s.definitions or not s.imports or function in s.binds)
            self._versions[function] = frozenset(statement.text for statement in own)
        return self._versions[function]

    def needed_for(self, names: Iterable[str]) -> list[Statement]:
        """The statements that these names depend on, in order."""
        pending: list[_Node] = list(names)
        seen: set[_Node] = set()
        while pending:
            if (node := pending.pop()) not in seen:
                seen.add(node)
                pending += self._dependencies.get(node, ())
        return [statement for index, statement in enumerate(self.definitions) if index in seen]

    @cached_property
    def _dependencies(self) -> dict[_Node, list[_Node]]:
        """A statement needs the names it uses. A name needs whatever binds or may change it."""
        needs: dict[_Node, list[_Node]] = defaultdict(list)
        variables = {name for s in self.definitions for name in s.assigns} - self.written
        for index, statement in enumerate(self.definitions):
            needs[index] += statement.uses
            for name in statement.binds:
                needs[name].append(index)
            for name in statement.uses if statement.top_lines else ():
                needs[name if name in variables else ("calls", name)].append(index)
            # A function that alters a variable does so when it is called.
            for function in statement.definitions:
                needs["calls", index].append(("calls", function))
            for name in statement.changes & variables:
                needs[name].append(("calls", index))
        return needs


def _is_function(value: str, functions: dict[str, bool]) -> bool:
    """Tell `np.vectorize(sigmoid)` and `lambda z: ...` from `accuracy(y, pred)`."""
    shape = outside_brackets(value)
    head = re.split(r"[\s.(:]", shape)[0]
    if head == "lambda" or value in functions:
        return True
    if functions.get(head) and (shape == f"{head}()" or not shape.endswith((")", "]"))):
        return True
    if shape.count("(") == 1 and shape.endswith(")") and head not in ("map", "filter"):
        wrapped = _FIRST_ARGUMENT.match(value)
    else:
        wrapped = _DECORATED.fullmatch(value)
    return wrapped is not None and (wrapped[1] == "lambda" or wrapped[1] in functions)


def _is_factory(statement: Statement) -> bool:
    """Whether it defines a class, or a function that returns a function of its own."""
    for header, *body in statement.definitions.values():
        inner = {line.code[4:].partition("(")[0] for line in body if line.code.startswith("def ")}
        returned = (line.code[7:] for line in body if line.code.startswith("return "))
        if header.code.startswith("class") or any(
            v in inner or v.startswith("lambda") for v in returned
        ):
            return True
    return False
