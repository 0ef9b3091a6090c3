"""Get a result for each hand-in, grading only what has not been graded as it now stands."""

from collections.abc import Iterator

import msgspec

from autograder.classroom import job
from autograder.classroom.exports import Export, Handin
from autograder.classroom.folder import OutputFolder
from autograder.classroom.pool import Pool, run_all
from autograder.course import Assignment

_MISSING = job.Result("missing", "Nothing was handed in.")
_NO_FILES = job.Result("unusable", "The attempt holds no files.")


class Grading:
    def __init__(self, assignment: Assignment, export: Export, folder: OutputFolder) -> None:
        self._assignment, self._export, self._folder = assignment, export, folder
        self._grader = job.grader_digest(assignment).encode()
        self.graded = self.reused = 0

    def results(self, pool: Pool) -> Iterator[tuple[Handin, job.Result]]:
        """Each result is stored before it is yielded. A fault is not, so it is tried again."""
        settled: list[tuple[Handin, job.Result]] = []
        for (handin, key), result in run_all(pool, self._jobs(settled)):
            if result.outcome != "fault":
                stored = key + msgspec.msgpack.encode(result)
                self._folder.keep("result", handin.students[0].id, stored)
            self.graded += 1
            yield handin, result
            while settled:
                yield settled.pop()
        yield from settled

    def _jobs(
        self, settled: list[tuple[Handin, job.Result]]
    ) -> Iterator[tuple[tuple[Handin, bytes], bytes]]:
        """Yield what needs grading, and put the rest in `settled`."""
        for handin in self._export.handins:
            packed = self._pack(handin)
            if isinstance(packed, job.Result):
                settled.append((handin, packed))
                continue
            key = job.digest([self._grader, packed]).encode()
            stored = self._folder.recall("result", handin.students[0].id) or b""
            if stored.startswith(key):
                self.reused += 1
                settled.append(
                    (handin, msgspec.msgpack.decode(stored[len(key) :], type=job.Result))
                )
            else:
                yield (handin, key), packed

    def _pack(self, handin: Handin) -> bytes | job.Result:
        if not handin.files:
            return _NO_FILES if handin.attempted else _MISSING
        try:
            return job.pack(self._export.entries(handin), self._assignment)
        except Exception as error:
            return job.failure(error)
