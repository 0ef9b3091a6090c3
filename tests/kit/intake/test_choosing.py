"""Which file is graded as which module."""

import pytest

from autograder.errors import UnusableSubmission


def test_a_tidy_submission_is_passed_on_as_it_is(read, code):
    submission = read(code.solved)
    assert submission.files == {name: text.encode() for name, text in code.solved.items()}
    assert (submission.notices, submission.origins) == ((), {})


def test_nested_files_are_found_and_keep_their_own_names_in_feedback(read, code):
    submission = read({"Übung 1/a/metrics.py": code.metrics, "b\\thresholds.py": code.thresholds})
    assert set(submission.files) == {"metrics.py", "thresholds.py"}
    assert submission.place("metrics.py", 3) == "Übung 1/a/metrics.py, line 3"
    assert not submission.notices


@pytest.mark.parametrize(
    "name",
    [
        *("metrics (1).py", "metrics(2).py", "Metrics.py", "METRICS.PY", "metrics-2.py"),
        *("metrics.py.txt", "metrics.py.py", "metrics.txt", "metrics", "metrics.py (1)"),
        *("metrics.py-1.txt", "Copy of metrics.py", "metrics - Copy (2).py", "metrics copy 2.py"),
        *("yourname_metrics.py", "student_LATE_12_34_metrics-1.py", "metrics .py", "metric.py"),
        *("Untitled.py", "done/metrics_final.py", "metrics/__init__.py", "test_metrics.py"),
    ],
)
def test_renamed_work_beats_the_stub_beside_it(read, code, name):
    submission = read({**code.handout, name: code.metrics})
    assert submission.files["metrics.py"] == code.metrics.encode()
    assert submission.notices == (f"Read '{name}' as metrics.py.",)
    assert not any(path.startswith("metrics/") for path in submission.files)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("    ", "\t").encode(),
        lambda text: f"# coding: latin-1\n# é\n{text}".encode("latin-1"),
        lambda text: f"# é\n{text}".encode("cp1252"),
        lambda text: text.encode("utf-16"),
        lambda text: f"# My name\n{text}\n\n# TODO\n".encode(),
    ],
)
def test_work_is_told_from_a_stub_however_it_was_saved(read, code, save):
    files = {"metrics.py": save(code.handout["metrics.py"]), "mine/a.py": save(code.metrics)}
    assert read(files).files["metrics.py"] == save(code.metrics)


@pytest.mark.parametrize(
    "text",
    [
        "def accuracy(y:\n    return 1\n",
        "def accuracy(y)\n    return 1\n",
        "x = (\ndef accuracy(y):\n    return 1\n",
        'def accuracy(y):\n    """Unclosed.\n    return 1\n',
        "def accuracy(y): return 1\n",
        "def accuracy(y):\n    return 1\n    raise NotImplementedError\n",
        "accuracy = lambda y: 1\n",
        "@cache\ndef accuracy(y):\n    return 1\n",
        "if True:\n    def accuracy(y):\n        return 1\n",
        "def accuracy(y):\n    raise NotImplementedError\ndef accuracy(y):\n    return 1\n",
    ],
)
def test_broken_or_unusual_work_is_still_work(read, code, text):
    assert read({**code.handout, "mine.py": text}).files["metrics.py"] == text.encode()


@pytest.mark.parametrize(
    "text",
    [
        '"""\ndef accuracy(y):\n    return 1\n"""\n',
        "# def accuracy(y): return 1\n",
        "class Model:\n    def accuracy(self):\n        return 1\n",
        "from metrics import accuracy\nprecision = accuracy([1])\n",
        "def accuracy(y):\n    pass\n",
    ],
)
def test_a_mention_of_a_function_is_not_work(read, code, text):
    submission = read({**code.handout, "mine.py": text})
    assert submission.files["metrics.py"] == code.handout["metrics.py"].encode()


def test_the_shallowest_exact_name_wins_and_the_others_are_named(read, code):
    rivals = {"a/b/metrics.py": code.old_metrics, "metrics (1).py": code.old_metrics}
    submission = read({**rivals, "a/metrics.py": code.metrics})
    assert submission.files == {"metrics.py": code.metrics.encode()}
    assert all(name in submission.notices[0] for name in rivals)


@pytest.mark.parametrize(
    "names",
    [
        ("metrics (1).py", "metrics (2).py"),
        ("a/metrics.py", "b/metrics.py"),
        ("Metrics.py", "metrics_final.py"),
        ("one.py", "deep/two.py"),
    ],
)
def test_rivals_are_both_named_and_cost_only_their_module(read, code, names):
    rivals = dict(zip(names, [code.metrics, code.old_metrics], strict=True))
    submission = read({**rivals, "thresholds.py": code.thresholds})
    assert set(submission.files) == {"thresholds.py"}
    assert all(f"'{name}'" in submission.notices[0] for name in names)
    with pytest.raises(UnusableSubmission) as refusal:
        read(rivals)
    assert all(f"'{name}'" in str(refusal.value) for name in names)


