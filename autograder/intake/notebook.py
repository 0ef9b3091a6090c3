"""A notebook as sources: one for its code cells, and one for each file that it writes."""

import json
import re
import shlex
import warnings
from collections.abc import Iterator
from functools import cache
from typing import Any

lazy import nbformat
lazy from IPython.core.inputtransformer2 import TransformerManager

from autograder.intake.entries import Entry, clean_path
from autograder.intake.limits import MB, Meter
from autograder.intake.outline import lines_of, unclosed_quotes
from autograder.intake.problems import Unreadable
from autograder.intake.source import Source, text_of
from autograder.intake.upload import Upload

_WRITING_MAGICS = {"writefile", "file"}
_PYTHON_MAGICS = {"time", "timeit", "capture", "prun", "debug", "px", "memit", "python", "python3"}
_MAY_BE_MAGIC = re.compile(r"^[%!?,;/]|=\s*[%!]|\?$")
# IPython's time is quadratic in the length of its input, and a line's start settles what it is.
_MAGIC_PREFIX = 200

Cell = tuple[int, str]


def looks_like_notebook(content: bytes) -> bool:
    return content[:100].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{") and b'"cells"' in content


def notebook_sources(entry: Entry, content: bytes, upload: Upload) -> list[Source]:
    code: list[Cell] = []
    written: dict[str, list[Cell]] = {}
    for number, cell in _code_cells(entry, content, upload):
        magic, arguments, body = _cell_magic(cell)
        if magic in _WRITING_MAGICS:
            _write(written, arguments, (number, body))
        elif not magic or magic in _PYTHON_MAGICS:
            code.append((number, _python(body, upload.magics)))
    # The notebook stands as a folder, so a real file beside it is the shallower of the two.
    files = [_source(f"{entry.path}/{path}", entry, cells) for path, cells in written.items()]
    return [_source(f"{entry.path}/{entry.name}", entry, code, is_notebook=True), *files]


def _source(path: str, notebook: Entry, cells: list[Cell], is_notebook: bool = False) -> Source:
    content = "".join(f"{code}\n" for _, code in cells).encode(errors="replace")
    return Source(Entry.of(path, content), notebook.path, content, tuple(cells), is_notebook)


def _code_cells(entry: Entry, content: bytes, upload: Upload) -> list[Cell]:
    # Parsing costs memory by the value, and most by the list or object.
    values = content.count(b",") + 4 * (content.count(b"[") + content.count(b"{"))
    if not upload.notebook_values.fits(values):
        raise Unreadable(
            f"'{entry.path}' is past the limit of {upload.limits.notebook_values:,} values in "
            "notebooks. Clear its outputs and save it again."
        )
    try:
        cells = list(_parse(content))
    except Exception as error:  # unvalidated, a malformed file can make nbformat fail in any way
        where = f" (line {error.lineno})" if isinstance(error, json.JSONDecodeError) else ""
        raise Unreadable(
            f"'{entry.path}' is damaged or is not a notebook{where}. "
            "Save it again from Jupyter or Colab."
        ) from None
    limit = upload.limits.file_bytes
    if sum(len(code) for _, code in cells) > limit:
        raise Unreadable(f"'{entry.path}' has more code than the limit of {limit / MB:g} MB.")
    for _, code in cells:
        upload.count_code(code)
    return cells


def _parse(content: bytes) -> Iterator[Cell]:
    data = {"nbformat": 4, "metadata": {}} | json.loads(content)
    if "cells" in data:  # only the code matters, and other tools leave out what nbformat expects
        data["cells"] = [
            {"cell_type": cell["cell_type"], "source": cell.get("source", ""), "metadata": {}}
            for cell in data["cells"]
        ]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        as_saved = nbformat.versions[data["nbformat"]].to_notebook_json(data)
        notebook = nbformat.convert(as_saved, 4)  # type: ignore[no-untyped-call]
    for number, cell in enumerate(notebook.cells, start=1):
        if cell.cell_type == "code":
            yield number, text_of(cell.source.encode(errors="replace"))


def _cell_magic(cell: str) -> tuple[str, str, str]:
    """The magic's name, its arguments, and the cell with that line left empty."""
    match = re.match(r"(?:[ \t]*(?:#.*)?\n)*[ \t]*%%(\w+)(.*)", cell)
    if not match:
        return "", "", cell
    return match[1], match[2], "\n" * match[0].count("\n") + cell[match.end() :]


def _write(written: dict[str, list[Cell]], arguments: str, cell: Cell) -> None:
    try:
        words = shlex.split(arguments[:_MAGIC_PREFIX].replace("\\", "/"))
    except ValueError:
        return
    if path := clean_path(" ".join(word for word in words if not word.startswith("-"))):
        if not {"-a", "--append"} & set(words):
            written.pop(path, None)
        number, body = cell
        # In code, the magic's line stays as an empty one, so that lines keep their numbers.
        written.setdefault(path, []).append(cell if path.endswith(".py") else (number, body[1:]))


def _python(cell: str, magics: Meter) -> str:
    """The cell with its magics and shell lines doing nothing, and every line in its place."""
    rows = _dedented(cell.split("\n"))
    for line in lines_of("\n".join(rows)):
        if _MAY_BE_MAGIC.search(line.code) and magics.fits() and _is_magic(line.code):
            # A bracket in a shell command opens nothing; only a backslash continues the command.
            stop = line.start + 1
            while stop < len(rows) and rows[stop - 1].endswith("\\"):
                stop += 1
            rows[line.start : stop] = [f"{line.indent}pass", *[""] * (stop - line.start - 1)]
    code = "\n".join(rows)
    # Quotes left open must not swallow the cells below. The stray bracket keeps this an error.
    quotes = unclosed_quotes(code)
    return f"{code} {quotes})" if quotes else code


def _dedented(rows: list[str]) -> list[str]:
    """IPython runs a cell that is indented as a whole."""
    first = next((row for row in rows if row.strip() and not row.lstrip().startswith("#")), "")
    return [row.removeprefix(first[: len(first) - len(first.lstrip())]) for row in rows]


def _is_magic(code: str) -> bool:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return "get_ipython()" in _transformer().transform_cell(code[:_MAGIC_PREFIX])
    except Exception:  # the tokenizer raises errors of many kinds
        return False


@cache
def _transformer() -> Any:
    return TransformerManager()  # type: ignore[no-untyped-call]
