"""The C parameters and types of an index's searches."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from weft.emit.c_text import element_type
from weft.model import Field, Index, Scalar, String
from weft.model.layout import key_width


class KeyPart(NamedTuple):
    field: Field
    parameter: str
    c_type: str
    at: int  # its offset in the key


def key_parts(index: Index) -> list[KeyPart]:
    fields = [part.path[-1] for part in index.parts]
    uses = Counter(field.name for field in fields)
    parts, at = [], 0
    for number, field in enumerate(fields, 1):
        name = f"key_{field.name}" if uses[field.name] == 1 else f"key{number}_{field.name}"
        c_type = "const char *" if isinstance(field.type, String) else element_type(field.type)
        parts.append(KeyPart(field, name, c_type, at))
        at += key_width(field.type)
    return parts


def real_type(index: Index) -> str:
    """The type of a search's numbers: one that holds each axis exactly, as far as any does."""
    axes = [part.path[-1].type for part in index.parts]
    return (
        "float" if all(isinstance(a, Scalar) and (a.kind == "F32" or a.size <= 2) for a in axes) else "double"
    )
