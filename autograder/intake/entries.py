"""List the files of a folder or zip that anyone may have made, without reading them.

No link is followed, only regular files are opened, nothing is written, and no read returns more
than the size that its entry declares.
"""

import io
import os
import stat
import struct
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from autograder.intake.limits import LIMITS, MB, Limits, Meter
from autograder.intake.names import is_zip
from autograder.intake.problems import Unreadable

_CLUTTER = {"__MACOSX", "__pycache__", "node_modules", "site-packages", "dist-packages"}
# Only an environment's own folders are skipped: `python -m venv .` puts them beside the work.
_ENVIRONMENT_MARKS = {"pyvenv.cfg", "conda-meta"}
_ENVIRONMENT_PARTS = _ENVIRONMENT_MARKS | {
    *("bin", "etc", "include", "lib", "lib64", "man", "pkgs", "share", "ssl"),
    *("DLLs", "Include", "Lib", "Library", "Scripts", "Tools"),
}
_LINK = "is a link, and links are not followed. Hand in the file itself."
_DAMAGED = "is damaged. Hand it in again."
_ZIP_ERRORS = (
    *(zipfile.BadZipFile, zlib.error, struct.error),
    *(EOFError, NotImplementedError, OSError, OverflowError, ValueError),
)
_ZIP_ENCRYPTED, _ZIP_UTF8 = 0x1, 0x800


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    """A file that has not been read yet. `dataclasses.replace` gives it another path."""

    path: str  # relative, with forward slashes and no ".." in it
    size: int
    load: Callable[[], bytes] = bytes
    problem: str = ""  # why it cannot be read, as the rest of a sentence about it

    @classmethod
    def of(cls, path: str, content: bytes) -> Entry:
        return cls(path, len(content), lambda: content)

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def folder(self) -> str:
        """The path without the name: empty, or ending in a slash."""
        return self.path.removesuffix(self.name)

    @property
    def depth(self) -> int:
        return self.path.count("/")

    def read(self, max_bytes: int) -> bytes:
        if self.problem:
            raise Unreadable(f"'{self.path}' {self.problem}")
        if self.size > max_bytes:
            raise Unreadable(f"'{self.path}' is larger than the limit of {max_bytes / MB:g} MB.")
        try:
            return self.load()
        except PermissionError:
            raise Unreadable(f"'{self.path}' cannot be read: permission denied.") from None
        except _ZIP_ERRORS:
            raise Unreadable(f"'{self.path}' {_DAMAGED}") from None


@contextmanager
def open_entries(
    path: Path, limits: Limits = LIMITS, *, folders: bool = False
) -> Iterator[list[Entry]]:
    """The files in a folder or zip, or a lone file, sorted. Zips inside it stay packed.

    The entries can be read until the block ends, in this process. Hidden files, caches and
    virtual environments are left out. With `folders`, each folder that is recorded has an entry
    too, ending in a slash. Raises `UnusableSubmission`.
    """
    entries = list_path(path, limits)
    if not path.is_file() or not _is_zip(path):
        yield [entry for entry in entries if folders or entry.name]
        return
    with _naming_errors(path):
        stream = path.open("rb")
    with stream:
        entries = list_zip(stream, entries[0].path, limits, limits.index_meter())
        yield [entry for entry in entries if folders or entry.name]


def list_path(path: Path, limits: Limits) -> list[Entry]:
    """All that is in a folder, or a lone file. The caller named this path, so it may be a link."""
    with _naming_errors(path):
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            return _list_folder(path, limits)
    if not stat.S_ISREG(status.st_mode):
        raise Unreadable(f"'{path}' is not a file or a folder.")
    load = partial(_read_file, str(path.resolve()), status.st_size)
    return [Entry(clean_path(path.name), status.st_size, load)]


def _is_zip(path: Path) -> bool:
    return is_zip(path.name) or (not path.suffix and zipfile.is_zipfile(path))


@contextmanager
def _naming_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Unreadable(f"'{path}' cannot be read: {error.strerror}.") from None


def clean_path(path: str) -> str:
    """A relative path that stays inside its root and can be encoded, whoever wrote it."""
    parts = path.encode(errors="replace").decode().replace("\\", "/").split("/")
    return "/".join("_" if part == ".." else part for part in parts if part not in ("", "."))


def without_clutter(entries: Iterable[Entry], limits: Limits) -> list[Entry]:
    """Leave out of a flat list what a walk through folders would not enter."""
    by_path: dict[str, Entry] = {}
    environments = set()
    for entry in entries:
        parts = entry.path.split("/", limits.folder_depth + 1)
        marks = _ENVIRONMENT_MARKS.intersection(parts)
        environments |= {tuple(parts[: parts.index(mark)]) for mark in marks}
        if entry.path and not any(map(_is_clutter, parts)):
            kept = entry if len(parts) <= limits.folder_depth + 1 else _too_deep(parts[:-1], limits)
            # Of two entries with one path the later counts, as it would once they were unpacked.
            by_path[kept.path] = kept
    paths = [path for path in by_path if not _in_environment(path, environments)]
    limits.entry_meter().add(len(paths))
    return [by_path[path] for path in sorted(paths)]


