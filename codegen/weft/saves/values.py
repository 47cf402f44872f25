"""Turns a save's description of a type into a function that reads its values."""

from __future__ import annotations

import math
import struct
from collections.abc import Callable

from weft.saves.reader import Reader, damaged

Decoder = Callable[[], object]

_KINDS = "bool char i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 entity string enum struct"
_KIND_BY_CODE = dict(enumerate(_KINDS.split()))
_MOST_DEPTH = 64
_MOST_DIMENSIONS = 4


def handle_text(handle: int) -> str | None:
    """Text, because a JSON number holds only 53 bits for many readers."""
    return hex(handle) if handle else None


def read_float(reader: Reader, size: int) -> float | str:
    raw = reader.take(size)
    value: float = struct.unpack("<f" if size == 4 else "<d", raw)[0]
    if not math.isfinite(value):
        return str(value)
    if size == 8:
        return value
    # As few digits as tell it from its neighbours: 0.1, not 0.10000000149011612.
    roundings = (float(f"{value:.{digits}g}") for digits in range(6, 9))
    return next((each for each in roundings if abs(each) < 3.4e38 and struct.pack("<f", each) == raw), value)


def _enum(reader: Reader) -> Decoder:
    reader.name()
    names = list(reader.names())

    def decode() -> str:
        number = reader.integer(4)
        if number >= len(names):
            raise damaged("an enum is outside its values")
        return names[number]

    return decode


def _element(reader: Reader, depth: int) -> Decoder:
    kind = _KIND_BY_CODE.get(reader.integer(1))
    if kind is None:
        raise damaged("a field is of an unknown kind")
    if kind == "struct":
        reader.name()
        return read_fields(reader, depth + 1)
    if kind == "enum":
        return _enum(reader)
    if kind == "string":
        reader.integer(4)
        return lambda: reader.take(reader.integer(4)).decode(errors="backslashreplace")
    if kind == "entity":
        return lambda: handle_text(reader.integer(8))
    if kind == "bool":
        return lambda: reader.integer(1) != 0
    size = 1 if kind == "char" else int(kind[1:]) // 8
    signed = kind.startswith("i")
    if kind[0] == "f":
        return lambda: read_float(reader, size)
    return lambda: reader.integer(size, signed=signed)


def _array(element: Decoder, length: int) -> Decoder:
    return lambda: [element() for _ in range(length)]


def _field(reader: Reader, depth: int) -> Decoder:
    shape = [reader.integer(4) for _ in range(reader.integer(1))]
    if len(shape) > _MOST_DIMENSIONS or 0 in shape:
        raise damaged("an array is empty or has too many dimensions")
    decoder = _element(reader, depth)
    for length in reversed(shape):
        decoder = _array(decoder, length)
    return decoder


def read_fields(reader: Reader, depth: int = 1) -> Decoder:
    if depth > _MOST_DEPTH:
        raise damaged("types are nested too deeply")
    fields = [(name, _field(reader, depth)) for name in reader.names()]
    if not fields and depth > 1:
        raise damaged("a type is empty")
    return lambda: {name: decode() for name, decode in fields}
