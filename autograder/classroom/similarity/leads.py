"""Pair up submissions that share more unusual code than chance explains.

Honest answers to a short function look alike, so likeness alone proves nothing. RapidFuzz decides
which functions match. Each match then counts for as much as it is rare in this class, and a pair
is a lead when its matches add up to more than a class of that size produces by luck.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from math import log

from msgspec import Struct
from rapidfuzz import process
from rapidfuzz.distance import Indel

from autograder.classroom.similarity.fingerprints import Fingerprint, Piece, fingerprint
from autograder.course import Assignment
from autograder.submission import Submission

PHRASE_WORDS = 6
# Two functions match when this share of their words line up.
MATCH = 0.9
# A phrase is common, and counts for nothing, once more submissions than both of these hold it.
COMMON_SHARE, COMMON_COUNT = 0.2, 4
# However rare it is, a short function says little.
WORDS_PER_EVIDENCE = 8
# A small class cannot show that anything is very rare, nor that it is not.
UNSEEN_SUBMISSIONS = 10
# Evidence needed: a base, and more for each e-fold of pairs that get a chance to match by luck.
BASE_EVIDENCE, EVIDENCE_PER_LOG_PAIR = 8.0, 1.5
MIN_SHARE = 0.4
# Bounds on the work done for each submission, which keep the whole linear.
NEIGHBOURS, CANDIDATES = 12, 5

Phrase = tuple[str, ...]


class Excerpt(Struct, frozen=True):
    place: str
    source: str
    # Offsets of the lines that hold uncommon code which the other side has too.
    marked: frozenset[int]


class Match(Struct, frozen=True):
    name: str
    first: Excerpt
    second: Excerpt


class Lead(Struct, frozen=True):
    """Two submissions, by stem, that deserve a person's look."""

    first: str
    second: str
    # How much of the shorter one's code lies in functions that match.
    share: float
    # The matching functions that are uncommon in the class, most telling first.
    matches: tuple[Match, ...]
    evidence: float


@dataclass(frozen=True, eq=False)
class _Shape:
    """What all functions of one shape have in common."""

    words: tuple[str, ...]
    phrases: frozenset[Phrase]


def find_leads(assignment: Assignment, fingerprints: Mapping[str, Fingerprint]) -> list[Lead]:
    """Return the leads, strongest first. A ring of n submissions gives the n - 1 that join it."""
    if len(fingerprints) < 2:
        return []
    cohort = _Cohort(_starter(assignment), fingerprints)
    pairs = len(fingerprints) * (len(fingerprints) - 1) / 2
    needed = BASE_EVIDENCE + EVIDENCE_PER_LOG_PAIR * log(pairs)
    leads = (cohort.lead(*pair, needed) for pair in sorted(set(cohort.candidates())))
    return _joining(sorted(filter(None, leads), key=lambda lead: -lead.evidence))


def _starter(assignment: Assignment) -> Fingerprint:
    paths = (assignment.handout_dir / f"{module}.py" for module in assignment.modules)
    files = {path.name: path.read_bytes() for path in paths if path.is_file()}
    return fingerprint(assignment, Submission(files))


def _phrases(shape: str) -> set[Phrase]:
    words = tuple(shape.split())
    starts = range(max(1, len(words) - PHRASE_WORDS + 1))
    return {words[start : start + PHRASE_WORDS] for start in starts}


