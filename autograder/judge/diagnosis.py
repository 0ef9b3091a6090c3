"""Name a function's mistake from its behaviour. No match, no name: a wrong hint misleads."""

import hashlib
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np

from autograder.checks.compare import ATOL, agrees, as_numbers, distance
from autograder.checks.feedback import Diagnosis
from autograder.checks.relations import Probe, diagnose_by_relation
from autograder.course.catalogue import Variant
from autograder.judge.rehearsal import Answer
from autograder.judge.trial import Trial, outcome_of
from autograder.running.outcome import Outcome
from autograder.sandbox.messages import read_reply, read_request

# A catalogued mistake runs in the judge with no time limit, so it is given no huge input.
LARGEST_PROBE = 200_000
_BEHAVIOUR_PROBES = 24
_LARGEST_REMEMBERED = 1024
# Two versions of one mistake may differ by this share of their distance from the right answer.
_LEEWAY = 0.002


def catalogued_mistake(
    mistakes: list[tuple[Variant, Answer]], anchor: Trial, trials: list[Trial]
) -> Diagnosis | None:
    """The mistake that behaves as the student's function does, on the failed check `anchor` and
    on every check that passed. Other failed checks, which may show a second mistake, break ties."""
    assert anchor.finding
    case = anchor.finding.case
    if not all(len(request) <= LARGEST_PROBE for request in case.requests):
        return None
    passed = [trial for trial in trials if not trial.finding]
    others = [trial for trial in trials if trial.finding and trial is not anchor]
    matches = [
        (variant, answer)
        for variant, answer in mistakes
        if _explains(answer, anchor) and all(_passes_too(answer, trial) for trial in passed)
    ]
    if len(matches) > 1:
        for trial in others:
            trial.complete()
        scores = [sum(sum(_agreement(answer, trial)) for trial in others) for _, answer in matches]
        matches = [matches[scores.index(max(scores))]]
    return Diagnosis(matches[0][0].diagnosis, matches[0][0].hint) if matches else None


def plain_relation(anchor: Trial) -> Diagnosis | None:
    probes = []
    for request, reply, right in _observations(anchor):
        got, expected = outcome_of(reply), read_reply(right)
        if got.stopped or bool(got.error) != bool(expected.error):
            return None
        if not got.error:
            probes.append(Probe(read_request(request)[0], got.value, expected.value))
    return diagnose_by_relation(probes)


def behaviour(anchor: Trial) -> str:
    """A digest that is equal for functions that fail this check in the same way."""
    digest = hashlib.sha256(anchor.rehearsal.test.key.encode())
    replies = anchor.replies
    for reply in replies[:: len(replies) // _BEHAVIOUR_PROBES + 1] + replies[-1:]:
        gist = _remembered_gist if len(reply) <= _LARGEST_REMEMBERED else _gist
        digest.update(gist(reply, anchor.rehearsal.test.check.stable))
    return digest.hexdigest()[:16]


def alike(
    first: Outcome, second: Outcome, warnings_matter: bool = False, right: bytes = b""
) -> bool:
    """`right` is the reference's reply to the same call."""
    if first.stopped or second.stopped:
        return False
    if first.error or second.error:
        return bool(first.error and second.error and first.error.name == second.error.name)
    if warnings_matter and bool(first.warning) != bool(second.warning):
        return False
    if agrees(first.value, second.value):
        return True
    leeway = _LEEWAY * distance(second.value, read_reply(right).value) if right else 0.0
    return leeway > ATOL and agrees(first.value, second.value, atol=leeway)


def _explains(answer: Answer, anchor: Trial) -> bool:
    assert anchor.finding
    failure, calls, case = anchor.finding
    stable = anchor.rehearsal.test.check.stable
    theirs = [read_reply(answer(request)) for request in case.requests[: len(calls)]]
    pairs = list(zip(calls, theirs, case.right, strict=False))
    if not all(alike(call.outcome, its, stable, right) for call, its, right in pairs):
        return False
    if all(alike(its, read_reply(right), stable) for _, its, right in pairs):
        return False
    if not all(_agreement(answer, anchor)):
        return False
    # Many slips raise the same kind of exception on every input, so that alone shows nothing.
    if failure.kind == "error" and all(outcome_of(reply).error for reply in anchor.replies):
        mine, its = calls[-1].outcome.error, theirs[-1].error
        return bool(mine and its and mine.message == its.message)
    return True


def _passes_too(answer: Answer, trial: Trial) -> bool:
    """Loosely, since an iterative method that passes may differ well beyond its last digits."""
    for request, reply, right in _observations(trial):
        theirs = answer(request)
        if theirs not in (reply, right):
            its, mine = read_reply(theirs), outcome_of(reply)
            if not alike(mine, its) and (
                its.error or not agrees(mine.value, its.value, rtol=_LEEWAY)
            ):
                return False
    return True


def _agreement(answer: Answer, trial: Trial) -> Iterator[bool]:
    stable = trial.rehearsal.test.check.stable
    for request, reply, right in _observations(trial):
        theirs = answer(request)
        yield theirs == reply or alike(outcome_of(reply), read_reply(theirs), stable, right)


def _observations(trial: Trial) -> Iterator[tuple[bytes, bytes, bytes]]:
    """(request, the student's reply, the reference's)"""
    rehearsal = trial.rehearsal
    for observation in zip(rehearsal.requests, trial.replies, rehearsal.right, strict=False):
        if len(observation[0]) <= LARGEST_PROBE:
            yield observation


def _gist(reply: bytes, warnings_matter: bool) -> bytes:
    outcome = outcome_of(reply)
    error = outcome.error.name if outcome.error else ""
    how = error, warnings_matter and bool(outcome.warning), outcome.stopped, bool(outcome.changed)
    return repr(how).encode() + _coarse(outcome.value)


# Students who share a mistake give many of the same replies.
_remembered_gist = lru_cache(maxsize=4096)(_gist)


def _coarse(value: Any) -> bytes:
    """The value without its type or its last digits, which differ between sound methods."""
    if isinstance(value, tuple | list) and len(value) <= 8 and as_numbers(value) is None:
        return b"|".join(map(_coarse, value))
    numbers = as_numbers(value)
    if numbers is None:
        return repr(value if isinstance(value, str | dict | None) else type(value)).encode()
    mantissa, exponent = np.frexp(np.round(numbers.ravel()[:200], 7) * 1.0123457)
    rounded = np.nan_to_num(np.round(mantissa, 3), nan=2.0) + 0.0
    return b"".join([repr(numbers.shape).encode(), rounded.tobytes(), exponent.tobytes()])
