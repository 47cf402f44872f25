"""Writes a map's values as a scene would, in the form that their fields take."""

from __future__ import annotations

import math
import re
from array import array
from collections.abc import Callable, Container
from typing import Any

from weft.diagnostics import Location, Report
from weft.maps.files import MapFiles
from weft.maps.level import Colour, Facts, Pixels, Sprite, Sprites, Target
from weft.model import Enum, Field, FieldType, Reference, Scalar, String, Struct
from weft.syntax.nodes import List, Map, Node, Numbers, Structs, Text
from weft.wording import quote, suggest

_COLOUR = re.compile("#([0-9a-fA-F]{2}){3,4}")
_CHANNELS = {"a": 0, "r": 1, "g": 2, "b": 3, "alpha": 0, "red": 1, "green": 2, "blue": 3}


def text(location: Location, value: str) -> Text:
    """As if in quotes, so that nothing in it is syntax."""
    return Text(location, value, False)


def _kind(type_: FieldType | None) -> str:
    return type_.kind if isinstance(type_, Scalar) else ""


def _is_integer(type_: FieldType | None) -> bool:
    return _kind(type_).startswith(("I", "U"))


def _number(value: float, type_: FieldType | None) -> str:
    if isinstance(value, Pixels):
        value = round(value, 6) + 0.0  # without the noise of a sine, and never -0
        return str(math.floor(value + 0.5) if _is_integer(type_) else value)
    return str(value)


class Writer:
    """A value that does not fit its field is written as it is, for the scene reader to report."""

    def __init__(
        self,
        report: Report,
        files: MapFiles,
        ignore: Container[str],
        path_of: Callable[[Target, Location], str],
    ) -> None:
        self._files = files
        self._report, self._ignore, self._path_of = report, ignore, path_of

    def field(self, value: Any, at: Location, field: Field | None) -> Node:
        return (
            self.node(value, at, field.type, len(field.dimensions)) if field else self.node(value, at, None)
        )

    def node(self, value: Any, at: Location, type_: FieldType | None, dimensions: int = 0) -> Node:
        if isinstance(type_, Struct) and (item := type_.item) and not dimensions:
            type_, dimensions = item.type, 1 + len(item.dimensions)
        if callable(value):
            value = value()
        if isinstance(value, Target):
            return self._target(value, at, type_, dimensions)
        if isinstance(value, str):
            return self._text(value, at, type_, dimensions)
        if isinstance(value, bool):
            return text(at, "true" if value else "false")
        if isinstance(value, int | float):
            return text(at, _number(value, type_))
        if isinstance(value, array):
            return List(at, Numbers(at, value))
        struct = type_ if isinstance(type_, Struct) else None
        if isinstance(value, Sprites):
            self._files.count_values(value.length, at)
            return self._sprites(value, at, struct)
        if isinstance(value, Facts):
            return self.facts(value, struct)
        if value is None:
            return Map(at, []) if struct and not dimensions else self._text("", at, type_, dimensions)
        if isinstance(type_, Enum) and type_.flags and not dimensions and isinstance(value, list):
            return self._text(",".join(str(name) for name in value if name is not None), at, type_, 0)
        if not struct and not dimensions:
            return Map(at, []) if isinstance(value, dict) else List(at, [])
        if isinstance(value, dict):
            return self._members(value, at, type_, dimensions)
        if struct and not dimensions:
            fields = [*struct.fields, *[None] * len(value)]
            return List(at, [self.field(part, at, field) for part, field in zip(value, fields, strict=False)])
        self._files.count_values(len(value), at)
        return List(at, [self.node(part, at, type_, dimensions - 1) for part in value])

    def _members(self, value: dict[str, Any], at: Location, type_: FieldType | None, dimensions: int) -> Map:
        fields = {field.name: field for field in type_.fields} if isinstance(type_, Struct) else {}
        entries: list[tuple[Text, Node]] = []
        for name, part in value.items():
            if part is not None and dimensions:  # an array that an enum sizes
                entries.append((text(at, name), self.node(part, at, type_, dimensions - 1)))
            elif part is not None and (name in fields or name not in self._ignore):
                entries.append((text(at, name), self.field(part, at, fields.get(name))))
        return Map(at, entries)

    def _target(self, target: Target, at: Location, type_: FieldType | None, dimensions: int) -> Node:
        if type_ is not None and _kind(type_) != "ENTITY":
            self._report.error(at, "it refers to an object, but its field is not an entity")
            return Text(at, "0")
        path = self._path_of(target, at)
        node = Text(at, path or "null", not path)
        return List(at, [node]) if dimensions else node

    def _text(self, value: str, at: Location, type_: FieldType | None, dimensions: int) -> Node:
        if isinstance(type_, Enum) and not dimensions:
            # An editor's names may have spaces and hyphens.
            words = (re.sub("[ -]", "_", word.strip()) for word in value.split(","))
            names = [text(at, word) for word in words if word]
            if type_.flags or len(names) == 1:
                return List(at, names) if type_.flags else names[0]
        if (isinstance(type_, Reference) or _kind(type_) == "ENTITY") and value in ("", "null"):
            return Text(at, "null")
        if not value and (isinstance(type_, String) or dimensions):
            return List(at, [])
        if isinstance(value, Colour) and _COLOUR.fullmatch(value) and not dimensions:
            argb = bytes.fromhex(value[1:].rjust(8, "f"))
            if _is_integer(type_):
                return text(at, f"0x{argb.hex()}")
            if isinstance(type_, Struct) and all(field.name in _CHANNELS for field in type_.fields):
                parts = [argb[_CHANNELS[f.name]] / (1 if _is_integer(f.type) else 255) for f in type_.fields]
                return List(at, [text(at, str(part)) for part in parts])
        return text(at, value)

    def facts(self, facts: Facts, struct: Struct | None) -> Map:
        fields = {field.name: field for field in struct.fields} if struct else {}
        at, known, properties, may_have_more = facts
        values = {name: (at, known.get(name)) for name in fields}
        for name, (location, value) in properties.items():
            if name in fields and name not in known:
                values[name] = location, value
            elif struct and not may_have_more and name not in self._ignore:
                owner = f"'{struct.name.declared}'"
                if name in fields:
                    self._report.error(
                        location, f"the map itself fills that field of {owner}", "rename the property"
                    )
                else:
                    hint = suggest(name, fields, "add the field, or list the property under 'ignore'")
                    self._report.error(location, f"{owner} has no field {quote(name)}", hint)
        given = ((name, location, value) for name, (location, value) in values.items() if value is not None)
        return Map(
            at, [(text(where, name), self.field(value, where, fields[name])) for name, where, value in given]
        )

    def _sprites(self, sprites: Sprites, at: Location, struct: Struct | None) -> Node:
        fields = [field for field in struct.fields if field.name in Sprite._fields] if struct else []
        codes = ("q" if _is_integer(f.type) else "f" if _kind(f.type) == "F32" else "d" for f in fields)
        columns: list[array[Any]] = [array(code) for code in codes]
        parts = [
            (Sprite._fields.index(f.name), c.append, _is_integer(f.type))
            for f, c in zip(fields, columns, strict=True)
        ]
        for sprite in sprites.each:
            for index, append, is_integer in parts:
                append(math.floor(sprite[index] + 0.5) if is_integer else sprite[index])
        if not fields:
            self._report.error(at, "an item of 'sprites' must be a struct with fields such as tile, x and y")
            return List(at, [])
        return List(
            at, Structs(at, {f.name: Numbers(at, column) for f, column in zip(fields, columns, strict=True)})
        )