class _Cohort:
    def __init__(self, starter: Fingerprint, fingerprints: Mapping[str, Fingerprint]) -> None:
        self._given = {each.shape for piece in starter.pieces for each in piece.statements}
        self._phrases = cache(_phrases)
        self._shape = cache(self._new_shape)
        self.work = {stem: self._work(fingerprints[stem]) for stem in sorted(fingerprints)}
        holders: defaultdict[Phrase, list[str]] = defaultdict(list)
        for stem, work in self.work.items():
            for phrase in frozenset().union(*(shape.phrases for shape in work)):
                holders[phrase].append(stem)
        most = max(COMMON_COUNT, COMMON_SHARE * len(self.work))
        self.holders = {key: stems for key, stems in holders.items() if 1 < len(stems) <= most}

    def _work(self, submission: Fingerprint) -> dict[_Shape, Piece]:
        work = {}
        for piece in submission.pieces:
            own = tuple(each.shape for each in piece.statements if each.shape not in self._given)
            if own:
                work[self._shape(own)] = piece
        return work

    def _new_shape(self, statements: tuple[str, ...]) -> _Shape:
        phrases = frozenset().union(*map(self._phrases, statements))
        return _Shape(tuple(" ".join(statements).split()), phrases)

    def candidates(self) -> Iterator[tuple[str, str]]:
        from bisect import bisect_left

        for stem, work in self.work.items():
            votes: Counter[str] = Counter()
            for shape in work:
                rare = sorted((len(self.holders[p]), p) for p in shape.phrases if p in self.holders)
                near = set()
                for _, phrase in rare[:3]:
                    stems = self.holders[phrase]
                    at = bisect_left(stems, stem)
                    near.update(stems[max(0, at - NEIGHBOURS) : at + NEIGHBOURS + 1])
                votes.update(sorted(near - {stem}))
            for other, _ in votes.most_common(CANDIDATES):
                yield min(stem, other), max(stem, other)

    def lead(self, first: str, second: str, needed: float) -> Lead | None:
        pairs = list(_matching(list(self.work[first]), list(self.work[second])))
        weighed = sorted(((self._evidence(*pair), pair) for pair in pairs), key=lambda w: -w[0])
        evidence = sum(weight for weight, _ in weighed)
        if evidence < needed:
            return None
        shorter = min(sum(len(shape.words) for shape in self.work[s]) for s in (first, second))
        share = sum(min(len(one.words), len(other.words)) for one, other in pairs) / shorter
        if share < MIN_SHARE:
            return None
        matches = tuple(self._match(first, second, *pair) for weight, pair in weighed if weight)
        return Lead(first, second, share, matches, evidence)

    def _evidence(self, one: _Shape, other: _Shape) -> float:
        counts = [len(self.holders[p]) for p in one.phrases & other.phrases if p in self.holders]
        if not counts:
            return 0.0
        surprise = log((len(self.work) + UNSEEN_SUBMISSIONS) / (min(counts) - 1))
        return min(surprise, len(one.words) / WORDS_PER_EVIDENCE)

    def _match(self, first: str, second: str, one: _Shape, other: _Shape) -> Match:
        shared = {phrase for phrase in one.phrases & other.phrases if phrase in self.holders}
        left, right = self.work[first][one], self.work[second][other]
        return Match(left.name, self._excerpt(left, shared), self._excerpt(right, shared))

    def _excerpt(self, piece: Piece, shared: set[Phrase]) -> Excerpt:
        telling = (each for each in piece.statements if self._phrases(each.shape) & shared)
        marked = frozenset(line for each in telling for line in range(each.start, each.end))
        return Excerpt(piece.place, piece.source, marked)


def _matching(first: list[_Shape], second: list[_Shape]) -> Iterator[tuple[_Shape, _Shape]]:
    """Pair functions by their shape, whatever they are called and wherever they stand."""
    free = {shape: shape.words for shape in second}
    for shape in first:
        best = process.extractOne(
            shape.words, free, scorer=Indel.normalized_similarity, score_cutoff=MATCH
        )
        if best:
            del free[best[2]]
            yield shape, best[2]


def _joining(leads: list[Lead]) -> list[Lead]:
    """Drop each lead whose two ends stronger leads already connect."""
    rings: dict[str, set[str]] = {}
    kept = []
    for lead in leads:
        ends = (rings.setdefault(stem, {stem}) for stem in (lead.first, lead.second))
        smaller, larger = sorted(ends, key=len)
        if smaller is not larger:
            larger |= smaller
            rings.update(dict.fromkeys(smaller, larger))
            kept.append(lead)
    return kept
