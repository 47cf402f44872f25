"""Reads a whole save into what `weft dump` prints."""

from __future__ import annotations

import uuid
from dataclasses import dataclass, field

from weft.saves.reader import VERSION, Reader, damaged
from weft.saves.values import handle_text, read_fields, read_float

_COMPONENT, _TAG, _GROUP, _TYPE, _RELATION = range(1, 6)
_REMOVED, _ENABLED, _DISABLED, _PRIORITY = 1, 2, 4, 8
_SLOT_BITS = 24
_MASK = (1 << 64) - 1


@dataclass
class _Entity:
    handle: int
    uuid: uuid.UUID | None = None
    type: str | None = None
    components: dict[str, object] = field(default_factory=dict)
    groups: list[str] = field(default_factory=list)
    links: dict[str, object] = field(default_factory=dict)
    sources: dict[str, list[object]] = field(default_factory=dict)


class _Entities(dict[int, _Entity]):
    """By slot."""

    def __missing__(self, slot: int) -> _Entity:
        raise damaged("a member is not alive")


def _slots(block: int, mask: int) -> list[int]:
    return [block * 64 + bit for bit in range(mask.bit_length()) if mask >> bit & 1]


def _mix(value: int) -> int:
    for _ in range(3):
        value = (value ^ value >> 32) * 0x9E3779B97F4A7C15 & _MASK
    return value ^ value >> 32


def _derived_uuid(key: tuple[int, int], handle: int) -> uuid.UUID:
    scrambled = _mix(handle ^ key[0])
    s, c = (number.to_bytes(8, "little") for number in (scrambled, _mix(scrambled ^ key[1])))
    return uuid.UUID(bytes=s[:6] + bytes((c[0], s[6], c[1], s[7])) + c[2:], version=4)


def _read_entities(reader: Reader) -> _Entities:
    masks = [reader.integer(8) for _ in reader.counted()]
    reader.take(4 * len(masks))
    slots = (slot for block, mask in enumerate(masks) for slot in _slots(block, mask))
    entities = _Entities((slot, _Entity(reader.integer(8))) for slot in slots)
    key = (reader.integer(8), reader.integer(8))
    for _ in reader.counted():
        entity = entities[reader.integer(4)]
        entity.uuid = uuid.UUID(bytes=reader.take(16))
    for entity in entities.values():
        entity.uuid = entity.uuid or _derived_uuid(key, entity.handle)
    return entities


def _read_links(reader: Reader, name: str, entities: _Entities) -> None:
    for _ in reader.counted():
        source, target = entities[reader.integer(4)], entities[reader.integer(4)]
        source.links[name] = handle_text(target.handle)
        target.sources.setdefault(name, []).append(handle_text(source.handle))


def _read_column(reader: Reader, name: str, entities: _Entities) -> None:
    kind = reader.integer(1)
    if kind == _RELATION:
        _read_links(reader, name, entities)
        return
    if kind not in (_COMPONENT, _TAG, _GROUP, _TYPE):
        raise damaged("a column is of an unknown kind")
    decode = read_fields(reader) if kind == _COMPONENT else dict
    for _ in reader.counted():
        for slot in _slots(reader.integer(4), reader.integer(8)):
            if kind == _TYPE:
                entities[slot].type = name
            elif kind == _GROUP:
                entities[slot].groups.append(name)
            else:
                entities[slot].components[name] = decode()


def _read_events(reader: Reader) -> list[object]:
    decode = read_fields(reader)
    systems = list(reader.names())
    events: list[object] = []
    for _ in range(reader.integer(8)):
        waiting = reader.take(len(systems) // 8 + 1)
        readers = [name for index, name in enumerate(systems) if waiting[index // 8] >> index % 8 & 1]
        events.append({"waits_for": readers, "value": decode()})
    return events


def _read_system(reader: Reader) -> dict[str, object]:
    system: dict[str, object] = {"clock": read_float(reader, 8), "deferred_count": reader.integer(4)}
    changed, priority, late = reader.integer(1), reader.integer(4, signed=True), reader.integer(8)
    if changed & _REMOVED:
        system["removed"] = True
    if changed & (_ENABLED | _DISABLED):
        system["enabled"] = not changed & _DISABLED
    if changed & _PRIORITY:
        system["priority"] = priority
    if late:
        system["added_again"] = late
    return system


def _show(entity: _Entity) -> dict[str, object]:
    members = {
        "number": f"#{entity.handle >> _SLOT_BITS}",
        **vars(entity),
        "handle": handle_text(entity.handle),
        "uuid": str(entity.uuid),
    }
    return {name: value for name, value in members.items() if value}


def read_save(data: bytes) -> dict[str, object]:
    """Raises SaveError for bytes that cannot be read as a save."""
    reader = Reader(data)
    next_handle = reader.integer(8)
    entities = _read_entities(reader)
    for name in reader.names():
        _read_column(reader, name, entities)
    world: dict[str, object] = {
        "format": VERSION,
        "next_handle": handle_text(next_handle),
        "entities": [_show(entity) for entity in entities.values()],
        "singletons": {name: read_fields(reader)() for name in reader.names()},
        "events": {name: _read_events(reader) for name in reader.names()},
        "phases": {name: {"clock": read_float(reader, 8)} for name in reader.names()},
        "systems": {name: _read_system(reader) for name in reader.names()},
    }
    reader.finish()
    return world
