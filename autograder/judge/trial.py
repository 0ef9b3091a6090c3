"""Try one check on a submission."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from autograder.checks.compare import Failure
from autograder.checks.student import Call, as_failure, changed_argument
from autograder.errors import GraderFault
from autograder.judge.exam import Exam
from autograder.judge.recording import unpack_example
from autograder.judge.rehearsal import Case, Rehearsal, failure_types
from autograder.running.outcome import Outcome
from autograder.sandbox.client import JUNK
from autograder.sandbox.messages import Batch, read_reply
from autograder.sandbox.session import Session
from autograder.sandbox.wire import Garbled


class Finding(NamedTuple):
    """A failure, and the calls of the example on which it happened."""

    failure: Failure
    calls: list[Call]
    case: Case


@dataclass
class Trial:
    rehearsal: Rehearsal
    ask: Callable[[list[bytes]], list[bytes]]
    # After how many requests to pause, so that their replies can be judged.
    pauses: list[int]
    # The student's replies to the rehearsal's requests, as far as they got.
    replies: list[bytes] = field(default_factory=list)
    finding: Finding | None = None
    changed: Finding | None = None
    _cut_short: bool = False

    @property
    def stopped(self) -> bool:
        return bool(self.replies and outcome_of(self.replies[-1]).stopped)

    def reach(self, index: int) -> bool:
        """Get the replies up to this one and on to the next pause. False if it never came."""
        requests = self.rehearsal.requests
        while len(self.replies) <= index < len(requests) and not self._cut_short:
            asked = requests[len(self.replies) : self.pauses.pop(0) if self.pauses else None]
            answered = self.ask(asked)
            self.replies += answered
            self._cut_short = len(answered) < len(asked)
        return index < len(self.replies)

    def complete(self) -> None:
        """Make the calls that a failure spared. They change no verdict, but serve the diagnosis."""
        last = len(self.rehearsal.requests) - 1
        if len(self.replies) <= last and not self.stopped:
            self.pauses.clear()
            self.reach(last)


class Examiner:
    """Tries the checks of one function, all within one budget of time."""

    def __init__(self, exam: Exam, session: Session, budget: float) -> None:
        self._exam, self._session = exam, session
        self._deadline = session.seconds_charged + budget
        self._limits = exam.assignment.settings.limits

    def attempt(self, rehearsal: Rehearsal, pauses: Sequence[int] = ()) -> Trial:
        """A failure spares the calls after the next of the `pauses`: see `Trial.complete`."""
        trial = Trial(rehearsal, partial(self.ask, rehearsal), list(pauses))
        replies, end = trial.replies, 0
        for case in rehearsal.cases:
            start, end = end, end + len(case.requests)
            if len(replies) <= start and trial.reach(start) and replies == rehearsal.right:
                break
            if not case.is_known_to_pass(tuple(replies[start:end])):
                self._judge(trial, case, start)
                if trial.finding:
                    break
        return trial

    def ask(
        self, rehearsal: Rehearsal, requests: list[bytes], printed: bool = False
    ) -> list[bytes]:
        check = rehearsal.test.check
        batch = Batch(check.function, requests, rehearsal.reply_bytes, printed)
        budget = self._deadline - self._session.seconds_charged
        seconds = check.seconds or self._limits.call_seconds
        return self._session.run(batch, seconds, budget)

    def _judge(self, trial: Trial, case: Case, start: int) -> None:
        """Run the test's body on the student's replies. The case's first request is at `start`."""
        at, end, asked_more = start, start + len(case.requests), False

        def answer(request: bytes) -> bytes:
            nonlocal at, asked_more
            if at < end and trial.rehearsal.requests[at] == request and trial.reach(at):
                at += 1
                return trial.replies[at - 1]
            # The test chose this call by looking at an earlier result.
            asked_more = True
            return trial.ask([request])[0]

        calls: list[Call] = []
        try:
            self._exam.stage.play(trial.rehearsal.test, unpack_example(case.example), answer, calls)
        except GraderFault:
            raise
        except Garbled:
            self._session.close()
            trial.finding = Finding(Failure("stopped", JUNK), [], case)
        except failure_types() as error:
            # The reference passed this example, so whatever went wrong comes from the replies.
            trial.finding = Finding(as_failure(error).with_traceback(None), calls, case)
        changed = next((i + 1 for i, call in enumerate(calls) if call.outcome.changed), 0)
        if failure := changed_argument(calls[:changed]):
            trial.changed = trial.changed or Finding(failure, calls[:changed], case)
        elif not trial.finding and not asked_more and len(trial.replies) >= end:
            case.accept(tuple(trial.replies[start:end]))


def outcome_of(reply: bytes) -> Outcome:
    try:
        return read_reply(reply)
    except Garbled:
        return Outcome(stopped=JUNK)
