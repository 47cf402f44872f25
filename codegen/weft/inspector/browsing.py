"""The endpoints that read a game or a file."""

from __future__ import annotations

import math
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import replace
from itertools import accumulate, islice
from operator import attrgetter, itemgetter
from typing import Any

from weft.inspector.arguments import Arguments
from weft.inspector.errors import invalid
from weft.inspector.layout import ENTITIES, Holder, Place
from weft.inspector.searches import (
    FLOATS,
    INTEGERS,
    SORTED_BYTES,
    Search,
    Test,
    cell_key,
    cell_place,
    float_key,
    key_of,
    read_search,
)
from weft.inspector.source import SINGLETONS, Found, Links, Row, Source
from weft.inspector.values import Handle, Json, Names, describe, handles_in

MOST_ROWS, MOST_SELECTED = 500, 10000
_MOST_COLUMNS, _MOST_ITEMS, _MOST_POINTS, _MOST_MENTIONED = 64, 1000, 20000, 200


def _type_of(row: Row) -> str | None:
    return next((it.name for it in row.held if it.kind == "type"), None)


async def _described(
    source: Source, handles: Sequence[Handle], places: Sequence[Place] = (), sources_in: Holder | None = None
) -> list[tuple[Json, Row]]:
    """Each entity's summary and row."""
    names, described = source.layout.names, []
    for row in await source.rows(handles, [*names, *places], sources_in=sources_in):
        name = row.label or next(filter(None, row.cells[: len(names)]), None)
        has = [it.name for it in row.held if it.kind != "type"]
        described.append(
            ({"handle": row.handle, "alive": row.alive, "type": _type_of(row), "name": name, "has": has}, row)
        )
        row.cells = row.cells[len(names) :] or [None] * len(places)
    return described


async def summaries(source: Source, handles: Iterable[Handle]) -> dict[Handle, Json]:
    return {row.handle: summary for summary, row in await _described(source, list(dict.fromkeys(handles)))}


async def names_of(source: Source, handles: Iterable[Handle]) -> Names:
    """An entity with no name goes by its type's. One that has neither, or is not alive, is left out."""
    known = await summaries(source, handles)
    return {handle: name for handle, it in known.items() if (name := it["name"] or it["type"])}


def _found(found: Found) -> dict[str, Json]:
    return {"ready": found.ready, "progress": found.progress, "total": found.total}


def _links(links: Links, first: int, known: dict[Handle, Json]) -> Json:
    return {
        "count": links.total,
        "first": first,
        "links": [known[other] | {"data": data} for other, data in links.others.items()],
    }


async def _schema(source: Source, _: Arguments) -> Json:
    return source.layout.describe()


async def _counts(source: Source, _: Arguments) -> Json:
    return {it.name: count for it, count in zip(source.layout.columns, await source.counts(), strict=True)}


async def _in_order(
    source: Source, handles: Sequence[Handle], places: Sequence[Place], order: Place, descending: bool
) -> list[tuple[Json, Row]]:
    """A running game has sorted by values that may have moved on since."""
    whole_list = [] if order.item is None else [source.layout.place(order.holder.name)]

    def key(row: Row) -> Any:
        # An empty cell is a reference to none, or else a value that the entity lacks.
        has_place = order.holder in row.held and (order.item is None or order.item < row.cells[-2]["count"])
        found = cell_key(order, row.cells[-1]) if has_place or row.cells[-1] is not None else None
        return found[:SORTED_BYTES] if isinstance(found, bytes) else found

    keyed = [(key(it[1]), it) for it in await _described(source, handles, [*places, *whole_list, order])]
    valued = sorted((it for it in keyed if it[0] is not None), key=itemgetter(0), reverse=descending)
    return [it for _, it in valued] + [it for found, it in keyed if found is None]


