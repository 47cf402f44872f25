"""How a packed scene describes and holds a value that has no parts: a number, a string, an enum or flags."""

from __future__ import annotations

import math
import struct
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from weft.model import Enum, Scalar, String
from weft.saves.values import ENUM, FLAGS, STRING

Leaf = Scalar | String | Enum

# In the order of their kinds' numbers.
_SCALARS = ("BOOL", "CHAR", "I8", "I16", "I32", "I64", "U8", "U16", "U32", "U64", "F32", "F64", "ENTITY")
_LAYOUTS = {kind: struct.Struct(f"<{code}") for kind, code in zip(_SCALARS, "?BbhiqBHIQfdQ", strict=True)}


def u32(number: int) -> bytes:
    return number.to_bytes(4, "little")


def name_bytes(name: str) -> bytes:
    return name.encode() + b"\0"


def names_bytes(names: Sequence[str]) -> bytes:
    return b"".join(map(name_bytes, names))


def describe_leaf(type_: Leaf) -> bytes:
    if isinstance(type_, Scalar):
        return bytes([_SCALARS.index(type_.kind)])
    if isinstance(type_, String):
        return bytes([STRING]) + u32(type_.size)
    names = names_bytes([value.name for value in type_.values])
    return (
        bytes([FLAGS if type_.flags else ENUM])
        + name_bytes(type_.name.declared)
        + u32(len(type_.values))
        + names
    )


@lru_cache(maxsize=256)
def _places(enum: Enum) -> dict[int, int]:
    return {value.number: place for place, value in enumerate(enum.values)}


def leaf_bytes(type_: Leaf, value: Any) -> bytes:
    """`value` is as the model has a default. One that was reported as wrong gives some bytes."""
    if isinstance(type_, String):
        return u32(len(value or b"")) + (value or b"")
    value = 0 if value is None else value
    if isinstance(type_, Enum):
        return _LAYOUTS["U64"].pack(value) if type_.flags else u32(_places(type_).get(value, 0))
    try:
        return _LAYOUTS[type_.kind].pack(math.nan if math.isnan(value) else value)
    except OverflowError:
        return bytes(type_.size)
