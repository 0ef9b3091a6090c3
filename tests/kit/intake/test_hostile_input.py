"""Whatever arrives, intake soon gives a submission that is safe to write out, or a refusal."""

import json
import time
import warnings
from pathlib import PurePosixPath

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from autograder.errors import UnusableSubmission
from autograder.text import printable

seeded = settings(
    max_examples=200,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)


def joined(pieces, max_size):
    piece = st.sampled_from(pieces) | st.text(max_size=2)
    return st.lists(piece, max_size=max_size).map("".join)


NAMES = ["metrics.py", "thresholds.py", "Metrics.py", "tools.py", "a.ipynb", "a.zip", "a.csv"]
paths = st.builds(
    str.__add__, joined(["/", "\\", "../", "a/", "tools/", *NAMES], 3), st.sampled_from(NAMES)
)
sources = joined(
    [
        *("def accuracy(y):", "def sweep(", "class ", "return 1", "raise NotImplementedError"),
        *("import ", "from ", "tools", "metrics", "precision = ", "lambda ", " as ", "global "),
        *("%%writefile ", "%%time", "%", "!", "\n", "\n", "\n    ", "\r", "\0", "\f", "'''"),
        *"\"'\\()[]{}#@:;,.*= ?",
        *("\ndef accuracy(y): return 1\n", "\nimport tools\n", "\nfrom . import *\n"),
    ],
    25,
)


def as_notebook(cells):
    cells = [{"cell_type": "code", "source": cell} for cell in cells]
    return json.dumps({"nbformat": 4, "cells": cells})


contents = sources | st.lists(sources, max_size=4).map(as_notebook) | st.binary(max_size=30)


def is_plain(text):
    return printable(text) == text and "\n" not in text


def survives(read, files, seconds=2):
    start = time.process_time()
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("error", SyntaxWarning)
            submission = read(files)
    except UnusableSubmission as refusal:
        assert is_plain(str(refusal))
    else:
        assert all(map(is_plain, submission.notices))
        for path in map(PurePosixPath, submission.files):
            assert not path.is_absolute()
            assert ".." not in path.parts
            assert not any(str(folder) in submission.files for folder in path.parents)
    assert time.process_time() - start < seconds


@seeded
@given(files=st.dictionaries(paths, contents, max_size=5))
def test_no_files_can_crash_or_hang_intake(read, zipped, files):
    survives(read, files)
    survives(read, {"a.zip": zipped({f"./{path}": files[path] for path in files})})


@seeded
@given(cells=st.lists(sources, max_size=4))
def test_no_cells_can_crash_or_hang_intake(read, code, cells):
    survives(read, {"a.ipynb": as_notebook([code.metrics, *cells]), "b.py": "".join(cells)})


@settings(seeded, max_examples=500)
@given(data=st.data())
def test_no_damage_to_an_archive_can_crash_or_hang_intake(read, zipped, code, data):
    content = bytearray(zipped({"metrics.py": code.metrics, "é.zip": zipped(code.solved)}, 0))
    patches = st.binary(min_size=1, max_size=4) | st.sampled_from([b"\xff" * 4, bytes(4)])
    for start, patch in data.draw(st.lists(st.tuples(st.integers(0, len(content)), patches))):
        content[start : start + len(patch)] = patch
    survives(read, {"a.zip": bytes(content)})


@pytest.mark.parametrize(
    "piece",
    [
        *(
            "1+",
            "(",
            "{",
            "'\\",
            '"""a',
            "a.",
            "a",
            " ",
            "a=",
            "\\d",
            "f'{",
            "x = lambda: ",
            "a(b)",
        ),
        *("%a\n", "!(\n", "def accuracy(y): accuracy = f(y)\n", "v = v + [1]\n", "import a;"),
    ],
)
def test_time_stays_linear_on_repetitive_code(read, code, piece):
    text = f"{code.metrics}def sweep(y): return v\nprecision = " + piece * (60_000 // len(piece))
    survives(read, {"a.py": text, "b.ipynb": as_notebook([text])}, seconds=5)
