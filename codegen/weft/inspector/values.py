"""Types with their docs, and values in the form that the page gets. page/api.js specifies both."""

from __future__ import annotations

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from weft.saves import values as saved
from weft.saves.reader import Reader
from weft.scenes.format import SLOT_BITS

# By the kind's number in a save.
NUMBER_KINDS = ("bool", "char", "i8", "i16", "i32", "i64", "u8", "u16", "u32", "u64", "f32", "f64", "entity")
_NUMBERS = dict(zip(NUMBER_KINDS, saved.NUMBERS, strict=True))
_OPAQUE, _TRANSIENT, _UNNAMED = 16, 0x80, 0xFFFFFFFF

Json = Any
Notes = Mapping[str, str]


class Handle(str):
    """An entity, as the page has it."""

    __slots__ = ()

    @property
    def bits(self) -> int:
        return int(self, 16)

    @property
    def number(self) -> int:
        return self.bits >> SLOT_BITS


def handle_of(bits: int) -> Handle:
    return Handle(hex(bits))


class Flags(list[str]):
    """Unlike an array, it is one value."""


class Items(dict[str, Json]):
    """Some of a list's items."""

    def __init__(self, count: int, first: int, items: list[Json]) -> None:
        super().__init__(count=count, first=first, items=items)


@dataclass
class Field:
    name: str
    type: Type
    transient: bool = False


@dataclass
class Type:
    kind: str
    name: str = ""
    size: int = 0  # of a string, in bytes, or of an array
    names: list[str] = field(default_factory=list)  # of an enum's values, the flags, or an array's elements
    fields: list[Field] = field(default_factory=list)  # an array or a list has one, for its element

    @property
    def element(self) -> Type:
        return self.fields[0].type

    def describe(self, notes: Notes) -> Json:
        def named(name: str) -> Json:
            return {"name": name, "doc": notes.get(f"{self.name}.{name}", "")}

        description: Json = {"kind": self.kind}
        if self.name:
            description |= {"name": self.name, "doc": notes.get(self.name, "")}
        if self.kind == "string":
            description["maxBytes"] = self.size - 1
        elif self.kind in ("enum", "flags"):
            description["values"] = [named(name) for name in self.names]
        elif self.kind == "struct":
            description["fields"] = [
                named(it.name) | {"transient": it.transient, "type": it.type.describe(notes)}
                for it in self.fields
            ]
        elif self.kind == "array":
            description |= {
                "length": self.size,
                "names": self.names or None,
                "element": self.element.describe(notes),
            }
        elif self.kind == "list":
            description["item"] = self.element.describe(notes)
        return description

    def read(self, reader: Reader) -> Json:
        """The next value that a game has sent."""
        kind = self.kind
        if kind in _NUMBERS:
            return _number(kind, _NUMBERS[kind].decode(reader))
        if kind == "struct":
            return {it.name: it.type.read(reader) for it in self.fields}
        if kind == "array":
            return [self.element.read(reader) for _ in range(self.size)]
        if kind == "list":
            return Items(reader.integer(4), 0, [self.element.read(reader) for _ in reader.counted()])
        if kind == "enum":
            index = reader.integer(4)
            return str(reader.integer(8, signed=True)) if index == _UNNAMED else self.names[index]
        if kind == "flags":
            bits = reader.integer(8)
            unnamed = bits >> len(self.names) << len(self.names)
            return Flags(
                [name for bit, name in enumerate(self.names) if bits >> bit & 1]
                + [str(unnamed)] * bool(unnamed)
            )
        if kind == "text":
            reader.integer(4)
        return None if kind == "opaque" else _text(reader.take(reader.integer(4)))

    def convert(self, value: Any) -> Json:
        """A value that was decoded from a file. That of a scene may lack fields."""
        if isinstance(value, bytes):
            return _text(value)
        if isinstance(value, dict):
            if self.kind == "array":
                return [self.element.convert(value.get(name)) for name in self.names]
            return {it.name: it.type.convert(value[it.name]) for it in self.fields if it.name in value}
        if isinstance(value, list):
            if not self.fields:
                return Flags(value)
            elements = [self.element.convert(element) for element in value]
            return Items(len(value), 0, elements) if self.kind == "list" else elements
        return None if value is None else _number(self.kind, value)


def _text(data: bytes | memoryview) -> str:
    return str(data, errors="backslashreplace")


def _number(kind: str, value: Any) -> Json:
    if isinstance(value, float):
        if not math.isfinite(value):
            return str(value)
        return "-0" if value == 0 and math.copysign(1, value) < 0 else value
    if isinstance(value, saved.Handle):
        return handle_of(value.bits) if value.bits else None
    return str(value) if kind in ("i64", "u64") else value


def _read_element(reader: Reader, kind: int) -> Type:
    if kind < len(NUMBER_KINDS):
        return Type(NUMBER_KINDS[kind])
    if kind == saved.STRING:
        return Type("string", size=reader.integer(4))
    name = reader.name()
    if kind in (saved.ENUM, saved.FLAGS):
        return Type("enum" if kind == saved.ENUM else "flags", name, names=list(reader.names()))
    if kind == _OPAQUE:
        return Type("opaque", name)
    inner = read_type(reader, name)
    if kind == saved.STRUCT:
        return inner
    return Type("text") if inner.element.kind == "char" else Type("list", fields=inner.fields)


def _read_field(reader: Reader, name: str) -> Field:
    arrays = []
    for _ in range(reader.integer(1)):
        length, names = reader.integer(4), []
        if length & saved.NAMED_LENGTH:
            reader.name()
            names = list(reader.names())
        arrays.append(Type("array", size=length & ~saved.NAMED_LENGTH, names=names))
    kind = reader.integer(1)
    type_ = _read_element(reader, kind & ~_TRANSIENT)
    for array in reversed(arrays):
        type_ = replace(array, fields=[Field("", type_)])
    return Field(name, type_, bool(kind & _TRANSIENT))


def read_type(reader: Reader, name: str) -> Type:
    """Reads `fields`, as a game or a checked file has them. The one field of a list gives way to the list."""
    fields = [_read_field(reader, each) for each in reader.names()]
    if len(fields) == 1 and fields[0].type.kind in ("list", "text"):
        return fields[0].type
    return Type("struct", name, fields=fields)


def show(value: Json) -> str:
    """As text for people."""
    if isinstance(value, Handle):
        return f"#{value.number}"
    if isinstance(value, Flags):
        return "|".join(value) or "0"
    if isinstance(value, Items):
        more = ["…"] * (value["count"] > len(value["items"]))
        return f"[{', '.join([*map(show, value['items']), *more])}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{name}: {show(part)}' for name, part in value.items())}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(show, value))}]"
    if isinstance(value, str):
        return value or '""'
    return "none" if value is None else json.dumps(value).removesuffix(".0")
