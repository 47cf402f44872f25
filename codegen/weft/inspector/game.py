"""A running game, for as long as it has one schema."""

from __future__ import annotations

import struct
import time
from collections.abc import Iterable, Sequence

from weft.inspector.connection import Ask, Connection, numbers, read_text, wide
from weft.inspector.errors import RequestError
from weft.inspector.layout import SINGLETON, Family, Holder, Layout, Place
from weft.inspector.searches import OPERATORS, Search, Test, both_cases
from weft.inspector.source import SINGLETONS, Found, Holdings, LaterEvents, Links, Purpose, Row, Source, dead
from weft.inspector.values import Handle, Items, Json, handle_of, holder_type, read_value
from weft.saves.description import Type, read_description
from weft.saves.reader import Reader
from weft.saves.world import read_save
from weft.scenes.unpack import unpack_world

# By WeftComponentKind.
_KINDS = ("", "component", "tag", "group", "type", "relation", "many", "state")
# The game keeps so many searches, for all tabs. One that nobody has asked for so long is given up first.
_SLOTS, _ABANDONED_SECONDS = 12, 2


def _read_layout(reader: Reader) -> Layout:
    notes = {read_text(reader): read_text(reader) for _ in reader.counted()}
    layout, tags = Layout([], [], notes=notes), []
    for index in reader.counted():
        name, kind, local = reader.name(), _KINDS[reader.integer(1)], bool(reader.integer(1))
        type_ = holder_type(name, read_description(reader, from_game=True))
        has_type = kind == "component" or type_.fields
        ids = [reader.integer(4) for _ in reader.counted()]
        if kind:  # a hidden column has none
            layout.columns.append(Holder(index + 1, name, kind, type_ if has_type else None, local))
            tags.append(ids)
    for column, ids in zip(layout.columns, tags, strict=True):
        column.tags = [layout.by_id(id_) for id_ in ids]
    for index in reader.counted():
        name, local = reader.name(), bool(reader.integer(1))
        layout.singletons.append(
            Holder(
                SINGLETON + index + 1,
                name,
                "singleton",
                holder_type(name, read_description(reader, from_game=True)),
                local,
            )
        )
    for name in reader.names():
        lists = ([reader.integer(4) for _ in reader.counted()] for _ in Family._fields)
        layout.families[name] = Family(*([layout.by_id(id_) for id_ in ids if id_] for ids in lists))
    while reader.at < len(reader.data):
        layout.tables.append(reader.name())
    return layout


def place_bytes(place: Place) -> bytes:
    return numbers(place.holder.id, len(place.steps), *(number for step in place.steps for number in step))


def _holders(holders: Sequence[Holder]) -> bytes:
    return numbers(len(holders), *(holder.id for holder in holders))


def _handles(handles: Sequence[Handle]) -> bytes:
    return numbers(len(handles)) + wide(*(handle.bits for handle in handles))


def _test(test: Test) -> bytes:
    number, text = (0, test.key) if isinstance(test.key, bytes) else (test.key, b"")
    if test.operator == "contains":
        text = b"".join(b"".join(half) for half in zip(*both_cases(text), strict=True))
    return (
        place_bytes(test.place)
        + numbers(OPERATORS.index(test.operator))
        + wide(number)
        + numbers(len(text))
        + text
    )


def _filter(search: Search) -> bytes:
    return b"".join(
        [
            *map(_holders, (search.all, search.any, search.none)),
            numbers(len(search.required), len(search.optional)),
            *map(_test, search.required + search.optional),
            numbers(1 + search.descending) + place_bytes(search.order) if search.order else numbers(0),
            search.family.encode() + b"\0" if search.family else b"",
        ]
    )


def _read_links(reader: Reader, relation: Holder) -> Links:
    total, type_ = reader.integer(4), relation.type
    return Links(
        total, {handle_of(reader.integer(8)): type_ and read_value(type_, reader) for _ in reader.counted()}
    )


def _ids(reader: Reader) -> Iterable[int]:
    return iter(lambda: reader.integer(4), 0)


def _seconds(reader: Reader) -> float:
    return float(struct.unpack("<d", reader.take(8))[0])


def read_holdings(reader: Reader, layout: Layout) -> Holdings:
    return {
        it.name: _read_links(reader, it)
        if it.is_relation
        else read_value(it.type, reader)
        if it.type
        else True
        for it in map(layout.by_id, _ids(reader))
    }


