"""All that a file holds besides its entities' components and links, so that a comparison misses nothing.

Each name has a space or brackets, and so is no component's.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from weft.inspector.source import SINGLETONS, Holdings
from weft.inspector.values import Flags, Items, Json, convert, holder_type, untyped
from weft.saves.reader import SLOT_BITS, Reader
from weft.saves.uuids import uuid_text
from weft.saves.values import Struct
from weft.saves.world import Inbox, Queue, World
from weft.scenes.contents import Contents, Entity

Extras = dict[int, Holdings]  # by entity; those of the whole file are the singletons'


def _value(name: str, type_: Struct, reader: Reader) -> Json:
    return convert(holder_type(name, type_.described), type_.decode(reader))


def _items(values: list[Json]) -> Items:
    return Items(len(values), 0, values)


def _queued(name: str, queue: Queue) -> Iterator[Json]:
    reader = queue.events.fork()
    for _ in range(queue.length):
        yield {"waits_for": Flags(queue.waiting(reader)), "value": _value(name, queue.type, reader)}


def _unread(inbox: Inbox) -> Iterator[Json]:
    reader = inbox.events.fork()
    for _ in range(inbox.length):
        reader.take(1)
        yield _value(inbox.event, inbox.type, reader)


def _of_whole_save(world: World) -> Iterator[tuple[str, Json]]:
    for name, queue in world.events.items():
        if queue.length:
            yield f"waiting {name}", _items(list(_queued(name, queue)))
    for inbox in world.inboxes:
        if inbox.length:
            yield f"{inbox.event} waiting for {inbox.reader}", _items(list(_unread(inbox)))
    for timers in world.timers:
        if timers.of_event:
            later = (
                {"time_left": untyped(it.seconds), "value": _value(timers.name, timers.type, it.value)}
                for it in timers.each()
            )
            yield f"timed {timers.name}", _items(list(later))
    for name, clock in world.phases.items():
        yield f"phase {name}", {"clock": untyped(clock)}
    for name, system in world.systems.items():
        yield f"system {name}", untyped(system._asdict())
    for name, components in world.types.items():
        yield f"type {name}", Flags(sorted(components))
    yield "(entities created)", (world.entities.next_handle >> SLOT_BITS) - 1


def save_extras(world: World) -> Extras:
    extras: Extras = {SINGLETONS.bits: dict(_of_whole_save(world))}
    for slot, uuid in world.uuids.stored():
        extras[world.entities.handle(slot)] = {"(uuid)": uuid_text(uuid)}
    return extras


def _of_scene_entity(entity: Entity) -> Holdings:
    keys: dict[str, Any] = {
        "(uuid)": entity.uuid,
        "(exact)": entity.exact,
        "(restored)": entity.restored,
        "(without)": Flags(sorted(entity.without)),
        "(args)": untyped(entity.args),
    }
    return {name: value for name, value in keys.items() if value}


def scene_extras(contents: Contents) -> Extras:
    whole = {
        f"row {table} {key}": untyped(row)
        for table, rows in contents.tables.items()
        for key, row in rows.items()
    }
    for section, entries in contents.declarations.schema.items():
        whole |= {f"schema {section} {name}": untyped(body) for name, body in entries.items()}
    return {bits: _of_scene_entity(it) for bits, it in contents.entities.items()} | {SINGLETONS.bits: whole}
