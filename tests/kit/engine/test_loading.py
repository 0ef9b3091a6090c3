"""A bad line costs only itself, and a good module behaves as it would in Python."""

import time
from contextlib import suppress
from operator import attrgetter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.course.catalogue import reference_submission
from autograder.judge import grade
from autograder.running.salvage import Undecodable
from autograder.running.statements import split_statements
from autograder.sandbox import client
from autograder.submission import Submission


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
        (")", "unmatched"),
        ("[open(str(i), 'wb').write(bytes(7 * 10**6)) for i in range(10)]", "64 MB"),
        ("print('hello', ends='')", "TypeError"),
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


@pytest.mark.parametrize("step", ["Worker._poll", "is_overfull"])
def test_a_late_judge_still_blames_the_statement_that_filled_the_folder(graded, monkeypatch, step):
    usual = attrgetter(step)(client)

    def late(*arguments):
        time.sleep(0.3)
        return usual(*arguments)

    monkeypatch.setattr(f"autograder.sandbox.client.{step}", late)
    filling = "[open(str(i), 'wb').write(bytes(7 * 10**6)) for i in range(10)]"
    report = graded(top=f"__import__('time').sleep(0.15)\n{filling}")
    (notice,) = report.notices
    assert notice.startswith("summary.py, line 3: skipped")
    assert report.score == 100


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


@pytest.mark.parametrize("stray", [")", "else:", " print(1)", "  x ="])
def test_a_stray_line_does_not_cost_the_function_above(graded, summary, stray):
    report = graded(source=summary().replace("def centre", f"{stray}\ndef centre"))
    assert report.score == 100
    assert report.notices[0].startswith("summary.py, line 5: skipped")


def test_a_stray_space_costs_no_import(graded, summary):
    source = summary(top="import math", mean="return np.mean(values)")
    for name in ("math", "numpy"):
        assert graded(source=source.replace(f"import {name}", f" import {name}")).score == 100


@pytest.mark.parametrize("indent", [" ", "    ", "\t"])
def test_an_indented_definition_costs_only_itself(graded, summary, indent):
    mean, centre = graded(source=summary().replace("def centre", f"{indent}def centre")).questions
    assert (mean.status, centre.status) == ("passed", "failed")
    assert "summary.py, line " in centre.feedback


@pytest.mark.parametrize(
    "parts",
    [
        {"top": "\xa0\nZERO = 0", "mean": "return np.mean(values)"},
        {"top": "print 1\nONE, TWO = 1, 2", "mean": "return values.mean() * ONE"},
        {
            "top": "try:\n import matplotlib\n import math\nexcept ImportError: pass",
            "mean": "return math.fsum(values) / len(values)",
        },
        {"top": "np.seterr(all='raise')", "mean": "return values.mean() + np.exp(-1e4)"},
        {
            "top": "from homework import summary\nimport homework.summary as s",
            "centre": "return values - s.mean(values) + 0 * summary.mean(values)",
        },
    ],
)
def test_what_the_functions_need_survives(graded, parts):
    assert graded(**parts).score == 100


def test_code_in_a_string_is_never_run(graded, summary):
    old_attempt = 'print 1\n"""\ndef mean(values):\n    return 0\n"""\n'
    report = graded(source=summary() + old_attempt)
    assert (report.score, len(report.notices)) == (100, 1)


def test_an_error_after_a_long_docstring_is_named_at_its_own_line(graded, summary):
    report = graded(source='"""Title.\n\nMore text.\n"""\n print(1)\n' + summary())
    assert report.notices == (
        "summary.py, line 5: skipped this statement. IndentationError: unexpected indent",
    )


def test_a_comment_in_another_encoding_does_not_stop_the_salvage(graded, summary):
    assert graded(source=summary(top="print 1\n# caf\xe9").encode("latin-1")).score == 100


def test_an_annotation_may_name_a_library_that_was_skipped(graded, summary):
    source = summary(top="import pandas as pd").replace("mean(values):", "mean(values: pd.Series):")
    assert graded(source=source).score == 100


def test_a_stub_that_was_left_in_gives_way_to_the_attempt(graded, summary):
    stubs = summary(mean="raise NotImplementedError", centre="raise NotImplementedError")
    assert graded(source=summary() + stubs).score == 100
    assert graded(source=stubs + summary(mean="return )")).questions[0].status == "failed"


def test_repeated_notices_leave_room_for_others(graded):
    notices = graded(top="plt.plot()\n" * 40 + "print 1").notices
    assert len(notices) == 4
    assert "SyntaxError" in notices[-1]


def test_a_circular_import_costs_nothing(logistic):
    files = dict(reference_submission(logistic).files)
    files["sigmoid.py"] = b"from losses import log_loss\n" + files["sigmoid.py"]
    assert grade(logistic, Submission(files)).score == 100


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
        (
            "from code.tools import average",
            {"code/__init__.py": "", "code/tools.py": "from numpy import average"},
        ),
        ("from math import *\naverage = lambda v: fsum(v) / len(v)", {"math.py": ""}),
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
        ("from scipy.stats import *", "return tmean(values)"),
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


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(
    st.lists(
        st.sampled_from([*" \t\n\n\r()[]:'#@\\x=\0\xa0", '"""', "def f():", "return", "import a"])
    )
)
def test_any_text_splits_into_statements(pieces):
    source = "".join(pieces).encode()
    with suppress(Undecodable):
        lines = [statement.line for statement in split_statements(source, "any.py")]
        assert all(1 <= line <= len(source) + 1 for line in lines)
