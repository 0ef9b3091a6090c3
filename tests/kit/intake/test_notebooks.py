import json
import subprocess
import sys

import pytest

from autograder.errors import UnusableSubmission
from autograder.intake import Limits

SWEEP = "def sweep(y):\n    return accuracy(y)\n\ndef boundary(y):\n    return precision(y)"


@pytest.mark.parametrize(
    "scratch",
    [
        "%matplotlib inline\n!pip install (nothing\n%time x = 1\nfiles = !ls\naccuracy?",
        "pip install numpy",
        "%%bash\necho 'it\nexit 1",
        "%%html\n<b>def accuracy(y): return 'html'</b>",
        "accuracy = accuracy(1)",
        "accuracy = accuracy(1)\naccuracy = round(accuracy, 2)",
        "accuracy: float = 0.5",
        "precision, recall, _ = 1, 2, 3",
        "(precision, recall) = 1, 2",
        "x = 1; precision = 2",
        "precision = list(map(precision, [1, 2]))",
        "precision = (lambda t: precision(t))(1)",
        "for precision in [1, 2]:\n    print(precision)",
        "for t in [1]:\n    if t: accuracy = accuracy(t)",
        "del accuracy",
        "print(accuracy(1)",
        'x = """never closed',
        "this is prose, isn't it?",
        "    print('indented')",
        "else:",
        "while True:\n    pass",
        "import matplotlib.pyplot as plt\nplt.plot(accuracy(1))\nplt.show()",
        "y = open('data.csv')\nraise SystemExit",
        "from metrics import accuracy, precision",
        "lazy from metrics import accuracy, precision",
        "from metrics import *\nfrom thresholds import (\n    sweep,\n)",
        "from math import sqrt as accuracy",
        "from sklearn.metrics import precision",
        "def accuracy(y):\n    raise NotImplementedError",
    ],
)
def test_a_scratch_cell_costs_nothing(read, load, code, notebook, scratch):
    for cells in ([code.metrics, scratch, SWEEP], [scratch, code.metrics, SWEEP, scratch]):
        assert load(read({**code.handout, "hw.ipynb": notebook(*cells)})) == (code.all_right, [])


@pytest.mark.parametrize(
    "cells",
    [
        ["%%time\ndef accuracy(y):\n    return 'right'"],
        ["# timed\n\n%%capture out\ndef accuracy(y):\n    return 'right'"],
        ["  def accuracy(y):\n      return 'right'"],
        ["def accuracy(y):\n    %time x = 1\n    !echo a \\\n  b\n    return 'right'"],
        ["def accuracy(y):\n    x = (5\n% 2)\n    return '''\n%a\n!b''' and 'right'"],
        ["def accuracy(y): return 'old'", "def accuracy(y): return 'right'"],
        ["def accuracy(y): return 'right'", "def accuracy(y) return 'broken'"],
        ['def other():\n    """Unclosed', 'def accuracy(y):\n    """D"""\n    return \'right\''],
        ["A = 'right'\nB = A", "def accuracy(y, B=B): return B"],
        ["A = 'right'", "def accuracy(y): return f'{A}'"],
        ["T = {}", "T['a'] = 'right'", "def accuracy(y): return T['a']"],
        ["T = []\ndef fill(): T.append('right')\nfill()", "def accuracy(y): return T[0]"],
        ["T = []\ndef fill(t): t.append('right')\nfill(T)", "def accuracy(y): return T[0]"],
        ["def setup():\n    global A\n    A = 'right'\nsetup()", "def accuracy(y): return A"],
        [
            "try:\n    from absent import A\nexcept ImportError:\n    A = 'right'",
            "def accuracy(y): return A",
        ],
        ["from string import *", "def accuracy(y): return capwords('right').lower()"],
        ["from __future__ import annotations", "def accuracy(y: Later): return 'right'"],
        ["def _f(y): return 'right'", "accuracy = _f"],
        ["def _f(y): return 'right'", "_f = _f(1)", "def accuracy(y): return _f(y)"],
        [
            "import numpy as np\ndef accuracy(y): return 'right'[y:]",
            "accuracy = np.vectorize(accuracy)",
        ],
        [
            "from functools import partial\ndef _f(y, a): return a",
            "accuracy = partial(_f, a='right')",
        ],
        ["def make(a):\n    def f(y): return a\n    return f", "accuracy = make('right')"],
        ["class M:\n    def f(self, y): return 'right'", "accuracy = M().f"],
        ["lazy from string import capwords", "def accuracy(y): return capwords('right').lower()"],
        ["A = 'right'", "def accuracy(y): return t'{A}'.values[0]"],
        [
            "lazy import metrics as m",
            "_A = 'right'",
            "def accuracy(y): return m._f()\ndef _f(): return _A",
        ],
        ["import metrics as m", "def _f(): return 'right'\ndef accuracy(y): return m._f()"],
        ["from metrics import _f as f", "def _f(): return 'right'\ndef accuracy(y): return f()"],
    ],
)
def test_a_function_gets_all_that_it_needs(read, answers, notebook, cells):
    assert answers(read({"hw.ipynb": notebook(*cells)})) == {"accuracy": "right"}


def test_scratch_variables_named_like_a_functions_own_are_not_computed(read, load, code, notebook):
    function = "EPS = 1\ndef accuracy(y):\n    for i in [EPS]:\n        w = 'right'\n    return w"
    cells = [function, code.work("precision"), SWEEP, "y = 1 / 0\nw = 1 / 0\naccuracy(1 / 0)"]
    assert load(read({"hw.ipynb": notebook(*cells)})) == (code.all_right, [])


