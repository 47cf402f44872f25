"""The description of a type that saves, packed scenes and running games carry: its one reader and writer.

docs/reference/save-format.md specifies the bytes, and docs/reference/inspector-protocol.md what a game adds.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from weft.saves.reader import Reader, damaged

_NUMBER_KINDS = ("bool", "char", "i8", "i16", "i32", "i64", "u8", "u16", "u32", "u64", "f32", "f64", "entity")
# Each with its code for the module `struct`.
NUMBERS = dict(zip(_NUMBER_KINDS, "?BbhiqBHIQfdQ", strict=True))
_KINDS = (*NUMBERS, "string", "enum", "struct", "opaque", "flags", "list", "reference")  # by number
_TRANSIENT = 0x80  # in a kind
_NAMED_LENGTH = 1 << 31
_MAX_DEPTH = 64
_MAX_DIMENSIONS = 4


@dataclass
class Field:
    name: str
    type: Type
    transient: bool = False


@dataclass
class Type:
    kind: str  # one of _KINDS, "array", or "text" for a list of char
    name: str = ""  # an array has that of the enum that sizes it, and a reference its table's
    size: int = 0  # of a string, in bytes, or of an array
    names: list[str] = field(default_factory=list)  # of an enum's values, the flags, or an array's elements
    fields: list[Field] = field(default_factory=list)  # an array, a list or text has one, for its element

    @property
    def element(self) -> Type:
        return self.fields[0].type


def array_of(element: Type, arrays: Sequence[Type]) -> Type:
    """`arrays` are the dimensions, from the outermost, with no element yet."""
    for array in reversed(arrays):
        element = replace(array, fields=[Field("", element)])
    return element


def read_description(reader: Reader, *, from_game: bool = False) -> list[Field]:
    """Only a game describes transient and opaque fields."""
    return _read_fields(reader, from_game, 1)


def _read_fields(reader: Reader, from_game: bool, depth: int) -> list[Field]:
    if depth > _MAX_DEPTH:
        raise damaged("types are nested too deeply")
    fields = []
    for name in reader.names():
        arrays = [_read_dimension(reader) for _ in range(reader.integer(1))]
        if len(arrays) > _MAX_DIMENSIONS or not all(array.size for array in arrays):
            raise damaged("an array is empty or has too many dimensions")
        number = reader.integer(1)
        transient = number & _TRANSIENT if from_game else 0
        element = _read_element(reader, number - transient, from_game, depth)
        fields.append(Field(name, array_of(element, arrays), bool(transient)))
    return fields


def _read_dimension(reader: Reader) -> Type:
    length = reader.integer(4)
    if not length & _NAMED_LENGTH:
        return Type("array", size=length)
    array = Type("array", reader.name(), length - _NAMED_LENGTH, list(reader.names()))
    if len(array.names) != array.size:
        raise damaged("an array and its enum differ in length")
    return array


def _read_element(reader: Reader, number: int, from_game: bool, depth: int) -> Type:
    if number >= len(_KINDS) or (_KINDS[number] == "opaque" and not from_game):
        raise damaged("a field is of an unknown kind")
    type_ = Type(_KINDS[number])
    if type_.kind == "string":
        type_.size = reader.integer(4)
    elif type_.kind not in NUMBERS:
        type_.name = reader.name()
    if type_.kind in ("enum", "flags"):
        type_.names = list(reader.names())
    elif type_.kind in ("struct", "list"):
        type_.fields = _read_fields(reader, from_game, depth + 1)
        if not type_.fields and not from_game:
            raise damaged("a type is empty")
    if type_.kind == "list":
        if len(type_.fields) != 1:
            raise damaged("a list is malformed")
        if type_.element.kind == "char":
            type_.kind = "text"
    return type_


def u32(number: int) -> bytes:
    return number.to_bytes(4, "little")


def name_bytes(name: str) -> bytes:
    return name.encode() + b"\0"


def _names_bytes(type_: Type) -> bytes:
    return name_bytes(type_.name) + u32(len(type_.names)) + b"".join(map(name_bytes, type_.names))


def description_bytes(fields: Sequence[Field]) -> bytes:
    """For a file, so none of the fields is transient or opaque."""
    out = bytearray(u32(len(fields)))
    for member in fields:
        type_, dimensions = member.type, []
        while type_.kind == "array":
            dimensions.append(
                u32(_NAMED_LENGTH | type_.size) + _names_bytes(type_) if type_.names else u32(type_.size)
            )
            type_ = type_.element
        kind = "list" if type_.kind == "text" else type_.kind
        out += name_bytes(member.name) + bytes([len(dimensions)]) + b"".join(dimensions)
        out.append(_KINDS.index(kind))
        if kind == "string":
            out += u32(type_.size)
        elif kind in ("enum", "flags"):
            out += _names_bytes(type_)
        elif kind == "reference":
            out += name_bytes(type_.name)
        elif kind in ("struct", "list"):
            out += name_bytes(type_.name) + description_bytes(type_.fields)
    return bytes(out)
