"""The helper modules, packages and small data files that travel with the modules."""

import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from autograder.course import Assignment
from autograder.intake.candidates import Candidates
from autograder.intake.entries import Entry
from autograder.intake.limits import Unreadable
from autograder.intake.names import is_test, likeness
from autograder.intake.source import Source

_DATA = (".csv", ".tsv", ".txt", ".dat", ".json", ".npy", ".npz", ".pkl", ".toml", ".ini", ".cfg")
_HANDOUT = {"explore.py", "pytest.ini", "assignment.toml", "autograder"}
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
        pending, seen = list(sources), set(self._taken)
        for importer in pending:
            for name in sorted(_imported_names(importer) - seen):
                seen.add(name)
                for path, entry in self._resolve(name, importer.entry.folder):
                    for helper in self._sources(entry):
                        if self._add(path, helper.content):
                            pending.append(helper)
                            yield path, helper

    def add_neighbours(self, sources: list[Source]) -> Iterator[tuple[str, Entry]]:
        """Add other small files from the sources' folders: code may open them by any means."""
        limits, code = self._candidates.upload.limits, b"".join(self._files.values())
        nearby = self._neighbours(sources)[: 10 * limits.extra_files]
        nearby.sort(key=lambda pair: pair[1].name.encode() not in code)
        room = limits.extra_bytes
        for path, entry in nearby[: limits.extra_files]:
            if entry.name.endswith((".py", *_DATA)) or entry.name.encode() in code:
                with suppress(Unreadable):
                    if path not in self._files and self._add(path, entry.read(room)):
                        room -= entry.size
                        yield path, entry

    def _neighbours(self, sources: list[Source]) -> list[tuple[str, Entry]]:
        folders = [source.entry.folder for source in sources]
        folders += [source.label[: source.label.rfind("/") + 1] for source in sources]
        used = {source.label for source in sources}
        return [
            (entry.path.removeprefix(folder), entry)
            for folder in dict.fromkeys(folders)
            for entry in self._entries
            if entry.path.startswith(folder)
            and entry.path not in used
            and not self._is_unwanted(entry.path.removeprefix(folder), entry.name)
        ]

    def _is_unwanted(self, path: str, name: str) -> bool:
        """The handout's own files, and the copies of modules that were not chosen."""
        if path.partition("/")[0] in _HANDOUT or is_test(name):
            return True
        return ".py" in name and any(likeness(name, m) for m in self._assignment.modules)

    def _resolve(self, name: str, importer: str) -> list[tuple[str, Entry]]:
        """The module or package of this name that lies nearest to the importer's folder."""
        places = self._importable.get(name, {})
        # Further away, a file that is named like a library is not what was meant.
        if name in sys.stdlib_module_names or name in self._assignment.settings.libraries:
            places = {importer: places[importer]} if importer in places else {}
        if not places:
            return []
        folder = min(places, key=lambda place: _distance(importer, place))
        return [(entry.path.removeprefix(folder), entry) for entry in places[folder]]

    @cached_property
    def _importable(self) -> dict[str, dict[str, list[Entry]]]:
        """Top-level name -> a folder that it can be imported from -> its files."""
        found: dict[str, dict[str, list[Entry]]] = defaultdict(lambda: defaultdict(list))
        for entry in self._entries:
            if entry.name.endswith(".py"):
                folder = ""
                for part in entry.path.removesuffix(".py").split("/"):
                    if part.isidentifier():
                        found[part][folder].append(entry)
                    folder += f"{part}/"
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


def _imported_names(source: Source) -> set[str]:
    return {found.module.lstrip(".").partition(".")[0] or found.name for found in source.imports}


def _distance(importer: str, place: str) -> tuple[int, int]:
    """Steps up from the importer's folder, then steps down."""
    start, end = importer.split("/")[:-1], place.split("/")[:-1]
    shared = next(
        (i for i, (a, b) in enumerate(zip(start, end, strict=False)) if a != b),
        min(len(start), len(end)),
    )
    return len(start) - shared + len(end) - shared, len(end) - shared
