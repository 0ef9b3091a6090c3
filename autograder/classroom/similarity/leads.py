"""Pair up submissions that share more unusual code than chance explains.

Honest answers to a short function look alike, so likeness alone proves nothing. RapidFuzz decides
which functions match. Each match then counts for as much as it is rare in this class, and a pair
is a lead when its matches add up to more than a class of that size produces by luck.
"""

from collections.abc import Iterable, Iterator, Mapping
from math import comb, log

from msgspec import Struct
from rapidfuzz import process
from rapidfuzz.distance import Indel

from autograder.classroom.similarity.cohort import Cohort, Phrase, Shape
from autograder.classroom.similarity.fingerprints import Fingerprint, Piece, fingerprint
from autograder.course import Assignment
from autograder.submission import Submission

# Two functions can match when this share of their words line up.
MATCH = 0.8
# Near misses are far easier to come by than equals: likeness counts to this power.
STRICTNESS = 8
# However rare it is, a short function says little. A long, rare one counts as several.
WORDS_PER_EVIDENCE, PHRASES_PER_FUNCTION = 5, 30
# The evidence needed grows with the number of pairs that get a chance to match by luck.
BASE_EVIDENCE, EVIDENCE_PER_LOG_PAIR = 7.0, 0.8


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


class _Twins(Struct, frozen=True):
    """A function from each of two submissions."""

    one: Shape
    other: Shape
    likeness: float


def find_leads(assignment: Assignment, fingerprints: Mapping[str, Fingerprint]) -> list[Lead]:
    """Return the leads, strongest first. A ring of n submissions gives the n - 1 that join it."""
    stems = sorted(fingerprints)
    if len(stems) < 2:
        return []
    cohort = Cohort(_starter(assignment), [fingerprints[stem] for stem in stems])
    needed = BASE_EVIDENCE + EVIDENCE_PER_LOG_PAIR * log(comb(len(stems), 2))
    pairs = {(min(a, b), max(a, b)) for a in range(len(stems)) for b in cohort.candidates(a)}
    leads = (_lead(cohort, stems, a, b, needed) for a, b in sorted(pairs))
    return _joining(sorted(filter(None, leads), key=lambda lead: -lead.evidence))


def _starter(assignment: Assignment) -> Fingerprint:
    paths = (assignment.handout_dir / f"{module}.py" for module in assignment.modules)
    files = {path.name: path.read_bytes() for path in paths if path.is_file()}
    return fingerprint(assignment, Submission(files))


def _lead(cohort: Cohort, stems: list[str], a: int, b: int, needed: float) -> Lead | None:
    first, second = cohort.work[a], cohort.work[b]
    weighed = [(_evidence(cohort, twins), twins) for twins in _twins(first, second)]
    alike = sum(each.likeness * min(_size([each.one]), _size([each.other])) for _, each in weighed)
    share = alike / min(_size(first), _size(second))
    # Strangers match here and there; a copy has little that differs.
    evidence = share * sum(weight for weight, _ in weighed)
    if evidence < needed:
        return None
    telling = [twins for weight, twins in sorted(weighed, key=lambda each: -each[0]) if weight]
    matches = tuple(_match(cohort, each, first[each.one], second[each.other]) for each in telling)
    return Lead(stems[a], stems[b], share, matches, evidence)


def _size(shapes: Iterable[Shape]) -> int:
    return sum(len(shape.words) for shape in shapes)


def _twins(first: Iterable[Shape], second: Iterable[Shape]) -> Iterator[_Twins]:
    """Pair functions by their shape, whatever they are called and wherever they stand."""
    free = {shape: shape.words for shape in second}
    # Equals go first, so that a near miss cannot take their place.
    for shape in sorted(first, key=lambda shape: (shape not in free, shape.words)):
        scorer = Indel.normalized_similarity
        if best := process.extractOne(shape.words, free, scorer=scorer, score_cutoff=MATCH):
            _, likeness, twin = best
            del free[twin]
            yield _Twins(shape, twin, likeness)


def _evidence(cohort: Cohort, twins: _Twins) -> float:
    shared = twins.one.phrases & twins.other.phrases
    length = max(1, len(cohort.uncommon(shared)) / PHRASES_PER_FUNCTION)
    most = len(twins.one.words) / WORDS_PER_EVIDENCE
    return min(most, length * cohort.surprise(shared)) * twins.likeness**STRICTNESS


def _match(cohort: Cohort, twins: _Twins, first: Piece, second: Piece) -> Match:
    shared = cohort.uncommon(twins.one.phrases & twins.other.phrases)
    return Match(first.name, _excerpt(cohort, first, shared), _excerpt(cohort, second, shared))


def _excerpt(cohort: Cohort, piece: Piece, shared: set[Phrase]) -> Excerpt:
    telling = (each for each in piece.statements if cohort.phrases(each.shape) & shared)
    marked = frozenset(line for each in telling for line in each.lines)
    return Excerpt(piece.place, piece.source, marked)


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