def test_an_error_is_placed_by_cell_and_line(read, load, code, notebook):
    broken = "%%time\n\n!ls\ndef precision(y):\n    return 1 +"
    submission = read(
        {"my/hw.ipynb": notebook("!ls", code.work("accuracy"), broken, code.thresholds)}
    )
    notice = load(submission)[1][0]
    assert submission.place(notice.file, notice.line) == "my/hw.ipynb, cell 4, line 5"


def test_a_misspelt_function_can_be_suggested(read, load, code, notebook):
    submission = read({"hw.ipynb": notebook(code.work("accuracy", "precison"), code.thresholds)})
    assert "precison" in load(submission)[1][0].text


def test_writefile_cells_become_files(read, answers, code, notebook):
    cells = [
        "%%writefile metrics.py\n" + code.old_metrics,
        "%%writefile ./metrics.py\nfrom tools import X\ndef accuracy(y): return X",
        "%%writefile -a metrics.py\n" + code.work("precision"),
        "%%file 'tools.py'\nX = 'right'",
        "%%writefile /content/drive/thresholds.py\n" + code.thresholds,
        "%%writefile data.csv\na,b",
        "from metrics import accuracy\naccuracy(1)",
    ]
    submission = read({**code.handout, "hw.ipynb": notebook(*cells)})
    assert answers(submission) == code.all_right
    assert submission.files["data.csv"] == b"a,b\n"
    assert submission.place("metrics.py", 5) == "hw.ipynb, cell 4, line 2"
    assert "%%writefile" in submission.notices[0]


def test_a_notebook_may_do_one_module_and_use_the_files_beside_it(read, answers, code, notebook):
    cells = ["from metrics import accuracy\nfrom tools import precision", SWEEP, "accuracy = 1"]
    files = {"metrics.py": code.metrics, "tools.py": "from metrics import precision"}
    assert answers(read({**files, "hw.ipynb": notebook(*cells)})) == code.all_right


def test_a_notebook_named_after_a_module_outweighs_a_copy_in_another(read, answers, code, notebook):
    second = notebook(code.work("accuracy", says="old"), code.thresholds)
    submission = read({"metrics.ipynb": notebook(code.metrics), "thresholds.ipynb": second})
    assert answers(submission) == code.all_right


def test_a_stub_may_be_replaced_by_assignment(read, answers, code, notebook):
    cells = [code.handout["metrics.py"], code.work("precision"), "import tools\naccuracy = tools.f"]
    submission = read({"hw.ipynb": notebook(*cells), "tools.py": code.work("f")})
    assert answers(submission) == {"accuracy": "right", "precision": "right"}


def test_a_notebook_and_its_export_are_not_rivals(read, answers, code, notebook):
    export = f"# In[1]:\nget_ipython().system('ls')\n{code.metrics}# In[2]:\n{SWEEP}\n"
    submission = read({"hw.ipynb": notebook("!ls", code.metrics, SWEEP), "hw.py": export})
    assert answers(submission) == code.all_right


@pytest.mark.parametrize("name", ["hw.ipynb.txt", "hw.ipynb.json", "HW.IPYNB", "metrics.py"])
def test_a_renamed_notebook_is_still_a_notebook(read, answers, code, notebook, name):
    content = notebook(code.metrics, SWEEP).encode("utf-8-sig")
    assert answers(read({name: content})) == code.all_right


def test_a_notebook_without_metadata_is_read(read, answers, code):
    cells = [{"cell_type": "code", "source": code.metrics}, {"cell_type": "code"}]
    assert answers(read({"hw.ipynb": json.dumps({"cells": cells})}))["accuracy"] == "right"


def test_an_old_notebook_is_converted(read, answers, code):
    cell = {"cell_type": "code", "input": [code.metrics], "outputs": [], "language": "python"}
    old = {"nbformat": 3, "nbformat_minor": 0, "metadata": {}, "worksheets": [{"cells": [cell]}]}
    assert set(answers(read({"hw.ipynb": json.dumps(old)}))) == {"accuracy", "precision"}


@pytest.mark.parametrize("content", ["", '{"cells": [', "[" * 100_000, '{"def accuracy": 1}'])
def test_a_damaged_notebook_is_named_only_if_it_may_matter(read, code, content):
    with pytest.raises(UnusableSubmission, match=r"'hw\.ipynb' is damaged"):
        read({**code.handout, "hw.ipynb": content})
    assert "damaged" in read({"metrics.py": code.metrics, "hw.ipynb": content}).notices[0]
    assert not read({**code.solved, "hw.ipynb": content}).notices


def test_a_notebook_too_costly_to_parse_is_not_parsed(read, code, notebook):
    with pytest.raises(UnusableSubmission, match="limit of 10 values"):
        read({"hw.ipynb": notebook(code.metrics)}, Limits(notebook_values=10))


def test_a_stray_notebook_costs_no_imports(cutoffs, write, code, notebook, tmp_path):
    stray = notebook("%ls\nsweep(1)").replace("def accuracy", "")
    write(tmp_path, {"metrics.py": code.metrics, "plots.ipynb": stray})
    script = f"""
import sys, pathlib, autograder.course as course, autograder.intake as intake
assignment = course.Course.open(pathlib.Path({str(cutoffs.course.root)!r})).assignment("cutoffs")
intake.read_submission([pathlib.Path({str(tmp_path)!r})], assignment)
assert not {{"nbformat", "IPython"}} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", script], check=True)
