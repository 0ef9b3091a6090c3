"""Open an export, and tell from the names in it which platform it came from."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path, PurePosixPath

from autograder.classroom.exports import blackboard, canvas, gradescope, moodle, plain
from autograder.classroom.exports.model import Export, Listing, Platform, Reading
from autograder.errors import Refusal
from autograder.intake import Limits, open_entries

# These are for a whole class. Each submission is then held to its own.
_LIMITS = Limits(entries=5_000_000, folder_depth=Limits.folder_depth + 3, zip_index_bytes=10**9)


@contextmanager
def open_export(path: Path, modules: Collection[str]) -> Iterator[Export]:
    """The files of the export can be read until the block ends."""
    # With folders, since a student whose folder is empty still gets a row.
    with open_entries(path, _LIMITS, folders=True) as entries:
        export = _read(Listing({entry.path: entry for entry in entries}), modules)
        if _is_one_submission(export, modules):
            raise Refusal(f"{path} looks like one student's work. Use `autograder grade` for that.")
        if not export.handins:
            raise Refusal(
                f"{path} holds no submissions. Give the download from Canvas, Moodle, Blackboard "
                "or Gradescope, or a folder with one folder or zip for each student."
            )
        yield export


def _is_one_submission(export: Export, modules: Collection[str]) -> bool:
    """The modules lie loose, and no folder beside them has its own."""
    names = {f"{module}.py" for module in modules}
    theirs = {PurePosixPath(name).name for handin in export.handins for name in handin.files}
    return (
        export.platform == "plain"
        and bool(names & {*export.strays})
        and not any(name in names or name.lower().endswith(".zip") for name in theirs)
    )


def _read(listing: Listing, modules: Collection[str]) -> Export:
    by_name = plain.read(listing, modules)
    readings: dict[Platform, Reading] = {
        "Gradescope": gradescope.read(listing),
        "Moodle": moodle.read(listing),
        "Blackboard": blackboard.read(listing),
        "Canvas": canvas.read(listing, modules),
    }
    # One student's oddly named zip does not make a folder a platform's download.
    for platform, reading in readings.items():
        if reading.handins and len(reading.claimed) >= len(by_name.claimed - reading.claimed):
            return _export(platform, reading, listing)
    return _unwrapped(listing, by_name, modules) or _export("plain", by_name, listing)


def _unwrapped(listing: Listing, by_name: Reading, modules: Collection[str]) -> Export | None:
    """Look into a lone folder: it holds the class, unless it is the class's only student."""
    folders = list(listing.folders())
    if len(folders) != 1 or len(by_name.claimed) != 1 or plain.holds_modules(listing, modules):
        return None
    inner = _read(listing.inside(folders[0]), modules)
    if inner.platform == "plain" and len(inner.handins) < 2:
        return None
    strays = [*listing.loose_files(), *(f"{folders[0]}/{stray}" for stray in inner.strays)]
    return replace(inner, strays=strays)


def _export(platform: Platform, reading: Reading, listing: Listing) -> Export:
    strays = [path for path in listing.loose_files() if path not in reading.claimed]
    strays += [f"{folder}/" for folder in listing.folders() if folder not in reading.claimed]
    return Export(platform, reading.handins, listing, strays, reading.title)
