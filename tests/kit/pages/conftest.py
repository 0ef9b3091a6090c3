import shutil

import pytest

from autograder.classroom.records import Record
from autograder.course import Course
from autograder.report import Question, Report, total


@pytest.fixture(scope="session")
def assignment():
    return Course.open().assignment("logistic")


@pytest.fixture(scope="session")
def student(assignment):
    """Make a graded record. `wrong` maps a function to the fields that differ from a pass."""

    def question(name, changes):
        points = assignment.points(name)
        fields = {"status": "passed", "score": points}
        if changes is not None:
            fields = {"status": "failed", "score": 0.0, **changes}
        return Question(name=name, module=assignment.functions[name], max_score=points, **fields)

    def make(number, wrong=None, notices=(), **fields):
        questions = tuple(question(name, (wrong or {}).get(name)) for name in assignment.functions)
        score = total(each.score for each in questions)
        report = Report(
            assignment=assignment.name,
            score=score,
            max_score=100.0,
            notices=notices,
            questions=questions,
        )
        usual = dict.fromkeys(("id", "stem", "submission"), f"{number:05}")
        usual |= {"name": f"Student {number:03}", "outcome": "graded"}
        return Record(**usual | {"report": report, "score": score} | fields)

    return make


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("There is no chromium on the PATH to test the pages in.")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)
