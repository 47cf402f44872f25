"""Writes a checked save as JSON, a piece at a time.

A save lists the values column by column and the JSON entity by entity, so each column has its own reader.
"""

from __future__ import annotations

import heapq
import json
from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar

from weft.saves.reader import SLOT_BITS, Reader
from weft.saves.timers import Timers
from weft.saves.uuids import uuid_text
from weft.saves.values import Write, f64_text, handle_text
from weft.saves.world import COMPONENT, GROUP, TAG, TYPE, Column, Inbox, Queue, Relation, System, World

Item = TypeVar("Item")

_REMOVED, _ENABLED, _DISABLED, _PRIORITY = 1, 2, 4, 8
_INDENT = ["\n" + "  " * depth for depth in range(7)]


def _items(out: Write, items: Iterable[Item], depth: int, brackets: str = "[]") -> Iterator[Item]:
    """Writes the punctuation of a list or an object. The caller writes each item as it is given."""
    before = brackets[0]
    for item in items:
        out(before + _INDENT[depth + 1])
        yield item
        before = ","
    out(_INDENT[depth] + brackets[1] if before == "," else brackets)


def _members(out: Write, members: Iterable[tuple[str, Item]], depth: int) -> Iterator[Item]:
    for name, item in _items(out, members, depth, "{}"):
        out(f'"{name}": ')
        yield item


def _texts(out: Write, texts: Iterable[str], depth: int) -> None:
    for text in _items(out, texts, depth):
        out(text)


class _Members(NamedTuple):
    """A column's part of one block. The reader is at its next value."""

    block: int
    mask: int
    column: Column
    values: Reader


def _blocks(column: Column) -> Iterator[_Members]:
    reader = column.blocks.fork()
    for _ in range(column.block_count):
        block, mask = reader.integer(4), reader.integer(8)
        yield _Members(block, mask, column, reader.fork())
        column.type.check(reader, mask.bit_count())


def _targets(relation: Relation) -> Iterator[tuple[int, str, int, Relation, Reader]]:
    """By source. All share one reader of the links' data."""
    values = relation.values.fork()
    return (
        (source, relation.name, target, relation, values) for source, target in relation.pairs_by_source()
    )


def _sources(relation: Relation) -> Iterator[tuple[int, str, int]]:
    return ((target, relation.name, source) for source, target in relation.pairs())


def _times_left(timers: Timers) -> Iterator[tuple[int, str, float]]:
    return ((timer.slot, timers.name, timer.seconds) for timer in timers.each())


class _Sorted:
    """Rows that rise by their first item, to be taken in that order."""

    def __init__(self, streams: Iterable[Iterable[tuple[Any, ...]]]) -> None:
        self._rows = iter(heapq.merge(*streams, key=itemgetter(0)))
        self._next = next(self._rows, None)

    def has(self, number: int) -> bool:
        return self._next is not None and self._next[0] == number

    def take(self, number: int) -> Iterator[Any]:
        while (row := self._next) and row[0] == number:
            self._next = next(self._rows, None)
            yield row


class _EntityWriter:
    def __init__(self, world: World, out: Write) -> None:
        self._world, self._out = world, out
        relations = [column for column in world.columns if isinstance(column, Relation)]
        self._blocks = _Sorted(_blocks(column) for column in world.columns if isinstance(column, Column))
        self._stored = _Sorted([world.uuids.stored()])
        self._links = _Sorted(map(_targets, relations))
        self._sources = _Sorted(map(_sources, relations))
        self._times = _Sorted(_times_left(timers) for timers in world.timers if not timers.of_event)

    def write_all(self) -> None:
        for slot, held in _items(self._out, self._entities(), 1):
            self._write(slot, held)

    def _entities(self) -> Iterator[tuple[int, list[_Members]]]:
        for block, alive in enumerate(self._world.entities.masks):
            columns = list(self._blocks.take(block))
            for bit in range(alive.bit_length()):
                if alive >> bit & 1:
                    yield block * 64 + bit, [members for members in columns if members.mask >> bit & 1]

    def _key(self, name: str) -> None:
        self._out(f',{_INDENT[3]}"{name}": ')

    def _write_links(self, links: Iterator[Any]) -> None:
        out, handle_of = self._out, self._world.entities.handle
        first = _, _, target, relation, values = next(links)
        if relation.by_source is None:
            out(handle_text(handle_of(target)))
            return
        for _, _, target, _, _ in _items(out, chain([first], links), 4):
            out(f'{{{_INDENT[6]}"target": {handle_text(handle_of(target))},{_INDENT[6]}"value": ')
            relation.type.write(values, out, _INDENT[6])
            out(_INDENT[5] + "}")

    def _write(self, slot: int, held: list[_Members]) -> None:
        out, handle_of = self._out, self._world.entities.handle
        handle = handle_of(slot)
        uuid = (
            next(self._stored.take(slot))[1] if self._stored.has(slot) else self._world.uuids.derived(handle)
        )
        line = _INDENT[3]
        out(f'{{{line}"number": "#{handle >> SLOT_BITS}",{line}"handle": {handle_text(handle)},')
        out(f'{line}"uuid": "{uuid_text(uuid)}"')
        if types := [members.column.name for members in held if members.column.kind == TYPE]:
            out(f',{line}"type": "{types[-1]}"')
        if components := [(m.column.name, m) for m in held if m.column.kind in (COMPONENT, TAG)]:
            self._key("components")
            for members in _members(out, components, 3):
                members.column.type.write(members.values, out, _INDENT[4])
        if self._times.has(slot):
            self._key("time_left")
            for seconds in _members(out, (row[1:] for row in self._times.take(slot)), 3):
                out(f64_text(seconds))
        if groups := [f'"{members.column.name}"' for members in held if members.column.kind == GROUP]:
            self._key("groups")
            _texts(out, groups, 3)
        if self._links.has(slot):
            self._key("links")
            for links in _members(out, groupby(self._links.take(slot), itemgetter(1)), 3):
                self._write_links(links)
        if self._sources.has(slot):
            self._key("sources")
            for links in _members(out, groupby(self._sources.take(slot), itemgetter(1)), 3):
                _texts(out, (handle_text(handle_of(source)) for _, _, source in links), 4)
        out(_INDENT[2] + "}")


