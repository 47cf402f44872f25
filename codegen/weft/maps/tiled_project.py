"""Tiled's custom types, and the properties that use them."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from weft import limits
from weft.diagnostics import Location
from weft.maps.files import MapFiles, beside
from weft.maps.items import Item, fail
from weft.maps.level import Colour, Property, Target
from weft.syntax.nodes import Text
from weft.wording import one_of, quote

# An enum that lists what `weft tiled-types` wrote, since Tiled keeps no other mark on a type or a member.
WRITTEN = "~written by weft"


def mark(owner: str, member: dict[str, Any]) -> str:
    """How that enum lists a member. One whose default has been edited is thus no longer listed."""
    value = member.get("value")
    value = int(value) if isinstance(value, float) and value.is_integer() else value  # as Tiled saves it
    return f"{owner}: {member.get('name')} = {json.dumps(value, ensure_ascii=False)}"


def marks_in(project: Item) -> set[str]:
    lists = (each for each in project.children("propertyTypes") if each.get("name") == WRITTEN)
    return {value for each in lists for value in each.list_of("values", str, "names")}


def open_projects(files: MapFiles, named: Sequence[Text], map_name: Text) -> list[Item]:
    """Those named; or else the nearest project that holds the map, and object types beside either."""
    found = [files.open(name.value, name.location) for name in named]
    if not named:
        at, folder = map_name.location, beside(map_name.location, map_name.value).parent
        found = _nearest_project(files, folder, at)
        folders = dict.fromkeys([*(project.location.source.path.parent for project in found), folder])
        if not any(project.text("objectTypesFile") for project in found):
            found += [
                files.read(path, at) for each in folders if (path := each / "objecttypes.xml").is_file()
            ]
    for project in found[:]:
        if (name := project.text("objectTypesFile")) and beside(project.location, name).exists():
            found.append(files.open(name, project.location))
    return found


def _nearest_project(files: MapFiles, start: Path, at: Location) -> list[Item]:
    real = start.resolve()
    for up, folder in enumerate([real, *real.parents]):
        paths = sorted(path for path in folder.glob("*.tiled-project") if not path.name.startswith("."))
        projects = [files.read(path if up else start / path.name, at) for path in paths]
        if up:
            projects = [project for project in projects if _holds(project, real)]
        if len(projects) > 1:
            names = one_of(quote(project.location.source.path.name) for project in projects)
            fail(at, f"the map's project may be {names}", "name one with 'project'")
        if projects:
            return projects
    return []


def _holds(project: Item, folder: Path) -> bool:
    names = project.list_of("folders", str, "paths")
    return any(
        folder.is_relative_to(os.path.realpath(beside(project.location, name)))
        for name in names
        if "\0" not in name
    )


class CustomTypes:
    def __init__(self, files: MapFiles, projects: Iterable[Item]) -> None:
        self._files = files
        self._enums: dict[str, Item] = {}
        self._members: dict[str, dict[str, Item]] = {}  # by class
        self._written: set[str] = set()
        self._defaults: dict[str, dict[str, Property]] = {}
        self._open: list[str] = []
        for project in projects:
            self._written |= marks_in(project)
            for type_ in (*project.children("propertyTypes"), *project.children("objecttypes")):
                name = type_.text("name")
                if type_.get("type") == "enum":
                    self._enums[name] = type_
                for member in (*type_.children("members"), *type_.children("properties")):
                    self._members.setdefault(name, {}).setdefault(member.text("name"), member)

    def defaults(self, name: str) -> dict[str, Property]:
        """Those of a class, but for those that only show what a prefab has."""
        if name not in self._defaults:
            members = [
                each for each in self._members.get(name, {}).values() if mark(name, each) not in self._written
            ]
            if name in self._open:
                fail(members[0].location, f"class {quote(name)} contains itself")
            if members and len(self._open) == limits.MAP_NESTING:
                fail(members[0].location, f"classes are nested more than {limits.MAP_NESTING} deep")
            self._open.append(name)
            self._defaults[name] = self._properties(members, f"class {quote(name)}")
            self._open.pop()
        if found := self._defaults[name]:
            self._files.count_values(len(found), next(iter(found.values())).location)
        return found

    def own(self, item: Item, owner: str) -> dict[str, Property]:
        return self._properties(item.children("properties"), owner)

    def with_defaults(self, item: Item, owner: str) -> dict[str, Property]:
        """For all but objects and tiles, whose class has another key."""
        return self.defaults(item.text("class")) | self.own(item, owner)

    def _properties(self, items: Iterable[Item], owner: str) -> dict[str, Property]:
        found = {}
        for item in items:
            item.call(f"property {quote(item.text('name'))} of {owner}")
            found[item.text("name")] = Property(item.location, self._value(item, item))
        return found

    def _value(self, typed: Item, holder: Item, key: str = "value") -> Any:
        """In JSON, a member of a class is bare, and only the class has its type."""
        kind, custom = typed.text("type", "string"), typed.text("propertytype") or typed.text("propertyType")
        value = holder.get(key)
        if kind == "class":
            return self._class_value(custom, holder, key)
        if kind == "list":
            items = holder.children("items" if isinstance(value, str) else key)
            return [self._value(item, item) for item in items]
        if kind == "bool":
            return holder.flag(key) if value != "" else False
        if kind == "object":
            return Target(id_) if value and (id_ := holder.integer(key)) else None
        if kind == "int" and custom in self._enums:
            return self._enum_value(self._enums[custom], holder, key)
        if kind == "color":
            return Colour(holder.text(key)) or None
        if kind == "file":
            return self._files.from_scene(holder.text(key), holder.location)
        return 0 if value == "" and kind in ("int", "float") else value

    def _class_value(self, name: str, holder: Item, key: str) -> dict[str, Any]:
        value = {member: default.value for member, default in self.defaults(name).items()}
        given = (
            {item.text("name"): self._value(item, item) for item in holder.children("properties")}
            if key == "value"
            else {}
        )
        if isinstance(bare := holder.get(key), Item):
            members = self._members.get(name, {})
            for member in bare:
                given[member] = (
                    self._value(members[member], bare, member) if member in members else bare[member]
                )
        return _Members(value, given)

    def _enum_value(self, enum: Item, holder: Item, key: str) -> str | list[str]:
        names = enum.list_of("values", str, "names")
        if enum.flag("valuesAsFlags"):
            bits = holder.integer(key, 0, -(1 << 31), (1 << min(len(names), 32)) - 1)
            return [name for bit, name in enumerate(names[:32]) if bits >> bit & 1]
        return str(names[holder.integer(key, 0, 0, len(names) - 1)])


class _Members(dict[str, Any]):
    """The value of a class, which remembers which members were set and not left to its defaults."""

    def __init__(self, defaults: dict[str, Any], given: dict[str, Any]) -> None:
        super().__init__(defaults)
        self.given = given
        for member, value in given.items():
            base = defaults.get(member)
            # A member that is a class has defaults of its own, over those of its class.
            if isinstance(base, dict) and isinstance(value, _Members):
                value = _Members(base, value.given)
            self[member] = value
