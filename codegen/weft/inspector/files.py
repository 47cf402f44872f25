"""A save or a packed scene, opened with no game running."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any

from weft.inspector.errors import invalid
from weft.inspector.file_tables import Tables
from weft.inspector.layout import ENTITIES, Holder, Place
from weft.inspector.searches import (
    FLOATS,
    INTEGERS,
    NAN_KEY,
    SORTED_BYTES,
    TEXTS,
    Key,
    Search,
    Test,
    both_cases,
    cell_key,
    float_key,
    key_of,
)
from weft.inspector.source import (
    ITEMS_IN_A_CELL,
    ITEMS_SHOWN,
    LINKS_SHOWN,
    SINGLETONS,
    Found,
    Holdings,
    LaterEvents,
    Links,
    Purpose,
    Row,
    Source,
    dead,
)
from weft.inspector.values import Handle, Items, Json, convert, handle_of
from weft.saves.description import Type
from weft.saves.reader import SLOT_BITS
from weft.wording import closest

_KEPT_KEYS = 4
_COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "contains": lambda whole, part: (
        part.search(whole) if isinstance(part, re.Pattern) else whole & part == part
    ),
}


def _cut(value: Json, first: int, count: int) -> Json:
    if isinstance(value, Links):
        return Links(value.total, dict(islice(value.others.items(), first, first + count)))
    return (
        Items(value["count"], first, value["items"][first : first + count])
        if isinstance(value, Items)
        else value
    )


def _wanted(test: Test) -> Key | re.Pattern[bytes]:
    if test.operator != "contains" or isinstance(test.key, int):
        return test.key
    choices = (b"(?:%s|%s)" % (re.escape(own), re.escape(other)) for own, other in both_cases(test.key))
    return re.compile(b"".join(choices))


class File(Source):
    def __init__(self, name: str, tables: Tables) -> None:
        self.name, self.tables, self.layout = name, tables, tables.layout
        self._by_number = {bits >> SLOT_BITS: bits for bits in tables.entities}
        self._kept_keys: dict[str, dict[int, Any]] = {}
        self._found: dict[Purpose, tuple[Search, list[int]]] = {}
        self._mutual: dict[Holder, bool] = {}

    def _alive(self, handle: Handle) -> int:
        if handle != SINGLETONS and self._by_number.get(handle.number) != handle.bits:
            raise dead(handle.number)
        return handle.bits

    def _links(self, bits: int, relation: Holder, sources: bool) -> Links:
        tables = self.tables
        if sources:
            stored = {
                source: tables.members[relation][source][bits]
                for source in tables.sources[relation].get(bits, ())
            }
        else:
            stored = tables.members[relation].get(bits, {})
        return Links(
            len(stored), {handle_of(other): tables.decode(relation, data) for other, data in stored.items()}
        )

    def _value(self, bits: int, holder: Holder) -> Json:
        """The entity holds it."""
        if holder.is_relation:
            return self._links(bits, holder, False)
        return self.tables.decode(holder, self.tables.members[holder][bits]) if holder.type else True

    def holdings(self, bits: int) -> Holdings:
        return {
            holder.name: self._value(bits, holder)
            for holder, members in self.tables.members.items()
            if bits in members
        }

    def _cell(self, bits: int, place: Place) -> Json:
        holder = place.holder
        if holder is ENTITIES:
            return handle_of(bits)
        if bits not in self.tables.members[holder]:
            return None
        if holder.is_relation:
            targets = self.tables.members[holder][bits]
            return len(targets) if holder.kind == "many" else handle_of(next(iter(targets)))
        return place.value_in(self._value(bits, holder))

    def _link_keys(self, bits: int, place: Place) -> Iterator[Key | None]:
        links = self._links(bits, place.holder, False)
        return (cell_key(place, place.value_in(data)) for data in links.others.values())

    def _make_keys(self, place: Place) -> dict[int, Any]:
        if place.holder is ENTITIES:
            return {bits: bits >> SLOT_BITS for bits in self.tables.entities}
        members = self.tables.members[place.holder]
        if place.kind in FLOATS + INTEGERS and (read := self.tables.number_reader(place)):
            if place.kind in FLOATS:
                return {bits: float_key(read(stored)) for bits, stored in members.items()}
            zero = int(key_of(place, 0))
            return {bits: zero + read(stored) for bits, stored in members.items()}
        holding = (
            bits
            for bits in members
            if place.item is None or place.item < self._value(bits, place.holder)["count"]
        )
        keys = ((bits, cell_key(place, self._cell(bits, place))) for bits in holding)
        return {bits: key for bits, key in keys if key is not None}

    def _keys(self, place: Place) -> dict[int, Any]:
        """Of the entities that have the value."""
        if place.path not in self._kept_keys:
            if len(self._kept_keys) == _KEPT_KEYS:
                del self._kept_keys[next(iter(self._kept_keys))]
            self._kept_keys[place.path] = self._make_keys(place)
        return self._kept_keys[place.path]

    def _row_keys(self, place: Place, table: str) -> Iterator[Key | None]:
        """A file need not hold the table, so the keys in its references count too."""
        if table in self.tables.rows:
            yield from (key.encode() for key in self.tables.rows[table][1])
        if place.holder.is_relation:
            for bits in self.tables.members[place.holder]:
                yield from self._link_keys(bits, place)
        else:
            yield from self._keys(place).values()
        for other in self.layout.fields:
            if other.type and (other.kind, other.type.name) == ("reference", table):
                yield from self._keys(other).values()

    def _check_row(self, test: Test) -> None:
        """A misspelt key would pass for a row that nothing refers to."""
        place, key = test.place, test.key
        names_a_row = place.kind == "reference" and test.operator in ("=", "!=") and key
        if not (names_a_row and place.type and isinstance(key, bytes)):
            return
        table = place.type.name
        if key not in self._row_keys(place, table):
            known = {it.decode() for it in self._row_keys(place, table) if it and isinstance(it, bytes)}
            near = closest(key.decode(), sorted(known))
            hint = f" Did you mean {near}?" if near else ""
            raise invalid(f"{table} has no row named {key.decode()} that this file holds or refers to.{hint}")

    def _passing(self, found: list[int], test: Test) -> list[int]:
        if test.operator == "has sources":
            return [bits for bits in found if bits in self.tables.sources[test.place.holder]]
        if test.operator == "holds":
            return [bits for bits in found if bits in self.tables.members[test.place.holder]]
        place, compare, wanted = test.place, _COMPARISONS[test.operator], _wanted(test)
        unordered = NAN_KEY if place.kind in FLOATS and test.operator[0] in "<>" else None

        def passes(key: Key | None) -> bool:
            return key is not None and unordered not in (key, wanted) and compare(key, wanted)

        if place.holder.is_relation and place.keys:
            return [bits for bits in found if any(map(passes, self._link_keys(bits, place)))]
        keys = self._keys(place)
        return [bits for bits in found if passes(keys.get(bits))]

    def _search(self, search: Search) -> list[int]:
        found, members = self.tables.entities, self.tables.members
        for holder in search.all:
            found = [bits for bits in found if bits in members[holder]]
        if search.any:
            found = [bits for bits in found if any(bits in members[holder] for holder in search.any)]
        for holder in search.none:
            found = [bits for bits in found if bits not in members[holder]]
        for test in search.required:
            self._check_row(test)
            found = self._passing(found, test)
        if search.optional:
            passed = {bits for test in search.optional for bits in self._passing(found, test)}
            passed |= {
                bits for bits, label in self.tables.labels.items() if search.words.lower() in label.lower()
            }
            found = [bits for bits in found if bits in passed]
        if not search.order:
            return found
        keys = self._keys(search.order)
        if search.order.kind in TEXTS:
            keys = {bits: key[:SORTED_BYTES] for bits, key in keys.items()}
        valued = sorted(
            (bits for bits in found if bits in keys), key=keys.__getitem__, reverse=search.descending
        )
        return valued + [bits for bits in found if bits not in keys]

    def is_mutual(self, relation: Holder) -> bool:
        """A file does not say what is symmetric. It has each such link in both directions, with one value."""
        if relation not in self._mutual:
            links = self.tables.members[relation]
            self._mutual[relation] = relation.kind == "many" and all(
                source in links.get(target, ()) and links[target][source] == data
                for source, targets in links.items()
                for target, data in targets.items()
            )
        return self._mutual[relation]

    async def lookup(self, number: int) -> Handle | None:
        return handle_of(self._by_number[number]) if number in self._by_number else None

    async def counts(self) -> list[int]:
        return [len(self.tables.members[column]) for column in self.layout.columns]

    async def find(self, search: Search, purpose: Purpose, first: int, count: int) -> Found:
        if purpose not in self._found or self._found[purpose][0] != search:
            self._found[purpose] = search, self._search(search)
        found = self._found[purpose][1]
        is_sample = purpose == "map" and len(found) > count
        chosen = (
            [found[index * len(found) // count] for index in range(count)]
            if is_sample
            else found[first : first + count]
        )
        return Found(True, 1, len(found), [handle_of(bits) for bits in chosen])

    async def rows(
        self,
        handles: Sequence[Handle],
        places: Sequence[Place],
        *,
        only_type: bool = False,
        sources_in: Holder | None = None,
    ) -> list[Row]:
        tables, rows = self.tables, [Row(handle) for handle in handles]
        columns = [it for it in self.layout.columns if it.kind == "type" or not only_type]
        for row in rows:
            bits = row.handle.bits
            row.alive = self._by_number.get(bits >> SLOT_BITS) == bits
            if row.alive:
                row.held = [it for it in columns if bits in tables.members[it]]
                row.sources = len(tables.sources[sources_in].get(bits, ())) if sources_in else 0
                row.cells = [_cut(self._cell(bits, place), 0, ITEMS_IN_A_CELL) for place in places]
                row.label = tables.labels.get(bits)
        return rows

    async def entity(self, handle: Handle) -> tuple[Holdings, dict[str, Links]]:
        bits = self._alive(handle)
        held = {
            name: _cut(value, 0, LINKS_SHOWN if isinstance(value, Links) else ITEMS_SHOWN)
            for name, value in self.holdings(bits).items()
        }
        targeted = (
            it for it, sources in self.tables.sources.items() if bits in sources and not self.is_mutual(it)
        )
        return held, {
            relation.name: _cut(self._links(bits, relation, True), 0, LINKS_SHOWN) for relation in targeted
        }

    async def times_left(self, handle: Handle) -> dict[str, float]:
        return self.tables.times_left.get(handle.bits, {})

    async def later_events(self) -> list[LaterEvents]:
        return self.tables.later_events

    async def table_rows(self, name: str, first: int, count: int) -> tuple[Type, Items]:
        type_, rows = self.tables.rows[name]
        shown = islice(rows.items(), first, first + count)
        return type_, Items(
            len(rows), first, [{"key": key, "value": convert(type_, row)} for key, row in shown]
        )

    async def items(self, handle: Handle, holder: Holder, first: int, count: int) -> Items:
        whole = (
            self._value(handle.bits, holder)
            if self._alive(handle) in self.tables.members[holder]
            else Items(0, 0, [])
        )
        return Items(whole["count"], first, whole["items"][first : first + count])

    async def links(self, handle: Handle, relation: Holder, sources: bool, first: int, count: int) -> Links:
        links: Links = _cut(self._links(self._alive(handle), relation, sources), first, count)
        return links

    async def export(self, handles: Sequence[Handle], trees: bool) -> str:
        if trees:
            raise invalid("A file does not say which relations destroy. Name the relations to follow.")
        return self.tables.export({self._alive(handle) for handle in handles})
