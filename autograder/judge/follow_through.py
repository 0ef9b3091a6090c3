"""Charge a mistake once: grade a failing function again with broken earlier ones mended."""

from collections.abc import Sequence
from itertools import dropwhile

from autograder.judge.exam import Exam
from autograder.judge.marking import Marker, Marks
from autograder.judge.suite import Test
from autograder.sandbox.session import Sandbox, Session

# Another try means importing again, which must not take the later functions' time.
_SPARE_LOADS = 2


class FollowThrough:
    """Marks functions in teaching order, in `own` and where need be in a second session.

    tabulate: prepare the reference's likely answers, which pays only over several submissions.
    """

    def __init__(self, exam: Exam, sandbox: Sandbox, own: Session, tabulate: bool) -> None:
        self._exam, self._sandbox, self._own = exam, sandbox, own
        self._helped, self._tabulate = Session(sandbox), tabulate

    def mark(self, function: str, tests: list[Test], broken: Sequence[str], budget: float) -> Marks:
        """`broken` are the earlier functions that failed a check."""
        self._helped.make_room()
        if not self._may_help_from(function):
            self._helped.close()
        alone = Marker(self._exam, function, tests, self._own, budget)
        needed = [name for name in broken if name in self._own.loaded.may_call.get(function, ())]
        so_far = alone.until_a_failure(may_stop_there=bool(needed))
        affordable = self._sandbox.seconds_left > _SPARE_LOADS * self._sandbox.seconds_to_load
        if so_far.share == 1 or so_far.is_stub or not needed or not affordable:
            return alone.finish()
        self._own.make_room()
        session = self._session_with(needed, broken)
        helped = Marker(self._exam, function, tests, session, budget).finish()
        helped.borrowed = tuple(name for name in session.borrowed if name in needed)
        session.make_room()
        if helped.borrowed and not alone.can_beat(helped.share):
            return helped
        return alone.finish()

    def close(self) -> None:
        self._helped.close()

    def _may_help_from(self, function: str) -> bool:
        """Whether it or a later function may call what the second session borrows."""
        may_call = self._own.loaded.may_call
        coming = dropwhile(function.__ne__, self._exam.assignment.functions)
        return any(
            name in may_call.get(each, ()) for each in coming for name in self._helped.borrow
        )

    def _session_with(self, needed: Sequence[str], broken: Sequence[str]) -> Session:
        """The last one will do if it has all that is needed: whatever it has is earlier too."""
        if not set(needed) <= set(self._helped.borrow):
            self._helped.close()
            tables = self._exam.loan_tables if self._tabulate else None
            self._helped = Session(self._sandbox, broken, self._exam.reference_files, tables)
        return self._helped
