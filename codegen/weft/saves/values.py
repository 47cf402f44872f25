"""Types as a save describes them. Each can check its values, and write one as JSON."""

from __future__ import annotations

import json
import math
import struct
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

from weft.saves.reader import Reader, damaged

Write = Callable[[str], object]

_MAX_DEPTH = 64
_MAX_DIMENSIONS = 4
_CHAR, _STRING, _ENUM, _STRUCT, _FLAGS, _LIST = 1, 13, 14, 15, 17, 18
_NAMED_LENGTH = 1 << 31
_F32 = struct.Struct("<f")


def handle_text(handle: int) -> str:
    """A string, because a JSON number holds only 53 bits for many readers."""
    return f'"{handle:#x}"' if handle else "null"


def f64_text(value: float) -> str:
    return repr(value) if math.isfinite(value) else f'"{value}"'


def _f32_text(value: float) -> str:
    """As few digits as tell it from its neighbours: 0.1, not 0.10000000149011612."""
    if abs(value) < 3.4e38:
        for spec in (".6g", ".7g", ".8g"):
            short = float(format(value, spec))
            if _F32.unpack(_F32.pack(short))[0] == value:
                return repr(short)
    return f64_text(value)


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
    def write(self, reader: Reader, out: Write, indent: str) -> None:
        """Writes the next value, which has been checked. `indent` is a line break and its line's indent."""


class _Number(Type):
    def __init__(self, code: str, text: Callable[[Any], str]) -> None:
        self._layout = struct.Struct(f"<{code}")
        self._text = text
        self.size = self._layout.size

    def write(self, reader: Reader, out: Write, indent: str) -> None:
        out(self._text(self._layout.unpack_from(reader.data, reader.at)[0]))
        reader.at += self._layout.size


# By the kind's number in a save.
_NUMBERS = (
    _Number("?", lambda value: "true" if value else "false"),
    *(_Number(code, str) for code in "BbhiqBHIQ"),
    _Number("f", _f32_text),
    _Number("d", f64_text),
    _Number("Q", handle_text),
)


class _String(Type):
    def _check_one(self, reader: Reader) -> None:
        reader.take(reader.integer(4))

    def write(self, reader: Reader, out: Write, indent: str) -> None:
        out(json.dumps(str(reader.take(reader.integer(4)), errors="backslashreplace")))


class _Enum(Type):
    def __init__(self, names: list[str]) -> None:
        self._names = names

    def _check_one(self, reader: Reader) -> None:
        if reader.integer(4) >= len(self._names):
            raise damaged("an enum is outside its values")

    def write(self, reader: Reader, out: Write, indent: str) -> None:
        out(f'"{self._names[reader.integer(4)]}"')


class _Flags(Type):
    def __init__(self, names: list[str]) -> None:
        self._names = names

    def _check_one(self, reader: Reader) -> None:
        if reader.integer(8) >> len(self._names):
            raise damaged("a flag has no name")

    def write(self, reader: Reader, out: Write, indent: str) -> None:
        bits = reader.integer(8)
        out(json.dumps([name for bit, name in enumerate(self._names[:64]) if bits >> bit & 1]))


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

    def write(self, reader: Reader, out: Write, indent: str) -> None:
        _write_elements(self._element, self._length, reader, out, indent)


class _List(Type):
    def __init__(self, item: Type) -> None:
        self._item = item

    def _check_one(self, reader: Reader) -> None:
        self._item.check(reader, reader.integer(4))

    def write(self, reader: Reader, out: Write, indent: str) -> None:
        _write_elements(self._item, reader.integer(4), reader, out, indent)


class Struct(Type):
    def __init__(self, fields: list[tuple[str, Type]]) -> None:
        self.fields = fields
        sizes = [type_.size or 0 for _, type_ in fields]
        self.size = sum(sizes) if all(sizes) else None

    def _check_one(self, reader: Reader) -> None:
        for _, type_ in self.fields:
            type_.check(reader, 1)

    def write(self, reader: Reader, out: Write, indent: str) -> None:
        inner, before = indent + "  ", "{"
        for name, type_ in self.fields:
            out(f'{before}{inner}"{name}": ')
            type_.write(reader, out, inner)
            before = ","
        out(indent + "}" if self.fields else "{}")


def _element(reader: Reader, depth: int) -> Type:
    kind = reader.integer(1)
    if kind < len(_NUMBERS):
        return _NUMBERS[kind]
    if kind == _STRING:
        reader.integer(4)
        return _String()
    if kind not in (_ENUM, _FLAGS, _STRUCT, _LIST):
        raise damaged("a field is of an unknown kind")
    reader.name()
    if kind in (_ENUM, _FLAGS):
        return (_Enum if kind == _ENUM else _Flags)(list(reader.names()))
    struct = read_fields(reader, depth + 1)
    if kind == _STRUCT:
        return struct
    if len(struct.fields) != 1:
        raise damaged("a list is malformed")
    item = struct.fields[0][1]
    return _String() if item is _NUMBERS[_CHAR] else _List(item)  # text is saved as a string is


def _dimension(reader: Reader) -> int | list[str]:
    """Its length, or the names of the enum that sizes it."""
    length = reader.integer(4)
    if not length & _NAMED_LENGTH:
        return length
    reader.name()
    names = list(reader.names())
    if len(names) != length - _NAMED_LENGTH:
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
    fields = [(name, _field(reader, depth)) for name in reader.names()]
    if not fields and depth > 1:
        raise damaged("a type is empty")
    return Struct(fields)
