"""Makes a scene's entities of a map's objects."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from weft import limits
from weft.diagnostics import Location, Note
from weft.load import CheckedSchema
from weft.maps.files import MapFiles
from weft.maps.level import Level, MapObject, Target
from weft.maps.settings import Place, Settings, SettingsReader, field_at
from weft.maps.values import Writer, text
from weft.model import EntityType
from weft.scenes.names import Names
from weft.scenes.uuids import parse_uuid
from weft.syntax.nodes import List, Map, Node, Text
from weft.wording import quote, suggest

_Entry = tuple[Text, Node]
# An entity's keys, down to the values.
_Tree = dict[str, "_Tree | Node"]


@dataclass(frozen=True)
class _Entries(Sequence[_Entry]):
    """Like a long map of YAML's, it makes its nodes as it is gone through."""

    length: int
    each: Callable[[], Iterator[_Entry]]

    def __len__(self) -> int:
        return self.length

    def __iter__(self) -> Iterator[_Entry]:
        return self.each()

    def __getitem__(self, index: Any) -> Any:
        return list(self.each())[index]


def _as_map(tree: _Tree, at: Location) -> Map:
    parts = ((key, _as_map(part, at) if isinstance(part, dict) else part) for key, part in tree.items())
    return Map(at, [(text(node.location, key), node) for key, node in parts])


def _is_label(name: str) -> bool:
    is_path = name in (".", "..") or "/" in name or "\0" in name
    return not (is_path or "#" in name or parse_uuid(name)) and 0 < len(name.encode()) <= limits.LABEL_BYTES


