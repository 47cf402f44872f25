"""The entities of a save or a packed scene, decoded."""

from __future__ import annotations

import struct
import uuid
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from weft import limits
from weft.saves.reader import SCENE_MAGIC, SLOT_BITS, Reader, SaveError, damaged, open_save
from weft.saves.values import Struct, read_fields
from weft.saves.world import COMPONENT, MANY, RELATION, TYPE, Column, Relation, World
from weft.scenes.declarations import DeclarationReader
from weft.scenes.format import (
    ARGS,
    DECLARATION,
    EXACT,
    FORMER_KEYS,
    ORDER,
    OUTSIDER,
    PREFAB_ROOT,
    RESTORED,
    RETIRED,
    ROWS,
    SINGLETON,
    TIME_LEFT,
    UUID,
    VERSION,
    WITHOUT,
)

_FORMER = "renamed_from"


@dataclass(eq=False, slots=True)
class Entity:
    """Its values are as `Codec.decode` gives them, but a list is just its items."""

    label: str
    parent: Entity | None = None
    is_prefab: bool = False
    is_outside: bool = False  # its label is its UUID
    uuid: str = ""
    type: str = ""
    exact: bool = False
    restored: bool = False
    components: dict[str, Any] = field(default_factory=dict)
    time_left: dict[str, float] = field(default_factory=dict)
    without: list[str] = field(default_factory=list)
    args: Any = None
    targets: dict[str, int] = field(default_factory=dict)  # by relation
    many_targets: dict[str, dict[int, Any]] = field(default_factory=dict)  # each with the link's data
    sources: dict[str, dict[int, None]] = field(default_factory=dict)  # by relation, in their order
    children: list[Entity] = field(default_factory=list)

    def tree(self) -> Iterator[Entity]:
        """Itself and its descendants, parents first."""
        yield self
        for child in self.children:
            yield from child.tree()

    def ancestors(self) -> Iterator[Entity]:
        if self.parent:
            yield self.parent
            yield from self.parent.ancestors()

    def linked_only_to(self, handles: Collection[int]) -> Entity:
        """A copy with no children."""

        def narrowed(links: dict[str, dict[int, Any]]) -> dict[str, dict[int, Any]]:
            each = ((name, {it: ends[it] for it in ends if it in handles}) for name, ends in links.items())
            return {name: ends for name, ends in each if ends}

        return replace(
            self,
            targets={name: target for name, target in self.targets.items() if target in handles},
            many_targets=narrowed(self.many_targets),
            sources=narrowed(self.sources),
            children=[],
        )


@dataclass
class Contents:
    entities: dict[int, Entity]  # by handle, in the order to write them
    singletons: dict[str, Any] = field(default_factory=dict)
    records: list[tuple[str, int, Struct]] = field(default_factory=list)  # of a scene: name, kind and type
    tables: dict[str, dict[str, dict[str, Any]]] = field(default_factory=dict)  # each row's fields, by key
    row_records: list[tuple[str, Struct]] = field(default_factory=list)  # the table's name, and the type
    declarations: DeclarationReader = field(default_factory=DeclarationReader)

    def part(self, handles: Collection[int]) -> Contents:
        """Those entities and any between them. One whose parent is left out moves to the top level."""
        chosen = {self.entities[handle] for handle in handles}
        kept = {it for it in self.entities.values() if it.is_outside or it in chosen}
        for entity in chosen:
            above = list(entity.ancestors())
            kept.update(above[: max((at for at, it in enumerate(above) if it in chosen), default=0)])
        kept_handles = {handle for handle, it in self.entities.items() if it in kept}
        copies: dict[Entity | None, Entity] = {}
        for handle, entity in self.entities.items():
            if entity in kept:
                copies[entity] = copy = entity.linked_only_to(kept_handles)
                copy.parent = copies.get(entity.parent)
                if copy.parent:
                    copy.parent.children.append(copy)
                elif entity.parent:
                    copy.label += f"_{handle >> SLOT_BITS}"  # which keeps it unique
        return Contents({handle: copies[it] for handle, it in self.entities.items() if it in kept})