def test_copies_that_differ_only_in_a_helper_are_rivals(read):
    text = "EPS = {}\ndef _f(): return EPS\ndef accuracy(y): return _f()\n"
    with pytest.raises(UnusableSubmission, match="different work"):
        read({"metrics-1.py": text.format(1), "metrics-2.py": text.format(2)})


def test_duplicates_and_earlier_drafts_are_not_rivals(read, code):
    copy = f"# mine\n{code.metrics}print(accuracy())\n".replace("\n", "\r\n")
    draft = code.work("accuracy") + code.stubs("precision")
    submission = read({"metrics-1.py": draft, "metrics-2.py": code.metrics, "metrics-3.py": copy})
    assert submission.notices == ("Read 'metrics-2.py' as metrics.py.",)


def test_a_complete_renamed_copy_outweighs_a_scratch_file(read, code):
    submission = read({"Metrics.py": code.metrics, "try.py": code.work("accuracy", says="old")})
    assert submission.files["metrics.py"] == code.metrics.encode()
    assert "'try.py'" in submission.notices[1]


@pytest.mark.parametrize("name", ["homework.py", "metrics.py", "thresholds.py"])
def test_one_file_may_hold_every_function(read, load, code, name):
    uses = "def sweep(y): return accuracy(y)\n" + code.work("boundary")
    text = f"{code.metrics}from metrics import accuracy\n{uses}precision = precision(1)\n"
    submission = read({**code.handout, name: text})
    assert load(submission) == (code.all_right, [])
    assert submission.notices == (f"Read '{name}' as metrics.py and thresholds.py.",)


def test_a_module_may_be_spread_over_files(read, answers, code):
    first = code.work("accuracy") + code.stubs("precision")
    second = code.stubs("accuracy") + code.work("precision")
    submission = read({"q1.py": first, "q2.py": second, "thresholds.py": code.thresholds})
    assert answers(submission) == code.all_right


def test_a_private_copy_of_a_function_does_not_break_the_imports(read, answers, code):
    files = {
        "metrics.py": "from thresholds import sweep\ndef accuracy(y): return sweep(y)\n",
        "thresholds.py": code.work("sweep"),
    }
    assert answers(read(files)) == {"accuracy": "right", "sweep": "right"}


@pytest.mark.parametrize("name", ["metrics.py", "Metrics.py"])
@pytest.mark.parametrize("names", ["*", "accuracy, precision", "(\n accuracy,\n precision,\n)"])
def test_a_module_may_take_its_functions_from_a_helper(read, answers, code, name, names):
    text = f"from impl import {names}\n"
    submission = read({name: text, "impl.py": code.metrics, "thresholds.py": code.thresholds})
    assert submission.files["metrics.py"] == text.encode()
    assert answers(submission) == code.all_right


def test_a_module_with_only_misspelt_functions_is_passed_on(read, code):
    text = code.work("acuracy")
    assert read({**code.handout, "Metrics.py": text}).files["metrics.py"] == text.encode()


def test_the_untouched_handout_is_graded(read, code):
    submission = read(code.handout)
    assert (set(submission.files), submission.notices) == (set(code.handout), ())


@pytest.mark.parametrize("name", ["fitting.py", "homework.py"])
@pytest.mark.parametrize("kind", ["work", "stubs"])
def test_another_assignment_is_named(read, code, name, kind):
    with pytest.raises(UnusableSubmission, match="the assignment 'lines'"):
        read({name: getattr(code, kind)("predict", "boundary")})


def test_another_assignments_function_of_the_same_name_is_not_taken(read, answers, code):
    other = {"lines/fitting.py": code.work("predict", "boundary", says="line")}
    submission = read({**other, "metrics.py": code.metrics, "mine.py": code.thresholds})
    assert answers(submission) == code.all_right
    assert "'lines'" in read({**other, **code.handout}).notices[0]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "Expected metrics.py and thresholds.py.* Found no files"),
        ({"report.pdf": "%PDF", "metrics.py.rtf": "{"}, "'metrics.py.rtf' and 'report.pdf'"),
        ({"work.rar": "Rar!"}, "'work.rar' was not opened: hand in a .zip"),
        ({"work.tar.gz": "", "metrics.py": ""}, "'work.tar.gz' was not opened"),
    ],
)
def test_nothing_usable_names_the_cause(read, files, cause):
    with pytest.raises(UnusableSubmission, match=cause):
        read(files)


def test_a_hostile_name_stays_short_plain_text(read, code):
    (notice,) = read({"\x1b[2J\n\u202e" + "x" * 5000 + ".py": code.metrics}).notices
    assert notice.isprintable()
    assert len(notice) < 1100
