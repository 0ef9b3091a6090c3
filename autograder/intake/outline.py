"""The top-level statements of Python source, and the names that each defines and uses.

This reads names, not grammar. A file with a syntax error still holds work, and `ast` can be made
to crash the process that calls it. Every pattern here runs in time linear in the text.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

_STRING_OR_COMMENT = re.compile(
    r"""\#[^\n]*
    | \"\"\"[^"\\]*(?:(?:\\.?|"(?!""))[^"\\]*)*(?:\"\"\")?
    | '''[^'\\]*(?:(?:\\.?|'(?!''))[^'\\]*)*(?:''')?
    | "[^"\\\n]*(?:\\.?[^"\\\n]*)*"?
    | '[^'\\\n]*(?:\\.?[^'\\\n]*)*'?""",
    re.VERBOSE | re.DOTALL,
)
_NAME = re.compile(r"(?<![\w.])[^\W\d]\w*")
_DEFINITION = re.compile(r"(?:async\s+)?(?:def|class)\s+(\w+)")
_FRESH_START = re.compile(r"(?:def|class) |(?:lazy )?(?:from [\w.]+ )?import ")
_CLAUSE = re.compile(r"(?:else|elif|except|finally)\b")
_IMPORT = re.compile(r"(?:lazy\s+)?(?:from\s+([\w.]+)\s+)?import\b(.*)")
_EQUALS = re.compile(r"(?<![=!<>])=(?!=)")
_PLACEHOLDER = re.compile(r"pass|\.\.\.|raise NotImplementedError\b.*")
_OPENING, _CLOSING = "([{", ")]}"
_BRACKET = re.compile(r"([(\[{)\]}])")


class Line(NamedTuple):
    """A logical line, with its comments removed and its strings emptied."""

    start: int  # the physical lines that it spans, as a slice
    stop: int
    indent: str
    code: str


class Import(NamedTuple):
    module: str
    name: str  # empty for `import module`
    alias: str

    @property
    def binds(self) -> str:
        return self.alias or self.name or self.module.partition(".")[0]


@dataclass(frozen=True, eq=False)
class Statement:
    lines: list[Line]
    rows: list[str]  # the physical lines of the whole file or cell

    @property
    def span(self) -> range:
        return range(self.lines[0].start, self.lines[-1].stop)

    @cached_property
    def text(self) -> str:
        """The code as written, without comments and blank lines."""
        written = "\n".join(self.rows[self.span.start : self.span.stop])
        bare = _STRING_OR_COMMENT.sub(lambda m: "" if m[0][0] == "#" else m[0], written)
        return "\n".join(filter(None, map(str.rstrip, bare.split("\n"))))

    @cached_property
    def _scopes(self) -> tuple[list[Line], list[tuple[str, list[Line]]]]:
        """The lines that run at the top level, and those of each function or class."""
        outer: list[Line] = []
        inner: list[tuple[str, list[Line]]] = []
        body: list[Line] = []
        for line in self.lines:
            if body and len(line.indent) > len(body[0].indent):
                body.append(line)
            elif header := _DEFINITION.match(line.code):
                body = [line]
                inner.append((header[1], body))
            else:
                body = []
                outer.append(line)
        return outer, inner

    @property
    def top_lines(self) -> list[Line]:
        return self._scopes[0]

    @cached_property
    def definitions(self) -> dict[str, list[Line]]:
        return dict(self._scopes[1])

    @cached_property
    def stubs(self) -> set[str]:
        worked = {name for name, lines in self._scopes[1] if not _is_stub(lines)}
        return self.definitions.keys() - worked

    @cached_property
    def imports(self) -> list[Import]:
        return [found for line in self.top_lines for found in imports_of(line)]

    @cached_property
    def assigns(self) -> set[str]:
        """The top-level variables that it sets, or declares global."""
        declared = (line.code for line in self.lines if line.code.startswith("global "))
        return names_in(" ".join(declared)) - {"global"} | _targets(self.top_lines)

    @cached_property
    def binds(self) -> set[str]:
        return {*self.definitions, *(found.binds for found in self.imports), *self.assigns}

    @cached_property
    def uses(self) -> set[str]:
        """The top-level names that it may read: sometimes more of them, never fewer."""
        names = names_in(" ".join(line.code for line in self.top_lines)) | self.assigns
        for _, (header, *body) in self._scopes[1]:
            names |= _free_names(header, body)
        # The expressions in an f-string or a t-string went out with the string.
        if any(re.search(r'\b(?:[ft]r?|r[ft])""', line.code, re.IGNORECASE) for line in self.lines):
            names |= names_in(" ".join(re.findall(r"\{[^{}]*", self.text)))
        return names

    @cached_property
    def changes(self) -> set[str]:
        """The names that it may alter in place: those followed by a dot or an index."""
        code = " ".join(line.code for line in self.lines)
        return self.uses & set(re.findall(r"(?<![\w.])(\w+)[.\[]", code)) | self.assigns

    @cached_property
    def assignment(self) -> tuple[str, str] | None:
        """The two sides of a plain `name = value`."""
        name, equals, value = self.lines[0].code.partition("=")
        name = name.partition(":")[0].strip()
        plain = equals and len(self.lines) == 1 and name in self.assigns
        return (name, value.strip()) if plain else None


def names_in(code: str) -> set[str]:
    return set(_NAME.findall(code))


def statements_of(text: str) -> list[Statement]:
    rows = text.split("\n")
    groups: list[list[Line]] = []
    for line in lines_of(text):
        decorated = groups and groups[-1][-1].code[0] == "@" and not groups[-1][-1].indent
        if groups and (line.indent or decorated or _CLAUSE.match(line.code)):
            groups[-1].append(line)
        else:
            groups.append([line])
    return [Statement(lines, rows) for lines in groups]


def lines_of(text: str) -> Iterator[Line]:
    rows = _STRING_OR_COMMENT.sub(_emptied, text).split("\n")
    start = 0
    while start < len(rows):
        stop = _end_of_line(rows, start)
        code = "".join(row[:-1] if row.endswith("\\") else row + " " for row in rows[start:stop])
        if stripped := code.strip():
            yield Line(start, stop, code[: len(code) - len(code.lstrip())].lstrip("\f"), stripped)
        start = stop


def imports_of(line: Line) -> list[Import]:
    found = []
    for part in re.split("[;:]", line.code) if "import" in line.code else ():
        if match := _IMPORT.match(part.strip()):
            for words in filter(None, map(str.split, re.split("[(),]", match[2]))):
                module, name = (match[1], words[0]) if match[1] else (words[0], "")
                found.append(Import(module, name, words[-1] if len(words) > 1 else ""))
    return found


def unclosed_quotes(text: str) -> str:
    """The triple quotes that the text leaves open, if any."""
    last = ["", *_STRING_OR_COMMENT.findall(text + "\n")][-1]
    return last[:3] if last.endswith("\n") and last[:3] in ('"""', "'''") else ""


def _emptied(match: re.Match[str]) -> str:
    return "" if match[0][0] == "#" else '""' + "\\\n" * match[0].count("\n")


def _end_of_line(rows: list[str], start: int) -> int:
    """Where a logical line ends. A bracket left open does not swallow the next definition."""
    depth = 0
    for index in range(start, len(rows)):
        row = rows[index]
        if index > start and _FRESH_START.match(row):
            return index
        for bracket in _BRACKET.findall(row):
            depth += 1 if bracket in _OPENING else -1
        if depth <= 0 and not row.endswith("\\"):
            return index + 1
    return len(rows)


def outside_brackets(code: str, hidden_depth: int = 1) -> str:
    """The code without what lies `hidden_depth` or more brackets deep."""
    depth, kept = 0, []
    for piece in _BRACKET.split(code):
        depth -= piece in tuple(_CLOSING)
        if depth < hidden_depth:
            kept.append(piece)
        depth += piece in tuple(_OPENING)
    return "".join(kept)


def _is_stub(lines: list[Line]) -> bool:
    header, *body = lines
    on_header_line = outside_brackets(header.code).partition(":")[2].strip()
    codes = {on_header_line, *(line.code for line in body)} - {"", '""', 'r""'}
    return bool(codes) and all(_PLACEHOLDER.fullmatch(code) for code in codes)


def _targets(lines: list[Line]) -> set[str]:
    """The plain names that these lines assign, loop over or delete."""
    targets: list[str] = []
    for line in lines:
        for code in map(str.strip, line.code.split(";")):
            if code.startswith(("for ", "del ")):
                targets.append(code[4:].partition(" in ")[0])
            elif code.startswith("with "):
                targets += re.findall(r"\bas (\w+)", code)
            elif "=" in code:
                bare = outside_brackets(code, 2 if code[0] in "([" else 1).partition("lambda ")[0]
                targets += map(_without_annotation, _EQUALS.split(bare)[:-1])
    return set(re.findall(r"(?<![\w.])[^\W\d]\w*\b(?![.(\[])", " ".join(targets)))


def _without_annotation(target: str) -> str:
    before, _, after = target.partition(":")
    return after if re.match(r"(?:if|elif|else|try|except|finally|while)\b", before) else before


def _free_names(header: Line, body: list[Line]) -> set[str]:
    inside = names_in(" ".join(line.code for line in body))
    if not header.code.startswith("def"):
        return inside | names_in(header.code)
    signature = outside_brackets(header.code, 2).partition("(")[2].partition("):")[0]
    parameters = set(re.findall(r"(?:^|,)[\s*]*(\w+)", signature))
    # A parameter named twice, as in `eps=eps`, is also looked up outside the function.
    outside = Counter(_NAME.findall(header.code)) - Counter(parameters)
    # Below a nested definition, a name may be local to that alone.
    own = takewhile(lambda line: not _DEFINITION.match(line.code), body)
    local = _targets(list(own))
    return inside - parameters - local | set(outside)
