"""Show that an assignment fails no right answer and passes no wrong one."""

import doctest
import inspect
import io
import json
import pickle
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from textwrap import indent
from typing import Annotated, Any

import msgspec

from autograder.authoring.drawing import fails
from autograder.authoring.generated import generated_files
from autograder.authoring.leaks import leaks
from autograder.authoring.mutants import mutants
from autograder.authoring.recorder import draw_recording
from autograder.course import Assignment, catalogue
from autograder.course.source import SourceFile
from autograder.errors import CourseError
from autograder.judge.exam import Exam
from autograder.judge.grading import Grading
from autograder.judge.recording import load_recording, unpack_example
from autograder.judge.rehearsal import trusted_code_runs
from autograder.judge.suite import Suite, Test
from autograder.report import Question
from autograder.running.outcome import Opaque, Outcome
from autograder.sandbox.messages import read_reply, read_request, write_reply
from autograder.sandbox.session import Sandbox
from autograder.submission import Submission

EQUIVALENTS_FILE = "equivalent_mutants.toml"
_Reason = Annotated[str, msgspec.Meta(min_length=1)]

# Wraps the items of a named step, to show how far it has got.
Progress = Callable[[Sequence[Any], str], Iterable[Any]]


@dataclass
class Verdict:
    problems: list[str] = field(default_factory=list)
    # What was tried, by name, for the summary.
    counts: dict[str, int] = field(default_factory=dict)


def verify(
    assignment: Assignment, seed: int, progress: Progress = lambda items, _: items
) -> Verdict:
    """`seed` is for the fresh draws."""
    verdict = Verdict()
    try:
        with trusted_code_runs():
            verifier = _Verifier(assignment, seed, progress, verdict.counts)
            for step in verifier.steps():
                verdict.problems += step()
    except CourseError as error:
        verdict.problems.append(str(error))
    return verdict


