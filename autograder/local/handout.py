"""What a handout knows about its assignment.

It is read from pytest.ini, which `autograder record` writes with every default filled in.
"""

from configparser import ConfigParser
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Handout:
    root: Path
    # Each module's graded functions, in teaching order.
    modules: dict[str, list[str]]
    libraries: list[str]
    call_seconds: float
    import_seconds: float

    @classmethod
    def read(cls, folder: Path) -> Handout:
        parser = ConfigParser(interpolation=None)
        parser.optionxform = str  # type: ignore[assignment, method-assign]
        parser.read_string((folder / "pytest.ini").read_text(encoding="utf-8"))
        rules = parser["rules"]
        return cls(
            folder.resolve(),
            {module: names.split() for module, names in parser["functions"].items()},
            rules["libraries"].split(),
            float(rules["call_seconds"]),
            float(rules["import_seconds"]),
        )

    @property
    def functions(self) -> list[str]:
        return [name for names in self.modules.values() for name in names]

    def file_of(self, function: str) -> str:
        return next(f"{module}.py" for module, names in self.modules.items() if function in names)
