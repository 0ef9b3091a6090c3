"""Other versions of the reference's functions: named mistakes, and other right answers.

`mistakes/sigmoid.py` holds wrong versions of `sigmoid`, and `right_answers/sigmoid.py` right ones.
"""

import ast
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from autograder.course.layout import Assignment
from autograder.course.source import SourceFile, bound_names, reference_source
from autograder.course.stubs import stub_sources
from autograder.errors import CourseError
from autograder.submission import Submission


@dataclass(frozen=True, eq=False)
class Variant:
    function: str
    name: str
    # The two paragraphs of a mistake's docstring.
    diagnosis: str
    hint: str
    source: SourceFile


def mistakes(assignment: Assignment, function: str | None = None) -> list[Variant]:
    found = _variants(assignment, "mistakes", function)
    for variant in found:
        if not variant.diagnosis:
            raise CourseError(
                f"{variant.source.path}: give {variant.name} a docstring that names the mistake."
            )
    return found


def right_answers(assignment: Assignment) -> list[Variant]:
    return _variants(assignment, "right_answers", None)


def reference_submission(assignment: Assignment) -> Submission:
    paths = [*assignment.given_files(), *sorted(assignment.reference_dir.glob("*.py"))]
    return Submission({path.name: path.read_bytes() for path in paths})


def stub_submission(assignment: Assignment) -> Submission:
    return Submission({name: text.encode() for name, text in stub_sources(assignment).items()})


def compose(assignment: Assignment, variants: Iterable[Variant]) -> Submission:
    """The reference, with each variant written in place of its function."""
    return rewrite(assignment, {each.function: _as_written(assignment, each) for each in variants})


def rewrite(assignment: Assignment, replacements: dict[str, str]) -> Submission:
    """The reference, with some functions' source replaced."""
    files = dict(reference_submission(assignment).files)
    for module in {assignment.functions[function] for function in replacements}:
        source = reference_source(assignment, module)
        for name, node in reversed(source.functions.items()):
            if name in replacements and assignment.functions[name] == module:
                source.lines[source.span(node)] = [replacements[name]]
        files[f"{module}.py"] = "".join(source.lines).encode()
    return Submission(files)


def _variants(assignment: Assignment, kind: str, function: str | None) -> list[Variant]:
    variants = []
    for name in [function] if function else assignment.functions:
        path: Path = assignment.reference_dir / kind / f"{name}.py"
        if path.exists():
            source = SourceFile(path)
            for key, node in source.functions.items():
                if not key.startswith("_"):
                    text, _, hint = (ast.get_docstring(node) or "").partition("\n\n")
                    paragraphs = " ".join(text.split()), " ".join(hint.split())
                    variants.append(Variant(name, key, *paragraphs, source))
    return variants


def _as_written(assignment: Assignment, variant: Variant) -> str:
    """The variant under its function's name, after the imports and helpers that it needs."""
    source, module = variant.source, assignment.functions[variant.function]
    node = source.functions[variant.name]
    present = {line.strip() for line in reference_source(assignment, module).lines}
    lines = source.lines.copy()
    if variant.diagnosis:
        del lines[source.span(node.body[0])]
    span = source.span(node)
    body = "".join(lines[span.start : span.stop - (len(source.lines) - len(lines))])
    pieces: list[str] = []
    helpers: list[str] = []
    for each in source.needed_by(node):
        if not isinstance(each, ast.Import | ast.ImportFrom):
            helpers += bound_names(each)
        elif getattr(each, "module", None) == module or source.segment(each).strip() in present:
            continue
        pieces.append(source.segment(each))
    text = "\n\n".join([*pieces, body.replace(f"def {variant.name}(", f"def {variant.function}(")])
    # Helpers from different files may share a name.
    for helper in helpers:
        text = re.sub(rf"(?<![\w.]){helper}\b", f"{helper}_for_{variant.function}", text)
    return text
