"""Where one function stands after its public checks, and what to tell the student about it."""

from dataclasses import dataclass, field
from typing import Literal

from autograder.checks.feedback import NOT_STARTED, UNCHANGED, Diagnosis, explain
from autograder.checks.relations import diagnose_by_kind, diagnose_by_relation, diagnose_signature
from autograder.local.attempt import Attempt, Finding
from autograder.local.work import place, say
from autograder.running.loader import Notice

Status = Literal["done", "wrong", "not started", "not checked"]


@dataclass
class Progress:
    function: str
    # How many public checks it has, whether or not this run includes them.
    checks: int = 0
    attempts: list[Attempt] = field(default_factory=list)
    # Why it could not be loaded.
    absent: Notice | None = None
    # Another function called it and found a stub, which matters when -k leaves it out.
    met_as_stub: bool = False

    @property
    def status(self) -> Status:
        if self.absent:
            return "not started" if self.absent.missing else "wrong"
        if self.is_stub or (self.met_as_stub and not self.attempts):
            return "not started"
        if self._findings or self._changed:
            return "wrong"
        return "done" if 0 < self.checks == len(self.attempts) else "not checked"

    @property
    def is_stub(self) -> bool:
        calls = self._findings[0].calls if self._findings else []
        return bool(calls) and calls[0].outcome.is_stub_of(self.function)

    @property
    def is_hopeless(self) -> bool:
        """Further checks would only say the same, or wait for the same hang."""
        return bool(self.absent) or self.is_stub or any(each.timed_out for each in self.attempts)

    @property
    def callees(self) -> set[str]:
        """The earlier functions that it called in the checks that it failed."""
        failed = (each for each in self.attempts if each.findings or each.changed)
        return {name for attempt in failed for name in attempt.callees}

    @property
    def headline(self) -> str:
        if self.absent:
            return "could not be loaded"
        findings = self._findings
        return f"failed: {findings[0].check.title if findings else UNCHANGED}"

    def feedback(self) -> str:
        if self.absent:
            return say(self.absent)
        if self.is_stub:
            return NOT_STARTED
        blocks = []
        if findings := self._findings:
            (check, failure, calls, _), *others = findings
            diagnosis = self._diagnose(findings[0])
            blocks.append(explain(check.title, failure, calls, place, diagnosis, check.hint))
            titles = dict.fromkeys(each.check.title for each in others if each.check is not check)
            if titles and not check.basic:
                blocks.append(f"Also failed: {'; '.join(titles)}")
        if self._changed:
            _, failure, calls, _ = self._changed
            blocks.append(explain(UNCHANGED, failure, calls, place, diagnose_by_kind(failure)))
        return "\n".join(blocks)

    @property
    def _findings(self) -> list[Finding]:
        return [finding for attempt in self.attempts if (finding := attempt.finding)]

    @property
    def _changed(self) -> Finding | None:
        return next((attempt.changed for attempt in self.attempts if attempt.changed), None)

    def _diagnose(self, finding: Finding) -> Diagnosis | None:
        if wrong := diagnose_signature(finding.calls, "README.md lists them, in order."):
            return wrong
        if finding.failure.kind in ("error", "warning", "stopped"):
            return diagnose_by_kind(finding.failure)
        # A failed Stable check may show a second mistake, so it is no evidence against the first.
        ordinary = [each for each in self.attempts if not (each.check.stable and each.findings)]
        return _relation_in(self.attempts) or _relation_in(ordinary)


def _relation_in(attempts: list[Attempt]) -> Diagnosis | None:
    return diagnose_by_relation([probe for attempt in attempts for probe in attempt.probes])
