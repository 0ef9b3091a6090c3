"""Generate a class of any size. The same assignment, size and seed give the same bytes."""

import random
from collections.abc import Mapping, Sequence
from functools import partial

from autograder.archive import zip_bytes
from autograder.course import Assignment
from autograder.course.catalogue import Variant, compose, mistakes, right_answers
from autograder.course.source import SourceFile
from autograder.demo.edits import Slip, disguise
from autograder.submission import Submission

# One student in this many stops part way, and one makes the slip.
UNFINISHED_EVERY, SLIP_EVERY = 12, 8
_REDRAWS = 20

Answers = tuple[Variant, ...]


def generate_class(
    assignment: Assignment, size: int, seed: int = 0, slip: Slip | None = None
) -> dict[str, Submission]:
    """Name -> submission: a mix of right answers, catalogued mistakes and unfinished work.

    The last student copies the first, in disguise. The others all differ in their code, as far as
    the catalogue has combinations, and always in their bytes.
    """
    students = _Students(assignment, seed, slip)
    work: list[Submission] = []
    for number in range(1, size + 1):
        work.append(disguise(work[0]) if number == size > 2 else students.write(number))
    names = (f"Student {number:0{max(3, len(str(size)))}}" for number in range(1, size + 1))
    return {name: _signed(each, name) for name, each in zip(names, work, strict=True)}


def export_zip(students: Mapping[str, Submission]) -> bytes:
    """A folder for each student, as `grade-class` reads it."""
    return zip_bytes(
        {
            f"{name}/{path}": content
            for name, submission in students.items()
            for path, content in submission.files.items()
        }
    )


class _Students:
    def __init__(self, assignment: Assignment, seed: int, slip: Slip | None) -> None:
        self._assignment, self._slip = assignment, slip
        self._random = random.Random(seed)
        by_function = partial(_by_function, assignment)
        self._right = by_function(sorted(right_answers(assignment), key=_length))
        self._wrong = by_function(mistakes(assignment))
        self._stubs = [
            Variant(name, name, "", "", SourceFile(assignment.handout_dir / f"{module}.py"))
            for name, module in assignment.functions.items()
        ]
        self._difficulty = {name: self._random.uniform(0.2, 1.5) for name in assignment.functions}
        self._seen: set[Answers] = set()

    def write(self, number: int) -> Submission:
        slip = self._slip if number % SLIP_EVERY == 3 else None
        for _ in range(_REDRAWS):
            drawn = self._unusual() if number == 1 else self._draw(number)
            answers = tuple(each for each in drawn if not slip or each.function != slip.function)
            if answers not in self._seen:
                break
        self._seen.add(answers)
        submission = compose(self._assignment, answers)
        return slip.apply(submission) if slip else submission

    def _unusual(self) -> list[Variant]:
        """Work that is worth copying, and easy to know again."""
        return [answers[-1] for answers in self._right.values() if answers]

    def _draw(self, number: int) -> list[Variant]:
        """The answers that differ from the reference's."""
        weakness = self._random.betavariate(1.2, 2.5)
        names = list(self._assignment.functions)
        done = len(names)
        if number % UNFINISHED_EVERY == 5:
            done = self._random.randint(done // 3, 2 * done // 3)
        answers = (self._answer(name, weakness) for name in names[:done])
        return [*filter(None, answers), *self._stubs[done:]]

    def _answer(self, name: str, weakness: float) -> Variant | None:
        if self._wrong[name] and self._random.random() < weakness * self._difficulty[name]:
            return self._popular(self._wrong[name])
        return self._popular([None, *self._right[name]])

    def _popular[Option](self, options: Sequence[Option]) -> Option:
        """Earlier options are likelier, as a few answers are in any class."""
        weights = [rank**-1.5 for rank in range(1, len(options) + 1)]
        return self._random.choices(options, weights)[0]


def _by_function(assignment: Assignment, variants: list[Variant]) -> dict[str, list[Variant]]:
    return {name: [v for v in variants if v.function == name] for name in assignment.functions}


def _length(variant: Variant) -> int:
    return len(variant.source.segment(variant.source.function(variant.name)))


def _signed(submission: Submission, name: str) -> Submission:
    line = f"\n# {name}: a generated sample.\n".encode()
    return Submission({path: content + line for path, content in submission.files.items()})
