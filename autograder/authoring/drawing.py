"""Have Hypothesis draw a test's examples, and shrink a counterexample to a mistake."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from typing import Any

import numpy as np
from hypothesis import is_hypothesis_test, seed
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.errors import UnsatisfiedAssumption

from autograder.checks.marks import parameter_sets
from autograder.checks.seeds import watching_builds
from autograder.errors import CourseError
from autograder.judge.recording import pack_example
from autograder.judge.rehearsal import Answer, Case, Stage, failure_types, fixture_names
from autograder.judge.suite import Test
from autograder.sandbox.messages import read_request

# One run repeats itself, so it takes several to reach the number of distinct examples.
_MOST_RUNS = 6
_SHRINK_CALLS = 250

Visit = Callable[[dict[str, Any], bytes], None]


class _Enough(BaseException):
    """Ends a run from inside: Hypothesis would take an Exception for a failure."""


@contextmanager
def hypothesis_leaves_no_files() -> Iterator[None]:
    with tempfile.TemporaryDirectory() as folder:
        set_hypothesis_home_dir(folder)
        try:
            yield
        finally:
            set_hypothesis_home_dir(None)


def draw_cases(stage: Stage, test: Test, first_seed: int) -> list[Case]:
    """Distinct examples, each of which the reference passes."""
    examples: dict[bytes, None] = {}
    right = stage.right[test.check.function]
    for parameters in parameter_sets(test.function):
        wanted = len(examples) + test.examples

        def keep(arguments: dict[str, Any], example: bytes, wanted: int = wanted) -> None:
            # A failure ends the drawing; rehearsing the example then says what is wrong.
            failed = example not in examples and fails(stage, test, arguments, right)
            examples[example] = None
            if failed or len(examples) >= wanted:
                raise _Enough

        try:
            with suppress(_Enough):
                for run in range(_MOST_RUNS):
                    _run(test, parameters, f"{first_seed} {test.key} {run}", keep)
        except Exception as error:
            raise stage.slip(test, error, []) from error
    cases = stage.rehearse(test, list(examples)).cases
    if any(stage.rehearse_one(test, case.example).requests != case.requests for case in cases[:5]):
        raise CourseError(
            f"{test.place}: its calls differ from run to run. Draw all that is random in @given."
        )
    return cases


def fails(stage: Stage, test: Test, arguments: dict[str, Any], answer: Answer) -> bool:
    try:
        stage.play(test, arguments, answer, [])
    except UnsatisfiedAssumption:
        raise
    except failure_types():
        return True
    return False


def counterexample(stage: Stage, test: Test, mistake: Answer, first_seed: int) -> Case | None:
    """The smallest example that Hypothesis can soon find on which the mistake fails the test."""
    found: list[bytes] = []
    calls_left = _SHRINK_CALLS

    def hunt(arguments: dict[str, Any], example: bytes) -> None:
        nonlocal calls_left
        calls_left -= 1
        if calls_left < 0:
            raise _Enough
        if fails(stage, test, arguments, mistake):
            found.append(example)
            raise AssertionError

    for parameters in parameter_sets(test.function):
        with suppress(_Enough, AssertionError):
            _run(test, parameters, f"{first_seed} {test.key} shrink", hunt)
    return min((stage.rehearse_one(test, each) for each in found[-20:]), key=size, default=None)


def size(case: Case) -> tuple[int, int, bytes]:
    """Orders examples: fewer values first, then values that are shorter to write."""
    count = sum(map(len, case.requests))
    if count > 2000:
        return count, 0, case.example
    values = list(_leaves([read_request(request) for request in case.requests]))
    return len(values), len(repr(values)), case.example


def _leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, np.ndarray):
        yield from value.ravel().tolist()
    elif isinstance(value, list | tuple | set | dict):
        for item in value.items() if isinstance(value, dict) else value:
            yield from _leaves(item)
    else:
        yield value


def _run(test: Test, parameters: dict[str, Any], run_seed: str, visit: Visit) -> None:
    """Run the test's `@given` with `visit` in place of its body."""
    function, body = test.function, test.body
    if not is_hypothesis_test(function):
        visit(parameters, pack_example(parameters, []))
        return
    fixtures = fixture_names(body)

    with watching_builds() as built:

        @wraps(body)
        def stand_in(**given: Any) -> None:
            arguments = {name: value for name, value in given.items() if name not in fixtures}
            example = pack_example(arguments, built)
            built.clear()
            visit(arguments, example)

        function.hypothesis.inner_test = stand_in
        try:
            seed(run_seed)(function)(**dict.fromkeys(fixtures), **parameters)
        finally:
            function.hypothesis.inner_test = body
