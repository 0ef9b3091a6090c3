import re
import signal
import time

import pytest

from autograder.course import Course

NAMES = Course.open().names


def table(output):
    rows = re.findall(r"^  (\w+) +(done|wrong|not started|not checked) *(.*)", output, re.M)
    return {name: f"{status} {remark}".strip() for name, status, remark in rows}


def quick_limits(handout):
    ini = handout.root / "pytest.ini"
    ini.write_text(re.sub(r"_seconds = .*", "_seconds = 0.2", ini.read_text()))
    return handout


@pytest.mark.parametrize("name", NAMES)
def test_a_handout_fails_clearly_as_given(unzip, name):
    handout, functions = unzip(name, solved=False), list(Course.open().assignment(name).functions)
    output = handout.check()
    assert handout.status == 1
    assert table(output) == dict.fromkeys(functions, "not started")
    assert f"Next: write {functions[0]} in" in output
    assert output.isascii() and len(output.splitlines()) < len(functions) + 14


@pytest.mark.parametrize("name", NAMES)
def test_a_handout_passes_with_the_reference_and_leaves_no_litter(unzip, name):
    handout = unzip(name)
    before = set(handout.root.rglob("*"))
    output = handout.check()
    assert handout.status == 0, output
    assert set(table(output).values()) == {"done"}
    assert "Hidden checks remain" in output
    assert all("__pycache__" in path.parts for path in set(handout.root.rglob("*")) - before)


def test_a_mistake_is_named_and_its_callers_are_told_to_wait(unzip):
    handout = unzip().add("sigmoid.py", "def sigmoid(z): return (1 - np.tanh(z / 2)) / 2")
    handout.add("losses.py", "def log_loss(y, p, eps=1e-15): print('p has', len(p)); return p[9]")
    output = handout.check()
    assert "call:     sigmoid(np.array([0.0, 1.25, -0.75]))" in output
    assert "mistake:  The result is 1 minus the right value." in output
    assert table(output)["fit_logistic"] == "wrong calls sigmoid: mend that first"
    assert table(output)["logit"] == "done"
    assert re.search(r"IndexError.*\n  where: +losses.py, line \d+\n  printed: +p has 2", output)
    assert "Next: mend sigmoid in sigmoid.py" in output
    assert "test_public.py" not in output and "Hidden checks" not in output

    alone = handout.check("-k", "predict_proba")
    assert list(table(alone)) == ["predict_proba"]
    assert "It calls sigmoid, which this run did not check." in alone


def test_each_kind_of_failure_reads_differently(unzip):
    handout = unzip().add("sigmoid.py", "def sigmoid(z): return 1 / (1 + np.exp(-z))")
    handout.add("losses.py", "def log_loss(y): pass")
    handout.add("logistic.py", "def predict_proba(X, w, b):\n w *= -1\n return np.tanh(X @ w)")
    output = handout.check()
    assert re.search(r"NumPy warned: overflow.*\n  where: +sigmoid.py, line", output)
    assert "parameters are not those of the stub" in output
    assert "the call changed the caller's w" in output
    assert table(output)["fit_logistic"] == "done", "the tests' own arrays must be unharmed"


@pytest.mark.parametrize(
    "setting", ["np.seterr(over='ignore')", "import warnings; warnings.simplefilter('ignore')"]
)
def test_a_warning_that_the_student_turned_off_stays_off_as_in_the_grader(unzip, setting):
    handout = unzip().add("sigmoid.py", f"{setting}\ndef sigmoid(z): return 1 / (1 + np.exp(-z))")
    assert table(handout.check("-k", "sigmoid", "-W", "error"))["sigmoid"] == "done"


def test_what_the_grader_would_skip_is_pointed_out_and_helpers_are_listed(unzip):
    handout = unzip().add("sigmoid.py", "import pytest\nimport tools\ninput()\nraise KeyError('é')")
    handout.add("tools.py", "").add("scratch.py", "").add("losses.py", "del log_loss")
    handout.add("logistic.py", "del predict_proba\ndef predict_proba(X, w, b:\n    return X")
    output = handout.check(env={"PYTHONIOENCODING": "ascii"})
    for words in ("pytest is not allowed", "EOFError", "KeyError", "SyntaxError"):
        assert re.search(rf"\.py, line \d+: skipped this statement. {words}", output)
    assert table(output)["log_loss"] == "not started could not be found"
    assert table(output)["predict_proba"] == "wrong could not be loaded"
    assert "Files to hand in: sigmoid.py, losses.py, logistic.py, tools.py\n" in output


