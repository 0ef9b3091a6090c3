"""The output folder. It replaces only what it wrote itself and nobody has edited since.

A small database beside the outputs holds what was written and what has been graded. Each step is
recorded before it is taken, and files appear whole, so a run may be killed at any moment.
"""

import hashlib
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path, PurePosixPath

from autograder.errors import Refusal

STATE = ".autograder"

_SCHEMA = """
PRAGMA locking_mode = EXCLUSIVE;
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
BEGIN EXCLUSIVE;
CREATE TABLE IF NOT EXISTS written (path, digest, PRIMARY KEY (path, digest));
CREATE TABLE IF NOT EXISTS kept (kind, key, value, PRIMARY KEY (kind, key));
COMMIT;
"""


class OutputFolder:
    def __init__(self, root: Path, database: sqlite3.Connection) -> None:
        self.root = root
        self._database = database
        self._current: set[str] = set()
        # A file that had to be left alone -> where its new content went.
        self.diverted: dict[str, str] = {}

    def keep(self, kind: str, key: str, value: bytes) -> None:
        self._database.execute("INSERT OR REPLACE INTO kept VALUES (?, ?, ?)", (kind, key, value))

    def recall(self, kind: str, key: str) -> bytes | None:
        query = "SELECT value FROM kept WHERE kind = ? AND key = ?"
        return next((value for (value,) in self._database.execute(query, (kind, key))), None)

    def recall_all(self, kind: str) -> list[bytes]:
        query = "SELECT value FROM kept WHERE kind = ? ORDER BY rowid"
        return [value for (value,) in self._database.execute(query, (kind,))]

    def write(self, name: str, content: bytes) -> Path:
        """Write `name`, or `name (new)` beside it if it is not ours to replace."""
        target = next(
            candidate
            for candidate in _alternatives(name)
            if self._holds(candidate, content) or self._is_free(candidate) or self.owns(candidate)
        )
        if not self._holds(target, content):
            self._replace(target, content)
        if target != name:
            self.diverted[name] = target
        self._current.add(target)
        return self.root / target

    def owns(self, name: str) -> bool:
        """Whether the file is just as some run left it."""
        path = self.root / name
        if path.is_symlink() or not path.is_file():
            return False
        query = "SELECT 1 FROM written WHERE path = ? AND digest = ?"
        return bool(self._database.execute(query, (name, _digest(path.read_bytes()))).fetchone())

    def remove_stale(self, *, spare: str) -> None:
        """Remove our own files that this run had no cause to write, outside the folder `spare`."""
        for (name,) in self._database.execute("SELECT DISTINCT path FROM written").fetchall():
            if name not in self._current and not name.startswith(f"{spare}/") and self.owns(name):
                (self.root / name).unlink()

    def _holds(self, name: str, content: bytes) -> bool:
        path = self.root / name
        return path.is_file() and path.read_bytes() == content

    def _is_free(self, name: str) -> bool:
        path = self.root / name
        return not (path.exists() or path.is_symlink())

    def _replace(self, name: str, content: bytes) -> None:
        entry = (name, _digest(content))
        draft = self.root / STATE / "draft"
        draft.write_bytes(content)
        (self.root / name).parent.mkdir(exist_ok=True)
        self._database.execute("INSERT OR IGNORE INTO written VALUES (?, ?)", entry)
        draft.replace(self.root / name)
        self._database.execute("DELETE FROM written WHERE path = ? AND digest != ?", entry)


@contextmanager
def open_folder(root: Path) -> Iterator[OutputFolder]:
    """Open the folder for this run alone. A new one is private to its owner: it holds grades."""
    state = root / STATE / "state.sqlite"
    try:
        root.mkdir(mode=0o700, parents=True, exist_ok=True)
        state.parent.mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise Refusal(f"{root} cannot be the output folder: {error.strerror}.") from None
    try:
        with closing(sqlite3.connect(state, timeout=1, isolation_level=None)) as database:
            database.executescript(_SCHEMA)
            yield OutputFolder(root, database)
    except sqlite3.DatabaseError as error:
        if "locked" in str(error):
            raise Refusal(f"Another run is writing to {root}. Wait for it to finish.") from None
        raise Refusal(f"{state} cannot be used: {error}.") from None


def _alternatives(name: str) -> Iterator[str]:
    path = PurePosixPath(name)
    yield name
    yield str(path.with_stem(f"{path.stem} (new)"))
    for number in count(2):
        yield str(path.with_stem(f"{path.stem} (new {number})"))


def _digest(content: bytes) -> bytes:
    return hashlib.sha256(content).digest()
