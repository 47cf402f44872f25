"""Gives a Tiled project a class for each prefab and entity type, and a list for each enum and table."""

from __future__ import annotations

import struct
from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from typing import Any

from weft.maps.items import Item
from weft.maps.settings import Place, Settings
from weft.maps.tiled_project import WRITTEN, mark, marks_in
from weft.model import Column, EntityType, Enum, Field, Reference, Scalar, Schema, String, Struct
from weft.model.values import Members, Value
from weft.saves.description import NUMBERS
from weft.scenes.leaves import leaf_bytes
from weft.scenes.recipes import Recipe
from weft.scenes.values import Written

Json = dict[str, Any]

_MOST_FLAGS = 31  # Tiled keeps them in an int
_CLASS = {"type": "class", "color": "#ff4f8fc0", "drawFill": True, "useAs": ["object", "tile"]}


def _enum(name: str, values: Iterable[str], are_flags: bool = False) -> Json:
    return {
        "name": name,
        "type": "enum",
        "storageType": "string",
        "values": [*values],
        "valuesAsFlags": are_flags,
    }


def _part(value: Value, name: str) -> Value:
    return value.members.get(name) if isinstance(value, Members) else None


class WantedTypes:
    """`keys` has those of each table."""

    def __init__(self, schema: Schema, settings: Settings | None, keys: Mapping[str, Iterable[str]]) -> None:
        self._schema, self._keys = schema, keys
        self._placed = set(settings.objects.values()) if settings else set()
        self._aliases = settings.properties if settings else {}
        self._enums = {
            each.name.declared: _enum(each.name.declared, (value.name for value in each.values), each.flags)
            for each in schema.types
            if isinstance(each, Enum) and not (each.flags and len(each.values) > _MOST_FLAGS)
        }

    def all(self, prefabs: Mapping[str, Recipe]) -> list[Json]:
        members = {each.column.name.declared: self._members(each, None) for each in self._schema.entity_types}
        members |= {name: self._members(prefab.type, prefab) for name, prefab in prefabs.items()}
        classes: list[Json] = [
            {
                "name": name,
                **_CLASS,
                "members": [{"name": self._name(name, place), **rest} for place, rest in own],
            }
            for name, own in members.items()
        ]
        return [*self._enums.values(), *classes]

    def _name(self, owner: str, place: Place) -> str:
        column, steps = place
        assert column
        whole = [Place(column, ())] if column.value and len(column.value.fields) == len(steps) == 1 else []
        for alias, its in self._aliases.items():
            if its in (place, *whole) and "." not in (name := alias.removeprefix(f"{owner}.")):
                return name
        return ".".join((column.name.declared, *steps))

    def _members(self, type_: EntityType | None, prefab: Recipe | None) -> Iterator[tuple[Place, Json]]:
        written: dict[Column, Written] = prefab.components if prefab else {}
        of_type = type_.components if type_ and not (prefab and prefab.exact) else ()
        of_type = tuple(column for column in of_type if not (prefab and column in prefab.without))
        for column in dict.fromkeys((*of_type, *written)):
            if column.value and not column.local:
                default = (
                    _part(type_.defaults, column.name.member)
                    if type_ and column in of_type
                    else column.value.defaults
                )
                yield from self._fields(Place(column, ()), column.value, written.get(column), default)
        for place in dict.fromkeys(self._aliases.values()):
            if place.column and place.column.kind in ("relation", "many"):
                yield place, {"type": "object", "value": 0}

    def _fields(
        self, outer: Place, type_: Struct, written: Written, default: Value
    ) -> Iterator[tuple[Place, Json]]:
        for field in type_.fields if outer not in self._placed else ():
            place = Place(outer.column, (*outer.steps, field.name))
            own, usual = (written or {}).get(field.name), _part(default, field.name)
            if field.transient or field.dimensions or place in self._placed:
                continue
            if isinstance(field.type, Struct):
                yield from self._fields(place, field.type, own, usual)
            elif field.type != Scalar("CHAR", "char", 1):
                yield (
                    place,
                    self._typed(field, own if isinstance(own, bytes) else leaf_bytes(field.type, usual)),
                )

    def _typed(self, field: Field, data: bytes) -> Json:
        """A member's type and default. `data` is the value as it is packed."""
        type_, number = field.type, int.from_bytes(data[:8], "little")
        if isinstance(type_, String):
            return {"type": "string", "value": data[4:].decode(errors="replace")}
        if isinstance(type_, Reference):
            name = type_.table.declared
            self._enums.setdefault(name, _enum(name, ["null", *sorted(self._keys.get(name, ()))]))
            return {"type": "string", "propertyType": name, "value": data[1:].decode() or "null"}
        if isinstance(type_, Enum):
            chosen = (
                [v for v in type_.values if number >> v.number & 1] if type_.flags else [type_.values[number]]
            )
            listed = {"propertyType": name} if (name := type_.name.declared) in self._enums else {}
            return {"type": "string", **listed, "value": ",".join(value.name for value in chosen)}
        assert isinstance(type_, Scalar)
        if type_.kind in ("ENTITY", "BOOL"):
            return (
                {"type": "bool", "value": bool(number)}
                if type_.kind == "BOOL"
                else {"type": "object", "value": 0}
            )
        (value,) = struct.unpack(f"<{NUMBERS[type_.kind.lower()]}", data)
        if not abs(value) < 1 << 31:
            return {"type": "string", "value": str(value)}
        return (
            {"type": "float", "value": float(f"{value:.7g}")}
            if isinstance(value, float)
            else {"type": "int", "value": value}
        )


def _marks(type_: Json) -> list[str]:
    """Of each value or member."""
    if type_["type"] == "enum":
        return [f"{type_['name']}: {value}" for value in type_["values"]]
    return [mark(type_["name"], member) for member in type_["members"]]


def updated_types(project: Item, wanted: list[Json]) -> list[Json]:
    """Replaces what was written before. What the designer added or changed stays."""
    before, marks = marks_in(project), []
    present = project.children("propertyTypes")
    ids = count(1 + max((each.integer("id") for each in present), default=0))
    missing = {(each["name"], each["type"]): each for each in wanted}
    types: list[Json] = []
    for item in present:
        name, kind = item.text("name"), item.text("type", "enum")
        if name == WRITTEN:
            continue
        key = "values" if kind == "enum" else "members"
        parts = item.list_of(key, str, "names") if kind == "enum" else item.children(key)
        type_: Json = {**item, "name": name, "type": kind, key: parts}
        own = [part for part, its in zip(parts, _marks(type_), strict=True) if its not in before]
        if item.get("storageType") == "int":
            own = list(parts)  # maps hold their positions
        new = missing.pop((name, kind), None)
        if new:
            taken = {part if kind == "enum" else part.get("name") for part in own}
            added = [part for part in new[key] if (part if kind == "enum" else part["name"]) not in taken]
            own += added
            marks += _marks(type_ | {key: added})
        if new or own or name not in before:
            types.append(type_ | {key: own})
            marks += [name] if new and name in before else []
    for type_ in missing.values():
        types.append({"id": next(ids), **type_})
        marks += [type_["name"], *_marks(type_)]
    id_ = next((each.integer("id") for each in present if each.get("name") == WRITTEN), None) or next(ids)
    return [*types, {"id": id_, **_enum(WRITTEN, sorted(marks))}]