def _in_environment(path: str, environments: set[tuple[str, ...]]) -> bool:
    parts = path.split("/") if environments else []
    return any(
        part in _ENVIRONMENT_PARTS and tuple(parts[:index]) in environments
        for index, part in enumerate(parts)
    )


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name in _CLUTTER


def _too_deep(parts: list[str], limits: Limits) -> Entry:
    problem = f"is nested deeper than the limit of {limits.folder_depth} folders."
    return Entry("/".join(parts), 0, problem=problem)


def _list_folder(root: Path, limits: Limits) -> list[Entry]:
    meter, entries, pending = limits.entry_meter(), [], [(str(root), "")]
    while pending:
        folder, prefix = pending.pop()
        try:
            for child in _children(folder, meter):
                path = prefix + clean_path(child.name)
                if not child.is_dir(follow_symlinks=False):
                    entries.append(_folder_entry(child, path))
                elif path.count("/") >= limits.folder_depth:
                    entries.append(_too_deep([path], limits))
                else:
                    entries.append(Entry(path + "/", 0))
                    pending.append((child.path, path + "/"))
        except OSError as error:
            if not prefix:
                raise
            entries.append(Entry(prefix[:-1], 0, problem=f"cannot be read: {error.strerror}."))
    return sorted(entries, key=lambda entry: entry.path)


def _children(folder: str, meter: Meter) -> list[os.DirEntry[str]]:
    children = []
    with os.scandir(folder) as scan:
        for child in scan:
            meter.add()
            children.append(child)
    in_environment = any(child.name in _ENVIRONMENT_MARKS for child in children)
    skipped = _ENVIRONMENT_PARTS if in_environment else ()
    return [
        child
        for child in children
        if (name := clean_path(child.name)) and not _is_clutter(name) and name not in skipped
    ]


def _folder_entry(child: os.DirEntry[str], path: str) -> Entry:
    status = child.stat(follow_symlinks=False)
    if stat.S_ISREG(status.st_mode):
        return Entry(path, status.st_size, partial(_read_file, child.path, status.st_size))
    return Entry(path, 0, problem=_LINK if child.is_symlink() else "is not a regular file.")


def _read_file(path: str, size: int) -> bytes:
    # The flags hold even if the file was swapped for a link or a pipe after it was listed.
    guards = getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0)
    with open(path, "rb", opener=lambda name, flags: os.open(name, flags | guards)) as file:
        return file.read(size) or b""


class _ZipStream(io.BufferedReader):
    """Meters the index, which `zipfile` fetches in one read and parses without any limit."""

    meter: Meter | None = None

    def read(self, size: int | None = -1, /) -> bytes:
        if self.meter and size and size > 0:
            self.meter.add(size)
        return super().read(size)


def list_zip(stream: io.BufferedIOBase, name: str, limits: Limits, index: Meter) -> list[Entry]:
    metered = _ZipStream(stream)
    metered.meter = index
    try:
        archive = zipfile.ZipFile(metered)
    except _ZIP_ERRORS:
        raise Unreadable(f"'{name}' is damaged or is not a zip. Make the zip again.") from None
    metered.meter = None
    return without_clutter((_zip_entry(archive, info) for info in archive.infolist()), limits)


def _zip_entry(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> Entry:
    path = clean_path(zip_name(info))
    if info.filename.endswith(("/", "\\")):
        return Entry(path and f"{path}/", 0)
    return Entry(path, info.file_size, partial(_read_member, archive, info), _zip_problem(info))


def _read_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    with archive.open(info) as member:
        # One byte more reaches the end, where the checksum is compared.
        return member.read(info.file_size + 1)


def zip_name(info: zipfile.ZipInfo) -> str:
    """macOS and Info-ZIP write UTF-8 names without setting the flag that says so."""
    if info.flag_bits & _ZIP_UTF8:
        return info.filename
    try:
        return info.filename.encode("cp437").decode()
    except UnicodeError:
        return info.filename


def _zip_problem(info: zipfile.ZipInfo) -> str:
    if stat.S_ISLNK(info.external_attr >> 16):
        return _LINK
    if info.flag_bits & _ZIP_ENCRYPTED:
        return "is protected by a password. Make the zip again without one."
    # zipfile cannot bound the output of its other methods.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return "is compressed in an unusual way. Make the zip again with the default settings."
    # Padding that inflates to nothing would otherwise be read without counting.
    if info.compress_size > 2 * info.file_size + 1000:
        return _DAMAGED
    return ""
