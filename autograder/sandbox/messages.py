"""What the judge and a worker say to each other. Each message is a length and then MessagePack."""

import struct
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, BinaryIO

import msgspec
from msgspec import Raw, Struct

from autograder.running.loader import Notice
from autograder.running.outcome import Outcome, Raised
from autograder.sandbox.wire import Bytes, Garbled, decode, encode

LENGTH = struct.Struct("<I")

# A worker ends with these statuses, so that the next one starts with all its memory and space.
OUT_OF_MEMORY, OUT_OF_SPACE = 112, 113


_encoder = msgspec.msgpack.Encoder()
pack = _encoder.encode
decoder_of: Callable[[Any], msgspec.msgpack.Decoder[Any]] = cache(msgspec.msgpack.Decoder)


class Confine(Struct):
    memory_mb: int
    # Paths that the worker must be unable to read.
    private: list[str]


class Confined(Struct):
    """Sent before any student code arrives, so the judge may believe it."""

    layers: list[str]
    readable: list[str]


class Load(Struct):
    files: dict[str, bytes]
    modules: dict[str, list[str]]
    # (file, line, why) of top-level statements that stopped an earlier worker
    skip: list[tuple[str, int, str]]
    # Functions for which this worker asks its partner, each with its table or with nothing.
    borrow: dict[str, bytes]
    # Functions that this worker answers for its partner, instead of taking batches.
    lend: list[str]


class Reached(Struct, tag=True):
    file: str
    line: int


class Loaded(Struct, tag=True):
    notices: list[Notice]
    absent: dict[str, Notice]
    may_call: dict[str, list[str]] = {}


class Batch[T](Struct):
    """Requests are sent as bytes, and read as views of the message, which saves a copy."""

    function: str
    requests: Sequence[T]
    reply_bytes: int
    keep_printed: bool


class Reply(Struct, array_like=True):
    # A view of the message, which can be tens of megabytes.
    value: Raw
    error: Raised | None = None
    warning: Raised | None = None
    changed: str | None = None
    printed: str = ""
    stopped: str = ""


def write_request(arguments: tuple[Any, ...], keywords: dict[str, Any]) -> bytes:
    return encode([keywords or None, *arguments])


def read_request(request: Bytes) -> tuple[tuple[Any, ...], dict[str, Any]]:
    keywords, *arguments = decode(request)
    return tuple(arguments), keywords or {}


def write_reply(outcome: Outcome, *, strict: bool = False) -> bytes:
    details = outcome.error, outcome.warning, outcome.changed, outcome.printed, outcome.stopped
    return encode(outcome.value, strict=strict, beside=details)


def read_reply(data: bytes) -> Outcome:
    reply = parse(data, Reply)
    details = reply.error, reply.warning, reply.changed, reply.printed, reply.stopped
    return Outcome(decode(reply.value), *details)


def parse[T](data: bytes, kind: type[T]) -> T:
    try:
        message: T = decoder_of(kind).decode(data)
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise Garbled(str(error)) from None
    return message


def frame(message: Struct) -> bytearray:
    data = bytearray(LENGTH.size)
    _encoder.encode_into(message, data, LENGTH.size)
    LENGTH.pack_into(data, 0, len(data) - LENGTH.size)
    return data


def send(stream: BinaryIO, message: bytes) -> None:
    stream.write(LENGTH.pack(len(message)))
    stream.write(message)
    stream.flush()


def receive(stream: BinaryIO) -> bytes:
    header = stream.read(LENGTH.size)
    if len(header) < LENGTH.size:
        raise EOFError
    return stream.read(LENGTH.unpack(header)[0])
