"""The examples that Hypothesis drew once, kept so that every student gets the same ones."""

import lzma
from typing import Any

import msgspec
from msgspec import Struct

from autograder.checks.seeds import Recipe, build
from autograder.course import Assignment
from autograder.errors import CourseError
from autograder.sandbox.wire import decode, encode

FORMAT_VERSION = 1


class Recording(Struct, frozen=True, kw_only=True):
    format_version: int = FORMAT_VERSION
    sources: str
    seed: int
    # Each test's examples, smallest first.
    examples: dict[str, list[bytes]]
    # A digest of each stub as it was generated, to tell an author's edits from an old version.
    stubs: dict[str, str] = {}


def read_recording(assignment: Assignment) -> Recording | None:
    try:
        data = lzma.decompress(assignment.recording_path.read_bytes())
        return msgspec.msgpack.decode(data, type=Recording)
    except FileNotFoundError, lzma.LZMAError, msgspec.DecodeError:
        return None


def load_recording(assignment: Assignment) -> Recording:
    """The recording, if it was made from the files as they are now."""
    recording = read_recording(assignment)
    if recording and recording.format_version > FORMAT_VERSION:
        raise CourseError(f"{assignment.recording_path} needs a newer version of the autograder.")
    if recording is None or recording.sources != assignment.digest(assignment.recorded_sources()):
        raise stale(assignment, "is out of date" if recording else "is missing or damaged")
    return recording


def stale(assignment: Assignment, problem: str = "is out of date") -> CourseError:
    return CourseError(
        f"{assignment.recording_path} {problem}. Run `{assignment.command('record')}`."
    )


def pack_recording(recording: Recording) -> bytes:
    return lzma.compress(msgspec.msgpack.encode(recording))


def pack_example(arguments: dict[str, Any], built: list[tuple[Any, Recipe]]) -> bytes:
    """An argument that was built from a seed is stored as its recipe."""
    recipes = {id(value): recipe for value, recipe in built}
    drawn = {name: value for name, value in arguments.items() if id(value) not in recipes}
    seeded = {name: list(recipes[id(arguments[name])]) for name in arguments if name not in drawn}
    return encode([drawn, seeded])


def unpack_example(example: bytes) -> dict[str, Any]:
    drawn, seeded = decode(example)
    return {**drawn, **{name: build(Recipe(*recipe)) for name, recipe in seeded.items()}}