def _write_queue(out: Write, queue: Queue) -> None:
    reader = queue.events.fork()
    for _ in _items(out, range(queue.length), 2):
        out(f'{{{_INDENT[4]}"waits_for": ')
        _texts(out, (f'"{name}"' for name in queue.waiting(reader)), 4)
        out(f',{_INDENT[4]}"value": ')
        queue.type.write(reader, out, _INDENT[4])
        out(_INDENT[3] + "}")


def _write_inbox(out: Write, inbox: Inbox) -> None:
    line, reader = _INDENT[3], inbox.events.fork()
    out(f'{{{line}"event": "{inbox.event}",{line}"reader": {json.dumps(inbox.reader)},{line}"values": ')
    for _ in _items(out, range(inbox.length), 3):
        reader.take(1)
        inbox.type.write(reader, out, _INDENT[4])
    out(_INDENT[2] + "}")


def _write_timers(out: Write, timers: Timers) -> None:
    line = _INDENT[4]
    for timer in _items(out, timers.each(), 2):
        out(f'{{{line}"timer": "0x{timer.number:x}",')
        out(f'{line}"time_left": {f64_text(timer.seconds)},{line}"value": ')
        timers.type.write(timer.value, out, line)
        out(_INDENT[3] + "}")


def _system_members(system: System) -> Iterator[tuple[str, str]]:
    yield "clock", f64_text(system.clock)
    yield "deferred_count", str(system.deferred_count)
    if system.changed & _REMOVED:
        yield "removed", "true"
    if system.changed & (_ENABLED | _DISABLED):
        yield "enabled", "false" if system.changed & _DISABLED else "true"
    if system.changed & _PRIORITY:
        yield "priority", str(system.priority)
    if system.added:
        yield "added_again", str(system.added)


def write_json(world: World, out: Write) -> None:
    line = _INDENT[1]
    out(f'{{{line}"format": {world.version},{line}"next_handle": {handle_text(world.entities.next_handle)}')
    out(f',{line}"entities": ')
    _EntityWriter(world, out).write_all()
    if world.types:
        out(f',{line}"entity_types": ')
        for names in _members(out, world.types.items(), 1):
            _texts(out, (f'"{name}"' for name in names), 2)
    out(f',{line}"singletons": ')
    for type_, value in _members(out, world.singletons.items(), 1):
        type_.write(value.fork(), out, _INDENT[2])
    out(f',{line}"events": ')
    for queue in _members(out, world.events.items(), 1):
        _write_queue(out, queue)
    if world.inboxes:
        out(f',{line}"inboxes": ')
        for inbox in _items(out, world.inboxes, 1):
            _write_inbox(out, inbox)
    if later := [(timers.name, timers) for timers in world.timers if timers.of_event]:
        out(f',{line}"timers": ')
        for timers in _members(out, later, 1):
            _write_timers(out, timers)
    out(f',{line}"phases": ')
    for clock in _members(out, world.phases.items(), 1):
        out(f'{{{_INDENT[3]}"clock": {f64_text(clock)}{_INDENT[2]}}}')
    out(f',{line}"systems": ')
    for system in _members(out, world.systems.items(), 1):
        for text in _members(out, _system_members(system), 2):
            out(text)
    out("\n}\n")
