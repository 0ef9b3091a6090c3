"""The files that might hold an assignment's work. Each is read only when it is asked for."""

import re
from collections.abc import Iterable

from autograder.course import Assignment
from autograder.intake.entries import Entry
from autograder.intake.names import Likeness, is_notebook, is_script, likeness, may_be_python
from autograder.intake.notebook import looks_like_notebook, notebook_sources
from autograder.intake.problems import OverLimit, Unreadable
from autograder.intake.source import Source
from autograder.intake.upload import Upload

_SUPPORT = "/autograder/__init__.py"


class Candidates:
    def __init__(self, upload: Upload, assignment: Assignment) -> None:
        self.upload = upload
        self._modules = assignment.modules
        self._entries = [
            entry
            for entry in upload.entries
            if is_notebook(entry.name) or may_be_python(entry.name, assignment.modules)
        ]
        self._contents: dict[Entry, bytes] = {}
        self._sources: dict[Entry, list[Source]] = {}

    def named(self, module: str) -> list[Source]:
        """The Python files whose names are like the module's."""
        files = (e for e in self._entries if not is_notebook(e.name) and not is_script(e.name))
        return self._of(entry for entry in files if likeness(entry.name, module))

    def mentioning(self, names: Iterable[str]) -> list[Source]:
        """The files and notebooks, under any name, that may define one of these functions."""
        choice = "|".join(names)
        pattern = re.compile(rf"def\s+(?:{choice})\b|(?:{choice}) *=".encode())
        # The handout's support package is nobody's work.
        support = tuple(e.folder for e in self._entries if f"/{e.path}".endswith(_SUPPORT))[:10]
        entries = (entry for entry in self._entries if not entry.path.startswith(support))
        sources = self._of(entry for entry in entries if self._may_hold(entry, pattern))
        return [s for s in sources if s.is_notebook or may_be_python(s.entry.name, self._modules)]

    def written_files(self) -> list[Source]:
        """What the notebooks read so far write with `%%writefile`."""
        sources = (source for sources in self._sources.values() for source in sources)
        return [source for source in sources if source.cells and not source.is_notebook]

    def _may_hold(self, entry: Entry, pattern: re.Pattern[bytes]) -> bool:
        content = self._content(entry)
        damaged = is_notebook(entry.name) and not content.rstrip().endswith(b"}")
        return damaged or bool(pattern.search(content.replace(b"\0", b"")))

    def _content(self, entry: Entry) -> bytes:
        if entry not in self._contents:
            limits = self.upload.limits
            limit = limits.notebook_bytes if is_notebook(entry.name) else limits.file_bytes
            try:
                self._contents[entry] = self.upload.read(entry, limit)
            except Unreadable as problem:
                # Grading some other copy instead would give a score that looks like a real one.
                exact = any(likeness(entry.name, m) == Likeness.EXACT for m in self._modules)
                if exact and entry.size > limit:
                    raise OverLimit(str(problem)) from None
                self.upload.problems.append(str(problem))
                self._contents[entry], self._sources[entry] = b"", []
        return self._contents[entry]

    def _of(self, entries: Iterable[Entry]) -> list[Source]:
        return [source for entry in entries for source in self.sources(entry)]

    def sources(self, entry: Entry) -> list[Source]:
        """What one file holds: nothing, if it cannot be read."""
        content = self._content(entry)
        if entry not in self._sources:
            try:
                self._sources[entry] = self._parse(entry, content)
            except Unreadable as problem:
                self.upload.problems.append(str(problem))
                self._sources[entry] = []
        return self._sources[entry]

    def _parse(self, entry: Entry, content: bytes) -> list[Source]:
        if is_notebook(entry.name) or looks_like_notebook(content):
            return notebook_sources(entry, content, self.upload)
        source = Source(entry, entry.path, content)
        self.upload.count_code(source.texts[0])
        return [source]
