"""All that one student handed in, with its zips opened, read within the limits."""

import io
from collections.abc import Iterable, Iterator
from dataclasses import replace

from autograder.intake.entries import Entry, list_zip
from autograder.intake.limits import Limits, Meter, Unreadable


class Upload:
    def __init__(self, entries: Iterable[Entry], limits: Limits) -> None:
        self.limits = limits
        # What could not be read. It is worth telling only if some work turns out to be missing.
        self.problems: list[str] = []
        self._entries = limits.entry_meter()
        self._zip_index = limits.index_meter()
        self._files = Meter(limits.code_files, "Python files and notebooks")
        self._zips_left, self._zip_bytes_left = limits.zips, limits.zip_bytes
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
            if not entry.name.lower().endswith(".zip"):
                yield entry
                continue
            try:
                yield from self._unpack(self._open_zip(entry, depth), depth + 1)
            except Unreadable as problem:
                self.problems.append(str(problem))

    def _open_zip(self, entry: Entry, depth: int) -> list[Entry]:
        limits = self.limits
        if depth > limits.zip_depth:
            raise Unreadable(f"'{entry.path}' is past the limit of {limits.zip_depth} nested zips.")
        if not self._zips_left or entry.size > self._zip_bytes_left:
            raise Unreadable(
                f"'{entry.path}' is past the limit of {limits.zips} zips "
                f"or {limits.zip_bytes:,} bytes of zips in one submission."
            )
        self._zips_left -= 1
        self._zip_bytes_left -= entry.size
        stream = io.BytesIO(entry.read(entry.size))
        members = list_zip(stream, entry.path, limits, self._zip_index)
        return [replace(member, path=f"{entry.path}/{member.path}") for member in members]
