"""One entity's recorded past: its values in each frame, and who changed them."""

from __future__ import annotations

import asyncio
import math
import struct
import time
from collections import deque
from itertools import islice, pairwise
from typing import NamedTuple

from weft.inspector.browsing import names_of
from weft.inspector.changes import Change, Digest, changes_between
from weft.inspector.connection import Ask, read_text, wide
from weft.inspector.errors import invalid
from weft.inspector.game import Game, read_holdings
from weft.inspector.layout import Place
from weft.inspector.searches import FLOATS, INTEGERS
from weft.inspector.source import ITEMS_SHOWN, Holdings
from weft.inspector.values import Handle, Json, show
from weft.saves.reader import Reader

# By WeftCause.
_CAUSES = ("system", "deed", "outside", "inspector", "timer", "rollback", "unrecorded", "compaction")
_FRAME = struct.Struct("<QQQdI")
_LEFT_OUT = struct.Struct("<IIQ")
_FETCH_SECONDS = 0.2
_MOST_NAMED = 2000


class _Observation(NamedTuple):
    cause: str
    system: str
    state: bytes


class _Blame(NamedTuple):
    change: Change
    cause: str
    system: str


class _Frame(NamedTuple):
    serial: int
    number: int
    seconds: float
    before: bytes
    observations: list[_Observation]

    @property
    def state(self) -> bytes:
        return self.observations[-1].state if self.observations else self.before


def _is_within(path: str, outer: str) -> bool:
    return path.startswith(outer) and path[len(outer) : len(outer) + 1] in ("", ".", "[", "(")


class History:
    """A copy of what the game has recorded of the entity. Only new frames are fetched, and decoded."""

    def __init__(self, game: Game, entity: Handle) -> None:
        self._game, self._entity = game, entity
        self._frames: deque[_Frame] = deque()
        self._lock = asyncio.Lock()
        self._changes: dict[int, list[_Blame]] = {}  # by serial
        self._values: dict[str, dict[int, tuple[float | None, str]]] = {}  # by path, then by serial

    async def update(self) -> dict[str, Json]:
        """Tells whether all is fetched, and what share."""
        frames, deadline = self._frames, time.monotonic() + _FETCH_SECONDS
        async with self._lock:
            while True:
                reader = await self._game.ask(
                    Ask.HISTORY, wide(self._entity.bits, frames[-1].serial if frames else 0)
                )
                oldest, newest = reader.integer(8), reader.integer(8)
                self._keep_until(newest)
                while reader.at < len(reader.data):
                    self._read_frame(reader)
                while frames and frames[0].serial < oldest:
                    self._changes.pop(frames.popleft().serial, None)
                left = newest - (frames[-1].serial if frames else 0)
                if not left or time.monotonic() > deadline:
                    return {"ready": not left, "progress": len(frames) / (len(frames) + left) if left else 1}

    def _keep_until(self, serial: int) -> None:
        while self._frames and self._frames[-1].serial > serial:
            self._changes.pop(self._frames.pop().serial, None)

    def _decode(self, state: bytes) -> Holdings | None:
        if not state:
            return None
        reader, layout = Reader(memoryview(state)), self._game.layout
        held = read_holdings(reader, layout)
        for owner, first, digest in _LEFT_OUT.iter_unpack(state[reader.at :]):
            held[f"{layout.by_id(owner).name}[{first} and later]"] = Digest(digest)
        return held

    def _read_frame(self, reader: Reader) -> None:
        serial, older, number, seconds, size = _FRAME.unpack(reader.take(_FRAME.size))
        rest, observations = Reader(reader.take(size)), []
        while rest.at < len(rest.data):
            cause, system = _CAUSES[rest.integer(1)], read_text(rest)
            observations.append(_Observation(cause, system, bytes(rest.take(rest.integer(4)))))
        self._keep_until(older)
        before = self._frames[-1].state if self._frames else observations[0].state
        self._frames.append(_Frame(serial, number, seconds, before, observations))

    def _point(self, place: Place, state: bytes) -> tuple[float | None, str]:
        value = place.value_in((self._decode(state) or {}).get(place.holder.name))
        if value is None:
            return None, ""
        if place.kind == "struct":
            length = math.hypot(*map(float, value.values()))
            return (length if math.isfinite(length) else None), f"{length:.7g}"
        value = value["count"] if isinstance(value, dict) else value
        return (float(value) if math.isfinite(float(value)) else None), show(value)

    def plot(self, place: Place) -> dict[str, Json]:
        """A struct of numbers counts as a vector, and gives its length."""
        parts = (
            [field.type.kind for field in place.type.fields] if place.type and place.kind == "struct" else []
        )
        is_vector = parts and all(kind in (*FLOATS, *INTEGERS) for kind in parts)
        if not is_vector and place.kind not in (*FLOATS, *INTEGERS, "bool", "list"):
            raise invalid(f"{place.path} is no number, so it cannot be plotted.")
        if (place.item or 0) >= ITEMS_SHOWN:
            raise invalid(f"Only the first {ITEMS_SHOWN} items of a list can be plotted.")
        known, values = self._values.get(place.path, {}), {}
        point: tuple[float | None, str] | None = None
        for frame in self._frames:
            if frame.observations or not point:
                point = known.get(frame.serial) or self._point(place, frame.state)
            values[frame.serial] = point
        self._values[place.path] = values
        frames = {frame.number: frame for frame in self._frames}
        return {
            "frames": list(frames),
            "seconds": [round(frame.seconds, 3) for frame in frames.values()],
            "values": [values[frame.serial][0] for frame in frames.values()],
            "texts": [values[frame.serial][1] for frame in frames.values()],
        }

    def _changes_in(self, frame: _Frame) -> list[_Blame]:
        if frame.serial not in self._changes:
            states = map(self._decode, (frame.before, *(it.state for it in frame.observations)))
            self._changes[frame.serial] = [
                _Blame(change, it.cause, it.system)
                for it, (before, after) in zip(frame.observations, pairwise(states), strict=True)
                for change in changes_between(before, after)
            ]
        return self._changes[frame.serial]

    async def changes(self, count: int, last: int, path: str) -> list[Json]:
        """Entities have the names of the frame that is shown."""
        by_frame: dict[int, tuple[float, list[_Blame]]] = {}
        for frame in reversed(self._frames):
            changes = self._changes_in(frame) if frame.observations and frame.number <= last else []
            if found := [it for it in changes if not path or _is_within(it.change.path, path)]:
                by_frame.setdefault(frame.number, (frame.seconds, []))[1][:0] = found
            if len(by_frame) > count:
                break
        shown = list(islice(by_frame.items(), count))
        mentioned = dict.fromkeys(
            handle
            for _, (_, blames) in shown
            for it in blames
            for before in (True, False)
            for handle in it.change.mentioned(before=before)
        )
        names = await names_of(self._game, islice(mentioned, _MOST_NAMED))
        return [
            {
                "frame": number,
                "seconds": seconds,
                "changes": [
                    it.change.shown(names, names) | {"by": it.cause, "system": it.system} for it in blames
                ],
            }
            for number, (seconds, blames) in shown
        ]
