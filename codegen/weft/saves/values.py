"""Types as a save describes them. Each can check its values, decode one, and write one as JSON."""

from __future__ import annotations

import json
import math
import struct
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, NamedTuple

from weft.saves.reader import Reader, damaged

Write = Callable[[str], object]

_MAX_DEPTH = 64
_MAX_DIMENSIONS = 4
_CHAR, STRING, ENUM, STRUCT, FLAGS, LIST = 1, 13, 14, 15, 17, 18
NAMED_LENGTH = 1 << 31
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


class Type(ABC):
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


class _Number(Type):
    def __init__(self, code: str, text: Callable[[Any], str], convert: Callable[[Any], Any] = int) -> None:
        self._layout = struct.Struct(f"<{code}")
        self._text, self._convert = text, convert
        self.size = self._layout.size

    def decode(self, reader: Reader) -> Any:
        return self._convert(self._layout.unpack(reader.take(self._layout.size))[0])

    def write(self, reader: Reader, out: Write, indent: str) -> None:
        out(self._text(self._layout.unpack_from(reader.data, reader.at)[0]))
        reader.at += self._layout.size


# By the kind's number in a save.
NUMBERS = (
    _Number("?", lambda value: "true" if value else "false", bool),
    *(_Number(code, str) for code in "BbhiqBHIQ"),
    _Number("f", lambda value: f64_text(_shortest_f32(value)), _shortest_f32),
    _Number("d", f64_text, float),
    _Number("Q", handle_text, Handle),
)


class _String(Type):
    def _check_one(self, reader: Reader) -> None:
        reader.take(reader.integer(4))

    def decode(self, reader: Reader) -> bytes:
        return bytes(reader.take(reader.integer(4)))

    def write(self, reader: Reader, out: Write, indent: str) -> None:
        out(json.dumps(str(reader.take(reader.integer(4)), errors="backslashreplace")))


class _Text(_String):
    """A list of char, which is saved as a string is."""


class _Enum(Type):
    def __init__(self, names: list[str]) -> None:
        self._names = names

    def _check_one(self, reader: Reader) -> None:
        if reader.integer(4) >= len(self._names):
            raise damaged("an enum is outside its values")

    def decode(self, reader: Reader) -> str:
        return self._names[reader.integer(4)]

    def write(self, reader: Reader, out: Write, indent: str) -> None:
        out(f'"{self._names[reader.integer(4)]}"')


class _Flags(Type):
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


def _write_elements(element: Type, count: int, reader: Reader, out: Write, indent: str) -> None:
    inner = indent + "  "
    for index in range(count):
        out(("," if index else "[") + inner)
        element.write(reader, out, inner)
    out(indent + "]" if count else "[]")


class _Array(Type):
    def __init__(self, element: Type, length: int) -> None:
        self._element, self._length = element, length
        self.size = element.size and element.size * length

    def _check_one(self, reader: Reader) -> None:
        self._element.check(reader, self._length)

    def decode(self, reader: Reader) -> list[Any]:
        return [self._element.decode(reader) for _ in range(self._length)]

    def write(self, reader: Reader, out: Write, indent: str) -> None:
        _write_elements(self._element, self._length, reader, out, indent)


class _List(Type):
    def __init__(self, item: Type) -> None:
        self._item = item

    def _check_one(self, reader: Reader) -> None:
        self._item.check(reader, reader.integer(4))

    def decode(self, reader: Reader) -> list[Any]:
        return [self._item.decode(reader) for _ in reader.counted()]

    def write(self, reader: Reader, out: Write, indent: str) -> None:
        _write_elements(self._item, reader.integer(4), reader, out, indent)


class Struct(Type):
    def __init__(self, fields: list[tuple[str, Type]], description: memoryview | None = None) -> None:
        self.fields = fields
        self.description = description or memoryview(bytes(4))  # the file's own bytes for these fields
        sizes = [type_.size or 0 for _, type_ in fields]
        self.size = sum(sizes) if all(sizes) else None

    def _check_one(self, reader: Reader) -> None:
        for _, type_ in self.fields:
            type_.check(reader, 1)

    @property
    def holds_list(self) -> bool:
        """True for a component or singleton that is a list: its one field has the items."""
        return len(self.fields) == 1 and isinstance(self.fields[0][1], _List | _Text)

    def decode(self, reader: Reader) -> dict[str, Any]:
        return {name: type_.decode(reader) for name, type_ in self.fields}

    def write(self, reader: Reader, out: Write, indent: str) -> None:
        inner, before = indent + "  ", "{"
        for name, type_ in self.fields:
            out(f'{before}{inner}"{name}": ')
            type_.write(reader, out, inner)
            before = ","
        out(indent + "}" if self.fields else "{}")


def _element(reader: Reader, depth: int) -> Type:
    kind = reader.integer(1)
    if kind < len(NUMBERS):
        return NUMBERS[kind]
    if kind == STRING:
        reader.integer(4)
        return _String()
    if kind not in (ENUM, FLAGS, STRUCT, LIST):
        raise damaged("a field is of an unknown kind")
    reader.name()
    if kind in (ENUM, FLAGS):
        return (_Enum if kind == ENUM else _Flags)(list(reader.names()))
    struct = read_fields(reader, depth + 1)
    if kind == STRUCT:
        return struct
    if len(struct.fields) != 1:
        raise damaged("a list is malformed")
    item = struct.fields[0][1]
    return _Text() if item is NUMBERS[_CHAR] else _List(item)


def _dimension(reader: Reader) -> int | list[str]:
    """Its length, or the names of the enum that sizes it."""
    length = reader.integer(4)
    if not length & NAMED_LENGTH:
        return length
    reader.name()
    names = list(reader.names())
    if len(names) != length - NAMED_LENGTH:
        raise damaged("an array and its enum differ in length")
    return names


def _field(reader: Reader, depth: int) -> Type:
    shape = [_dimension(reader) for _ in range(reader.integer(1))]
    if len(shape) > _MAX_DIMENSIONS or not all(shape):
        raise damaged("an array is empty or has too many dimensions")
    type_ = _element(reader, depth)
    for length in reversed(shape):
        type_ = (
            _Array(type_, length) if isinstance(length, int) else Struct([(name, type_) for name in length])
        )
    return type_


def read_fields(reader: Reader, depth: int = 1) -> Struct:
    if depth > _MAX_DEPTH:
        raise damaged("types are nested too deeply")
    start = reader.at
    fields = [(name, _field(reader, depth)) for name in reader.names()]
    if not fields and depth > 1:
        raise damaged("a type is empty")
    return Struct(fields, reader.data[start : reader.at])
