"""Where a course keeps its files."""

import filecmp
import hashlib
import shlex
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import autograder
from autograder.course.settings import Settings, read_settings
from autograder.errors import Refusal

SETTINGS_FILE = "assignment.toml"
RECORDING_FILE = "recording.xz"

_PACKAGE = Path(autograder.__file__).resolve().parent
_INSTALLED = _PACKAGE / "bundled"


@dataclass(frozen=True)
class Course:
    root: Path

    @classmethod
    def open(cls, root: Path | None = None) -> Course:
        """The course in `root`, or the one that comes with the kit."""
        if root is not None:
            return cls(root.resolve())
        return cls(_INSTALLED if _INSTALLED.is_dir() else _PACKAGE.parent)

    @property
    def is_installed(self) -> bool:
        return self.root == _INSTALLED

    @property
    def names(self) -> list[str]:
        return sorted(path.parent.name for path in self.root.glob(f"assignments/*/{SETTINGS_FILE}"))

    def has_the_same(self, name: str, other: Course) -> bool:
        """Whether the other course has this assignment, with the same settings and recording."""
        paths = f"assignments/{name}/{SETTINGS_FILE}", f"tests/hidden/{name}/{RECORDING_FILE}"
        return len(filecmp.cmpfiles(self.root, other.root, paths, shallow=False)[0]) == len(paths)

    def assignment(self, name: str) -> Assignment:
        if not self.names:
            raise Refusal(f"{self.root} is not a course: it has no assignments/*/{SETTINGS_FILE}.")
        if name not in self.names:
            raise Refusal(f"There is no assignment {name!r}. Choose from: {', '.join(self.names)}.")
        settings = read_settings(self.root / "assignments" / name / SETTINGS_FILE)
        return Assignment(self, name, settings)


# Compared by identity: what is cached for one is dropped when the assignment is opened again.
@dataclass(frozen=True, eq=False)
class Assignment:
    course: Course
    name: str
    settings: Settings

    @property
    def handout_dir(self) -> Path:
        return self.course.root / "assignments" / self.name

    @property
    def reference_dir(self) -> Path:
        return self.course.root / "reference" / self.name

    @property
    def hidden_dir(self) -> Path:
        return self.course.root / "tests" / "hidden" / self.name

    @property
    def recording_path(self) -> Path:
        return self.hidden_dir / RECORDING_FILE

    @cached_property
    def modules(self) -> dict[str, list[str]]:
        """Each module's graded functions, in teaching order."""
        return {module: list(points) for module, points in self.settings.points.items()}

    @cached_property
    def functions(self) -> dict[str, str]:
        """Each graded function's module, in teaching order."""
        return {name: module for module, names in self.modules.items() for name in names}

    def points(self, function: str) -> float:
        return self.settings.points[self.functions[function]][function]

    def command(self, name: str) -> str:
        """How to run one of the kit's commands on this assignment."""
        bundled = self.course == Course.open()
        option = "" if bundled else f" --course {shlex.quote(str(self.course.root))}"
        return f"autograder {name} {self.name}{option}"

    def given_files(self) -> list[Path]:
        """Helper modules that come with the handout. Students need not hand them in."""
        others = {*self.modules, "conftest", "explore"}
        paths = sorted(self.handout_dir.glob("*.py"))
        return [path for path in paths if path.stem not in others and not path.match("test_*")]

    def shared_sources(self) -> list[Path]:
        """The modules that hidden suites have in common, if this one imports any."""
        if not any(b"from .." in path.read_bytes() for path in self.hidden_dir.glob("*.py")):
            return []
        return [path for path in self.hidden_dir.parent.glob("*.py") if path.stem != "conftest"]

    def recorded_sources(self) -> list[Path]:
        """The files that the recording was made from."""
        return sorted(
            [
                *self.handout_dir.glob("test_*.py"),
                *self.given_files(),
                *self.reference_dir.glob("*.py"),
                *self.reference_dir.glob("mistakes/*.py"),
                *self.hidden_dir.glob("*.py"),
                *self.shared_sources(),
            ]
        )

    def grading_files(self) -> list[Path]:
        """All that grading reads. Copied with their paths, they make a course of their own."""
        stubs = [self.handout_dir / f"{module}.py" for module in self.modules]
        settings = self.handout_dir / SETTINGS_FILE
        return sorted({*self.recorded_sources(), *stubs, settings, self.recording_path})

    def digest(self, paths: Iterable[Path]) -> str:
        """Identify the names and contents of some course files, whatever their line endings."""
        digest = hashlib.sha256()
        for path in paths:
            digest.update(path.relative_to(self.course.root).as_posix().encode())
            digest.update(hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).digest())
        return digest.hexdigest()
