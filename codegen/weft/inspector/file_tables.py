"""The content of a save or a packed scene, by column. A save's values stay encoded until they are wanted."""

from __future__ import annotations

import heapq
import struct
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import Any

from weft.inspector.file_extras import Extras, save_extras, scene_extras
from weft.inspector.layout import SINGLETON, Holder, Layout, Place
from weft.inspector.source import SINGLETONS, TIMERS_SHOWN, LaterEvents
from weft.inspector.values import Json, convert, holder_type
from weft.saves import world as saved
from weft.saves.description import NUMBERS, Field, Type
from weft.saves.reader import SAVE_MAGIC, SCENE_MAGIC, SLOT_BITS, Reader, SaveError
from weft.saves.timers import Timers
from weft.saves.values import Codec, Struct
from weft.scenes import format as packed
from weft.scenes.contents import Entity, scene_contents
from weft.scenes.unpack import scene_text, unpack_world

_KINDS = {
    saved.COMPONENT: "component",
    saved.TAG: "tag",
    saved.GROUP: "group",
    saved.TYPE: "type",
    saved.RELATION: "relation",
    saved.MANY: "many",
    packed.SINGLETON: "singleton",
}


class Tables(ABC):
    def __init__(self, data: bytes, entities: list[int]) -> None:
        self.data, self.entities = data, entities
        self.layout = Layout([], [], knows_states=False)
        # By entity, what `decode` takes. A relation has that for each target.
        self.members: dict[Holder, dict[int, Any]] = {}
        self.sources: dict[Holder, dict[int, list[int]]] = {}
        self.labels: dict[int, str] = {}
        self.times_left: dict[int, dict[str, float]] = {}
        self.later_events: list[LaterEvents] = []
        self.rows: dict[str, tuple[Type, dict[str, Any]]] = {}  # by table: its type, and its rows by key

    def _add(self, name: str, kind: int, type_: Type) -> Holder:
        is_singleton = kind == packed.SINGLETON
        holders = self.layout.singletons if is_singleton else self.layout.columns
        has_type = is_singleton or kind == saved.COMPONENT or type_.fields
        holder = Holder(
            len(holders) + 1 + SINGLETON * is_singleton, name, _KINDS[kind], type_ if has_type else None
        )
        holders.append(holder)
        self.members[holder] = {}
        if holder.is_relation:
            self.sources[holder] = {}
        return holder

    def number_reader(self, place: Place) -> Callable[[Any], Any] | None:
        """A quicker way than `decode` to one number of each stored value, if there is one."""
        return None

    @cached_property
    def extras(self) -> Extras:
        return self._extras()

    @abstractmethod
    def _extras(self) -> Extras: ...

    @abstractmethod
    def decode(self, holder: Holder, stored: Any) -> Json: ...

    @abstractmethod
    def export(self, entities: set[int]) -> str: ...


def _next_value(type_: Struct, reader: Reader) -> bytes:
    start = reader.at
    type_.check(reader, 1)
    return bytes(reader.data[start : reader.at])


class _Save(Tables):
    def __init__(self, data: bytes) -> None:
        self._world = saved.read_save(data)
        super().__init__(data, self._world.entities.all())
        if len({bits >> SLOT_BITS for bits in self.entities} - {0}) != len(self.entities):
            raise SaveError("the save is damaged: an entity has no number of its own")
        self._by_slot = {bits & (1 << SLOT_BITS) - 1: bits for bits in self.entities}
        self._types: dict[Holder, Struct] = {}
        try:
            for column in self._world.columns:
                if isinstance(column, saved.Column):
                    self._add_column(column)
                else:
                    self._add_relation(column)
            for timers in self._world.timers:
                self._add_timers(timers)
        except KeyError as error:
            raise SaveError("the save is damaged: a handle is not in its slot") from error
        for name, (type_, at) in self._world.singletons.items():
            holder = self._add_typed(name, packed.SINGLETON, type_)
            self.members[holder][SINGLETONS.bits] = _next_value(type_, at.fork())

    def _add_typed(self, name: str, kind: int, type_: Struct) -> Holder:
        holder = self._add(name, kind, holder_type(name, type_.described))
        self._types[holder] = type_
        return holder

    def _add_column(self, column: saved.Column) -> None:
        members = self.members[self._add_typed(column.name, column.kind, column.type)]
        for slot, reader in column.members():
            members[self._by_slot[slot]] = _next_value(column.type, reader) if column.type.fields else b""

    def _add_timers(self, timers: Timers) -> None:
        if not timers.of_event:
            for timer in timers.each():
                self.times_left.setdefault(self._by_slot[timer.slot], {})[timers.name] = timer.seconds
            return
        type_ = holder_type(timers.name, timers.type.described)
        soonest = heapq.nsmallest(TIMERS_SHOWN, timers.each(), key=lambda timer: timer.seconds)
        values = [(timer.seconds, convert(type_, timers.type.decode(timer.value))) for timer in soonest]
        self.later_events.append(LaterEvents(timers.name, type_, timers.total, values))

    def _add_relation(self, relation: saved.Relation) -> None:
        kind = saved.RELATION if relation.by_source is None else saved.MANY
        holder, values, handles = (
            self._add_typed(relation.name, kind, relation.type),
            relation.values.fork(),
            self._by_slot,
        )
        for source, target in relation.pairs_by_source():
            self.members[holder].setdefault(handles[source], {})[handles[target]] = _next_value(
                relation.type, values
            )
        for source, target in relation.pairs():
            if handles[target] in self.members[holder][handles[source]]:
                self.sources[holder].setdefault(handles[target], []).append(handles[source])

    def number_reader(self, place: Place) -> Callable[[Any], Any] | None:
        type_: Codec = self._types[place.holder]
        offset = 0
        for key in place.keys:
            names = [name for name, _ in type_.fields] if isinstance(type_, Struct) else []
            if not isinstance(type_, Struct) or key not in names:
                return None
            *before, (_, type_) = type_.fields[: names.index(str(key)) + 1]
            if not all(member.size for _, member in before):
                return None
            offset += sum(member.size or 0 for _, member in before)
        unpack = struct.Struct(f"<{offset}x{NUMBERS[place.kind]}").unpack_from
        return lambda stored: unpack(stored)[0]

    def _extras(self) -> Extras:
        return save_extras(self._world)

    def decode(self, holder: Holder, stored: bytes) -> Json:
        type_ = self._types[holder]
        value = type_.decode(Reader(memoryview(stored)))
        return holder.type and convert(holder.type, next(iter(value.values())) if type_.holds_list else value)

    def export(self, entities: set[int]) -> str:
        return unpack_world(self._world, entities)


