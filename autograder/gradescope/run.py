"""Grade one upload in Gradescope's folder layout. This runs from inside autograder.zip."""

import json
import os
import sys
import traceback
from contextlib import suppress
from importlib.util import find_spec, module_from_spec
from pathlib import Path
from typing import Any

import msgspec

from autograder.course import Assignment, Course
from autograder.errors import Refusal, UnusableSubmission
from autograder.gradescope import messages, plugin
from autograder.gradescope.attempts import Attempts
from autograder.gradescope.metadata import Metadata, read_metadata
from autograder.gradescope.outcome import Outcome
from autograder.report import Report
from autograder.sandbox.launcher import fork_server, importing_the_judge

# Inside the zip. Of its folders, `tests` alone is both copied by `otter grade` and never merged
# with a student's folder by `otter run`.
COURSE = "tests/course"
ENGINE = "tests/engine"
CONFIG = "otter_config.json"
METADATA = "submission_metadata.json"


def main(root: Path, name: str, otter_run: bool) -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if otter_run:
        run_for_plugin(root, name)
    else:
        run_autograder(root, name)


def run_autograder(root: Path, name: str) -> None:
    metadata = read_metadata(root / METADATA)
    fault = messages.fault(Attempts(metadata))
    # This stands unless grading gets to the end, even if the process is killed.
    _write_results(root, fault.results_without_otter())
    try:
        outcome = _decide(_assignment(root, name), root / "submission", metadata)
    except Exception:
        traceback.print_exc()
        outcome = fault
    _publish(root, outcome)


def run_for_plugin(root: Path, name: str) -> None:
    assignment = _assignment(root, name)
    # On someone's own machine, file modes do not cover the zip itself or the kit's own course.
    if "landlock" not in _layers(assignment):
        sys.exit(
            "Under `otter run`, student code is kept from the answers by Landlock (Linux 5.13 or "
            "later), which is missing here. Use `otter grade` or `autograder grade` instead."
        )
    outcome = _decide(assignment, root / plugin.UPLOAD, Metadata())
    (root / plugin.OUTCOME).write_bytes(msgspec.json.encode(outcome))


def _assignment(root: Path, name: str) -> Assignment:
    return Course.open(root / "source" / COURSE).assignment(name)


def _layers(assignment: Assignment) -> tuple[str, ...]:
    """The confinement that a worker would get, found without giving it any code."""
    fork_server(assignment.settings.libraries)
    from autograder.sandbox.session import Sandbox

    sandbox = Sandbox(assignment, {})
    with suppress(Refusal):
        sandbox.start_worker().end()
    return sandbox.layers


def _decide(assignment: Assignment, upload: Path, metadata: Metadata) -> Outcome:
    settings, attempts = assignment.settings, Attempts(metadata)
    if until := attempts.blocked_until(settings.gradescope.attempts_per_day):
        return messages.over_limit(until, settings, attempts)
    if settings.late.percent_per_day and not (metadata.submitted and metadata.due):
        print("No late penalty: the metadata gives no submission time or no due date.")
    if settings.gradescope.attempts_per_day and not metadata.submitted:
        print("No limit on attempts: the metadata gives no submission time.")
    try:
        return messages.graded(_grade(assignment, upload), settings, metadata)
    except UnusableSubmission as reason:
        return messages.unusable(str(reason), assignment, attempts)


def _grade(assignment: Assignment, upload: Path) -> Report:
    # Imported late, when the fallback results are in place.
    with importing_the_judge(assignment.settings.libraries):
        from autograder.intake import read_submission
        from autograder.judge import grade

    submission = read_submission([upload], assignment)
    private = [upload, upload.with_name("results"), upload.with_name(METADATA)]
    report = grade(assignment, submission, public=True, private=private, last=True)
    print(f"Raw score {report.score:g}. Confinement: {', '.join(report.confinement)}.")
    return report


def _publish(root: Path, outcome: Outcome) -> None:
    # Only now: until here a worker needed the memory.
    _leave_unrun("otter", "otter.run", "otter.run.run_autograder", "IPython")
    from autograder.gradescope import otter_adapter

    if outcome.memo.outcome in ("graded", "unusable"):
        _write_results(root, otter_adapter.score(outcome, root / "source" / CONFIG))
    else:
        _write_results(root, outcome.results_without_otter())
    if outcome.memo.outcome != "over_limit":
        (root / "results" / "results.pkl").write_bytes(otter_adapter.pickled(outcome))


def _leave_unrun(*packages: str) -> None:
    """Let these packages' modules be imported without running their `__init__.py`.

    Those load pandas, nbconvert, Jupyter's widgets and a terminal. Scoring uses none of them, and
    setup.sh leaves most of them out.
    """
    for package in packages:
        if package not in sys.modules and (spec := find_spec(package)):
            sys.modules[package] = module_from_spec(spec)


def _write_results(root: Path, results: dict[str, Any]) -> None:
    draft = root / "results" / "results.draft"
    draft.write_text(json.dumps(results, indent=1, allow_nan=False), encoding="ascii")
    draft.replace(draft.with_suffix(".json"))
