"""Types with their docs, and values in the form that the page gets. page/api.js specifies both."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from weft.saves import values as saved
from weft.saves.description import Field, Type
from weft.saves.reader import SLOT_BITS, Reader
from weft.scenes.yaml_text import Verbatim

_UNNAMED = 0xFFFFFFFF  # in place of an enum's index
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f\udc80-\udcff]")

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


Names = Mapping[Handle, str]


def handle_of(bits: int) -> Handle:
    return Handle(hex(bits))


def handles_in(value: Json) -> Iterator[Handle]:
    if isinstance(value, Handle):
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from handles_in(part)


class Flags(list[str]):
    """Unlike an array, it is one value."""


class Items(dict[str, Json]):
    """Some of a list's items."""

    def __init__(self, count: int, first: int, items: list[Json]) -> None:
        super().__init__(count=count, first=first, items=items)


class Char(int):
    """Unlike a u8, it is shown in quotes."""


class Single(float):
    """An f32, by the shortest decimal that gives it."""


class Text(str):
    """Unlike a name, it is shown in quotes."""

    __slots__ = ("data",)
    data: bytes


class RowKey(str):
    """A reference. It is shown in quotes unless it is a word."""

    __slots__ = ()


def describe(type_: Type, notes: Notes) -> Json:
    def named(name: str) -> Json:
        return {"name": name, "doc": notes.get(f"{type_.name}.{name}", "")}

    description: Json = {"kind": type_.kind}
    if type_.name and type_.kind not in ("array", "list", "text"):
        description |= {"name": type_.name, "doc": notes.get(type_.name, "")}
    if type_.kind == "string":
        description["maxBytes"] = type_.size - 1
    elif type_.kind in ("enum", "flags"):
        description["values"] = [named(name) for name in type_.names]
    elif type_.kind == "struct":
        description["fields"] = [
            named(it.name) | {"transient": it.transient, "type": describe(it.type, notes)}
            for it in type_.fields
        ]
    elif type_.kind == "array":
        description |= {
            "length": type_.size,
            "names": type_.names or None,
            "element": describe(type_.element, notes),
        }
    elif type_.kind == "list":
        description["item"] = describe(type_.element, notes)
    return description


def read_value(type_: Type, reader: Reader) -> Json:
    """The next value that a game has sent."""
    kind = type_.kind
    if kind in saved.NUMBERS:
        return _number(kind, saved.NUMBERS[kind].decode(reader))
    if kind == "struct":
        return {it.name: read_value(it.type, reader) for it in type_.fields}
    if kind == "array":
        return [read_value(type_.element, reader) for _ in range(type_.size)]
    if kind == "list":
        return Items(reader.integer(4), 0, [read_value(type_.element, reader) for _ in reader.counted()])
    if kind == "enum":
        index = reader.integer(4)
        return str(reader.integer(8, signed=True)) if index == _UNNAMED else type_.names[index]
    if kind == "flags":
        bits = reader.integer(8)
        unnamed = bits >> len(type_.names) << len(type_.names)
        return Flags(
            [name for bit, name in enumerate(type_.names) if bits >> bit & 1] + [str(unnamed)] * bool(unnamed)
        )
    if kind == "reference":
        return RowKey(reader.take(reader.integer(1)), errors="backslashreplace") or None
    if kind == "text":
        reader.integer(4)
    return None if kind == "opaque" else _text(reader.take(reader.integer(4)))


def convert(type_: Type, value: Any) -> Json:
    """A value that was decoded from a file. That of a scene may lack fields."""
    if isinstance(value, bytes):
        return _text(value)
    if type_.kind == "reference":
        return RowKey(value) if value else None
    if isinstance(value, dict):
        # A scene writes an empty list as a record with no fields.
        if type_.kind in ("list", "text"):
            return Items(0, 0, []) if type_.kind == "list" else _text(b"")
        if type_.kind == "array":
            return [convert(type_.element, value.get(name)) for name in type_.names]
        return {it.name: convert(it.type, value[it.name]) for it in type_.fields if it.name in value}
    if isinstance(value, list):
        if not type_.fields:
            return Flags(value)
        elements = [convert(type_.element, element) for element in value]
        return Items(len(value), 0, elements) if type_.kind == "list" else elements
    return None if value is None else _number(type_.kind, value)


def untyped(value: Any) -> Json:
    """As `convert`, for a value whose type is not at hand."""
    if isinstance(value, dict):
        return {name: untyped(part) for name, part in value.items()}
    if isinstance(value, list):
        return [untyped(part) for part in value]
    if isinstance(value, Verbatim):
        return value.text
    return _text(value) if isinstance(value, bytes) else _number("", value)


def _text(data: bytes | memoryview) -> Text:
    text = Text(data, errors="backslashreplace")
    text.data = bytes(data)
    return text


def _number(kind: str, value: Any) -> Json:
    if isinstance(value, float):
        if not math.isfinite(value):
            return str(value)
        if value == 0 and math.copysign(1, value) < 0:
            return "-0"
        return Single(value) if kind == "f32" else value
    if isinstance(value, saved.Handle):
        return handle_of(value.bits) if value.bits else None
    if kind == "char":
        return Char(value)
    return str(value) if kind in ("i64", "u64") else value


def holder_type(name: str, fields: Sequence[Field]) -> Type:
    """The one field of a list gives way to the list."""
    if len(fields) == 1 and fields[0].type.kind in ("list", "text"):
        return fields[0].type
    return Type("struct", name, fields=list(fields))


def _quoted(text: str, quote: str) -> str:
    """`text` has a lone surrogate for each byte that is no UTF-8."""
    escaped = re.sub(rf"[{quote}\\]", r"\\\g<0>", text)
    return quote + _UNPRINTABLE.sub(lambda found: f"\\x{ord(found[0]) & 0xFF:02x}", escaped) + quote


def show(value: Json, names: Names | None = None) -> str:
    """As text for people, spelt as weft_entity_format does. An entity's name follows its number."""
    if isinstance(value, Handle):
        return f"#{value.number} {names[value]}" if names and value in names else f"#{value.number}"
    if isinstance(value, Flags):
        return "|".join(value) or "0"
    if isinstance(value, Items):
        more = ["…"] * (value["count"] > len(value["items"]))
        return f"[{', '.join([*(show(item, names) for item in value['items']), *more])}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{name}: {show(part, names)}' for name, part in value.items())}}}"
    if isinstance(value, list):
        return f"[{', '.join(show(part, names) for part in value)}]"
    if isinstance(value, Text):
        return _quoted(value.data.decode(errors="surrogateescape"), '"')
    if isinstance(value, RowKey) and (value == "none" or not re.fullmatch(r"\??\w+", value, re.ASCII)):
        return _quoted(value, '"')
    if isinstance(value, Char):
        return _quoted(bytes([value]).decode(errors="surrogateescape"), "'")
    if isinstance(value, str):
        return value
    return "none" if value is None else json.dumps(value).removesuffix(".0")