def _as_written(type_: Type) -> Type:
    """A scene names only some elements of an array that an enum sizes, so they are shown as fields."""
    fields = [Field(member.name, _as_written(member.type)) for member in type_.fields]
    if type_.kind == "array" and type_.names:
        return Type("struct", fields=[Field(name, fields[0].type) for name in type_.names])
    return replace(type_, fields=fields)


def _merged(type_: Type | None, more: Type) -> Type:
    """Each record of a scene describes only the fields and names that it uses."""
    if not type_ or (type_.kind == "struct" and not type_.fields):
        return more
    members = {member.name: member.type for member in type_.fields}
    members |= {member.name: _merged(members.get(member.name), member.type) for member in more.fields}
    names = list(dict.fromkeys(type_.names + more.names))
    return Type(
        type_.kind, type_.name, max(type_.size, more.size), names, [Field(*it) for it in members.items()]
    )


class _Scene(Tables):
    def __init__(self, data: bytes) -> None:
        self._contents = scene_contents(data)
        super().__init__(data, list(self._contents.entities))
        holders: dict[str, Holder] = {}
        for name, kind, saved_type in self._contents.records:
            if kind in _KINDS:
                type_ = _as_written(holder_type(name, saved_type.described))
                holder = holders[name] = holders.get(name) or self._add(name, kind, type_)
                if holder.kind != _KINDS[kind]:
                    raise SaveError(f"the scene is damaged: {name} is of two kinds")
                holder.type = _merged(holder.type, type_) if holder.type or type_.fields else None
        paths: dict[Entity | None, str] = {}
        for bits, entity in self._contents.entities.items():
            above = f"{paths[entity.parent]}/" if entity.parent else "prefab " * entity.is_prefab
            self.labels[bits] = paths[entity] = above + entity.label
            links = {name: {target: None} for name, target in entity.targets.items()} | entity.many_targets
            for name, value in (entity.components | links).items():
                self.members[holders[name]][bits] = value
            if entity.time_left:
                self.times_left[bits] = entity.time_left
            if entity.type:
                self.members[holders[entity.type]][bits] = None
            for name, sources in entity.sources.items():
                self.sources[holders[name]][bits] = list(sources)
        for name, value in self._contents.singletons.items():
            self.members[holders[name]][SINGLETONS.bits] = value
        self._add_tables()

    def _add_tables(self) -> None:
        types: dict[str, Type] = {}
        for name, record in self._contents.row_records:
            types[name] = _merged(types.get(name), _as_written(Type("struct", fields=list(record.described))))
        for name, rows in self._contents.tables.items():
            fields = sorted(types[name].fields, key=lambda it: it.name)  # a file's order is not the schema's
            self.rows[name] = Type("struct", name, fields=fields), rows
        self.layout.tables = list(self.rows)

    def decode(self, holder: Holder, stored: Any) -> Json:
        return holder.type and convert(holder.type, stored)

    def _extras(self) -> Extras:
        return scene_extras(self._contents)

    def export(self, entities: set[int]) -> str:
        return scene_text(self._contents.part(entities))


def read_tables(data: bytes) -> Tables:
    """Raises SaveError for bytes that are neither a save nor a packed scene."""
    if data.startswith(SCENE_MAGIC):
        return _Scene(data)
    if not SAVE_MAGIC.startswith(data[: len(SAVE_MAGIC)]):
        raise SaveError("it is neither a save nor a packed scene; `weft pack` packs a scene file")
    return _Save(data)
