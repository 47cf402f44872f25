"""A running game's schedule, with its times, and its memory."""

from __future__ import annotations

import struct

from weft.inspector.connection import Ask, read_text
from weft.inspector.game import Game
from weft.inspector.layout import ENTITIES
from weft.inspector.values import Json

_SYSTEM = struct.Struct("<IIiQ??dQQQ")
_COLUMN = struct.Struct("<IIQQQ")
_BLOCK = 64
# Below these, compaction is not worth a hint.
_SPARE_BLOCKS, _SPARE_BYTES = 16, 8 << 20


class Schedule:
    """The game keeps totals, so each answer is the difference from the one before."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._updates: int | None = None
        self._totals: dict[int, list[int]] = {}  # by system; 0 is the whole update
        self._means: dict[int, list[float]] = {}

    def _mean(self, id_: int, totals: list[int], updates: int) -> list[float]:
        if updates:
            before = self._totals.get(id_, totals)
            self._means[id_] = [
                max(now - then, 0) / updates for now, then in zip(totals, before, strict=True)
            ]
        if updates or id_ not in self._totals:
            self._totals[id_] = totals
        return self._means.get(id_, [0.0] * len(totals))

    async def read(self) -> Json:
        reader, notes = await self._game.ask(Ask.SCHEDULE), self._game.layout.notes
        updates = reader.integer(8)
        passed, self._updates = 0 if self._updates is None else updates - self._updates, updates
        (whole,) = self._mean(0, [reader.integer(8)], passed)
        phases: list[Json] = []
        for name in reader.names():
            step, manual = struct.unpack("<d?", reader.take(9))
            doc = notes.get(f"phase {name}", "")
            phases.append(
                {
                    "name": name,
                    "doc": doc,
                    "rate": step and round(1 / step, 6),
                    "manual": manual,
                    "local": f"local phase {name}" in notes,
                    "systems": [],
                }
            )
        systems = []
        while reader.at < len(reader.data):
            name = read_text(reader)
            id_, phase, priority, rank, enabled, parallel, interval, *totals = _SYSTEM.unpack(
                reader.take(_SYSTEM.size)
            )
            nanoseconds, calls, visits = self._mean(id_, totals, passed)
            system = {
                "id": id_,
                "name": name or f"System {id_}",
                "doc": notes.get(f"system {name}", ""),
                "enabled": enabled,
                "parallel": parallel,
                "local": phases[phase]["local"] or f"local system {name}" in notes,
                "interval": interval,
                "reads": notes.get(f"reads {name}", "").split(),
                "writes": notes.get(f"writes {name}", "").split(),
                "milliseconds": nanoseconds / 1e6,
                "calls": calls,
                "visits": visits,
            }
            systems.append((phase, -priority, rank, system))
        for phase, _, _, system in sorted(systems, key=lambda entry: entry[:3]):
            phases[phase]["systems"].append(system)
        return {"milliseconds": whole / 1e6, "phases": phases}


def _hint(entities: Json, columns: list[Json], types: int, fixed: bool) -> str | None:
    # Each entity type has blocks of its own, so the last of each may be nearly empty.
    spare_blocks = entities["blocks"] - entities["count"] // _BLOCK - types - 1
    if spare_blocks >= max(_SPARE_BLOCKS, entities["blocks"] / 3):
        return (
            f"The entities fill {entities['occupancy']:.0%} of their blocks. "
            "game_world_compact would pack them together, which makes loops faster and frees memory."
        )
    used, reserved = (
        sum(column[key] for column in (entities, *columns)) for key in ("usedBytes", "reservedBytes")
    )
    if not fixed and reserved - used > max(_SPARE_BYTES, 2 * used):
        spare = (reserved - used) >> 20
        return f"About {spare} MB is reserved and unused. game_world_compact would free most of it."
    return None


async def memory(game: Game) -> Json:
    reader = await game.ask(Ask.MEMORY)
    total, fixed, columns = reader.integer(8), bool(reader.integer(1)), []
    for holder in (ENTITIES, *game.layout.columns, *game.layout.singletons):
        count, blocks, size, used, reserved = _COLUMN.unpack(reader.take(_COLUMN.size))
        columns.append(
            {
                "name": holder.name,
                "count": count,
                "valueBytes": size,
                "usedBytes": used,
                "reservedBytes": reserved,
                "blocks": blocks,
                "occupancy": blocks and count / (blocks * _BLOCK),
            }
        )
    entities, *components = columns
    other = total - sum(column["reservedBytes"] for column in columns)
    return {
        "bytes": total,
        "fixed": fixed,
        "entities": entities["count"],
        "blocks": entities["blocks"],
        "occupancy": entities["occupancy"],
        "hint": _hint(entities, components, sum(it.kind == "type" for it in game.layout.columns), fixed),
        "components": components,
        "handles": entities,
        "otherBytes": other,
    }
