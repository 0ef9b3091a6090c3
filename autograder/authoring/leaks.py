"""Look for anything in a handout that students must not see."""

import ast
import re
from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path
from typing import NamedTuple

from autograder.authoring.handout import folder_files
from autograder.checks.display import show_call
from autograder.course import Assignment
from autograder.course.source import SourceFile
from autograder.course.stubs import stub_sources
from autograder.judge.exam import exam_for
from autograder.judge.rehearsal import trusted_code_runs
from autograder.judge.suite import Test
from autograder.sandbox.messages import read_request

# Less code than this, in characters without spaces, is a formula that a README may state.
_SHORTEST_BODY, _SHORTEST_STATEMENT = 24, 48
_FEWEST_NODES = 15
# Two tests may well hit on the same input when it has fewer different values than this.
_FEWEST_VALUES = 6


class _Secret(NamedTuple):
    name: str
    path: Path
    # Its code without spaces, whole and in telling pieces.
    texts: list[str]
    shape: str | None


def leaks(assignment: Assignment) -> list[str]:
    """One sentence for each leak in the assignment's folder."""
    return [*_copied_code(assignment), *_shared_inputs(assignment)]


def _copied_code(assignment: Assignment) -> Iterator[str]:
    private = [*assignment.reference_dir.rglob("*.py"), *assignment.hidden_dir.glob("*.py")]
    secrets = [secret for path in sorted(private) for secret in _secrets_in(path, assignment)]
    # What the docstrings say is meant to be read.
    told = _squeezed("".join(stub_sources(assignment).values()))
    recording = assignment.recording_path
    recorded = recording.read_bytes() if recording.exists() else None
    for name, content in folder_files(assignment).items():
        path = assignment.handout_dir / name
        if content == recorded or path.name == recording.name:
            yield f"{path} is a recording of hidden inputs. Take it out of the handout."
        text, shapes = _squeezed(content.decode(errors="replace")), _shapes_in(name, content)
        found = [
            f"{secret.name} ({secret.path.relative_to(assignment.course.root).as_posix()})"
            for secret in secrets
            if secret.shape in shapes or any(t in text and t not in told for t in secret.texts)
        ]
        if found:
            more = f" and {len(found) - 3} more" if len(found) > 3 else ""
            yield f"{path} holds the code of {', '.join(found[:3])}{more}. Students would see it."


def _secrets_in(path: Path, assignment: Assignment) -> Iterator[_Secret]:
    source = SourceFile(path)
    for name, function in source.functions.items():
        body = _body(function)
        pieces = [(body, _SHORTEST_BODY)]
        # A line of the reference gives an answer away; a line of a test or a mistake does not.
        if path.parent == assignment.reference_dir:
            pieces += [([statement], _SHORTEST_STATEMENT) for statement in body]
        texts = [
            text
            for statements, shortest in pieces
            for text in _spellings(source, statements)
            if len(text) >= shortest
        ]
        yield _Secret(name, path, texts, _shape(function))


def _body(function: ast.FunctionDef) -> list[ast.stmt]:
    return function.body[bool(ast.get_docstring(function)) :]


def _spellings(source: SourceFile, statements: list[ast.stmt]) -> set[str]:
    """With its comments, and without."""
    if not statements:
        return set()
    written = source.lines[statements[0].lineno - 1 : statements[-1].end_lineno]
    texts = "".join(written), "".join(map(ast.unparse, statements))
    return {_squeezed(text).removeprefix("return") for text in texts}


def _squeezed(text: str) -> str:
    """Also without what a notebook wraps each line in."""
    return re.sub(r"""\\n",?|\\(?=")|[\s"']""", "", text)


def _shapes_in(name: str, content: bytes) -> set[str]:
    try:
        nodes = ast.walk(ast.parse(content)) if name.endswith(".py") else ()
    except SyntaxError, ValueError:
        return set()
    return {shape for n in nodes if isinstance(n, ast.FunctionDef) and (shape := _shape(n))}


def _shape(function: ast.FunctionDef) -> str | None:
    """The function's body, whatever it calls its parameters and variables."""
    body = ast.Module(deepcopy(_body(function)), [])
    nodes = list(ast.walk(body))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    own = {node.arg for node in ast.walk(function.args) if isinstance(node, ast.arg)}
    own |= {node.id for node in names if isinstance(node.ctx, ast.Store)}
    numbers: dict[str, int] = {}
    for node in names:
        if node.id in own:
            node.id = f"_{numbers.setdefault(node.id, len(numbers))}"
    return ast.dump(body) if len(nodes) >= _FEWEST_NODES else None


def _shared_inputs(assignment: Assignment) -> Iterator[str]:
    exam = exam_for(assignment)

    def requests(test: Test) -> list[bytes]:
        with trusted_code_runs():
            return exam.rehearsal(test).requests

    for function, tests in exam.suite.public.items():
        hidden = {each: test for test in exam.suite.hidden[function] for each in requests(test)}
        for test in tests:
            shared = [each for each in requests(test) if each in hidden and _is_telling(each)]
            if shared:
                call = show_call(function, *read_request(shared[0]))
                yield (
                    f"{test.place} gives away an input of the hidden "
                    f"{hidden[shared[0]].function.__name__}: {call}. Change either."
                )


def _is_telling(request: bytes) -> bool:
    values = set(re.findall(r"[\w.]+", show_call("", *read_request(request))))
    return len(values - {"np.array"}) >= _FEWEST_VALUES
