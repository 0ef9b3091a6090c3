"""The steps of the demo. All the code that they grade is the course's own, so it is trusted."""

from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from autograder.classroom.folder import STATE
from autograder.classroom.run import ClassRun, grade_class
from autograder.course import Assignment, Course, catalogue
from autograder.demo.classes import export_zip, generate_class
from autograder.demo.edits import Slip, slips
from autograder.errors import Refusal
from autograder.judge import grade
from autograder.submission import Submission

CLASS_SIZE = 20
EXPORT = "demo-class.zip"
# A table of this many functions is worth showing, and fits on a screen.
_GOOD_LENGTH = 10
_SLIPS_TRIED = 6


def choose_assignment(course: Course, name: str | None) -> Assignment:
    if name or not course.names:
        return course.assignment(name or "")
    assignments = [course.assignment(each) for each in course.names]
    recorded = [each for each in assignments if each.recording_path.exists()]
    return min(recorded or assignments, key=lambda each: abs(len(each.functions) - _GOOD_LENGTH))


def samples(assignment: Assignment) -> Iterator[tuple[str, Submission]]:
    """A right, a flawed and an untouched submission, each with a heading."""
    yield "A right answer", catalogue.reference_submission(assignment)
    first_of_each = {each.function: each for each in reversed(catalogue.mistakes(assignment))}
    if flaws := list(first_of_each.values()):
        # From late in the assignment, where few other functions lean on them.
        chosen = [flaws[len(flaws) // 2], flaws[len(flaws) // 8]]
        yield "A flawed answer", catalogue.compose(assignment, chosen)
    yield "The handout, untouched", catalogue.stub_submission(assignment)


def claim_folder(out: Path) -> None:
    """Grading the demo's class into a real class's folder would displace the real results."""
    if (out / STATE).exists() and not (out / EXPORT).exists():
        raise Refusal(f"{out} holds the results of a real class. Choose another --out.")
    try:
        out.mkdir(parents=True, exist_ok=True)
        (out / EXPORT).touch()
    except OSError as error:
        raise Refusal(f"Cannot write to {out}: {error.strerror}. Choose another --out.") from None


def grade_sample_class(
    assignment: Assignment, out: Path, progress: Callable[[int, int], None]
) -> ClassRun:
    students = generate_class(assignment, CLASS_SIZE, slip=_unnamed_slip(assignment))
    (out / EXPORT).write_bytes(export_zip(students))
    return grade_class(assignment, out / EXPORT, out, trusted=True, progress=progress)


def _unnamed_slip(assignment: Assignment) -> Slip | None:
    """Only grading can tell whether a slip is a mistake, and whether it has a name."""
    for slip in islice(slips(assignment), _SLIPS_TRIED):
        report = grade(assignment, slip.apply(catalogue.compose(assignment, [])), trusted=True)
        if any(each.behaviour and not each.diagnosis for each in report.questions):
            return slip
    return None
