"""Untidy submissions of a real assignment, all the way to a score."""

import pytest

from autograder.course import Course
from autograder.errors import UnusableSubmission
from autograder.intake import read_files, read_submission
from autograder.judge import grade


@pytest.fixture(scope="module")
def logistic():
    return Course.open().assignment("logistic")


def texts(folder):
    return {path.name: path.read_text("utf-8") for path in folder.iterdir() if path.is_file()}


@pytest.fixture(scope="module")
def solved(logistic):
    files = texts(logistic.reference_dir)
    return {f"{module}.py": files[f"{module}.py"] for module in logistic.modules}


@pytest.fixture
def graded(logistic, write, tmp_path):
    """Grade the files, handed in beside the untouched handout."""

    def graded(files):
        folder = write(tmp_path, texts(logistic.handout_dir) | files)
        return grade(logistic, read_submission([folder], logistic), trusted=True)

    return graded


def failures(report):
    return {question.name for question in report.questions if question.status != "passed"}


def test_a_cluttered_zip_from_windows_gets_full_marks_and_no_notice(graded, solved, zipped):
    files = {"__MACOSX/._sigmoid.py": b"\0\5", "Übung\\report.pdf": "%PDF", ".git/HEAD": ""}
    for name, text in solved.items():
        text = "# Übung\n" + text.replace("from sigmoid", "from .sigmoid").replace("    ", "\t")
        files[f"Übung\\{name}"] = text.replace("\n", "\r\n").encode("utf-8-sig")
    report = graded({"work.zip": zipped(files)})
    assert (report.score, report.notices) == (100, ())


def test_renamed_files_and_helpers_get_full_marks_and_a_notice_each(graded, solved):
    files = {
        "Sigmoid (1).py": "from maths.curves import *\n",
        "maths/curves.py": solved["sigmoid.py"],
        "losses.py.txt": solved["losses.py"],
        "done/yourname_logistic-2.py": solved["logistic.py"],
    }
    report = graded(files)
    assert report.score == 100
    assert report.notices == (
        "Read 'Sigmoid (1).py' as sigmoid.py.",
        "Read 'losses.py.txt' as losses.py.",
        "Read 'done/yourname_logistic-2.py' as logistic.py.",
    )


def test_a_notebook_with_magics_and_scratch_cells_gets_full_marks(graded, solved, notebook):
    cells = [
        "%matplotlib inline\n!pip install numpy\nimport matplotlib.pyplot as plt",
        "%%writefile sigmoid.py\n" + solved["sigmoid.py"],
        "%%time\n" + solved["losses.py"],
        solved["logistic.py"],
        "X, y = np.eye(2), np.arange(2)\nw, b = fit_logistic(X, y, n_iter=10**9)",
        "log_loss = log_loss(y, predict_proba(X, w, b))\nplt.plot(w",
    ]
    report = graded({"Untitled.ipynb": notebook(*cells)})
    assert (report.score, len(report.notices)) == (100, 2)


def test_a_mistake_in_a_file_that_holds_everything_is_charged_once(graded, solved):
    wrong = "def sigmoid(z):\n    return 1 / (1 + np.exp(z))\n"
    assert failures(graded({"logistic.py": "\n".join([*solved.values(), wrong])})) == {"sigmoid"}


def test_a_syntax_error_in_a_notebook_costs_only_its_function(graded, solved, notebook):
    cells = [text.replace("def logit(", "def logit(,") for text in solved.values()]
    report = graded({"hw.ipynb": notebook(*cells)})
    assert failures(report) == {"logit"}
    (logit,) = (question for question in report.questions if question.name == "logit")
    assert "hw.ipynb, cell 2, line" in logit.feedback
    assert "SyntaxError" in logit.feedback


def test_two_versions_of_a_module_cost_only_that_module(graded, logistic, solved):
    text = solved["sigmoid.py"]
    rivals = {"sigmoid-1.py": text, "sigmoid-2.py": text.replace("return ", "return 1 * ")}
    report = graded({name: solved[name] for name in ("losses.py", "logistic.py")} | rivals)
    assert failures(report) == set(logistic.modules["sigmoid"])
    assert "'sigmoid-1.py' and 'sigmoid-2.py'" in report.notices[0]


def test_an_unreadable_file_that_holds_everything_says_how_to_save_it(graded, solved):
    report = graded({"hw.py": "\n".join(solved.values()).encode("utf-16")})
    assert all("UTF-8" in question.feedback for question in report.questions)


@pytest.mark.parametrize("name", Course.open().names)
def test_each_handout_is_read_as_its_stubs_and_refused_by_the_other_assignments(name):
    course = Course.open()
    assignment = course.assignment(name)
    submission = read_submission([assignment.handout_dir], assignment)
    assert not submission.notices
    modules = {f"{module}.py" for module in assignment.modules}
    assert {path for path in submission.files if path.endswith(".py")} == modules
    solved = {module: (assignment.reference_dir / module).read_bytes() for module in modules}
    for other in set(course.names) - {name}:
        with pytest.raises(UnusableSubmission, match=f"the assignment '{name}'"):
            read_files(solved, course.assignment(other))


def test_a_scratch_cell_that_appears_twice_does_not_undo_a_function(graded, solved, notebook):
    scratch = "logit = np.log(0.9 / 0.1)\nprint(logit)"
    others = solved["sigmoid.py"].partition("def logit")[0]
    cells = [others, scratch, "logit = lambda p: np.log(p / (1 - p))", scratch]
    assert graded(solved | {"sigmoid.py": "", "sigmoid.ipynb": notebook(*cells)}).score == 100
