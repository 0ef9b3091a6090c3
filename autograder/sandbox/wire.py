"""Plain data as bytes. Decoding runs no code, and allocates in proportion to its input."""

import struct
from collections.abc import Callable, Iterable
from decimal import Decimal
from functools import lru_cache
from numbers import Integral, Real
from typing import Annotated, Any

import numpy as np
from msgspec import DecodeError, Meta, Raw
from msgspec.msgpack import Decoder, Encoder, Ext

from autograder.running.outcome import Opaque

_ARRAY, _TUPLE, _SET, _DICT, _BIG_INT, _OPAQUE, _TRANSPOSED, _LARGE, _BUFFER = range(9)
# A byte of structure can cost 70 of memory, so a value may have only this many besides its arrays.
_MOST_STRUCTURE = 2**20
# A student's list of numbers that is longer travels as an array.
_LONG_LIST = 10_000
_LARGE_BYTES = 2**20
_MOST_BITS = 10_000
_INT_LIMIT = 2**63
_CONTAINERS = (list, tuple, dict, set, frozenset)
_DEEPEST = 40
_SIMPLE = frozenset({float, bool, str, bytes, type(None), np.float64})
_DTYPE_KINDS = "biufcU"

Bytes = bytes | memoryview | Raw


class NotPlainData(Exception):
    pass


class Garbled(Exception):
    """Bytes that no honest sender would have written."""


def encode(value: Any, *, strict: bool = True, beside: tuple[Any, ...] = ()) -> bytes:
    """Unless `strict`, anything that is not plain data is sent as a description of itself.

    With small things `beside` it, the value comes first in a MessagePack array of them all.
    """
    packed = _pack(value, _refuse if strict else _describe, 0)
    data = _encoder.encode((packed, *beside) if beside else packed)
    if len(data) > _MOST_STRUCTURE and _is_too_intricate(data):
        return encode(Opaque("far too large"), strict=strict, beside=beside)
    return data


def decode(data: Bytes) -> Any:
    if len(data) > _MOST_STRUCTURE and _is_too_intricate(data):
        raise Garbled("too many items")
    try:
        return _unpack(_decoder.decode(data), 0)
    except (
        DecodeError,
        NotPlainData,
        RecursionError,
        TypeError,
        ValueError,
        struct.error,
    ) as error:
        raise Garbled(str(error)) from None


def _is_too_intricate(data: Bytes) -> bool:
    structure, level = 0, [Raw(data)]
    # Each level of nesting is read again, so there may be only a few.
    for _ in range(_DEEPEST):
        long_lists = [item for item in level if memoryview(item)[0] not in _BLOB_MARKERS]
        if not long_lists:
            return False
        level = []
        for item in long_lists:
            try:
                parts = _list_decoder.decode(item)
            except DecodeError, RecursionError:
                return True
            level += [part for part in parts if len(part) >= _LONG_LIST]
            structure += sum(size for size in map(len, parts) if size < _LONG_LIST)
            if structure > _MOST_STRUCTURE:
                return True
    return True


def _refuse(description: str) -> Ext:
    raise NotPlainData(description)


def _describe(description: str) -> Ext:
    return Ext(_OPAQUE, description[:100].encode(errors="replace"))


def _pack(value: Any, otherwise: Callable[[str], Ext], depth: int) -> Any:
    kind = type(value)
    if kind is np.ndarray:
        return _pack_array(value, otherwise)
    if kind in _SIMPLE or (kind is int and -_INT_LIMIT < value < _INT_LIMIT):
        return value
    if isinstance(value, _CONTAINERS):
        if depth > _DEEPEST:
            return otherwise("data that is nested too deeply")
        return _pack_container(value, otherwise, depth + 1)
    if isinstance(value, np.ndarray):
        return _pack_array(np.asarray(value), otherwise)
    if isinstance(value, np.bool_):
        return bool(value)
    if isinstance(value, int | Integral):
        if int(value).bit_length() > _MOST_BITS:
            return otherwise("an enormous integer")
        return (
            int(value) if abs(int(value)) < _INT_LIMIT else Ext(_BIG_INT, hex(int(value)).encode())
        )
    if isinstance(value, Real | Decimal):
        return float(value)
    if isinstance(value, str):
        return str(value)
    return otherwise(value.description if kind is Opaque else f"an object of type {kind.__name__}")


def _pack_array(array: np.ndarray, otherwise: Callable[[str], Ext]) -> Any:
    if transposed := array.flags.fnc:
        array = array.T
    try:
        header = _array_header(array.dtype, array.shape)
    except NotPlainData as error:
        return otherwise(str(error))
    if array.nbytes < _LARGE_BYTES:
        return Ext(_TRANSPOSED if transposed else _ARRAY, header + array.tobytes())
    # Its header travels apart from it, which saves a copy.
    return [_TAGS[_LARGE], transposed, header, Ext(_BUFFER, array.ravel().view(np.uint8).data)]


