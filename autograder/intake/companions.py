"""The helper modules, packages and small data files that travel with the modules."""

import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice
from posixpath import relpath

from autograder.course import Assignment
from autograder.intake.candidates import Candidates
from autograder.intake.entries import Entry
from autograder.intake.names import is_script, likeness, may_be_python, original_stem
from autograder.intake.problems import Unreadable
from autograder.intake.source import Source

_DATA = (".csv", ".tsv", ".txt", ".dat", ".json", ".npy", ".npz", ".pkl", ".toml", ".ini", ".cfg")
_DOCUMENTS = (".ipynb", ".pdf", ".html", ".docx", ".png", ".jpg", ".pyc", ".so", ".pyd")
_HANDOUT = {"README.md", "pytest.ini", "assignment.toml", "autograder"}
_MAX_NAME_BYTES, _MAX_PATH_BYTES = 200, 600


class Companions:
    """Adds to `files`, and never replaces or shadows what is there."""

    def __init__(
        self, candidates: Candidates, assignment: Assignment, files: dict[str, bytes]
    ) -> None:
        self._candidates, self._assignment, self._files = candidates, assignment, files
        self._taken = {path.removesuffix(".py") for path in files} | set(assignment.modules)
        self._folders: set[str] = set()
        self._written = {source.entry: source for source in candidates.written_files()}
        self._entries = [*self._written, *candidates.upload.entries]

    def add_imported(self, sources: list[Source]) -> Iterator[tuple[str, Source]]:
        """Add what the sources import, and what that imports. Yields each path and its source."""
        pending, seen = [("", source) for source in sources], set(self._taken)
        for own_path, importer in pending:
            for name in sorted(_imported_names(importer, in_package="/" in own_path) - seen):
                seen.add(name)
                for path, entry in self._resolve(name, importer.entry.folder):
                    for helper in self._sources(entry)[:1]:
                        if self._add(path, helper.content):
                            pending.append((path, helper))
                            yield path, helper

    def add_neighbours(self, sources: list[Source]) -> Iterator[tuple[str, Entry]]:
        """Add small files from the sources' folders: data, and whatever the code names."""
        limits, code = self._candidates.upload.limits, b"".join(self._files.values())
        nearby = dict(islice(self._neighbours(sources), 10 * limits.extra_files))
        named = [entry for entry in nearby if _is_named(entry.name, code)]
        data = [entry for entry in nearby if entry.name.lower().endswith(_DATA)]
        room = limits.extra_bytes
        for entry in list(dict.fromkeys(named + data))[: limits.extra_files]:
            with suppress(Unreadable):
                if self._add(nearby[entry], entry.read(room)):
                    room -= entry.size
                    yield nearby[entry], entry

    def _neighbours(self, sources: list[Source]) -> Iterator[tuple[Entry, str]]:
        """Each file at or below a source's folder, and its path from there."""
        paths = [path for source in sources for path in (source.entry.path, source.label)]
        folders = sorted({path[: path.rfind("/") + 1] for path in paths}, key=len, reverse=True)
        for entry in self._entries:
            if entry.path.startswith(tuple(folders)) and entry.path not in paths:
                path = entry.path.removeprefix(next(filter(entry.path.startswith, folders)))
                if path not in self._files and not self._is_unwanted(path, entry.name):
                    yield entry, path

    def _is_unwanted(self, path: str, name: str) -> bool:
        """The handout's own files, documents, and the copies of modules that were not chosen."""
        if not _HANDOUT.isdisjoint(path.split("/")) or is_script(name):
            return True
        modules = self._assignment.modules
        is_copy = ".py" in name.lower() and any(likeness(name, module) for module in modules)
        return is_copy or name.lower().endswith(_DOCUMENTS)

    def _resolve(self, name: str, importer: str) -> list[tuple[str, Entry]]:
        """The module or package of this name that lies nearest to the importer's folder."""
        is_library = name in sys.stdlib_module_names or name in self._assignment.settings.libraries
        places = defaultdict(list)
        for entry in self._importable.get(name, ()):
            start = f"/{entry.path.removesuffix('.py')}/".rindex(f"/{name}/")
            places[entry.path[:start]].append((entry.path[start:], entry))
        if is_library:  # further away, a file of that name is not what was meant
            return places[importer]
        if not places:
            for entry in self._renamed.get(name.casefold(), ()):
                places[entry.folder].append((f"{name}.py", entry))
        return places[min(places, key=lambda place: _distance(importer, place), default="")]

    @cached_property
    def _code(self) -> list[Entry]:
        entries = (entry for entry in self._entries if may_be_python(entry.name, {}))
        return list(islice(entries, 2 * self._candidates.upload.limits.code_files))

    @cached_property
    def _importable(self) -> dict[str, list[Entry]]:
        """For each name, the Python files that have it or lie in a folder that has it."""
        found = defaultdict(list)
        for entry in self._code:
            if entry.name.endswith(".py"):
                for part in set(entry.path.removesuffix(".py").split("/")):
                    found[part].append(entry)
        return found

    @cached_property
    def _renamed(self) -> dict[str, list[Entry]]:
        """`helpers-1.py` under `helpers`: an LMS renames helpers as it does modules."""
        found = defaultdict(list)
        for entry in self._code:
            found[original_stem(entry.name)].append(entry)
        return found

    def _sources(self, entry: Entry) -> list[Source]:
        return [self._written[entry]] if entry in self._written else self._candidates.sources(entry)

    def _add(self, path: str, content: bytes) -> bool:
        """Add a file, if it can be written beside the others."""
        parts = path.split("/")
        folders = {"/".join(parts[:end]) for end in range(1, len(parts))}
        if (
            path in self._files
            or path in self._folders
            or not folders.isdisjoint(self._files)
            or parts[0].removesuffix(".py") in self._taken
            or "\0" in path
            or len(path.encode()) > _MAX_PATH_BYTES
            or any(len(part.encode()) > _MAX_NAME_BYTES for part in parts)
        ):
            return False
        self._files[path] = content
        self._folders |= folders
        return True


def _is_named(name: str, code: bytes) -> bool:
    """In full, or as `import_module("tools")` names tools.py."""
    stem = name.partition(".")[0]
    return any(text.encode() in code for text in (name, f"'{stem}'", f'"{stem}"'))


def _imported_names(source: Source, in_package: bool) -> set[str]:
    """A package travels whole, so its relative imports need nothing more."""
    imports = (found for found in source.imports if not (in_package and found.module[0] == "."))
    return {found.module.lstrip(".").partition(".")[0] or found.name for found in imports}


def _distance(importer: str, place: str) -> tuple[int, int]:
    """How many steps lead from one folder to the other, and how many of them go down."""
    steps = relpath(f"/{place}", f"/{importer}").split("/")
    up, down = steps.count(".."), sum(step not in (".", "..") for step in steps)
    return up + down, down
