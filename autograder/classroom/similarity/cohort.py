"""An index of who in a class wrote what, which tells how unusual a piece of code is."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, reduce
from math import log
from operator import and_

import numpy as np

from autograder.classroom.similarity.fingerprints import Fingerprint, Piece

PHRASE_WORDS = 6
# Code is common, and counts for nothing, once more submissions than both of these hold it.
COMMON_SHARE, COMMON_COUNT = 0.25, 4
# In a handful of submissions, code that only two hold would otherwise look ordinary.
UNSEEN_SUBMISSIONS = 10
# Bounds on the work done for each submission, which keep the whole linear.
MAX_HOLDERS, RAREST_PHRASES, CANDIDATES = 200, 2, 5

Phrase = tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Shape:
    """A function without its names and starter code. Equal shapes are one object."""

    words: tuple[str, ...]
    phrases: frozenset[Phrase]


class Cohort:
    """Submissions are known by their position."""

    def __init__(self, starter: Fingerprint, fingerprints: Sequence[Fingerprint]) -> None:
        self.phrases = cache(_phrases)
        self._shape = cache(self._new_shape)
        self._bits = cache(self._holder_bits)
        self._given = {each.shape for piece in starter.pieces for each in piece.statements}
        self._common = max(COMMON_COUNT, COMMON_SHARE * len(fingerprints))
        self.work = [self._own_work(each) for each in fingerprints]
        self._holders: defaultdict[Phrase | Shape, list[int]] = defaultdict(list)
        for position, work in enumerate(self.work):
            keys: set[Phrase | Shape] = {phrase for shape in work for phrase in shape.phrases}
            for key in keys.union(work):
                self._holders[key].append(position)

    def uncommon(self, phrases: Iterable[Phrase]) -> set[Phrase]:
        return {phrase for phrase in phrases if len(self._holders[phrase]) <= self._common}

    def surprise(self, phrases: frozenset[Phrase]) -> float:
        """How unlikely one more submission is to hold all of these, as a negative logarithm."""
        if not phrases:
            return 0.0
        return self._surprise(reduce(and_, map(self._bits, phrases)).bit_count())

    def candidates(self, position: int) -> list[int]:
        """The few other submissions that hold most of this one's rarest code."""
        lists = [holders for shape in self.work[position] for holders in self._rarest(shape)]
        if not lists:
            return []
        others, slots = np.unique(np.concatenate(lists), return_inverse=True)
        sizes = [len(holders) for holders in lists]
        votes = np.bincount(slots, np.repeat([self._surprise(size) for size in sizes], sizes))
        best = others[np.argsort(-votes, kind="stable")[: CANDIDATES + 1]]
        return [other for other in best.tolist() if other != position]

    def _rarest(self, shape: Shape) -> list[list[int]]:
        """Who holds this whole shape, and who holds each of its rarest phrases."""
        most = min(self._common, MAX_HOLDERS)
        lists = (self._holders[phrase] for phrase in sorted(shape.phrases))
        shared = sorted((holders for holders in lists if len(holders) > 1), key=len)
        rarest = [self._holders[shape], *shared[:RAREST_PHRASES]]
        return [holders for holders in rarest if 1 < len(holders) <= most]

    def _surprise(self, holders: int) -> float:
        if holders > self._common:
            return 0.0
        return log((len(self.work) + UNSEEN_SUBMISSIONS) / (holders - 1))

    def _holder_bits(self, phrase: Phrase) -> int:
        return sum(1 << position for position in self._holders[phrase])

    def _own_work(self, submission: Fingerprint) -> dict[Shape, Piece]:
        work = {}
        for piece in submission.pieces:
            own = tuple(each.shape for each in piece.statements if each.shape not in self._given)
            if own:
                work[self._shape(own)] = piece
        return work

    def _new_shape(self, statements: tuple[str, ...]) -> Shape:
        phrases = frozenset(phrase for each in statements for phrase in self.phrases(each))
        return Shape(tuple(" ".join(statements).split()), phrases)


def _phrases(statement: str) -> set[Phrase]:
    """Runs of words. None crosses from one statement to the next, so their order is no matter."""
    words = tuple(statement.split())
    starts = range(max(1, len(words) - PHRASE_WORDS + 1))
    return {words[start : start + PHRASE_WORDS] for start in starts}
