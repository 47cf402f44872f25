"""The explanation as tables for a terminal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice

from weft.explanation import schedule
from weft.explanation.sizes import component_sizes, size_of
from weft.model import Column, Event, Index, Scalar, Schema, Singleton, Struct, System
from weft.wording import plain_number

_MOST_FLOATS = 8  # that are named for one value


def describe(schema: Schema) -> Iterator[str]:
    for plan in schedule.plan(schema):
        yield schedule.phase_title(plan.phase)
        rows = [_row(str(nth), system) for nth, wave in enumerate(plan.waves, 1) for system in wave.systems]
        rows += (_row("off", system) for system in plan.disabled)
        yield from _table(("wave", "priority", "system", "runs", "visits", "touches"), rows)
        if timed := [each.name.declared for each in schema.timed if each.phase is plan.phase]:
            yield f"  First come the timers of {', '.join(timed)}."
        for nth, wave in enumerate(plan.waves, 1):
            if wave.conflict:
                yield f"  Wave {nth} waits: {wave.conflict.reason}."
            for chain in wave.chains:
                if len(chain.systems) > 1:
                    yield f"  Wave {nth} chains {_chain(chain)}. It stops there, as {chain.end}."
            if len(wave.chains) > 1:
                yield f"  Wave {nth} overlaps {', '.join(map(_chain, wave.chains))}."
        yield ""
    if schema.indexes:
        yield "Indexes"
        yield from _table(("name", "by", "members"), [_index_row(index) for index in schema.indexes])
        yield ""
    if tables := [table.value for table in schema.tables if not table.of_prefabs]:
        yield "Tables, on a 64-bit platform"
        yield from _table(("name", "row", "align", "padding", ""), [size_of(row) for row in tables])
        yield ""
    if schema.tracks:
        holders: list[Column | Singleton] = [*schema.columns, *schema.singletons]
        yield "Tracked"
        yield from _table(("name", "written by"), [_tracked_row(schema, h) for h in holders if h.tracked])
        yield ""
    if network := schema.network:
        yield "Network"
        row = str(network.count), plain_number(network.rate), network.input, str(network.input_bytes)
        yield from _table(("players", "rate", "input", "bytes sent"), [row])
        yield ""
    if schema.replicates:
        view = schema.network and schema.network.view
        yield f"Replicated, with views by {view.name.declared}" if view else "Replicated"
        yield from _table(("name", "to", "floats"), [_replicated_row(schema, h) for h in schema.replicated])
        yield ""
    yield "Components, on a 64-bit platform"
    yield from _table(("name", "size", "align", "padding", ""), component_sizes(schema))


def _chain(chain: schedule.Chain) -> str:
    return " + ".join(system.name.declared for system in chain.systems)


def _row(wave: str, system: System) -> tuple[str, ...]:
    work = schedule.manner(system), schedule.visits(system), schedule.access(system)
    return wave, str(system.priority), system.name.declared, *work


def _index_row(index: Index) -> tuple[str, ...]:
    parts = ", ".join(".".join([p.column.name.declared, *(f.name for f in p.path)]) for p in index.parts)
    by = f"place {parts}, in cells of {plain_number(index.cell)}" if index.cell else f"key {parts}"
    return index.name.declared, by, schedule.members(index.query)


def _tracked_row(schema: Schema, holder: Column | Singleton) -> tuple[str, ...]:
    assert holder.value
    writers = [system.name.declared for system in schema.systems if holder in system.writes]
    return holder.value.name.declared, ", ".join(writers) or "calls alone"


def _replicated_row(schema: Schema, holder: Column | Singleton | Event) -> tuple[str, ...]:
    value = holder.value or next((r.data for r in schema.many_relations if r.column is holder), None)
    name = holder.name if isinstance(holder, Column) else holder.value.name
    floats = list(islice(_floats(value, "", 0, False), _MOST_FLOATS + 1)) if value else []
    floats[_MOST_FLOATS:] = ["..."] * (len(floats) > _MOST_FLOATS)
    return name.declared, holder.replicate, "; ".join(floats)


def _floats(value: Struct, path: str, step: float, smooth: bool) -> Iterator[str]:
    for field in [value.item] if value.item else value.fields:
        kind, name = field.type, path + field.name
        own_step, is_smooth = field.step or step, field.smooth or smooth
        if field.transient:
            continue
        if isinstance(kind, Struct):
            yield from _floats(kind, f"{name}.", own_step, is_smooth)
        elif isinstance(kind, Scalar) and kind.kind in ("F32", "F64"):
            precision = f"by {plain_number(own_step)}" if own_step else "exact"
            yield f"{name} {precision}" + ", smooth" * is_smooth


def _table(heading: Sequence[str], rows: Sequence[Sequence[str]]) -> Iterator[str]:
    if not rows:
        yield "  none"
        return
    widths = [max(map(len, column)) for column in zip(heading, *rows, strict=True)]
    for row in heading, *rows:
        yield "  " + "  ".join(map(str.ljust, row, widths)).rstrip()
