"""Reads a scene's `map`."""

from __future__ import annotations

from typing import NamedTuple

from weft.load import CheckedSchema
from weft.maps import keys
from weft.model import Column, Field, Struct, Table
from weft.scenes.names import MEMBERS, Names
from weft.syntax.nodes import Node, Text, long_form
from weft.syntax.values import Options
from weft.wording import one_of, quote, suggest


class Place(NamedTuple):
    """Where a value goes in an entity."""

    column: Column | None  # None: the args of its type
    steps: tuple[str, ...]  # through fields


class Settings(NamedTuple):
    file: Text
    level: Text | None
    projects: list[Text]
    objects: dict[str, Place]
    properties: dict[str, Place]  # by `name` or `Class.name`
    default_class: Text | None
    ignore: frozenset[str]
    layers: Table | None
    prefix: str
    info: Table | None


def field_at(struct: Struct | None, steps: tuple[str, ...]) -> tuple[Field | None, str]:
    """The field to which they lead, or else None and a hint."""
    field = None
    for step in steps:
        fields = {each.name: each for each in struct.fields} if struct else {}
        if not (field := fields.get(step)):
            return None, suggest(step, fields, f"expected {one_of(list(fields)[:12])}" if fields else "")
        struct = field.type if isinstance(field.type, Struct) and not field.dimensions else None
    return field, ""


class SettingsReader:
    def __init__(self, checked: CheckedSchema, names: Names) -> None:
        self._schema, self._names = checked.schema, names
        self._values, self._report = checked.scope.values, checked.scope.report

    def read(self, node: Node) -> Settings:
        """Raises SchemaError after any error, as each object would repeat it."""
        options = Options(self._values, long_form(node, "file"), "'map'", tuple(keys.MAP))
        objects = Options(self._values, options.get("objects"), options.what("objects"), tuple(keys.OBJECT))
        properties = self._values.entries(options.get("properties"), options.what("properties"))
        file, prefix = options.text("file", "a path"), options.text("prefix", "text")
        if "file" not in options:
            self._report.error(node.location, "'map' needs a 'file'")
        settings = Settings(
            file or Text(node.location, ""),
            options.text("level"),
            options.names("project"),
            self._places([(key, at) for name, key in objects.keys.items() if (at := objects.get(name))]),
            self._places(list(properties)),
            options.text("default_class"),
            frozenset(name.value for name in options.names("ignore")),
            self._table(options.text("layers")),
            prefix.value if prefix else "",
            self._table(options.text("info")),
        )
        self._report.raise_if_any()
        return settings

    def _places(self, entries: list[tuple[Text, Node]]) -> dict[str, Place]:
        places: dict[str, Place] = {}
        given: dict[str, Text] = {}
        for key, node in entries:
            text = self._values.text(node, f"the place of {quote(key.value)}", "a name such as Health.points")
            if given.setdefault(key.value, key) is not key:
                self._values.repeated(key, given[key.value], f"{quote(key.value)} has two places")
            elif text and (place := self.place(text, f"{quote(key.value)} goes to")):
                places[key.value] = place
        return places

    def place(self, text: Text, action: str) -> Place | None:
        """None after an error."""
        first, *steps = text.value.split(".")
        if first == "args":
            return Place(None, tuple(steps))
        sections = ("relations",) if self._names.home_of(first) == "links" else MEMBERS
        if not (column := self._names.column(text._replace(value=first), sections, action)):
            return None
        field, hint = field_at(column.value, tuple(steps))
        if steps and not field:
            self._report.error(
                text.location, f"{action} {quote(text.value)}, but there is no such field", hint
            )
            return None
        return Place(column, tuple(steps))

    def _table(self, name: Text | None) -> Table | None:
        tables = {table.value.name.declared: table for table in self._schema.tables if not table.of_prefabs}
        if name and name.value not in tables:
            hint = suggest(name.value, tables, "declare it under 'tables' in the schema")
            self._report.error(name.location, f"unknown table {quote(name.value)}", hint)
        return tables.get(name.value) if name else None
