"""All that one student handed in, with its zips opened, read within the limits."""

import io
from collections.abc import Iterable, Iterator
from dataclasses import replace

from autograder.intake.entries import Entry, list_zip
from autograder.intake.limits import Limits, Meter
from autograder.intake.names import is_zip
from autograder.intake.problems import OverLimit, Unreadable

# It is repeated in the path of every member.
_MAX_ZIP_PATH = 500


class Upload:
    def __init__(self, entries: Iterable[Entry], limits: Limits) -> None:
        self.limits = limits
        # What could not be read. It is worth telling only if some work turns out to be missing.
        self.problems: list[str] = []
        self._entries = limits.entry_meter()
        self._zip_index = limits.index_meter()
        self.magics = Meter(limits.magics, "magics")
        self._files = Meter(limits.code_files, "Python files and notebooks")
        self._zips = Meter(limits.zips, "zips")
        self._zip_bytes = Meter(limits.zip_bytes, "bytes of zips")
        self.notebook_values = Meter(limits.notebook_values, "values in notebooks")
        self._read = Meter(limits.read_bytes, "bytes of Python files and notebooks")
        self._code_bytes = Meter(limits.code_bytes, "bytes of code")
        self._code_lines = Meter(limits.code_lines, "lines of code")
        entries = list(entries)
        self._entries.add(len(entries))
        self.entries = sorted(self._unpack(entries, 1), key=lambda entry: (entry.depth, entry.path))

    def read(self, entry: Entry, max_bytes: int) -> bytes:
        self._files.add()
        if entry.size <= max_bytes:
            self._read.add(entry.size)
        return entry.read(max_bytes)

    def count_code(self, text: str) -> None:
        self._code_bytes.add(len(text))
        self._code_lines.add(text.count("\n") + 1)

    def _unpack(self, entries: list[Entry], depth: int) -> Iterator[Entry]:
        yield from (entry for entry in entries if entry.name and not is_zip(entry.name))
        # Smallest first, so that a packed data set does not use up the limits before the work.
        for entry in sorted((e for e in entries if is_zip(e.name)), key=lambda entry: entry.size):
            try:
                members = self._open_zip(entry, depth)
            except Unreadable as problem:
                self.problems.append(str(problem))
            except OverLimit as problem:
                self.problems.append(f"'{entry.path}' was not opened. {problem}")
            else:
                yield from self._unpack(members, depth + 1)

    def _open_zip(self, entry: Entry, depth: int) -> list[Entry]:
        limits = self.limits
        if depth > limits.zip_depth:
            raise Unreadable(f"'{entry.path}' is past the limit of {limits.zip_depth} nested zips.")
        if len(entry.path) > _MAX_ZIP_PATH:
            raise Unreadable(f"'{entry.path}' is past the limit of {_MAX_ZIP_PATH} characters.")
        self._zips.add()
        self._zip_bytes.add(entry.size)
        stream = io.BytesIO(entry.read(entry.size))
        members = list_zip(stream, entry.path, limits, self._zip_index)
        self._entries.add(len(members))
        return [replace(member, path=f"{entry.path}/{member.path}") for member in members]
