"""The files in `assignments/<name>/` that follow from the reference and the settings."""

from autograder.course import Assignment
from autograder.course.stubs import stub_sources


def generated_files(assignment: Assignment) -> dict[str, str]:
    """File name -> text."""
    return stub_sources(assignment)


def write_generated_files(assignment: Assignment) -> None:
    for name, text in generated_files(assignment).items():
        (assignment.handout_dir / name).write_text(text, encoding="utf-8", newline="\n")
