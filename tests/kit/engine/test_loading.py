"""A bad line costs only itself, and a good module behaves as it would in Python."""

import pytest


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("import pandas as pd", "pandas is not allowed"),
        ("import matplotlib.pyplot as plt, math", "matplotlib is not allowed"),
        ("data = open('data.csv').read()", "FileNotFoundError"),
        ("name = input('Name? ')", "EOFError"),
        ("exit()", "SystemExit"),
        ("assert 1 == 2, 'my own test'", "AssertionError: my own test"),
        ("plt.show()", "NameError"),
        ("raise KeyboardInterrupt", "exit"),
        ("while True: pass", "timed out"),
        ("__import__('time').sleep(1000)", "asleep"),
        ("__import__('os')._exit(3)", "exit, with status 3"),
        ("__import__('ctypes').string_at(0)", "crashed"),
        ("table = np.ones(10**10)", "MemoryError"),
        ("print 'hello'", "SyntaxError"),
        ("x = (1,", "never closed"),
        ("return 3", "'return' outside function"),
        ("%matplotlib inline", "SyntaxError"),
        ("x = " + "-" * 20_000 + "1", "cannot compile"),
    ],
    ids=lambda text: text[:30],
)
def test_a_failing_top_level_statement_is_skipped_with_a_notice(graded, statement, cause):
    report = graded(top=statement)
    assert report.score == 100
    (notice,) = report.notices
    assert notice.startswith("summary.py, line 2: skipped")
    assert cause in notice


def test_many_hanging_statements_do_not_each_take_the_whole_limit(graded):
    report = graded(top="while True: pass\n" * 6)
    assert report.score == 100
    assert "0.04 s" in report.notices[-1]


@pytest.mark.parametrize(
    "body",
    [
        "return values.mean(",
        "return values.mean())",
        "if True\n    return 1",
        "x = 1\n  return x",
        '"""An open docstring\nreturn 1',
        "return 'open",
        "return \u201cquoted\u201d",
    ],
)
def test_a_syntax_error_costs_only_its_function(graded, body):
    report = graded(mean=body, centre='"""Doc."""\nreturn values - mean(values)')
    mean, centre = report.questions
    assert (mean.status, centre.status) == ("failed", "passed")
    assert "summary.py, line " in mean.feedback
    assert "Error" in mean.feedback


def test_statements_that_span_lines_survive_an_error_elsewhere(graded):
    top = 'NOTE = """\ntext\ndef not_code(:\n"""\nZERO = [\n0,\n]\n@np.errstate(all="ignore")'
    report = graded(top=f"oops(\n{top}", mean="return values.mean() + ZERO[0] + 0 * len(NOTE)")
    assert (report.score, len(report.notices)) == (100, 1)


def test_a_good_module_is_as_python_would_have_made_it(graded):
    source = '''"""My module."""
from __future__ import annotations
import dataclasses, inspect, pickle, statistics, sys, zlib, decimal, json, sqlite3
"another string"
@dataclasses.dataclass
class Sample:
    values: NotDefined
try:
    import scipy
except ImportError:
    scipy = None
if __name__ == "__main__":
    raise SystemExit
def mean(values: AlsoNotDefined):
    assert __doc__ == "My module." and sys.modules[__name__].mean is mean
    assert "def mean" in inspect.getsource(mean) and open("offset.txt").read() == "0"
    return statistics.fmean(pickle.loads(pickle.dumps(Sample(values))).values)
def centre(values):
    import numpy.polynomial, numpy.fft
    return values - mean(values)
'''
    report = graded(source=source, files={"offset.txt": "0"})
    assert (report.score, report.notices) == (100, ())


@pytest.mark.parametrize(
    ("top", "files"),
    [
        ("from tools import average", {"tools.py": "from numpy import average"}),
        ("from .tools import average", {"tools.py": "from numpy import average"}),
        ("from . import tools\naverage = tools.f", {"tools.py": "from numpy import mean as f"}),
        ("from lib.tools import average", {"lib/tools.py": "from numpy import average"}),
        (
            "from lib import average",
            {"lib/__init__.py": "from .a import *", "lib/a.py": "from numpy import average"},
        ),
        (
            "import sys\nsys.path.append('lib')\nfrom tools import average",
            {"lib/tools.py": "from numpy import average"},
        ),
        ("from numpy import average", {"numpy.py": "raise SystemExit"}),
        ("from statistics import fmean as average", {"statistics.py": "mine = 1"}),
        ("from random import average", {"random.py": "from numpy import average"}),
        ("from numpy import average", {"sitecustomize.py": "1/0", "conftest.py": "1/0"}),
    ],
)
def test_helpers_are_found_and_shadow_nothing(graded, top, files):
    report = graded(top=top, mean="return average(values)", files=files)
    assert (report.score, report.notices) == (100, ())


@pytest.mark.parametrize(
    ("top", "body"),
    [
        ("from scipy.stats import tmean", "return tmean(values)"),
        ("import scipy.stats", "return scipy.stats.tmean(values)"),
        ("", "from scipy.stats import tmean\nreturn tmean(values)"),
    ],
)
def test_a_forbidden_library_is_named(graded, top, body):
    mean, centre = graded(top=top, mean=body).questions
    assert (mean.score, centre.status) == (0, "passed")
    assert "scipy is not allowed" in mean.feedback


def test_a_score_does_not_depend_on_the_release_of_numpy(graded):
    assert graded(mean="return np.trapz([0, *values, 0]) / len(values)").score == 100


def test_a_misspelt_function_gets_a_suggestion(graded, summary):
    mean, centre = graded(source=summary().replace("def centre", "def center")).questions
    assert (mean.status, centre.status) == ("passed", "missing")
    assert "Is center meant to be it?" in centre.feedback


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_a_file_that_python_cannot_decode_is_named(graded, summary, encoding):
    report = graded(source=summary(top="name = 'caf\xe9'").encode(encoding))
    assert report.score == 0
    assert "summary.py: Python cannot read this file" in report.notices[0]
    assert "UTF-8" in report.notices[0]


def test_a_missing_module_costs_only_its_own_functions(graded_logistic):
    report, questions = graded_logistic(sigmoid=None)
    assert report.score == 72
    assert report.notices == ("sigmoid.py: this file was not handed in.",)
    assert questions["logit"].status == "missing"


def test_a_sibling_may_be_imported_through_its_folder(graded_logistic):
    report, _ = graded_logistic(losses="from logistic.sigmoid import sigmoid")
    assert (report.score, report.notices) == (100, ())
