"""What a file's name says about it, after browsers, editors and an LMS have had their way."""

import re
from enum import IntEnum

# What may trail a true extension: ".py.txt", ".py (1)", ".py-1.txt", ".ipynb.json".
_TRAILER = r"(?:[ \-(]{1,2}\d{1,4}\)?)?(?:\.(?:txt|json|py))?\s?$"
_PYTHON = re.compile(r"\.(?:py[3w]?|txt)" + _TRAILER, re.IGNORECASE)
_NOTEBOOK = re.compile(r"\.ipynb" + _TRAILER, re.IGNORECASE)
_OTHER_ARCHIVE = re.compile(r"\.(?:rar|7z|tar|tgz|gz|bz2|xz|zst|zipx)$", re.IGNORECASE)
_COPY_WORDS = {"copy", "of", "py"}


class Likeness(IntEnum):
    """How much a file's name is like a module's."""

    NONE = 0
    MENTION = 1  # yourname_metrics.py, metrics_old.py
    COPY = 2  # Metrics.py, metrics (1).py, Copy of metrics.py, metrics.py.txt
    EXACT = 3


def likeness(name: str, module: str) -> Likeness:
    if name == f"{module}.py":
        return Likeness.EXACT
    words, wanted = _words(_PYTHON.sub("", name)), _words(module)
    if f" {' '.join(wanted)} " not in f" {' '.join(words)} ":
        return Likeness.NONE
    added = set(words) - set(wanted) - _COPY_WORDS
    return Likeness.COPY if all(map(str.isdigit, added)) else Likeness.MENTION


def is_notebook(name: str) -> bool:
    return bool(_NOTEBOOK.search(name))


def may_be_python(name: str, modules: dict[str, list[str]]) -> bool:
    """A text file, or one with no extension, counts only if it is named after a module."""
    extension = _PYTHON.search(name)
    if extension and ".py" in extension[0].lower():
        return True
    plain = bool(extension) or "." not in name
    return plain and any(likeness(name, module) for module in modules)


def is_other_archive(name: str) -> bool:
    return bool(_OTHER_ARCHIVE.search(name))


def is_test(name: str) -> bool:
    return name.startswith("test_") or name.endswith("_test.py") or name == "conftest.py"


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", name.casefold())
