"""Where a session's bytes go."""

from __future__ import annotations

import struct
from typing import NamedTuple

from weft.inspector.connection import Ask, read_text
from weft.inspector.game import Game
from weft.inspector.values import Json
from weft.saves.reader import Reader

_HEAD = struct.Struct("<Qd")
_CONNECTION = struct.Struct("<IddQQQ")
_SERVER = 0xFFFFFFFF


class _Totals(NamedTuple):
    round_trip: float
    loss: float
    dropped: int
    received: int
    sent: int
    bits: dict[str, int]  # by component, singleton or event


def _read_connections(reader: Reader) -> dict[int, _Totals]:
    connections = {}
    while reader.at < len(reader.data):
        number, round_trip, loss, dropped, received, sent = _CONNECTION.unpack(reader.take(_CONNECTION.size))
        bits = {}
        while name := read_text(reader):
            bits[name] = reader.integer(8)
        connections[number] = _Totals(round_trip, loss, dropped, received, sent, bits)
    return connections


def _machine(number: int, now: _Totals, before: _Totals, seconds: float) -> Json:
    def amount(total: float, earlier: float) -> Json:
        return {"total": total, "rate": max(total - earlier, 0) / seconds if seconds > 0 else 0}

    return {
        "player": None if number == _SERVER else number,
        "roundTrip": now.round_trip,
        "loss": now.loss,
        "dropped": now.dropped,
        "received": amount(now.received, before.received),
        "sent": amount(now.sent, before.sent),
        "items": {name: amount(bits / 8, before.bits.get(name, 0) / 8) for name, bits in now.bits.items()},
    }


class Traffic:
    """The game keeps totals, so each rate is the difference from the answer before."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._steps = 0
        self._connections: dict[int, _Totals] = {}

    async def read(self) -> Json:
        reader = await self._game.ask(Ask.TRAFFIC)
        if reader.at == len(reader.data):
            self._connections = {}
            return {"machines": []}
        steps, rate = _HEAD.unpack(reader.take(_HEAD.size))
        before, seconds = self._connections, (steps - self._steps) / rate
        self._steps, self._connections = steps, _read_connections(reader)
        return {
            "machines": [
                _machine(number, now, before.get(number, now), seconds)
                for number, now in self._connections.items()
            ]
        }