class Entities:
    def __init__(
        self, checked: CheckedSchema, names: Names, settings: Settings, level: Level, files: MapFiles
    ) -> None:
        self._report, self._names, self._settings = checked.scope.report, names, settings
        self._reader = SettingsReader(checked, names)
        self._types = {type_.column.name.declared: type_ for type_ in checked.schema.entity_types}
        self._columns = [column.name.declared for column in checked.schema.columns if column.kind != "type"]
        self._objects = [each for each in level.objects if each.class_name not in settings.ignore]
        self._ids = level.ignored | {each.id for each in level.objects}
        self._places: dict[str, Place] = {}  # of the properties whose names say where they go
        # An object is found by its name if no other has it.
        self._uses = Counter(each.name for each in self._objects)
        self._labels = {each.id: self._label(each, 0) for each in self._objects}
        self.writer = Writer(self._report, files, settings.ignore, self._path)

    def _label(self, object_: MapObject, position: int) -> str:
        if self._uses[object_.name] == 1 and _is_label(object_.name):
            return object_.name
        return object_.uuid or f"#{object_.id or f'0.{position}'}"  # old maps have no ids

    def _path(self, target: Target, at: Location) -> str:
        if target.is_elsewhere:
            return str(target.id)
        if target.id not in self._labels:
            fate = "is ignored" if target.id in self._ids else "the map no longer has"
            self._report.error(
                at, f"it refers to object {target.id}, which {fate}", "choose another, or clear it"
            )
        return self._labels.get(target.id, "")

    def entries(self, prefabs: Mapping[str, EntityType | None], own: Sequence[_Entry]) -> Sequence[_Entry]:
        """The objects, and then the scene's `own` entities. `prefabs` has the type of each."""

        def each() -> Iterator[_Entry]:
            for position, object_ in enumerate(self._objects):
                yield (
                    text(object_.facts.location, self._label(object_, position)),
                    self._entity(object_, prefabs),
                )
            yield from own

        return _Entries(len(self._objects) + len(own), each)

    def _entity(self, object_: MapObject, prefabs: Mapping[str, EntityType | None]) -> Map:
        at, settings = object_.facts.location, self._settings
        named = text(at, object_.class_name) if object_.class_name else settings.default_class
        if not named:
            hint = "give it one, list its layer under 'ignore', or set 'default_class'"
            self._report.error(at, "it has no class", hint)
            return Map(at, [])
        if named.value not in prefabs and self._names.home_of(named.value) != "type":
            hint = suggest(named.value, [*prefabs, *self._types], "declare it, or list it under 'ignore'")
            self._report.error(
                named.location, f"{quote(named.value)} is neither a prefab nor an entity type", hint
            )
            return Map(at, [])
        is_prefab = named.value in prefabs
        type_ = prefabs[named.value] if is_prefab else self._names.entity_type(named, "it is of")
        tree: _Tree = {"prefab" if is_prefab else "type": named}
        if object_.uuid:
            tree["uuid"] = text(at, object_.uuid)
        for key, own in settings.objects.items():
            self._put(tree, own, object_.facts.built_in.get(key), at, type_)
        for name, (location, value) in object_.facts.properties.items():
            full = f"{named.value}.{name}"
            if name not in settings.ignore and full not in settings.ignore:
                place = (
                    settings.properties.get(full)
                    or settings.properties.get(name)
                    or self._place(name, location)
                )
                if place:
                    self._put(tree, place, value, location, type_)
        return _as_map(tree, at)

    def _place(self, name: str, at: Location) -> Place | None:
        if name in self._places:
            return self._places[name]
        first, dot, _ = name.partition(".")
        if not self._names.declared_as(first) and not (
            dot and (first == "args" or self._names.home_of(first))
        ):
            hint = "say under 'properties' where it goes, or list it under 'ignore'"
            choices = [*self._settings.properties, *(column + name[len(first) :] for column in self._columns)]
            self._report.error(at, "it has no place", suggest(name, choices, hint))
            return None
        if place := self._reader.place(text(at, name), "it goes to"):
            self._places[name] = place
        return place

    def _put(self, tree: _Tree, place: Place, value: Any, at: Location, type_: EntityType | None) -> None:
        column, steps = place
        if value is None:
            return
        if column and column.kind in ("relation", "many"):
            self._link(tree, column.name.declared, column.kind == "many", value, at)
            return
        keys = ["components", column.name.declared] if column else ["args"]
        struct = column.value if column else type_.args if type_ else None
        if column and column.kind != "state" and not struct and value in (True, False, "true", "false"):
            if value in (True, "true"):
                self._insert(tree, keys, Map(at, []))
            else:
                self._append(tree, "without", [text(at, keys[1])], at)
            return
        # One value fills a component that has one field.
        if struct and not steps and len(struct.fields) == 1 and not isinstance(value, dict):
            steps = (struct.fields[0].name,)
        if steps:
            node = self.writer.field(value, at, field_at(struct, steps)[0])
        else:
            node = self.writer.node(value, at, struct)
        self._insert(tree, [*keys, *steps], node)

    def _link(self, tree: _Tree, relation: str, is_many: bool, value: Any, at: Location) -> None:
        """Several properties may give the targets of one relation."""
        parts = value if is_many and isinstance(value, list) else [value]
        targets = [self.writer.node(part, at, None) for part in parts if part not in (None, "")]
        links = tree.setdefault("links", {})
        if is_many and isinstance(links, dict):
            self._append(links, relation, [each for each in targets if each != Text(at, "null")], at)
        elif targets:
            self._insert(tree, ["links", relation], targets[0])

    def _append(self, tree: _Tree, key: str, nodes: list[Node], at: Location) -> None:
        earlier = tree.get(key)
        tree[key] = List(at, [*(earlier.items if isinstance(earlier, List) else ()), *nodes])

    def _insert(self, tree: _Tree, keys: list[str], node: Node) -> None:
        part: _Tree | Node = tree
        for key in keys[:-1]:
            part = part.setdefault(key, {}) if isinstance(part, dict) else part
        if isinstance(part, dict):
            part = part.setdefault(keys[-1], node)
        if part is not node:
            note = None if isinstance(part, dict) else Note(part.location, "it is set here too")
            self._report.error(
                node.location, f"'{'.'.join(keys[keys[0] != 'args' :])}' is set twice", note=note
            )
