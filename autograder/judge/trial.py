"""Try one check on a submission."""

from dataclasses import dataclass, field
from typing import NamedTuple

from autograder.checks.compare import Failure
from autograder.checks.student import Call, as_failure, changed_argument
from autograder.errors import GraderFault
from autograder.judge.recording import unpack_example
from autograder.judge.rehearsal import Case, Rehearsal, Stage, failure_types
from autograder.running.outcome import Outcome
from autograder.sandbox.client import JUNK
from autograder.sandbox.messages import Batch, read_reply
from autograder.sandbox.session import Session
from autograder.sandbox.wire import Garbled

# Bounds on what is remembered of other students' right replies, for each example.
_MOST_ACCEPTED, _LARGEST_ACCEPTED = 12, 2048


class Finding(NamedTuple):
    """A failure, and the calls of the example on which it happened."""

    failure: Failure
    calls: list[Call]
    case: Case


@dataclass
class Trial:
    rehearsal: Rehearsal
    # The student's replies to the rehearsal's requests, as far as they got.
    replies: list[bytes] = field(default_factory=list)
    finding: Finding | None = None
    changed: Finding | None = None


class Examiner:
    """Tries the checks of one function, all within one budget of time."""

    def __init__(self, stage: Stage, session: Session, budget: float) -> None:
        self._stage, self._session = stage, session
        self._deadline = session.seconds_charged + budget
        self._limits = stage.suite.assignment.settings.limits

    def attempt(self, rehearsal: Rehearsal) -> Trial:
        trial = Trial(rehearsal)
        self._ask_all(trial)
        if trial.replies == rehearsal.right:
            return trial
        at = 0
        for case in rehearsal.cases:
            replies = tuple(trial.replies[at : at + len(case.requests)])
            at += len(case.requests)
            if replies != case.right and replies not in case.accepted:
                self._judge(trial, case, replies)
                if trial.finding:
                    break
        return trial

    def ask(
        self, rehearsal: Rehearsal, requests: list[bytes], printed: bool = False
    ) -> list[bytes]:
        check = rehearsal.test.check
        batch = Batch(check.function, requests, rehearsal.reply_bytes, printed)
        budget = self._deadline - self._session.seconds_charged
        return self._session.run(batch, check.seconds or self._limits.call_seconds, budget)

    def _ask_all(self, trial: Trial) -> None:
        rehearsal = trial.rehearsal
        requests = rehearsal.requests
        if rehearsal.test.check.basic:
            # One call first: a stub need not be asked a hundred times.
            trial.replies = self.ask(rehearsal, requests[:1])
            first = outcome_of(trial.replies[0])
            if first.stopped or first.is_stub_of(rehearsal.test.check.function):
                return
            requests = requests[1:]
        if requests:
            trial.replies += self.ask(rehearsal, requests)

    def _judge(self, trial: Trial, case: Case, replies: tuple[bytes, ...]) -> None:
        """Run the test's body on the student's replies."""
        waiting = list(zip(case.requests, replies, strict=False))[::-1]
        asked_more = False

        def answer(request: bytes) -> bytes:
            nonlocal asked_more
            if waiting and waiting[-1][0] == request:
                return waiting.pop()[1]
            # The test chose this call by looking at an earlier result.
            asked_more = True
            return self.ask(trial.rehearsal, [request])[0]

        calls: list[Call] = []
        try:
            self._stage.play(trial.rehearsal.test, unpack_example(case.example), answer, calls)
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
        elif not trial.finding and not asked_more and _is_worth_keeping(case, replies):
            case.accepted.add(replies)


def _is_worth_keeping(case: Case, replies: tuple[bytes, ...]) -> bool:
    return len(case.accepted) < _MOST_ACCEPTED and sum(map(len, replies)) <= _LARGEST_ACCEPTED


def outcome_of(reply: bytes) -> Outcome:
    try:
        return read_reply(reply)
    except Garbled:
        return Outcome(stopped=JUNK)
