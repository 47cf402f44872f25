"""Sizes and offsets of values, as C compilers lay them out on 64-bit platforms."""

from __future__ import annotations

import math
from typing import NamedTuple
from weakref import WeakKeyDictionary

from weft.model.declarations import Enum, Field, FieldType, Index, Reference, Scalar, String, Struct

_POINTER = 8
_ENUM = 4
_ID = 4


class Layout(NamedTuple):
    size: int
    align: int
    padding: int = 0  # nested types' included
    exact: bool = True  # False if it holds an opaque type, which is counted as a pointer
    depth: int = 0  # levels of structs
    offsets: tuple[int, ...] = ()


_structs: WeakKeyDictionary[Struct, Layout] = WeakKeyDictionary()


def layout_of(type_: FieldType) -> Layout:
    if isinstance(type_, Scalar):
        return Layout(type_.size, type_.size)
    if isinstance(type_, String):
        return Layout(type_.size, 1)
    if isinstance(type_, Reference):
        return Layout(_ID, _ID)
    if isinstance(type_, Enum):
        size = 8 if type_.flags and len(type_.values) > 32 else _ENUM
        return Layout(size, size)
    if type_.item:
        return Layout(3 * _POINTER, _POINTER)
    if type_.opaque:
        is_pointer = type_.foreign is not None and type_.foreign.c_type.endswith("*")
        return Layout(_POINTER, _POINTER, exact=is_pointer)
    if type_ not in _structs:
        _structs[type_] = layout_of_fields(type_.fields, type_.align)
    return _structs[type_]


def layout_of_fields(fields: tuple[Field, ...], align: int = 0) -> Layout:
    end = used = depth = 0
    align = max(align, 1)
    exact = True
    offsets = []
    for field in fields:
        element, count = layout_of(field.type), math.prod(field.dimensions)
        offsets.append(_round_up(end, element.align))
        end = offsets[-1] + element.size * count
        used += (element.size - element.padding) * count
        align, depth = max(align, element.align), max(depth, element.depth)
        exact &= element.exact
    size = _round_up(max(end, 1), align)
    return Layout(size, align, size - used, exact, depth + 1, tuple(offsets))


def _round_up(size: int, align: int) -> int:
    return -(-size // align) * align


def key_width(type_: FieldType) -> int:
    """The bytes that one part takes in an index's key."""
    return layout_of(type_).size


def key_words(index: Index) -> int:
    return (sum(key_width(part.path[-1].type) for part in index.parts) + 7) // 8


def is_saved(type_: FieldType) -> bool:
    """False if it is opaque, or a struct with nothing but transient and opaque fields."""
    if isinstance(type_, Struct) and type_.item:
        return is_saved(type_.item.type)
    return not isinstance(type_, Struct) or any(not f.transient and is_saved(f.type) for f in type_.fields)
