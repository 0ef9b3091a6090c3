"""Canvas: one flat folder of `<name>[_LATE]_<user id>_<attachment id>_<file>`."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from pathlib import PurePosixPath

from autograder.classroom.exports.model import Handin, Listing, Reading, Student

# The name is as short as it can be, so a student cannot choose an id by naming a file.
_ENTRY = re.compile(
    r"(?:(?P<name>[^ ]*?)_)??(?P<late>LATE_|late_)?(?P<id>(?<=_)\d+|anon_[^\W_]+)_"
    r"(?:(?P<attachment>\d+)_(?P<file>.+)|(?:text|link)\.html)",
    re.DOTALL,
)
# What Canvas adds to the name of a file that the student has uploaded before.
_REUSED = re.compile(r"-(?:\d+|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=\.\w+$)")


def read(listing: Listing, modules: Collection[str]) -> Reading:
    entries = [entry for path in listing.loose_files() if (entry := _ENTRY.fullmatch(path))]
    by_id = defaultdict(list)
    for entry in sorted(entries, key=lambda entry: int(entry["attachment"] or 0)):
        by_id[entry["id"]].append(entry)
    # In `<name>_2027_01_hw.zip` the number is no id: many names share it.
    if 2 * len(by_id) <= len({entry["name"] for entry in entries}):
        return Reading([], set())
    handins = [_handin(own, modules) for own in by_id.values()]
    return Reading(handins, {entry.string for entry in entries})


def _handin(entries: list[re.Match[str]], modules: Collection[str]) -> Handin:
    uploads = [entry for entry in entries if entry["file"]]
    files = dict(_latest_files(uploads, modules))
    older = [entry["file"] for entry in uploads if entry.string not in files.values()]
    newest = entries[-1]
    return Handin(
        (Student(newest["id"], newest["name"] or newest["id"]),),
        files,
        marked_late=bool(newest["late"]),
        attention=tuple(f"Left out {name}: a later upload replaces it." for name in older),
    )


def _latest_files(
    uploads: list[re.Match[str]], modules: Collection[str]
) -> Iterator[tuple[str, str]]:
    """Undo Canvas's renaming, so that `helper-1.py` can be imported. `uploads` is oldest first."""
    by_name = defaultdict(list)
    for upload in uploads:
        by_name[_REUSED.sub("", upload["file"])].append(upload)
    for name, alike in by_name.items():
        path = PurePosixPath(name)
        # `part-1.ipynb` and `part-2.ipynb` are two files, where `losses-1.py` and `-2` are one.
        if (
            (path.suffix == ".py" and (len(alike) == 1 or path.stem in modules))
            or path.suffix == ".zip"
            or any(upload["file"] == name for upload in alike)
        ):
            yield name, alike[-1].string
        else:
            yield from ((upload["file"], upload.string) for upload in alike)
