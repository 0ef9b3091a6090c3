"""What a file's name says about it, after browsers, editors and an LMS have had their way."""

import re
from enum import IntEnum
from functools import lru_cache

# What may trail a true extension: ".py.txt", ".py (1)", ".py-1.txt", ".ipynb.json".
_TRAILER = r"(?:[ \-(]{1,2}\d{1,4}\)?)?(?:\.(?:txt|json|py))?\s?$"
_PYTHON = re.compile(r"\.(?:py[3w]?|txt)" + _TRAILER, re.IGNORECASE)
_NOTEBOOK = re.compile(r"\.ipynb" + _TRAILER, re.IGNORECASE)
_OTHER_ARCHIVE = re.compile(r"\.(?:rar|7z|tar|tgz|gz|bz2|xz|zst|zipx)$", re.IGNORECASE)
_COPY_MARK = re.compile(r"(?:[ _]?\(\d+\)|[ _-]\d{1,3}|(?: - |[ _-])copy| |\.py)$")


class Likeness(IntEnum):
    """How much a file's name is like a module's."""

    NONE = 0
    MENTION = 1  # yourname_metrics.py, metrics_old.py
    COPY = 2  # Metrics.py, metrics (1).py, Copy of metrics.py, metrics.py.txt
    EXACT = 3


@lru_cache(maxsize=1024)
def likeness(name: str, module: str) -> Likeness:
    if name == f"{module}.py":
        return Likeness.EXACT
    if original_stem(name) == module.casefold():
        return Likeness.COPY
    mentioned = f" {' '.join(_words(module))} " in f" {' '.join(_words(name))} "
    return Likeness.MENTION if mentioned else Likeness.NONE


def original_stem(name: str) -> str:
    """The name without its extensions, its capitals and the marks that copying leaves."""
    extension = _NOTEBOOK if is_notebook(name) else _PYTHON
    stem = extension.sub("", name[:255]).casefold().strip().removeprefix("copy of ")
    while (shorter := _COPY_MARK.sub("", stem)) != stem:
        stem = shorter
    return stem


def is_notebook(name: str) -> bool:
    return bool(_NOTEBOOK.search(name))


def may_be_python(name: str, modules: dict[str, list[str]]) -> bool:
    """A text file, or one with no extension, counts only if it is named after a module."""
    extension = _PYTHON.search(name)
    if extension and ".py" in extension[0].lower():
        return True
    plain = bool(extension) or "." not in name
    return plain and any(likeness(name, module) for module in modules)


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def is_other_archive(name: str) -> bool:
    return bool(_OTHER_ARCHIVE.search(name))


def is_script(name: str) -> bool:
    """The kind of file that the handout has for trying the modules out."""
    return name.startswith("test_") or name in ("conftest.py", "explore.py")


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", name.casefold())
