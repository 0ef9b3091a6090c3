"""Make an assignment's recording."""

import hashlib

from msgspec.structs import replace

from autograder.authoring.drawing import (
    counterexample,
    draw_cases,
    fails,
    hypothesis_leaves_no_files,
    size,
)
from autograder.authoring.generated import write_generated_files
from autograder.course import Assignment
from autograder.course.stubs import stub_sources
from autograder.errors import CourseError, Refusal
from autograder.judge.diagnosis import LARGEST_PROBE
from autograder.judge.recording import Recording, pack_recording, read_recording, unpack_example
from autograder.judge.rehearsal import Answer, Answers, Case, Stage, trusted_code_runs
from autograder.judge.suite import Suite, Test

LARGEST_RECORDING = 1_000_000
# A failing example with no more values than this is not worth shrinking.
_SMALL_ENOUGH = 12


def record(assignment: Assignment, seed: int | None = None) -> Recording:
    """Write the recording and the generated files of the handout."""
    if assignment.course.is_installed:
        raise Refusal(
            "The installed course is read-only. Copy the assignment into a course of your own: "
            f"`autograder new {assignment.name} --from {assignment.name} --course DIR`."
        )
    last = read_recording(assignment)
    if seed is None:
        seed = last.seed if last else 0
    stubs = {name: _digest(text) for name, text in stub_sources(assignment).items()}
    _refuse_to_lose_edits(assignment, stubs, last.stubs if last else {})
    recording = replace(draw_recording(Suite(assignment), seed, counterexamples=True), stubs=stubs)
    data = pack_recording(recording)
    if len(data) > LARGEST_RECORDING:
        largest = max(recording.examples, key=lambda key: sum(map(len, recording.examples[key])))
        raise CourseError(
            f"{assignment.hidden_dir}: the recording would be over 1 MB. Draw large inputs with "
            f"@seeded, starting with those of {largest}."
        )
    write_generated_files(assignment)
    assignment.recording_path.write_bytes(data)
    return recording


def _refuse_to_lose_edits(assignment: Assignment, new: dict[str, str], old: dict[str, str]) -> None:
    for name in new:
        path = assignment.handout_dir / name
        if path.exists() and _digest(path.read_text("utf-8", "replace")) not in (
            new[name],
            old.get(name),
        ):
            raise CourseError(
                f"{path} is generated, and its edits would be lost. Move any words into the "
                "reference's docstrings and any code into a module beside it, then delete it."
            )


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def draw_recording(suite: Suite, seed: int, *, counterexamples: bool) -> Recording:
    assignment = suite.assignment
    sources = assignment.digest(assignment.recorded_sources())
    stage = Stage(suite)
    examples = {}
    with trusted_code_runs(), hypothesis_leaves_no_files():
        for function, hidden in suite.hidden.items():
            cases = {
                test: draw_cases(stage, test, seed) for test in hidden + suite.public[function]
            }
            for _, code in suite.mistakes(function) if counterexamples else ():
                _add_counterexample(stage, Answers(code), {t: cases[t] for t in hidden}, seed)
            for test, found in cases.items():
                examples[test.key] = list({case.example: 0 for case in sorted(found, key=size)})
    return Recording(sources=sources, seed=seed, examples=examples)


def _add_counterexample(
    stage: Stage, mistake: Answer, cases: dict[Test, list[Case]], seed: int
) -> None:
    """See that the mistake fails on a small example, in the check that a student would be shown."""
    affordable = {
        test: found
        for test, found in cases.items()
        if all(len(request) <= LARGEST_PROBE for case in found for request in case.requests)
    }
    failing = []
    for test, found in affordable.items():
        for case in sorted(found, key=size):
            if fails(stage, test, unpack_example(case.example), mistake):
                if size(case)[0] <= _SMALL_ENOUGH:
                    return
                failing.append(test)
                break
        if failing and test.check.basic:
            break
    for test in failing[:1] or affordable:
        if smallest := counterexample(stage, test, mistake, seed):
            cases[test].append(smallest)
            return
