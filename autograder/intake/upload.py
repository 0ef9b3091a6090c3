"""All that one student handed in, with its zips opened, read within the limits."""

import io
from collections.abc import Iterable, Iterator
from dataclasses import replace

from autograder.intake.entries import Entry, list_zip
from autograder.intake.limits import MB, Limits, Meter
from autograder.intake.names import is_zip
from autograder.intake.problems import Unreadable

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
        self.entries = sorted(self._unpack(entries, 1), key=lambda entry: (entry.depth, entry.path))

    def read(self, entry: Entry, max_bytes: int) -> bytes:
        self._files.add()
        if entry.size <= max_bytes:
            self._read.add(entry.size)
        return entry.read(max_bytes)

    def count_code(self, text: str) -> None:
        self._code_bytes.add(len(text))
        self._code_lines.add(text.count("\n") + 1)

    def _unpack(self, entries: Iterable[Entry], depth: int) -> Iterator[Entry]:
        for entry in entries:
            self._entries.add()
            if is_zip(entry.name):
                try:
                    yield from self._unpack(self._open_zip(entry, depth), depth + 1)
                except Unreadable as problem:
                    self.problems.append(str(problem))
            elif entry.name:
                yield entry

    def _open_zip(self, entry: Entry, depth: int) -> list[Entry]:
        limits = self.limits
        if depth > limits.zip_depth:
            raise Unreadable(f"'{entry.path}' is past the limit of {limits.zip_depth} nested zips.")
        if len(entry.path) > _MAX_ZIP_PATH:
            raise Unreadable(f"'{entry.path}' is past the limit of {_MAX_ZIP_PATH} characters.")
        if not (self._zips.fits() and self._zip_bytes.fits(entry.size)):
            raise Unreadable(
                f"'{entry.path}' is past the limit of {limits.zips} zips "
                f"or {limits.zip_bytes / MB:g} MB of zips in one submission."
            )
        stream = io.BytesIO(entry.read(entry.size))
        members = list_zip(stream, entry.path, limits, self._zip_index)
        return [replace(member, path=f"{entry.path}/{member.path}") for member in members]