async def _table(source: Source, given: Arguments) -> Json:
    places = [cell_place(source.layout, path) for path in given.texts("columns", _MOST_COLUMNS)]
    first, search = given.number("first"), read_search(source.layout, given)
    found = await source.find(search, "table", first, given.number("count", MOST_ROWS))
    if search.order and search.order.holder is not ENTITIES:
        described = await _in_order(source, found.handles, places, search.order, search.descending)
    else:
        described = await _described(source, found.handles, places)
    known = await summaries(
        source, (it for _, row in described for it in row.cells if isinstance(it, Handle))
    )
    names = {it: (each["name"] or each["type"]) if each["alive"] else "dead" for it, each in known.items()}
    rows = [
        summary
        | {
            "cells": row.cells[: len(places)],
            "names": {it: names[it] for it in row.cells if isinstance(it, Handle)},
        }
        for summary, row in described
    ]
    return _found(found) | {"first": first, "rows": rows}


async def _handles(source: Source, given: Arguments) -> Json:
    search, count = read_search(source.layout, given), given.number("count", MOST_SELECTED)
    found = await source.find(search, "table", given.number("first"), count)
    return _found(found) | {"handles": found.handles}


async def _entity(source: Source, given: Arguments) -> Json:
    layout, handle = source.layout, await source.alive(given.raw("entity"))
    held, sources = await source.entity(handle)
    values = {name: value for name, value in held.items() if layout.holder(name).kind == "component"}
    targets = {name: links for name, links in held.items() if isinstance(links, Links)}
    ends = [links.others for links in (*targets.values(), *sources.values())]
    mentioned = list(islice(dict.fromkeys(handles_in([values, ends])), _MOST_MENTIONED))
    known = await summaries(source, [handle, *mentioned, *(other for end in ends for other in end)])
    return known[handle] | {
        "values": values,
        "timeLeft": await source.times_left(handle),
        "states": {it.name: tag.name for it in layout.columns for tag in it.tags if tag.name in held},
        "targets": {name: _links(links, 0, known) for name, links in targets.items()},
        "sources": {name: _links(links, 0, known) for name, links in sources.items()},
        "mutual": [name for name in targets if source.is_mutual(layout.holder(name))],
        "mentioned": {other: known[other] for other in mentioned},
    }


async def _singletons(source: Source, _: Arguments) -> Json:
    return (await source.entity(SINGLETONS))[0]


async def _timers(source: Source, _: Arguments) -> Json:
    return [
        {
            "name": kind.name,
            "type": describe(kind.type, source.layout.notes),
            "count": kind.total,
            "soonest": [
                {"timeLeft": seconds if math.isfinite(seconds) else None, "value": value}
                for seconds, value in kind.soonest
            ],
        }
        for kind in await source.later_events()
    ]


async def _table_rows(source: Source, given: Arguments) -> Json:
    name = given.text("name")
    if name not in source.layout.tables:
        raise invalid(f"There is no table named {name}.")
    type_, rows = await source.table_rows(name, given.number("first"), given.number("count", MOST_ROWS))
    return {"type": describe(type_, source.layout.notes), **rows}


async def owner_of(source: Source, given: Arguments) -> tuple[Handle, str]:
    """The entity and "component", or else their like for a singleton."""
    if given.raw("entity") in (None, "singletons"):
        return SINGLETONS, "singleton"
    return await source.alive(given.raw("entity")), "component"


async def _items(source: Source, given: Arguments) -> Json:
    handle, kind = await owner_of(source, given)
    holder = source.layout.holder(given.text("name"), kind)
    if not holder.type or holder.type.kind != "list":
        raise invalid(f"{holder.name} is no list.")
    return await source.items(handle, holder, given.number("first"), given.number("count", _MOST_ITEMS))


async def _links_of(source: Source, given: Arguments) -> Json:
    relation, first = source.layout.holder(given.text("name"), "relation", "many"), given.number("first")
    handle = await source.alive(given.raw("entity"))
    links = await source.links(
        handle, relation, given.text("end") == "sources", first, given.number("count", MOST_ROWS)
    )
    return _links(links, first, await summaries(source, links.others))


async def _tree(source: Source, given: Arguments) -> Json:
    relation = source.layout.holder(given.text("name"), "relation", "many")
    first, count = given.number("first"), given.number("count", MOST_ROWS)
    if given.raw("parent") is None:
        roots = Search(none=[relation], required=[Test(source.layout.place(relation.name), "has sources")])
        found = await source.find(roots, "tree", first, count)
    else:
        links = await source.links(await source.alive(given.raw("parent")), relation, True, first, count)
        found = Found(True, 1, links.total, list(links.others))
    described = await _described(source, found.handles, sources_in=relation)
    return _found(found) | {
        "first": first,
        "nodes": [summary | {"children": row.sources} for summary, row in described],
    }