def _pack_container(value: Any, otherwise: Callable[[str], Ext], depth: int) -> Any:
    """A list as it is; any other container as a list whose first item is an empty tag."""
    if len(value) > _LONG_LIST and otherwise is _describe and isinstance(value, list | tuple):
        kinds = set(map(type, value))
        if all(issubclass(kind, Real | np.bool_) for kind in kinds):
            array = np.array(value)
            if array.dtype.kind in "biuf":
                return _pack_array(array, otherwise)
    items: Iterable[Any]
    if isinstance(value, list):
        packed, items = [], value
    elif isinstance(value, tuple):
        packed, items = [_TAGS[_TUPLE]], value
    elif isinstance(value, dict):
        packed, items = [_TAGS[_DICT]], [each for pair in value.items() for each in pair]
    else:
        packed, items = [_TAGS[_SET]], sorted(value, key=repr)
    for item in items:
        packed.append(item if type(item) in _SIMPLE else _pack(item, otherwise, depth))
    return packed


@lru_cache(maxsize=4096)
def _array_header(dtype: np.dtype[Any], shape: tuple[int, ...]) -> bytes:
    _require_plain(dtype, shape)
    return struct.pack(f"<B8s{len(shape)}I", len(shape), dtype.str.encode(), *shape)


@lru_cache(maxsize=4096)
def _read_array_header(header: bytes) -> tuple[np.dtype[Any], tuple[int, ...]]:
    _, name, *shape = struct.unpack(f"<B8s{header[0]}I", header)
    text = name.rstrip(b"\0").decode()
    if len(text) < 3 or text[1] not in _DTYPE_KINDS or not text[2:].isdigit():
        raise ValueError("not a plain dtype")
    _require_plain(np.dtype(text), tuple(shape))
    return np.dtype(text), tuple(shape)


def _require_plain(dtype: np.dtype[Any], shape: tuple[int, ...]) -> None:
    if dtype.kind not in _DTYPE_KINDS:
        raise NotPlainData(f"an array of dtype {dtype}")
    if 0 in shape and max(shape) > _LONG_LIST:
        raise NotPlainData(f"an empty array of shape {shape}")


class _Tag(int):
    """Marks a list as standing for another container, or for a large array."""


def _read_extension(code: int, data: memoryview) -> Any:
    if code == _ARRAY and data:
        start = 9 + 4 * data[0]
        return _read_array(data[:start].tobytes(), data, start)
    if code == _TRANSPOSED:
        return _read_extension(_ARRAY, data).T
    if code in _TAGS:
        return _READ_TAGS[code]
    if code == _BUFFER:
        return data
    if code == _BIG_INT and len(data) < 3000:
        return int(bytes(data), 16)
    if code == _OPAQUE:
        return Opaque(str(data[:400], errors="replace"))
    raise ValueError("unknown extension")


def _read_array(header: bytes, data: memoryview, start: int = 0) -> np.ndarray:
    dtype, shape = _read_array_header(header)
    if dtype.kind == "U":
        # Raises on code points that Python's own strings cannot hold.
        str(data[start:], "utf-32-be" if dtype.byteorder == ">" else "utf-32-le")
    return np.ndarray(shape, dtype, data, start).copy()


def _read_large_array(transposed: Any, header: Any, data: Any) -> np.ndarray:
    if (type(transposed), type(header), type(data)) != (bool, bytes, memoryview) or not header:
        raise ValueError("not an array")
    array = _read_array(header, data)
    return array.T if transposed else array


def _unpack(value: Any, depth: int) -> Any:
    if type(value) is not list:
        if type(value) not in _DECODED:
            raise TypeError("not plain data")
        return value
    if depth > _DEEPEST + 1:
        raise ValueError("nested too deeply")
    tag = value.pop(0) if value and type(value[0]) is _Tag else None
    if tag == _LARGE:
        return _read_large_array(*value)
    if not _DECODED.issuperset(map(type, value)):
        value = [_unpack(item, depth + 1) for item in value]
    if tag is None:
        return value
    if tag == _DICT:
        return dict(zip(value[::2], value[1::2], strict=True))
    return tuple(value) if tag == _TUPLE else set(value)


_TAGS = {code: Ext(code, b"") for code in (_TUPLE, _SET, _DICT, _LARGE)}
_READ_TAGS = {code: _Tag(code) for code in _TAGS}
_DECODED = _SIMPLE | {int, np.ndarray, Opaque}
_encoder = Encoder(enc_hook=float)
_decoder = Decoder(ext_hook=_read_extension)
_list_decoder = Decoder(Annotated[list[Raw], Meta(max_length=_MOST_STRUCTURE // 4)])
# The first bytes of MessagePack's long binary values, extensions and strings.
_BLOB_MARKERS = b"\xc5\xc6\xc8\xc9\xda\xdb"
