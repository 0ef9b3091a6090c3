"""Answers of the reference that a student's worker may hold, because they are sealed.

Each is masked with a hash of its own request. So a worker can read only the answer to a request
that it can make in full, which its partner would answer too.
"""

from hashlib import sha256, shake_256

LARGEST_TABULATED = 2048

# A request's digest -> its sealed answer.
Table = dict[bytes, bytes]


def enter(table: Table, request: bytes, answer: bytes) -> None:
    table[sha256(request).digest()] = _mask(answer, request)


def take(table: Table, request: bytes) -> bytes | None:
    """Each answer serves once, which bounds the time that a table can spare the partner."""
    if not table or len(request) > LARGEST_TABULATED:
        return None
    sealed = table.pop(sha256(request).digest(), None)
    return sealed and _mask(sealed, request)


def _mask(data: bytes, request: bytes) -> bytes:
    """Its own inverse."""
    pad = shake_256(request).digest(len(data))
    return (int.from_bytes(data, "big") ^ int.from_bytes(pad, "big")).to_bytes(len(data), "big")