def _decode(type_: Struct, reader: Reader) -> Any:
    return type_.fields[0][1].decode(reader) if type_.holds_list else type_.decode(reader)


def _read_column(world: World, column: Column, entities: dict[int, Entity]) -> None:
    for slot, reader in column.members():
        entity = entities.get(world.entities.handle(slot))
        if not entity:
            column.type.check(reader, 1)
        elif column.kind == TYPE:
            entity.type, entity.restored = column.name, True
        else:
            entity.components[column.name] = _decode(column.type, reader)


def _read_relation(world: World, relation: Relation, entities: dict[int, Entity]) -> None:
    handle, values = world.entities.handle, relation.values.fork()
    for source, target in relation.pairs_by_source():
        data = relation.type.decode(values)
        if (entity := entities.get(handle(source))) and handle(target) in entities:
            if relation.by_source is None:
                entity.targets[relation.name] = handle(target)
            else:
                entity.many_targets.setdefault(relation.name, {})[handle(target)] = data
    for source, target in relation.pairs():
        if handle(source) in entities and (entity := entities.get(handle(target))):
            entity.sources.setdefault(relation.name, {})[handle(source)] = None


def world_contents(world: World, handles: Collection[int] | None = None) -> Contents:
    """With `handles`, only those entities that are alive, and no singletons."""
    alive = {handle for (handle,) in struct.iter_unpack("<Q", world.entities.handles)}
    if len({handle >> SLOT_BITS for handle in alive}) * 8 != len(world.entities.handles):
        raise damaged("two entities have one number")
    chosen = alive if handles is None else alive.intersection(handles)
    contents = Contents({handle: Entity(f"e{handle >> SLOT_BITS}") for handle in sorted(chosen)})
    for column in world.columns:
        if isinstance(column, Column):
            _read_column(world, column, contents.entities)
        else:
            _read_relation(world, column, contents.entities)
    for timers in world.timers:
        for timer in () if timers.of_event else timers.each():
            if holder := contents.entities.get(world.entities.handle(timer.slot)):
                holder.time_left[timers.name] = timer.seconds
    for entity in contents.entities.values():
        # Where the save says what the type had, the entity gains what the type gains later, as in a load.
        if entity.type in world.types:
            entity.without = [name for name in world.types[entity.type] if name not in entity.components]
        elif entity.type:
            entity.exact = True
    if handles is None:
        contents.singletons = {
            name: _decode(type_, at.fork()) for name, (type_, at) in world.singletons.items()
        }
    return contents


def _read_names(reader: Reader) -> dict[int, Entity]:
    entities: dict[int, Entity] = {}
    depths = [0]
    data = bytes(reader.data)
    for index in reader.counted():
        number = reader.integer(4)
        parent = entities.get(number << SLOT_BITS)
        if not parent and number not in (0, PREFAB_ROOT, OUTSIDER):
            raise damaged("a parent is out of place")
        length = data.find(0, reader.at, reader.at + limits.LABEL_BYTES + 1) - reader.at
        if length < 1:
            raise damaged("a name is malformed")
        label = str(reader.take(length + 1)[:-1], errors="replace")
        entity = Entity(label, parent, number == PREFAB_ROOT, number == OUTSIDER)
        entities[index + 1 << SLOT_BITS] = entity
        depths.append(depths[number] + 1 if parent else 0)
        if depths[-1] > limits.CHILD_NESTING:
            raise SaveError(f"its children are nested more than {limits.CHILD_NESTING} deep")
        if parent:
            parent.children.append(entity)
    return entities


def _laid_over(base: Any, value: Any) -> Any:
    if isinstance(base, dict) and isinstance(value, dict):
        return base | {name: _laid_over(base.get(name), part) for name, part in value.items()}
    return value


def _next_value(base: Any, type_: Struct, reader: Reader) -> Any:
    """A record appends to a list, and sets the fields of anything else."""
    value = _decode(type_, reader)
    if type_.holds_list and type(base) is type(value):
        base += value
        return base
    return _laid_over(base, value)


