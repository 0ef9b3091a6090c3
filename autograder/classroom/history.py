"""The results of earlier runs: what a regrade changed, and what it replaced."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import msgspec
from msgspec import Struct

from autograder.classroom.folder import OutputFolder
from autograder.classroom.job import digest
from autograder.classroom.records import FORMAT_VERSION, Record
from autograder.errors import Refusal

RESULTS, EARLIER = "results", "earlier"


class Change(Struct, frozen=True):
    id: str
    name: str
    before: float | None
    after: float | None
    when: datetime
    # The replaced result, relative to the output folder.
    kept_in: str


class _Versioned(Struct):
    format_version: int


def encode_record(record: Record) -> bytes:
    return msgspec.json.format(msgspec.json.encode(record), indent=1) + b"\n"


def read_results(folder: Path) -> Iterator[tuple[Path, Record]]:
    """Open the results in an output folder, passing over files that are something else."""
    for path in sorted(folder.glob(f"{RESULTS}/*.json")):
        with suppress(msgspec.DecodeError, UnicodeDecodeError, OSError):
            content = path.read_bytes()
            if msgspec.json.decode(content, type=_Versioned).format_version > FORMAT_VERSION:
                raise Refusal(f"{path} was written by a newer version of the kit. Upgrade it.")
            yield path, msgspec.json.decode(content, type=Record)


class History:
    def __init__(self, folder: OutputFolder, assignment: str) -> None:
        def trust(item: tuple[Path, Record]) -> tuple[bool, int]:
            return folder.owns(f"{RESULTS}/{item[0].name}"), item[0].stat().st_mtime_ns

        self._folder = folder
        self._earlier = {each.id: each for _, each in sorted(read_results(folder.root), key=trust)}
        self.changes = [msgspec.json.decode(c, type=Change) for c in folder.recall_all("change")]
        for record in self._earlier.values():
            if record.report and record.report.assignment != assignment:
                other = record.report.assignment
                raise Refusal(f"{folder.root} holds the results of {other}. Choose another --out.")

    def succeed(self, record: Record) -> Record:
        """Put by the result that `record` replaces, and return `record` with its earlier scores."""
        earlier = self._earlier.pop(record.id, None)
        if earlier is None:
            return record
        scores = earlier.earlier_scores
        if earlier.score != record.score:
            self._put_by(earlier, record.score)
            scores += () if earlier.score is None else (earlier.score,)
        return msgspec.structs.replace(record, earlier_scores=scores)

    def retire_the_rest(self) -> None:
        """Put by the results of those who are no longer in the export."""
        for earlier in self._earlier.values():
            if earlier.score is not None:
                self._put_by(earlier, None)

    def take_news(self) -> list[Change]:
        """The changes since the last run that reached its end."""
        told = int(self._folder.recall("run", "changes told") or 0)
        self._folder.keep("run", "changes told", b"%d" % len(self.changes))
        return self.changes[told:]

    def _put_by(self, earlier: Record, score: float | None) -> None:
        content = encode_record(earlier)
        key = digest([content, repr(score).encode()])
        if self._folder.recall("change", key):
            return
        # The stem is read from a file that somebody may have edited.
        name = f"{EARLIER}/{len(self.changes) + 1:04}_{Path(earlier.stem).name}.json"
        kept_in = f"{EARLIER}/{self._folder.write(name, content).name}"
        now = datetime.now().astimezone().replace(microsecond=0)
        change = Change(earlier.id, earlier.name, earlier.score, score, now, kept_in)
        self._folder.keep("change", key, msgspec.json.encode(change))
        self.changes.append(change)
