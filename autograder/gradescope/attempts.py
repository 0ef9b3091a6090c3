"""Which of a student's earlier submissions were graded, and when the next one may be."""

from datetime import datetime, timedelta

from autograder.gradescope.metadata import Earlier, Metadata
from autograder.gradescope.outcome import Kind, Memo, Row
from autograder.report import total

DAY = timedelta(hours=24)


class Attempts:
    def __init__(self, metadata: Metadata) -> None:
        self._now = now = metadata.submitted
        # A regrade runs later, and must not count what was handed in since.
        self._earlier = [each for each in metadata.earlier if now is None or each.time <= now]
        self._uncounted = {time for each in metadata.earlier for time in _uncounted(each)}
        self._graded = [each for each in self._earlier if each.time not in self._uncounted]

    def memo(self, outcome: Kind) -> Memo:
        return Memo(outcome, tuple(sorted(self._uncounted)))

    @property
    def used(self) -> list[datetime]:
        """The graded submissions of the 24 hours before this one, oldest first."""
        if self._now is None:
            return []
        times = (each.time.astimezone(self._now.tzinfo) for each in self._graded)
        return [time for time in times if self._now - time < DAY]

    def blocked_until(self, limit: int | None) -> datetime | None:
        if limit is None or len(self.used) < limit:
            return None
        return self.used[-limit] + DAY

    def kept_rows(self) -> tuple[Row, ...]:
        """The last real score, in detail where the latest results still hold the detail."""
        scores = [each.score for each in self._graded if each.score is not None]
        if not scores:
            return ()
        latest = self._earlier[-1]
        carried = latest.memo is not None and latest.memo.outcome != "unusable"
        if carried and latest.rows and total(row.score or 0 for row in latest.rows) == scores[-1]:
            return latest.rows
        return (Row("Earlier score", "From your last graded submission.", score=scores[-1]),)


def _uncounted(earlier: Earlier) -> list[datetime]:
    memo = earlier.memo or Memo("graded")
    free = earlier.crashed or memo.outcome != "graded"
    return [*memo.uncounted, earlier.time] if free else list(memo.uncounted)