def _read_rows(kind: int, type_: Struct, reader: Reader, rows: dict[str, dict[str, Any]]) -> None:
    count = reader.integer(4) * (2 if kind == FORMER_KEYS else 1)
    keys = [str(reader.take(reader.integer(1)), errors="replace") for _ in range(count)]
    if kind == FORMER_KEYS:
        for key, former in zip(keys[::2], keys[1::2], strict=True):
            rows.setdefault(key, {}).setdefault(_FORMER, []).append(former)
        return
    if any(each.name == _FORMER for each in type_.described):
        raise damaged("a row has a field that none can have")
    type_.check(reader.fork(), count)
    lists = {each.name for each in type_.described if each.type.kind in ("list", "text")}
    for key in keys:
        row = rows.setdefault(key, {})
        for name, value in type_.decode(reader).items():
            if name in lists and type(row.get(name)) is type(value):
                row[name] += value
            else:
                row[name] = _laid_over(row.get(name), value)


def _read_record(name: str, kind: int, reader: Reader, contents: Contents) -> None:
    if kind in (DECLARATION, RETIRED):
        contents.declarations.read(name, kind, reader)
        return
    if not (COMPONENT <= kind <= MANY or WITHOUT <= kind <= TIME_LEFT):
        raise damaged("a record is of an unknown kind")
    if kind in (ROWS, FORMER_KEYS):
        type_ = read_fields(reader)
        contents.row_records.append((name, type_))
        # The rows of `prefab` only repeat the prefabs' names.
        _read_rows(kind, type_, reader, {} if name == "prefab" else contents.tables.setdefault(name, {}))
        return
    type_, count = read_fields(reader), reader.integer(4)
    contents.records.append((name, kind, type_))
    width = 0 if kind == SINGLETON else 2 if kind in (RELATION, MANY, ORDER) else 1
    handles = [handle for (handle,) in struct.iter_unpack("<Q", reader.take(8 * width * count))]
    if not all(handle in contents.entities for handle in handles):
        raise damaged("an entity is not listed")
    type_.check(reader.fork(), count)
    if kind == SINGLETON and count:
        contents.singletons[name] = _next_value(contents.singletons.get(name), type_, reader)
    for index in range(0, len(handles), width or 1):
        entity = contents.entities[handles[index]]
        if kind == TYPE:
            entity.type = name
        elif kind == EXACT:
            entity.exact = True
        elif kind == RESTORED:
            entity.restored = True
        elif kind == UUID:
            entity.uuid = str(uuid.UUID(bytes=bytes(reader.take(16))))
        elif kind == TIME_LEFT:
            (entity.time_left[name],) = struct.unpack("<d", reader.take(8))
        elif kind == WITHOUT:
            entity.without.append(name)
        elif kind == ARGS:
            entity.args = _next_value(entity.args, type_, reader)
        elif kind == ORDER:
            sources = contents.entities[handles[index + 1]].sources.get(name, {})
            if handles[index] in sources:
                sources[handles[index]] = sources.pop(handles[index])
        elif kind == RELATION:
            source, target = handles[index : index + 2]
            if (former := entity.targets.get(name, target)) != target:
                del contents.entities[former].sources[name][source]
            entity.targets[name] = target
            contents.entities[target].sources.setdefault(name, {})[source] = None
        elif kind == MANY:
            source, target = handles[index : index + 2]
            targets = entity.many_targets.setdefault(name, {})
            targets[target] = _next_value(targets.get(target), type_, reader)
            contents.entities[target].sources.setdefault(name, {})[source] = None
        else:
            entity.components[name] = _next_value(entity.components.get(name), type_, reader)


def scene_contents(data: bytes) -> Contents:
    """Raises SaveError for bytes that cannot be read as a packed scene."""
    try:
        _, reader = open_save(data, SCENE_MAGIC, VERSION)
        contents = Contents(_read_names(reader))
        for name in reader.names():
            _read_record(name, reader.integer(1), Reader(reader.take(reader.integer(4))), contents)
        reader.finish()
    except SaveError as error:
        raise SaveError(str(error).replace("the save", "the scene")) from error
    return contents