class _Verifier:
    def __init__(
        self, assignment: Assignment, seed: int, progress: Progress, counts: dict[str, int]
    ) -> None:
        self._assignment, self._seed, self._progress = assignment, seed, progress
        self._counts = counts
        self._suite = Suite(assignment)
        self._exam = Exam(self._suite, load_recording(assignment))

    def steps(self) -> list[Callable[[], Iterable[str]]]:
        return [
            self._checks_run,
            self._handout_is_current_and_safe,
            self._docstring_examples_hold,
            self._right_answers_pass,
            self._empty_answers_earn_nothing,
            self._mistakes_are_caught_and_named,
            self._mutants_are_caught,
        ]

    def _checks_run(self) -> Iterator[str]:
        """Rehearsed here first, since grading keeps quiet about why a check does not work."""
        examples = self._exam.recording.examples
        hidden = [test for tests in self._suite.hidden.values() for test in tests]
        for test in hidden + [test for tests in self._suite.public.values() for test in tests]:
            self._exam.rehearsal(test, frank=True)
            if not (test.check.stable or test.check.seconds or self._can_fail(test)):
                yield f"{test.place} passes whatever the result. Check it with expect or assert."
        for path in sorted({test.path for test in hidden}):
            for name, count in Counter(n.name for n in SourceFile(path).definitions).items():
                if count > 1:
                    yield f"{path} defines {name} twice, so only the last counts. Rename one."
        self._counts["functions"] = len(self._assignment.functions)
        self._counts["checks"] = len(hidden)
        self._counts["examples"] = sum(len(examples[test.key]) for test in hidden)
        for path in sorted(self._assignment.reference_dir.glob("*/*.py")):
            if path.stem not in self._suite.reference:
                yield f"{path} is not named after a function of the reference. Rename it."

    def _can_fail(self, test: Test) -> bool:
        nonsense = write_reply(Outcome(Opaque("nonsense")))
        return any(
            fails(self._exam.stage, test, unpack_example(example), lambda _: nonsense)
            for example in self._exam.recording.examples[test.key]
        )

    def _handout_is_current_and_safe(self) -> Iterator[str]:
        for name, text in generated_files(self._assignment).items():
            path = self._assignment.handout_dir / name
            if not path.exists() or path.read_text(encoding="utf-8") != text:
                yield f"{path} is out of date. Run `{self._assignment.command('record')}`."
        yield from leaks(self._assignment)

    def _docstring_examples_hold(self) -> Iterator[str]:
        for name, module in self._assignment.functions.items():
            function, log = self._suite.reference[name], io.StringIO()
            for example in doctest.DocTestFinder().find(function, name):
                example.globs = dict(inspect.unwrap(function).__globals__)
                doctest.DocTestRunner().run(example, out=log.write)
            if failure := log.getvalue().partition("Failed example:")[2]:
                path = self._assignment.reference_dir / f"{module}.py"
                yield f"{path}: the example in the docstring of {name} is wrong.{failure}"

    def _right_answers_pass(self) -> Iterator[str]:
        assignment = self._assignment
        answers: list[tuple[str, list[str], list[catalogue.Variant]]]
        answers = [("The reference", list(assignment.functions), [])]
        for variant in catalogue.right_answers(assignment):
            answers.append(
                (f"{variant.source.path}: {variant.name}", [variant.function], [variant])
            )
        self._counts["other right answers"] = len(answers) - 1
        for seed in self._progress([self._seed], "drawing fresh examples"):
            fresh = Exam(self._suite, draw_recording(self._suite, seed, counterexamples=False))
        for label, functions, variants in self._progress(answers, "right answers"):
            submission = catalogue.compose(assignment, variants)
            for exam, public, where in (
                (self._exam, False, "the recorded examples"),
                (self._exam, True, "the public tests"),
                (fresh, False, f"fresh examples (--seed {seed})"),
            ):
                for question in self._grade(submission, functions, exam, public):
                    if question.status != "passed":
                        yield (
                            f"{label} loses points for {question.name} on {where}. Mend it or, if "
                            f"it is right, the check.\n{indent(question.feedback, '  ')}"
                        )

    def _empty_answers_earn_nothing(self) -> Iterator[str]:
        assignment = self._assignment
        for question in self._grade(catalogue.stub_submission(assignment), assignment.functions):
            if question.score:
                yield f"The stub of {question.name} earns points. Have its basic check fail it."
        for function in self._progress(list(assignment.functions), "constant answers"):
            for what, expression in self._empty_answers(function):
                source = f"def {function}(*arguments, **keywords):\n    return {expression}\n"
                source = f"import pickle\n{source}"
                (question,) = self._grade(
                    catalogue.rewrite(assignment, {function: source}), [function]
                )
                if question.score:
                    yield (
                        f"{self._suite.hidden[function][0].place}: a {function} that returns "
                        f"{what} earns points. Give this basic check inputs whose answers differ."
                    )

    def _empty_answers(self, function: str) -> Iterator[tuple[str, str]]:
        """The constant that the basic check expects most often is the best that one can be."""
        rehearsal = self._exam.rehearsal(self._suite.hidden[function][0])
        ((reply, _),) = Counter(rehearsal.right).most_common(1)
        yield "a constant", f"pickle.loads({pickle.dumps(read_reply(reply).value)!r})"
        arguments, keywords = read_request(rehearsal.requests[0])
        for index in range(len(arguments) + len(keywords)):
            yield f"its argument {index + 1}", f"[*arguments, *keywords.values()][{index}]"

    def _mistakes_are_caught_and_named(self) -> Iterator[str]:
        mistakes = catalogue.mistakes(self._assignment)
        self._counts["mistakes"] = len(mistakes)
        for mistake in self._progress(mistakes, "mistakes"):
            label = f"{mistake.source.path}: {mistake.name}"
            submission = catalogue.compose(self._assignment, [mistake])
            (question,) = self._grade(submission, [mistake.function])
            twins = [
                other.name
                for other in mistakes
                if other.function == mistake.function
                and other.diagnosis == question.diagnosis != mistake.diagnosis
            ]
            if question.status == "passed":
                yield f"{label} loses no points. Add a check, or inputs, that it fails."
            elif twins:
                yield f"{label} is diagnosed as {twins[0]}. Merge them, or tell them apart."
            elif not question.diagnosis:
                yield (
                    f"{label} is not recognised in a submission. It must give the same results on "
                    f"every run, and end.\n{indent(question.feedback, '  ')}"
                )

    def _mutants_are_caught(self) -> Iterator[str]:
        path = self._assignment.reference_dir / EQUIVALENTS_FILE
        listed = _read_equivalents(path)
        found = list(mutants(self._assignment))
        caught = excused = 0
        for mutant in self._progress(found, "mutants"):
            survives = all(map(self._grading(mutant.submission).passes, mutant.witnesses))
            excuse = listed.pop(_key(mutant.owner, mutant.change), None)
            caught += not survives
            excused += survives and bool(excuse)
            if survives and not excuse:
                entry = f'{json.dumps(mutant.change)} = "why it is still right"'
                yield (
                    f"A changed {mutant.owner} passes every check. Add inputs that it fails or, "
                    f"if it is still right, put this in {path}:\n  [{mutant.owner}]\n  {entry}"
                )
            elif excuse and not survives:
                yield f"{path}: {excuse} is listed as still right, but fails a check. Remove it."
        self._counts["mutants caught"] = caught
        self._counts["mutants still right"] = excused
        owners = {mutant.owner for mutant in found}
        for (owner, _), excuse in listed.items():
            if owner in owners:
                yield f"{path}: there is no mutant {excuse} any more. Remove it."

    def _grade(
        self,
        submission: Submission,
        functions: Iterable[str],
        exam: Exam | None = None,
        public: bool = False,
    ) -> tuple[Question, ...]:
        tests = self._suite.public if public else self._suite.hidden
        chosen = {function: tests[function] for function in functions}
        return self._grading(submission, exam).questions(chosen, public=public)

    def _grading(self, submission: Submission, exam: Exam | None = None) -> Grading:
        # The course's own code, which this process has already imported.
        sandbox = Sandbox(self._assignment, submission.files, trusted=True)
        return Grading(exam or self._exam, submission, sandbox)


def _read_equivalents(path: Path) -> dict[tuple[str, str], str]:
    if not path.exists():
        return {}
    try:
        tables = msgspec.toml.decode(
            path.read_text("utf-8-sig"), type=dict[str, dict[str, _Reason]]
        )
    except (msgspec.DecodeError, UnicodeError) as error:
        raise CourseError(f'{path}: {error}. Each line is "a change" = "a reason".') from None
    return {
        _key(owner, change): f"[{owner}] {json.dumps(change)}"
        for owner, table in tables.items()
        for change in table
    }


def _key(owner: str, change: str) -> tuple[str, str]:
    """Versions of Python differ in where they print brackets and spaces."""
    return owner, re.sub(r"[\s()]", "", change)
