"""How a packed scene describes and holds a value that has no parts: a number, text, a name or flags."""

from __future__ import annotations

import math
import re
import struct
import sys
from array import array
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from weft.model import Enum, FieldType, Reference, Scalar, String
from weft.saves.description import NUMBERS, Type, u32

Leaf = Scalar | String | Enum | Reference
Shortcut = Callable[[str], bytes | None]

_WHOLE = re.compile(r"-?[0-9]{1,15}")
# Three decimals may be thousands.
_REAL = re.compile(r"-?[0-9]{1,15}(\.([0-9]{1,2}|[0-9]{4,17}))?")

_LAYOUTS = {kind.upper(): struct.Struct(f"<{code}") for kind, code in NUMBERS.items()}


def describe_leaf(type_: Leaf) -> Type:
    if isinstance(type_, Scalar):
        return Type(type_.kind.lower())
    if isinstance(type_, String):
        return Type("string", size=type_.size)
    if isinstance(type_, Reference):
        return Type("reference", type_.table.declared)
    names = [value.name for value in type_.values]
    return Type("flags" if type_.flags else "enum", type_.name.declared, names=names)


@lru_cache(maxsize=256)
def _indexes(enum: Enum) -> dict[int, int]:
    return {value.number: index for index, value in enumerate(enum.values)}


def leaf_bytes(type_: Leaf, value: Any) -> bytes:
    """`value` is as the model has a default. One that was reported as wrong gives some bytes."""
    if isinstance(type_, String):
        return u32(len(value or b"")) + (value or b"")
    if isinstance(type_, Reference):
        return b"\0"
    value = 0 if value is None else value
    if isinstance(type_, Enum):
        return _LAYOUTS["U64"].pack(value) if type_.flags else u32(_indexes(type_).get(value, 0))
    try:
        return _LAYOUTS[type_.kind].pack(math.nan if math.isnan(value) else value)
    except OverflowError:
        return bytes(type_.size)


def numbers_bytes(type_: FieldType, values: array[Any]) -> bytes | None:
    """Converts them all at once. None where each needs a look of its own."""
    if not isinstance(type_, Scalar) or type_.kind[0] not in "IUF":
        return None
    code = NUMBERS[type_.kind.lower()]
    if values.typecode in "fd" and values.typecode != code:
        return None
    if values.typecode == "I" and code in "BH" and sys.byteorder == "little":
        return _narrowed(values, type_.size)
    try:
        converted = array(code, values)
    except OverflowError:
        return None
    if sys.byteorder == "big":
        converted.byteswap()
    return converted.tobytes()


def _narrowed(values: array[int], size: int) -> bytes | None:
    """By slices, which take a tenth of the time that `array` does."""
    data = values.tobytes()
    if any(data[byte::4] != bytes(len(values)) for byte in range(size, 4)):
        return None
    narrow = bytearray(size * len(values))
    for byte in range(size):
        narrow[byte::size] = data[byte::4]
    return bytes(narrow)


def shortcut_for(type_: FieldType | None) -> Shortcut:
    """A quick way from a sheet's plainest cells to their bytes. It gives None for any other."""
    if isinstance(type_, String):
        size = type_.size

        def string(text: str) -> bytes | None:
            data = text.encode()
            is_plain = len(data) < size and 0 not in data and not text.startswith(("#", "Err:"))
            return u32(len(data)) + data if is_plain else None

        return string
    if not isinstance(type_, Scalar) or type_.kind[0] not in "IUF":
        return lambda _: None
    pack = _LAYOUTS[type_.kind].pack
    matches, convert = (_REAL.fullmatch, float) if type_.kind[0] == "F" else (_WHOLE.fullmatch, int)

    def number(text: str) -> bytes | None:
        try:
            return pack(convert(text)) if matches(text) else None
        except struct.error:
            return None

    return number