class Game(Source):
    def __init__(self, connection: Connection, schema: Reader) -> None:
        self.connection = connection
        self.generation = schema.integer(4)
        self.layout = _read_layout(schema)
        self._searches: dict[bytes, tuple[int, float]] = {}  # slot and time, the least recently used first

    async def ask(self, kind: Ask, body: bytes = b"", about: Handle | None = None) -> Reader:
        """An entity that is not alive is taken to be the one that it is `about`."""
        try:
            return await self.connection.ask(kind, self.generation, body)
        except RequestError as error:
            if about and error.code == "dead":
                raise dead(about.number) from error
            raise

    async def lookup(self, number: int) -> Handle | None:
        bits = (await self.ask(Ask.LOOKUP, wide(number))).integer(8)
        return handle_of(bits) if bits else None

    async def counts(self) -> list[int]:
        reader = await self.ask(Ask.COUNTS)
        return [reader.integer(4) for _ in self.layout.columns]

    def _slot_for(self, wanted: bytes) -> int:
        """Each slot costs the game memory, so a new one is taken only while all others are in use."""
        searches, now = self._searches, time.monotonic()
        oldest = next(iter(searches), None)
        if wanted in searches:
            slot = searches.pop(wanted)[0]
        elif oldest and (len(searches) == _SLOTS or now - searches[oldest][1] > _ABANDONED_SECONDS):
            slot = searches.pop(oldest)[0]
        else:
            slot = len(searches)
        searches[wanted] = slot, now
        return slot

    async def find(self, search: Search, purpose: Purpose, first: int, count: int) -> Found:
        wanted = _filter(search)
        reader = await self.ask(
            Ask.SEARCH, numbers(self._slot_for(wanted), first, count, purpose == "map") + wanted
        )
        ready, progress, total = bool(reader.integer(1)), reader.integer(4) / 1000, reader.integer(4)
        return Found(ready, progress, total, [handle_of(reader.integer(8)) for _ in reader.counted()])

    def _read_cell(self, reader: Reader, place: Place) -> Json:
        kind = place.holder.kind
        if not reader.integer(1):
            return None
        if kind == "component" and place.type:
            return read_value(place.type, reader)
        if kind == "state":
            return self.layout.by_id(reader.integer(4)).name
        return (
            handle_of(reader.integer(8))
            if kind == "relation"
            else reader.integer(4)
            if kind == "many"
            else True
        )

    async def rows(
        self,
        handles: Sequence[Handle],
        places: Sequence[Place],
        *,
        only_type: bool = False,
        sources_in: Holder | None = None,
    ) -> list[Row]:
        if not handles:
            return []
        # A game knows no place that is several elements, so an array is taken from its whole component.
        asked = [self.layout.place(it.holder.name) if it.kind == "array" else it for it in places]
        header = numbers(only_type, sources_in.id if sources_in else 0, len(asked))
        reader = await self.ask(Ask.CELLS, header + b"".join(map(place_bytes, asked)) + _handles(handles))
        rows = [Row(handle) for handle in handles]
        for row in rows:
            row.alive = bool(reader.integer(1))
            if row.alive:
                row.held = [self.layout.by_id(id_) for id_ in _ids(reader)]
                row.sources = reader.integer(4) if sources_in else 0
                for place, sent in zip(places, asked, strict=True):
                    cell = self._read_cell(reader, sent)
                    row.cells.append(cell if sent is place else place.value_in(cell))
        return rows

    async def entity(self, handle: Handle) -> tuple[Holdings, dict[str, Links]]:
        reader = await self.ask(Ask.ENTITY, wide(handle.bits), handle)
        held, sources = read_holdings(reader, self.layout), {}
        while reader.at < len(reader.data):
            relation = self.layout.by_id(reader.integer(4))
            sources[relation.name] = _read_links(reader, relation)
        return held, sources

    async def times_left(self, handle: Handle) -> dict[str, float]:
        reader, times = await self.ask(Ask.TIMERS, wide(handle.bits)), {}
        while reader.at < len(reader.data):
            name = self.layout.by_id(reader.integer(4)).name
            times[name] = _seconds(reader)
        return times

    async def later_events(self) -> list[LaterEvents]:
        reader, kinds = await self.ask(Ask.TIMERS, wide(SINGLETONS.bits)), []
        while reader.at < len(reader.data):
            name = reader.name()
            type_, total = holder_type(name, read_description(reader, from_game=True)), reader.integer(4)
            soonest = [(_seconds(reader), read_value(type_, reader)) for _ in reader.counted()]
            kinds.append(LaterEvents(name, type_, total, soonest))
        return kinds

    async def table_rows(self, name: str, first: int, count: int) -> tuple[Type, Items]:
        reader = await self.ask(Ask.ROWS, numbers(self.layout.tables.index(name) + 1, first, count))
        type_, total = (
            Type("struct", name, fields=read_description(reader, from_game=True)),
            reader.integer(4),
        )
        rows = [{"key": read_text(reader), "value": read_value(type_, reader)} for _ in reader.counted()]
        return type_, Items(total, first, rows)

    async def items(self, handle: Handle, holder: Holder, first: int, count: int) -> Items:
        reader = await self.ask(Ask.ITEMS, wide(handle.bits) + numbers(holder.id, 0, first, count), handle)
        items = read_value(holder.type, reader) if holder.type else {}
        return Items(items["count"], first, items["items"])

    async def links(self, handle: Handle, relation: Holder, sources: bool, first: int, count: int) -> Links:
        body = wide(handle.bits) + numbers(relation.id, sources, first, count)
        return _read_links(await self.ask(Ask.LINKS, body, handle), relation)

    async def count_trees(self, handles: Sequence[Handle]) -> tuple[int, int]:
        """How many of them are alive, and how many entities their trees have."""
        reader = await self.ask(Ask.TREES, _handles(handles))
        return reader.integer(4), reader.integer(4)

    async def export(self, handles: Sequence[Handle], trees: bool) -> str:
        reader = await self.ask(Ask.SAVE, numbers(trees) + _handles(handles))
        world = read_save(bytes(reader.data[reader.at :]))
        return unpack_world(world, world.entities.all())