def _between(place: Place, least: float, greatest: float) -> list[Test]:
    if place.kind in FLOATS:
        return [Test(place, ">=", float_key(least)), Test(place, "<=", float_key(greatest))]
    offset = int(key_of(place, 0))
    keys = (min(max(offset + bound, 0), (1 << 64) - 1) for bound in (math.ceil(least), math.floor(greatest)))
    return [Test(place, operator, key) for operator, key in zip((">=", "<="), keys, strict=True)]


async def _of_rare_types(source: Source, search: Search, most: int) -> list[Handle]:
    """The matches of the rarest entity types, which an even sample would miss."""
    counts = zip(source.layout.columns, await source.counts(), strict=True)
    types = sorted((it for it in counts if it[0].kind == "type"), key=itemgetter(1))
    rare = sum(total <= most for total in accumulate(count for _, count in types))
    if not rare:
        return []
    holders = [holder for holder, _ in types]
    # In the order of their ids, as a game begins anew when a search changes.
    wanted, others = (sorted(part, key=attrgetter("id")) for part in (holders[:rare], holders[rare:]))
    narrowed = replace(search, any=search.any or wanted, none=search.none + others)
    return (await source.find(narrowed, "tree", 0, most)).handles


async def _map(source: Source, given: Arguments) -> Json:
    search, box = read_search(source.layout, given), given.reals("box", 4) or [-1e308, -1e308, 1e308, 1e308]
    axes = [cell_place(source.layout, given.text(name)) for name in "xy"]
    for axis, place in enumerate(axes):
        if place.kind not in FLOATS + INTEGERS:
            raise invalid(f"{place.path} is no number.")
        search.all.append(place.holder)
        search.required += _between(place, box[axis], box[axis + 2])
    limit = given.number("limit", _MOST_POINTS)
    found = await source.find(search, "map", 0, limit)
    rare = await _of_rare_types(source, search, limit // 5) if found.total > limit else []
    rows = await source.rows(list(dict.fromkeys(found.handles + rare)), axes, only_type=True)
    rows = [
        row
        for row in rows
        if row.alive and all(it is not None and math.isfinite(float(it)) for it in row.cells)
    ]
    return _found(found) | {
        "handles": [row.handle for row in rows],
        "x": [float(row.cells[0]) for row in rows],
        "y": [float(row.cells[1]) for row in rows],
        "types": [_type_of(row) for row in rows],
    }


async def _with_sources(source: Source, handles: list[Handle], relations: list[Holder]) -> list[Handle]:
    """With all that leads to them over those relations."""
    found, seen = list(handles), set(handles)
    for handle in found:  # which grows
        for relation in relations:
            links = await source.links(handle, relation, True, 0, MOST_SELECTED + 1)
            found += [other for other in links.others if other not in seen]
            seen.update(links.others)
        if len(found) > MOST_SELECTED:
            raise invalid(f"With what is linked to them, these are more than {MOST_SELECTED:,} entities.")
    return found


async def _export(source: Source, given: Arguments) -> Json:
    chosen = [await source.alive(each) for each in given.items("entities", MOST_SELECTED)]
    alive = [row.handle for row in await source.rows(chosen, [], only_type=True) if row.alive]
    if chosen and not alive:
        raise invalid("None of those entities is alive any more.")
    names = given.texts("relations", _MOST_COLUMNS)
    handles = await _with_sources(
        source, alive, [source.layout.holder(it, "relation", "many") for it in names]
    )
    return {"text": await source.export(handles, given.flag("trees")), "dead": len(chosen) - len(alive)}


ENDPOINTS: dict[str, Callable[[Source, Arguments], Awaitable[Json]]] = {
    "schema": _schema,
    "counts": _counts,
    "table": _table,
    "handles": _handles,
    "entity": _entity,
    "singletons": _singletons,
    "timers": _timers,
    "tableRows": _table_rows,
    "items": _items,
    "links": _links_of,
    "tree": _tree,
    "map": _map,
    "export": _export,
}
