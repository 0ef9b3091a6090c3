"""The end of a run: a table, notices, feedback, and what to do next."""

from collections.abc import Iterator
from typing import NamedTuple

from autograder.local.progress import Progress, Status
from autograder.local.work import Work, say

_MOST_BLOCKS, _MOST_NOTICES = 3, 10
_COLOURS = {"done": "green", "wrong": "red", "not started": "yellow", "not checked": "light"}
_RUN = "python -m pytest"


class Line(NamedTuple):
    text: str = ""
    # A style of pytest's terminal writer.
    style: str = ""


class Summary:
    def __init__(self, work: Work, progress: dict[str, Progress], printed: bool) -> None:
        self._work, self._handout = work, work.handout
        self._all, self._printed = progress, printed
        self._shown = [each for each in progress.values() if each.attempts or not each.checks]
        self._undone = [each for each in self._shown if each.status in ("wrong", "not started")]

    def lines(self) -> Iterator[Line]:
        for part in (self._table(), self._notices(), *self._feedback(), self._next_steps()):
            if lines := list(part):
                yield from [*lines, Line()]

    def _table(self) -> Iterator[Line]:
        width = max((len(each.function) for each in self._shown), default=0)
        file = ""
        for each in self._shown:
            if self._handout.file_of(each.function) != file:
                file = self._handout.file_of(each.function)
                yield Line(file, "bold")
            row = f"  {each.function:<{width}}  {each.status:<11}  {self._remark(each)}"
            yield Line(row.rstrip(), _COLOURS[each.status])

    def _remark(self, each: Progress) -> str:
        if each.status == "wrong":
            blockers = self._blockers(each)
            return f"calls {blockers[0]}: mend that first" if blockers else each.headline
        if each.status == "not checked":
            ran = f"{len(each.attempts)} of its {each.checks} checks ran, and passed"
            return ran if each.checks else "it has only hidden checks"
        return "could not be found" if each.absent else ""

    def _callees(self, each: Progress, *statuses: Status) -> list[str]:
        called = (other for name, other in self._all.items() if name in each.callees)
        return [other.function for other in called if other.status in statuses]

    def _blockers(self, each: Progress) -> list[str]:
        return self._callees(each, "wrong", "not started")

    def _notices(self) -> Iterator[Line]:
        explained = [each.absent for each in self._with_feedback()[:_MOST_BLOCKS]]
        notices = [each for each in self._work.program.notices if each not in explained]
        if notices:
            yield Line("The grader would report this too:", "bold")
        yield from (Line(f"  {say(notice)}", "yellow") for notice in notices[:_MOST_NOTICES])
        if len(notices) > _MOST_NOTICES:
            yield Line(f"  ... and {len(notices) - _MOST_NOTICES} more")

    def _with_feedback(self) -> list[Progress]:
        return [
            each for each in self._undone if each.status == "wrong" and not self._blockers(each)
        ]

    def _feedback(self) -> Iterator[list[Line]]:
        wrong = self._with_feedback()
        for each in wrong[:_MOST_BLOCKS]:
            lines = [Line(each.function, "bold"), *map(Line, each.feedback().splitlines())]
            if unchecked := ", ".join(self._callees(each, "not checked")):
                lines.append(Line(f"It calls {unchecked}, which this run did not check."))
            if passed := ", ".join(self._callees(each, "done")):
                lines.append(Line(f"It calls {passed}: a mistake may also hide there."))
            yield lines
        if rest := wrong[_MOST_BLOCKS:]:
            yield [Line(f"For feedback on another function: {_RUN} -k {rest[0].function}")]

    def _next_steps(self) -> Iterator[Line]:
        done = sum(each.status == "done" for each in self._shown)
        if self._undone:
            yield Line(f"{done} of {len(self._shown)} done. {self._next_task()}", "bold")
        elif any(len(each.attempts) < each.checks for each in self._all.values()):
            yield Line(f"No mistake found, but not every check ran. Next, run\n  {_RUN}", "bold")
        else:
            yield Line("All the public checks pass.", "bold")
            yield Line("Hidden checks remain. They try many more inputs, so read each docstring")
            yield Line("and the rules in README.md again, and try the corner cases yourself.")
        if self._printed:
            yield Line(f"Your code printed something. To see all of it: {_RUN} -s")
        yield Line(f"Files to hand in: {', '.join(self._work.files)}")

    def _next_task(self) -> str:
        first = self._undone[0]
        first = self._all[(self._blockers(first) or [first.function])[0]]
        if self._callees(first, "not checked"):
            return f"Next: check what {first.function} calls as well, with\n  {_RUN}"
        verb = "mend" if first.status == "wrong" else "write"
        where = f"{first.function} in {self._handout.file_of(first.function)}"
        if first.status == "not started" and not first.absent:
            where += ",\nin place of its `raise NotImplementedError` line"
        return f"Next: {verb} {where}, then run\n  {_RUN} -k {first.function}"
