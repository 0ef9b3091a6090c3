"""No platform: one folder, zip or notebook a student, named after them."""

import unicodedata
from collections import defaultdict
from collections.abc import Collection
from pathlib import PurePosixPath

from autograder.classroom.exports.model import Handin, Listing, Reading, Student


def read(listing: Listing, modules: Collection[str]) -> Reading:
    sources: dict[str, dict[str, dict[str, str]]] = defaultdict(dict)
    for folder, files in listing.folders().items():
        sources[_name(folder)][folder] = files
    for path in _single_files(listing, modules):
        sources[_name(path.stem)][path.name] = {path.name: path.name}
    handins = [_handin(name, own) for name, own in sources.items()]
    return Reading(handins, {entry for own in sources.values() for entry in own})


def holds_modules(listing: Listing, modules: Collection[str]) -> bool:
    """Whether this looks like the inside of one submission."""
    return any(f"{module}.py" in listing.loose_files() for module in modules)


def _name(text: str) -> str:
    # macOS stores an accent as a character of its own.
    return unicodedata.normalize("NFC", text)


def _single_files(listing: Listing, modules: Collection[str]) -> list[PurePosixPath]:
    """A script among folders and zips is more likely the instructor's than a student's."""
    paths = [PurePosixPath(path) for path in listing.loose_files()]
    zips = [path for path in paths if path.suffix.lower() == ".zip"]
    if holds_modules(listing, modules):
        return zips
    suffixes = (".ipynb",) if zips or listing.folders() else (".ipynb", ".py")
    return zips + [path for path in paths if path.suffix.lower() in suffixes]


def _handin(name: str, sources: dict[str, dict[str, str]]) -> Handin:
    chosen, *others = sorted(sources, key=lambda entry: not sources[entry])
    return Handin(
        (Student(name, name),),
        sources[chosen],
        attempted=bool(sources[chosen]),
        attention=tuple(f"Graded {chosen} and left out {other}." for other in others),
    )
