"""A tiny course whose functions say which version of them was chosen."""

import io
import tempfile
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest

from autograder.course import Course
from autograder.intake import read_files
from autograder.running.program import Program

SETTINGS = {
    "cutoffs": """title = "Cutoffs"
[points.metrics]
accuracy = 25
precision = 25
[points.thresholds]
sweep = 25
boundary = 25
""",
    "lines": 'title = "Lines"\n[points.fitting]\npredict = 50\nboundary = 50\n',
}


class Code:
    """Source text for the `cutoffs` assignment."""

    @staticmethod
    def work(*functions, says="right"):
        return "".join(f'def {f}(y=0):\n    """Doc."""\n    return {says!r}\n\n' for f in functions)

    @staticmethod
    def stubs(*functions):
        stub = 'def {0}(\n    y: int = 0,\n) -> str:\n    """Doc.\n\n    >>> {0}()\n    """\n'
        return "".join(
            stub.format(f) + f'    raise NotImplementedError("{f}")\n' for f in functions
        )

    metrics = work("accuracy", "precision")
    old_metrics = work("accuracy", "precision", says="old")
    thresholds = work("sweep", "boundary")
    solved = {"metrics.py": metrics, "thresholds.py": thresholds}  # noqa: RUF012
    handout = {  # noqa: RUF012
        "metrics.py": stubs("accuracy", "precision"),
        "thresholds.py": "from metrics import accuracy\n" + stubs("sweep", "boundary"),
    }
    all_right = dict.fromkeys(["accuracy", "precision", "sweep", "boundary"], "right")


def _as_bytes(files):
    return {name: text.encode() if isinstance(text, str) else text for name, text in files.items()}


@pytest.fixture(scope="session")
def code():
    return Code


@pytest.fixture(scope="session")
def cutoffs(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    for name, settings in SETTINGS.items():
        (root / "assignments" / name).mkdir(parents=True)
        (root / "assignments" / name / "assignment.toml").write_text(settings)
    return Course.open(root).assignment("cutoffs")


@pytest.fixture(scope="session")
def read(cutoffs):
    return lambda files, *limits: read_files(_as_bytes(files), cutoffs, *limits)


@pytest.fixture(scope="session")
def write():
    def write(folder, files):
        for name, content in _as_bytes(files).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        return folder

    return write


@pytest.fixture(scope="session")
def zipped():
    def zipped(files, method=zipfile.ZIP_DEFLATED):
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", method) as archive:
            for name, content in _as_bytes(files).items():
                archive.writestr(name, content)
        return buffer.getvalue()

    return zipped


@pytest.fixture(scope="session")
def notebook():
    def notebook(*cells):
        import nbformat

        made = [nbformat.v4.new_code_cell(cell) for cell in cells]
        title = nbformat.v4.new_markdown_cell("def accuracy(y): return 'prose'")
        return nbformat.v4.writes(nbformat.v4.new_notebook(cells=[title, *made]))

    return notebook


@pytest.fixture(scope="session")
def load(cutoffs, write):
    """Load a submission with the real loader: what each function says, and the notices."""

    def load(submission):
        with tempfile.TemporaryDirectory() as folder:
            program = Program(write(Path(folder), submission.files), cutoffs.modules, ["numpy"])
            try:
                return _answers(program), program.notices
            finally:
                program.close()

    return load


@pytest.fixture(scope="session")
def answers(load):
    return lambda submission: load(submission)[0]


def _answers(program):
    answers = {}
    for name in program.functions.keys() - program.absent.keys():
        with suppress(NotImplementedError):
            answers[name] = str(program.functions[name](0))
    return answers
