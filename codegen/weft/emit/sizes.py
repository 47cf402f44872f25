"""The sizes that templates need: what may go on the stack, and bounds on what a save holds."""

from __future__ import annotations

import math
from typing import NamedTuple
from weakref import WeakKeyDictionary

from weft import limits
from weft.emit.initializers import members_of
from weft.model import EntityType, Enum, FieldType, Reference, Scalar, String, Struct
from weft.model.layout import layout_of

_SMALL_VALUE = 256  # bytes that a call may copy to keep a value in registers
_SMALL_EVENT = 16 * 1024  # bytes that a loop may keep on the stack
_BLENDED = 16  # as weft_can_blend has it
_UNBOXED = 4096  # as WEFT_IS_BOXED has it


def _fits(structs: list[Struct], limit: int) -> bool:
    """False too if a C type of the user's leaves the size unknown."""
    layouts = [layout_of(struct) for struct in structs]
    return all(layout.exact for layout in layouts) and sum(layout.size for layout in layouts) <= limit


def is_small(value: Struct | EntityType) -> bool:
    structs = [value] if isinstance(value, Struct) else [struct for _, struct in members_of(value)]
    return _fits(structs, _SMALL_VALUE)


def may_blend(value: Struct) -> bool:
    return layout_of(value).size <= _BLENDED


def may_be_boxed(value: Struct) -> bool:
    return not _fits([value], _UNBOXED)


def is_large_event(value: Struct) -> bool:
    return not _fits([value], _SMALL_EVENT)


class Saved(NamedTuple):
    """Upper bounds for one type in a save."""

    value_bytes: int
    description_bytes: int
    nodes: int  # fields and enum values, at any depth


_structs: WeakKeyDictionary[Struct, Saved] = WeakKeyDictionary()


def saved(type_: FieldType) -> Saved:
    if isinstance(type_, Scalar):
        return Saved(type_.size, 0, 1)
    if isinstance(type_, String):
        return Saved(4 + type_.size, 4, 1)
    if isinstance(type_, Reference):
        return Saved(1 + limits.ROW_KEY_BYTES, len(type_.table.declared) + 1, 1)
    description = len(type_.name.declared) + 5
    if isinstance(type_, Enum):
        return Saved(
            8 if type_.flags else 4,
            description + sum(len(v.name) + 1 for v in type_.values),
            1 + len(type_.values),
        )
    if type_ not in _structs:
        fields = [type_.item] if type_.item else [field for field in type_.fields if not field.transient]
        parts = [saved(field.type) for field in fields]
        parts += (saved(enum) for field in fields for enum in field.indexed_by if enum)
        size = sum(saved(field.type).value_bytes * math.prod(field.dimensions) for field in fields)
        headings = sum(len(field.name) + 3 + 4 * len(field.dimensions) for field in fields)
        is_list = type_.item is not None
        _structs[type_] = Saved(
            4 + type_.max * size if is_list else size,
            description + headings + sum(part.description_bytes for part in parts) + 16 * is_list,
            1 + is_list + sum(part.nodes for part in parts),
        )
    return _structs[type_]
