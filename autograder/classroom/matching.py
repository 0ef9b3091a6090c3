"""Recognise one student in two files."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping


def exact(text: str) -> str:
    return unicodedata.normalize("NFC", text).strip().casefold()


def without_zeros(text: str) -> str:
    """A spreadsheet turns the id 00123 into 123."""
    return text.lstrip("0") if text.isdecimal() else ""


def any_order(name: str) -> str:
    """Equal for `Family, Given` and `given_family`."""
    return " ".join(sorted(re.split(r"[\s,_]+", exact(name)))).strip()


def index[A](labels: Mapping[A, Iterable[str]], key: Callable[[str], str]) -> dict[str, set[A]]:
    found: dict[str, set[A]] = defaultdict(set)
    for owner, texts in labels.items():
        for text in filter(None, map(key, texts)):
            found[text].add(owner)
    return dict(found)


def pair_up[A, B](
    left: Mapping[A, Iterable[str]], right: Mapping[B, Iterable[str]], key: Callable[[str], str]
) -> dict[A, B]:
    """Pair those who share a label with each other and with nobody else."""
    owners = index(right, key)
    links = {
        (one, other)
        for label, ones in index(left, key).items()
        for one in ones
        for other in owners.get(label, ())
    }
    lefts = Counter(one for one, _ in links)
    rights = Counter(other for _, other in links)
    return {one: other for one, other in links if lefts[one] == rights[other] == 1}
