"""Gradescope: `submission_<id>/` folders, and `submission_metadata.yml` to say whose they are."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

import msgspec
import yaml
from msgspec import Struct

from autograder.classroom.exports.attempts import latest_attempts
from autograder.classroom.exports.model import Handin, Listing, Reading, Student
from autograder.errors import Refusal

METADATA = "submission_metadata.yml"
_METADATA_BYTES = 2_000_000_000


def _ruby_symbol(name: str) -> str:
    return f":{name}"


class _Submitter(Struct, rename=_ruby_symbol):
    name: str = ""
    sid: str = ""
    email: str = ""


class _Entry(Struct, rename=_ruby_symbol):
    submitters: list[_Submitter] = []
    created_at: str = ""


def read(listing: Listing) -> Reading:
    if METADATA not in listing.entries:
        return Reading([], set())
    folders = listing.folders()
    try:
        data = listing.entries[METADATA].read(_METADATA_BYTES)
        entries = {folder: entry for folder, entry in _entries(data) if entry.submitters}
        shared = _shared_ids(entries)
        handins = [
            Handin(
                tuple(_student(each, folder, shared) for each in entry.submitters),
                folders.get(folder, {}),
                _time(entry.created_at),
            )
            for folder, entry in entries.items()
        ]
    except (yaml.YAMLError, ValueError) as error:
        raise Refusal(f"{METADATA} cannot be read. Export it again. {error}") from None
    return Reading(latest_attempts(handins), {METADATA, *entries})


def _shared_ids(entries: dict[str, _Entry]) -> set[str]:
    """Students can type their own id, so two accounts can have the same one."""
    emails = defaultdict(set)
    for entry in entries.values():
        for each in entry.submitters:
            emails[each.sid].add(each.email)
    return {sid for sid, owners in emails.items() if len(owners) > 1}


def _student(who: _Submitter, folder: str, shared_ids: set[str]) -> Student:
    sid = "" if who.sid in shared_ids else who.sid
    key = sid or who.email or f"{who.name} ({folder})"
    return Student(key, who.name or key, who.email)


def _time(text: str) -> datetime | None:
    time = yaml.safe_load(text)
    if time is None:
        return None
    if not isinstance(time, datetime):
        raise ValueError(f"{text!r} is not a time.")
    return time if time.tzinfo else time.replace(tzinfo=UTC)


def _entries(data: bytes) -> Iterator[tuple[str, _Entry]]:
    """Go entry by entry: the file holds every attempt's results, and is too big to load whole."""
    data = re.sub(rb"(?m)^\.\.\.\r?\n", b"", data)  # a stray end of document
    events = yaml.parse(data, Loader=getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    anchors: dict[str, Any] = {}
    for event in events:
        if isinstance(event, yaml.MappingStartEvent):
            items = _items(events, anchors)
            for key, value in zip(items, items, strict=True):
                yield str(key), msgspec.convert(value, _Entry)


def _items(events: Iterator[yaml.Event], anchors: dict[str, Any]) -> Iterator[Any]:
    """Build the items of a collection. Scalars stay text: YAML would read the id 0012 as ten."""
    for event in events:
        value: Any
        if isinstance(event, yaml.AliasEvent):
            yield anchors.get(str(event.anchor), "")
            continue
        if isinstance(event, yaml.ScalarEvent):
            value = "" if event.implicit[0] and event.value in ("null", "~") else event.value
        elif isinstance(event, yaml.SequenceStartEvent):
            value = list(_items(events, anchors))
        elif isinstance(event, yaml.MappingStartEvent):
            items = _items(events, anchors)
            value = {str(key): item for key, item in zip(items, items, strict=True)}
        else:
            return
        if event.anchor:
            anchors[event.anchor] = value
        yield value
