"""Score an outcome with otter. This is the only module that imports it."""

import json
from pathlib import Path
from typing import Any

import dill
import msgspec
from otter.run.run_autograder.autograder_config import AutograderConfig
from otter.test_files import GradingResults, TestCase
from otter.test_files.abstract_test import TestCaseResult
from otter.test_files.exception_test import ExceptionTestFile

from autograder.gradescope.outcome import Outcome, Row
from autograder.report import total
from autograder.text import printable


class ScoredRow(ExceptionTestFile):  # type: ignore[misc]
    """One of otter's questions, already graded."""

    def __init__(self, row: Row) -> None:
        case = TestCase(row.name, None, True, row.max_score, None, None)
        super().__init__(row.name, row.name, [case], all_or_nothing=False)
        passed = row.score == row.max_score
        self.test_case_results = [TestCaseResult(case, printable(row.output), passed)]
        self.update_score(row.score)

    def summary(self, public_only: bool = False) -> str:
        # otter's own would say that all passed whenever there is no public case.
        return "" if public_only else str(self.test_case_results[0].message)


class Results(GradingResults):  # type: ignore[misc]
    """otter's results, with exact totals and the kit's rules on what is shown when."""

    def __init__(self, outcome: Outcome) -> None:
        super().__init__([ScoredRow(row) for row in outcome.scored_rows])
        self.outcome = outcome

    @property
    def total(self) -> float:
        return total(question.score for question in self.results.values())

    @property
    def possible(self) -> float:
        return total(question.possible for question in self.results.values())

    @property
    def passed_all_public(self) -> bool:
        return all(row.status != "failed" for row in self.outcome.open_rows)

    def summary(self, public_only: bool = False) -> str:
        rows = self.outcome.open_rows + (() if public_only else self.outcome.scored_rows)
        return printable("\n\n".join(f"{row.name}\n{row.output}" for row in rows))

    def to_gradescope_dict(self, ag_config: AutograderConfig) -> dict[str, Any]:
        scored = super().to_gradescope_dict(ag_config)
        rows = msgspec.convert([test for test in scored["tests"] if "score" in test], list[Row])
        return self.outcome.results(rows, round(scored.get("score", self.total), 2))


def score(outcome: Outcome, config_path: Path) -> dict[str, Any]:
    """The content of results.json."""
    config = AutograderConfig(json.loads(config_path.read_bytes()))
    return Results(outcome).to_gradescope_dict(config)


def pickled(outcome: Outcome) -> bytes:
    """The content of results.pkl, which is all that `otter grade` reads."""
    if outcome.memo.outcome == "fault":
        return bytes(dill.dumps(GradingResults.without_results(RuntimeError(outcome.headline))))
    return bytes(dill.dumps(Results(outcome)))


def answer_in_place_of_kernel(outcome: Outcome) -> None:
    """Have this `otter run` take these results instead of executing a notebook.

    No plugin event can skip the kernel, which would take seconds and have nothing to do.
    """
    from otter.run.run_autograder.runners import python_runner

    original, folder = python_runner.grade_notebook, Path.cwd()

    def once(*args: Any, **kwargs: Any) -> GradingResults:
        python_runner.grade_notebook = original
        # If this run was interrupted, the caller is the next one.
        return Results(outcome) if Path.cwd() == folder else original(*args, **kwargs)

    python_runner.grade_notebook = once