def test_a_caller_of_a_missing_function_is_told_which(unzip):
    output = unzip().add("sigmoid.py", "del sigmoid, logit").check()
    assert table(output)["predict_proba"] == "wrong calls sigmoid: mend that first"
    assert table(output)["decision_boundary"] == "wrong calls logit: mend that first"


def test_a_stub_that_k_leaves_out_is_still_named(unzip):
    handout = unzip(solved=False).add("logistic.py", "def predict_proba(X, w, b): sigmoid(X)")
    output = handout.check("-k", "predict_proba")
    assert table(output) == {"predict_proba": "wrong calls sigmoid: mend that first"}
    assert "Next: write sigmoid in sigmoid.py" in output
    assert "No check ran" in handout.check("-k", "sigmiod")


def test_a_hang_is_stopped_and_its_line_is_named(unzip):
    handout = quick_limits(unzip()).add("sigmoid.py", "while True: pass")
    loop = "    while True:\n        try: sum(range(999))\n        except Exception: pass"
    handout.add("losses.py", f"def log_loss(y, p):\n{loop}")
    handout.add("logistic.py", "import time\ndef predict_proba(X, w, b): time.sleep(1000)")
    output = handout.check()
    assert re.search(r"sigmoid.py, line \d+: skipped this statement.*still running", output)
    for file in ("losses.py", "logistic.py"):
        assert f"it timed out: it was still running after 0.2 s, at {file}, line" in output
    assert table(output)["fit_logistic"] == "done"


def test_the_time_limit_needs_no_posix_signal(unzip):
    handout = quick_limits(unzip()).add("conftest.py", "import signal; del signal.pthread_kill")
    handout.add("sigmoid.py", "def logit(p):\n    while True: pass")
    assert "it timed out" in handout.check("-k", "logit")


def test_ctrl_c_names_the_line_and_claims_no_success(unzip):
    code = "def logit(p):\n    import time; open('started', 'w').close(); time.sleep(5)"
    handout = unzip().add("sigmoid.py", code)
    with handout.start() as process:
        while not (handout.root / "started").exists() and process.poll() is None:
            time.sleep(0.02)
        process.send_signal(signal.SIGINT)
        output, _ = process.communicate()
    assert re.search(r"sigmoid.py:\d+: KeyboardInterrupt", output)
    assert "checks pass" not in output


def test_pdb_opens_in_the_students_frame_and_not_for_stubs(unzip):
    handout = unzip(solved=False)
    handout.add("sigmoid.py", "def logit(p):\n    mine = 6 * 7\n    return np.linalg.inv(p)")
    output = handout.check("--pdb", typed="p mine\nc\n")
    assert "(Pdb) 42" in output and output.count("entering PDB") == 1


def test_a_breakpoint_stops_the_clock(unzip):
    code = "def logit(p):\n    breakpoint()\n    return np.log(p / (1 - p))"
    handout = quick_limits(unzip()).add("sigmoid.py", code)
    output = handout.check("-k", "logit", typed="import time; time.sleep(0.8); print(p)\nc\nq\n")
    assert "[0.5  0.75 0.02]" in output and "Quitting debugger" in output
    assert "timed out" not in output and "wrong" not in output


def test_prints_are_shown_on_request_and_examples_do_not_follow_the_code(unzip):
    handout = unzip().add("sigmoid.py", "def logit(p): print('saw', p); return np.log(p / (1 - p))")
    first = re.findall("saw .*", handout.check("-s", "-k", "logit"))
    handout.add("sigmoid.py", f"CONSTANTS = {list(range(1, 99))}")
    assert len(first) > 10 and re.findall("saw .*", handout.check("-s", "-k", "logit")) == first


def test_one_check_of_several_does_not_make_a_function_done(unzip):
    output = unzip().check("test_public.py::test_logit_gives_the_examples")
    assert table(output)["logit"].startswith("not checked 1 of its")
    assert "checks pass" not in output


def test_a_dropped_function_is_deselected_and_own_tests_keep_their_tracebacks(unzip):
    handout = unzip().add("losses.py", "del log_loss")
    ini = handout.root / "pytest.ini"
    ini.write_text(ini.read_text().replace("= log_loss ", "= "))
    handout.add("test_mine.py", "from sigmoid import *\ndef test_it(): assert sigmoid(0.0) == 7")
    output = handout.check()
    assert "log_loss" not in table(output) and set(table(output).values()) == {"done"}
    assert "deselected" in output and "assert sigmoid(0.0) == 7" in output
