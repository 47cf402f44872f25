"""Checks a whole save, and notes where its parts are. No value is kept, so this takes little memory."""

from __future__ import annotations

import struct
from array import array
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from weft.saves.reader import Reader, SaveError, damaged, open_save
from weft.saves.timers import Timers, read_timers
from weft.saves.uuids import Uuids
from weft.saves.values import Struct, read_fields

COMPONENT, TAG, GROUP, TYPE, RELATION, MANY = range(1, 7)
_FIRST_VERSION_WITH_SECTIONS = 2


class Entities:
    def __init__(self, reader: Reader) -> None:
        self.next_handle = reader.integer(8)
        blocks = reader.integer(4)
        self.masks = array("Q", (mask for (mask,) in struct.iter_unpack("<Q", reader.take(8 * blocks))))
        reader.take(4 * blocks)
        self._before = array("Q", accumulate((mask.bit_count() for mask in self.masks), initial=0))
        self.handles = reader.take(8 * self._before[-1])

    def all(self) -> list[int]:
        """Their handles, in order of slot."""
        return [handle for (handle,) in struct.iter_unpack("<Q", self.handles)]

    def check_alive(self, block: int, mask: int) -> None:
        if block >= len(self.masks) or mask & ~self.masks[block]:
            raise damaged("a member is not alive")

    def handle(self, slot: int) -> int:
        index = self._before[slot // 64] + (self.masks[slot // 64] & (1 << slot % 64) - 1).bit_count()
        return int.from_bytes(self.handles[8 * index : 8 * index + 8], "little")


class Column(NamedTuple):
    name: str
    kind: int
    type: Struct
    block_count: int
    blocks: Reader

    def members(self) -> Iterator[tuple[int, Reader]]:
        """Each one's slot, with a reader from which the caller must take its value."""
        reader = self.blocks.fork()
        for _ in range(self.block_count):
            block, mask = reader.integer(4), reader.integer(8)
            yield from ((block * 64 + bit, reader) for bit in range(mask.bit_length()) if mask >> bit & 1)


class Relation(NamedTuple):
    name: str
    links: memoryview
    # Only with many targets:
    by_source: memoryview | None = None
    type: Struct = Struct([])
    values: Reader = Reader(memoryview(b""))  # of each link, by source

    def pairs(self) -> Iterator[tuple[int, ...]]:
        """Each link's source and target slots, in order of target."""
        return struct.iter_unpack("<II", self.links)

    def pairs_by_source(self) -> Iterator[tuple[int, ...]]:
        if self.by_source is not None:
            return struct.iter_unpack("<II", self.by_source)
        packed = array("Q", sorted(source << 32 | target for source, target in self.pairs()))
        return (divmod(link, 1 << 32) for link in packed)


class Queue(NamedTuple):
    type: Struct
    systems: list[str]
    length: int
    events: Reader

    def waiting(self, reader: Reader) -> list[str]:
        bits = reader.take(len(self.systems) // 8 + 1)
        return [name for index, name in enumerate(self.systems) if bits[index // 8] >> index % 8 & 1]


class Inbox(NamedTuple):
    """The events that wait for a reader made at run time."""

    event: str
    reader: str
    type: Struct
    length: int
    events: Reader  # each value follows a byte 1


class System(NamedTuple):
    clock: float
    deferred_count: int
    changed: int
    priority: int
    added: int


@dataclass
class World:
    version: int
    entities: Entities
    uuids: Uuids
    columns: list[Column | Relation]
    singletons: dict[str, tuple[Struct, Reader]]
    events: dict[str, Queue]
    phases: dict[str, float]
    systems: dict[str, System]
    types: dict[str, list[str]] = field(default_factory=dict)  # what each spawned with, if the save says
    inboxes: list[Inbox] = field(default_factory=list)
    timers: list[Timers] = field(default_factory=list)


def _check_links(pairs: Iterator[tuple[int, ...]], rising: int, entities: Entities) -> None:
    least = 0
    for pair in pairs:
        for slot in pair:
            entities.check_alive(slot // 64, 1 << slot % 64)
        if pair[rising] < least:
            raise damaged("a link is out of order")
        least = pair[rising]


def _relation(reader: Reader, name: str, entities: Entities) -> Relation:
    relation = Relation(name, reader.take(8 * reader.integer(4)))
    _check_links(relation.pairs(), 1, entities)
    return relation


def _many_relation(reader: Reader, name: str, entities: Entities) -> Relation:
    type_, count = read_fields(reader), reader.integer(4)
    if count and reader.integer(4) != 16:
        raise damaged("its links are malformed")
    by_source = reader.take(8 * count)
    relation = Relation(name, reader.take(8 * count), by_source, type_, reader.fork())
    _check_links(relation.pairs_by_source(), 0, entities)
    _check_links(relation.pairs(), 1, entities)
    type_.check(reader, count)
    return relation


def _column(reader: Reader, name: str, entities: Entities) -> Column | Relation:
    kind = reader.integer(1)
    if kind in (RELATION, MANY):
        return (_relation if kind == RELATION else _many_relation)(reader, name, entities)
    if kind not in (COMPONENT, TAG, GROUP, TYPE):
        raise damaged("a column is of an unknown kind")
    type_ = read_fields(reader) if kind == COMPONENT else Struct([])
    column = Column(name, kind, type_, reader.integer(4), reader.fork())
    least = 0
    for _ in range(column.block_count):
        block, mask = reader.integer(4), reader.integer(8)
        if block < least or not mask:
            raise damaged("a block is empty or out of order")
        entities.check_alive(block, mask)
        type_.check(reader, mask.bit_count())
        least = block + 1
    return column


def _singleton(reader: Reader) -> tuple[Struct, Reader]:
    type_, value = read_fields(reader), reader.fork()
    type_.check(reader, 1)
    return type_, value


def _queue(reader: Reader) -> Queue:
    queue = Queue(read_fields(reader), list(reader.names()), reader.integer(8), reader.fork())
    for _ in range(queue.length):
        queue.waiting(reader)
        queue.type.check(reader, 1)
    return queue


def _inboxes(section: Reader) -> Iterator[Inbox]:
    while section.at < len(section.data):
        event, type_ = section.name(), read_fields(section)
        for _ in section.counted():
            name = bytes(iter(lambda: section.integer(1), 0)).decode(errors="replace")
            events, length = section.fork(), 0
            while more := section.integer(1):
                if more != 1:
                    raise damaged("an inbox has no end")
                type_.check(section, 1)
                length += 1
            yield Inbox(event, name, type_, length, events)


def _sections(reader: Reader, world: World) -> None:
    def read_types(section: Reader) -> None:
        world.types = {name: list(section.names()) for name in section.names()}

    unread: dict[str, Callable[[Reader], None]] = {"uuids": world.uuids.read_section, "_types": read_types}
    unread["_inboxes"] = lambda section: world.inboxes.extend(_inboxes(section))
    unread["timers"] = lambda section: world.timers.extend(read_timers(section))
    known = set(unread)
    for name in reader.names():
        section = Reader(reader.take(reader.integer(8)))
        if not section.data or (name.startswith("_") and name not in known):
            continue
        if name not in known:
            raise SaveError(
                f"the save holds a section named {name}, of a feature that this Weft does not have"
            )
        if name not in unread:
            raise damaged("a section is repeated")
        unread.pop(name)(section)
        section.finish()


def read_save(data: bytes) -> World:
    """Raises SaveError for bytes that cannot be read as a save."""
    version, reader = open_save(data)
    entities = Entities(reader)
    uuids = Uuids(reader)
    for slot, _ in uuids.stored():
        entities.check_alive(slot // 64, 1 << slot % 64)
    world = World(
        version,
        entities,
        uuids,
        columns=[_column(reader, name, entities) for name in reader.names()],
        singletons={name: _singleton(reader) for name in reader.names()},
        events={name: _queue(reader) for name in reader.names()},
        phases={name: struct.unpack("<d", reader.take(8))[0] for name in reader.names()},
        systems={name: System(*struct.unpack("<dIBiQ", reader.take(25))) for name in reader.names()},
    )
    if version >= _FIRST_VERSION_WITH_SECTIONS:
        _sections(reader, world)
    for timers in world.timers:
        for block, mask in enumerate([] if timers.of_event else timers.masks):
            entities.check_alive(block, mask)
    reader.finish()
    return world
