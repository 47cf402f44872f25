"""A codec for each type that a save describes. It can check values, decode one, and write one as JSON."""

from __future__ import annotations

import json
import math
import struct
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from weft.saves import description
from weft.saves.reader import Reader, damaged

Write = Callable[[str], object]

_F32 = struct.Struct("<f")


class Handle(NamedTuple):
    """A decoded `entity` field."""

    bits: int


def handle_text(handle: int) -> str:
    """A string, because a JSON number holds only 53 bits for many readers."""
    return f'"{handle:#x}"' if handle else "null"


def f64_text(value: float) -> str:
    return repr(value) if math.isfinite(value) else f'"{value}"'


def _shortest_f32(value: float) -> float:
    """As few digits as tell it from its neighbours: 0.1, not 0.10000000149011612."""
    if abs(value) < 3.4e38:
        for spec in (".6g", ".7g", ".8g", ".9g"):
            short = float(format(value, spec))
            if _F32.unpack(_F32.pack(short))[0] == value:
                return short
    return value


class Codec(ABC):
    size: int | None = None  # of a value, if all have one size and any bytes make one

    def check(self, reader: Reader, count: int) -> None:
        """Passes over that many values."""
        if self.size is not None:
            reader.take(self.size * count)
        else:
            for _ in range(count):
                self._check_one(reader)

    def _check_one(self, reader: Reader) -> None:
        raise NotImplementedError

    @abstractmethod
    def decode(self, reader: Reader) -> Any:
        """The next value, which has been checked. Text is bytes; an enum's value or a flag is its name."""

    @abstractmethod
    def write(self, reader: Reader, out: Write, indent: str) -> None:
        """Writes the next value, which has been checked. `indent` is a line break and its line's indent."""


class _Number(Codec):
    def __init__(self, code: str, text: Callable[[Any], str], convert: Callable[[Any], Any]) -> None:
        self._layout = struct.Struct(f"<{code}")
        self._text, self._convert = text, convert
        self.size = self._layout.size

    def decode(self, reader: Reader) -> Any:
        return self._convert(self._layout.unpack(reader.take(self._layout.size))[0])

    def write(self, reader: Reader, out: Write, indent: str) -> None:
        out(self._text(self._layout.unpack_from(reader.data, reader.at)[0]))
        reader.at += self._layout.size


_SPELLINGS: dict[str, tuple[Callable[[Any], str], Callable[[Any], Any]]] = {
    "bool": (lambda value: "true" if value else "false", bool),
    "f32": (lambda value: f64_text(_shortest_f32(value)), _shortest_f32),
    "f64": (f64_text, float),
    "entity": (handle_text, Handle),
}
NUMBERS = {
    kind: _Number(code, *_SPELLINGS.get(kind, (str, int))) for kind, code in description.NUMBERS.items()
}


class _Reference(Codec):
    """A row's key, or None."""

    def _check_one(self, reader: Reader) -> None:
        reader.take(reader.integer(1))

    def decode(self, reader: Reader) -> str | None:
        return str(reader.take(reader.integer(1)), errors="backslashreplace") or None

    def write(self, reader: Reader, out: Write, indent: str) -> None:
        out(json.dumps(self.decode(reader)))


class _String(Codec):
    def _check_one(self, reader: Reader) -> None:
        reader.take(reader.integer(4))

    def decode(self, reader: Reader) -> bytes:
        return bytes(reader.take(reader.integer(4)))

    def write(self, reader: Reader, out: Write, indent: str) -> None:
        out(json.dumps(str(reader.take(reader.integer(4)), errors="backslashreplace")))


class _Enum(Codec):
    def __init__(self, names: list[str]) -> None:
        self._names = names

    def _check_one(self, reader: Reader) -> None:
        if reader.integer(4) >= len(self._names):
            raise damaged("an enum is outside its values")

    def decode(self, reader: Reader) -> str:
        return self._names[reader.integer(4)]

    def write(self, reader: Reader, out: Write, indent: str) -> None:
        out(f'"{self._names[reader.integer(4)]}"')


class _Flags(Codec):
    def __init__(self, names: list[str]) -> None:
        self._names = names

    def _check_one(self, reader: Reader) -> None:
        if reader.integer(8) >> len(self._names):
            raise damaged("a flag has no name")

    def decode(self, reader: Reader) -> list[str]:
        bits = reader.integer(8)
        return [name for bit, name in enumerate(self._names[:64]) if bits >> bit & 1]

    def write(self, reader: Reader, out: Write, indent: str) -> None:
        out(json.dumps(self.decode(reader)))


def _write_elements(element: Codec, count: int, reader: Reader, out: Write, indent: str) -> None:
    inner = indent + "  "
    for index in range(count):
        out(("," if index else "[") + inner)
        element.write(reader, out, inner)
    out(indent + "]" if count else "[]")


class _Array(Codec):
    def __init__(self, element: Codec, length: int) -> None:
        self._element, self._length = element, length
        self.size = element.size and element.size * length

    def _check_one(self, reader: Reader) -> None:
        self._element.check(reader, self._length)

    def decode(self, reader: Reader) -> list[Any]:
        return [self._element.decode(reader) for _ in range(self._length)]

    def write(self, reader: Reader, out: Write, indent: str) -> None:
        _write_elements(self._element, self._length, reader, out, indent)


class _List(Codec):
    def __init__(self, item: Codec) -> None:
        self._item = item

    def _check_one(self, reader: Reader) -> None:
        self._item.check(reader, reader.integer(4))

    def decode(self, reader: Reader) -> list[Any]:
        return [self._item.decode(reader) for _ in reader.counted()]

    def write(self, reader: Reader, out: Write, indent: str) -> None:
        _write_elements(self._item, reader.integer(4), reader, out, indent)


class Struct(Codec):
    def __init__(self, fields: list[tuple[str, Codec]], described: Sequence[description.Field] = ()) -> None:
        self.fields = fields
        self.described = described
        sizes = [codec.size or 0 for _, codec in fields]
        self.size = sum(sizes) if all(sizes) else None

    def _check_one(self, reader: Reader) -> None:
        for _, type_ in self.fields:
            type_.check(reader, 1)

    @property
    def holds_list(self) -> bool:
        """True for a component or singleton that is a list: its one field has the items."""
        return len(self.described) == 1 and self.described[0].type.kind in ("list", "text")

    def decode(self, reader: Reader) -> dict[str, Any]:
        return {name: type_.decode(reader) for name, type_ in self.fields}

    def write(self, reader: Reader, out: Write, indent: str) -> None:
        inner, before = indent + "  ", "{"
        for name, type_ in self.fields:
            out(f'{before}{inner}"{name}": ')
            type_.write(reader, out, inner)
            before = ","
        out(indent + "}" if self.fields else "{}")


def _codec(type_: description.Type) -> Codec:
    if type_.kind in NUMBERS:
        return NUMBERS[type_.kind]
    if type_.kind in ("string", "text"):
        return _String()
    if type_.kind in ("enum", "flags"):
        return (_Enum if type_.kind == "enum" else _Flags)(type_.names)
    if type_.kind == "reference":
        return _Reference()
    if type_.kind == "struct":
        return _struct(type_.fields)
    element = _codec(type_.element)
    if type_.kind == "list":
        return _List(element)
    return Struct([(name, element) for name in type_.names]) if type_.names else _Array(element, type_.size)


def _struct(fields: list[description.Field]) -> Struct:
    return Struct([(field.name, _codec(field.type)) for field in fields], fields)


def read_fields(reader: Reader) -> Struct:
    return _struct(description.read_description(reader))
