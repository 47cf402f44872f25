"""The endpoints that only a running game has."""

from __future__ import annotations

import struct
from collections.abc import Awaitable, Callable

from weft.inspector import edits, figures
from weft.inspector.arguments import Arguments
from weft.inspector.browsing import MOST_ROWS, owner_of
from weft.inspector.connection import Ask, numbers, read_text, wide
from weft.inspector.game import Game
from weft.inspector.history import History
from weft.inspector.traffic import Traffic
from weft.inspector.values import Handle, Json
from weft.saves.reader import Reader

_STATUS = struct.Struct("<Q?Id?QQ?QQdd?")
_MOST_STEPS, _KEPT_HISTORIES, _GREATEST = 1_000_000, 8, 1 << 53
_DISCARD = 2


def _sentence(text: str) -> str | None:
    return f"{text[0].upper()}{text[1:]}." if text else None


def _replay(reader: Reader) -> Json:
    if reader.at == len(reader.data):
        return None
    frames = {key: reader.integer(4) for key in ("frame", "first", "end", "checked")}
    trouble = _sentence(read_text(reader))
    stretches = [{"recorded": reader.integer(8), "frame": reader.integer(4)} for _ in reader.counted()]
    return {**frames, "trouble": trouble, "stretches": stretches}


class Controls:
    def __init__(self, game: Game, id_: str) -> None:
        self.game, self._id = game, id_
        self.is_stale = False  # the game has been reloaded
        self.status: Json = None  # the latest
        self._schedule = figures.Schedule(game)
        self._traffic = Traffic(game)
        self._histories: dict[Handle, History] = {}

    async def refresh(self) -> Json:
        reader = await self.game.ask(Ask.STATUS)
        self.is_stale = reader.integer(4) != self.game.generation
        name = read_text(reader)
        frame, paused, entities, seconds, on, budget, used, has_frames, *ends, edited = _STATUS.unpack(
            reader.take(_STATUS.size)
        )
        names = "first", "last", "firstSeconds", "lastSeconds"
        refusal, read_only = _sentence(read_text(reader)), _sentence(read_text(reader))
        self.status = {
            "id": self._id,
            "name": name,
            "responding": True,
            "frame": frame,
            "seconds": seconds,
            "paused": paused,
            "entities": entities,
            "recording": {
                "on": on,
                "budget": budget,
                "bytes": used,
                **{key: end if has_frames else None for key, end in zip(names, ends, strict=True)},
                "edited": edited,
                "refusal": refusal,
                "readOnly": read_only,
            },
            "networked": bool(reader.integer(1)),
            "replay": _replay(reader),
        }
        return self.status

    async def _tell(self, kind: Ask, body: bytes) -> Json:
        await self.game.ask(kind, body)
        return await self.refresh()

    async def pause(self, given: Arguments) -> Json:
        return await self._tell(Ask.PAUSE, numbers(given.flag("paused"), 0))

    async def step(self, given: Arguments) -> Json:
        return await self._tell(Ask.PAUSE, numbers(True, given.number("frames", _MOST_STEPS)))

    async def record(self, given: Arguments) -> Json:
        return await self._tell(
            Ask.RECORD, numbers(given.flag("on")) + wide(given.number("budget", _GREATEST))
        )

    async def discard(self, _: Arguments) -> Json:
        return await self._tell(Ask.RECORD, numbers(_DISCARD) + wide(0))

    async def seek(self, given: Arguments) -> Json:
        options = (given.raw(name) is not None and given.flag(name) for name in ("nearest", "dropEdits"))
        return await self._tell(Ask.SEEK, wide(given.number("frame", _GREATEST)) + numbers(*options))

    async def branch(self, _: Arguments) -> Json:
        return await self._tell(Ask.BRANCH, b"")

    async def seek_replay(self, given: Arguments) -> Json:
        return await self._tell(Ask.SEEK_REPLAY, numbers(given.number("frame")))

    async def enable(self, given: Arguments) -> Json:
        await self.game.ask(Ask.ENABLE, numbers(given.number("id"), given.flag("enabled")))
        return {}

    async def edit(self, given: Arguments) -> Json:
        return await edits.edit(self.game, given)

    async def doomed(self, given: Arguments) -> Json:
        return await edits.doomed(self.game, given)

    async def prefabs(self, _: Arguments) -> Json:
        reader, prefabs = await self.game.ask(Ask.PREFABS), []
        while reader.at < len(reader.data):
            prefabs.append({"scene": reader.integer(4), "prefab": read_text(reader)})
        return prefabs

    async def schedule(self, _: Arguments) -> Json:
        return await self._schedule.read()

    async def memory(self, _: Arguments) -> Json:
        return await figures.memory(self.game)

    async def traffic(self, _: Arguments) -> Json:
        return await self._traffic.read()

    def _history(self, entity: Handle) -> History:
        known = self._histories.pop(entity) if entity in self._histories else None
        self._histories[entity] = known or History(self.game, entity)
        if len(self._histories) > _KEPT_HISTORIES:
            del self._histories[next(iter(self._histories))]
        return self._histories[entity]

    async def plot(self, given: Arguments) -> Json:
        entity, kind = await owner_of(self.game, given)
        place, history = self.game.layout.place(given.text("path"), kind), self._history(entity)
        return await history.update() | history.plot(place)

    async def changes(self, given: Arguments) -> Json:
        count, last = given.number("count", MOST_ROWS), given.number("last", _GREATEST, _GREATEST)
        history = self._history((await owner_of(self.game, given))[0])
        return await history.update() | {"frames": await history.changes(count, last, given.text("path", ""))}


ENDPOINTS: dict[str, Callable[[Controls, Arguments], Awaitable[Json]]] = {
    "pause": Controls.pause,
    "step": Controls.step,
    "record": Controls.record,
    "seek": Controls.seek,
    "discard": Controls.discard,
    "branch": Controls.branch,
    "seek-replay": Controls.seek_replay,
    "enable": Controls.enable,
    "edit": Controls.edit,
    "doomed": Controls.doomed,
    "prefabs": Controls.prefabs,
    "schedule": Controls.schedule,
    "memory": Controls.memory,
    "traffic": Controls.traffic,
    "plot": Controls.plot,
    "changes": Controls.changes,
}
