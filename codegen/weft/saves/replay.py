"""Reads a replay, as docs/reference/replay-format.md specifies it, and writes it as JSON."""

from __future__ import annotations

import json
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from weft.saves.checksum import checksum
from weft.saves.json_text import write_json
from weft.saves.reader import Reader, SaveError, damaged, open_save
from weft.saves.values import NUMBERS, Codec, Write, read_fields
from weft.saves.world import World, read_save

REPLAY_MAGIC = b"\x89WEFR\r\n\x1a"
VERSION = 1
START, KEYFRAME, FRAMES, END = range(1, 5)

_HEAD = struct.Struct("<BII")
_CHECKSUM_SIZE = 8


class Part(NamedTuple):
    kind: int
    frame: int
    body: memoryview


class Change(NamedTuple):
    frame: int
    player: int
    value: bytes | None  # None: the player is not present


class _Bits:
    def __init__(self, data: memoryview) -> None:
        self._data, self._at = data, 0

    def take(self, count: int) -> int:
        start, self._at = self._at, self._at + count
        if self._at > 8 * len(self._data):
            raise damaged("input is missing")
        word = int.from_bytes(self._data[start // 8 : (self._at + 7) // 8], "little")
        return word >> start % 8 & (1 << count) - 1


class Run:
    """A part of frames."""

    def __init__(self, part: Part) -> None:
        reader = Reader(part.body)
        self.frames = range(part.frame, part.frame + reader.integer(2))
        self.checks = reader.integer((len(self.frames) + 7) // 8).bit_count()
        reader.take(4 * self.checks)
        self._input = part.body[reader.at :]

    def changes(self, players: int) -> Iterator[Change]:
        """From nobody being present."""
        bits = _Bits(self._input)
        latest: dict[int, bytes] = {}
        for frame in self.frames:
            for player in range(players if bits.take(1) else 0):
                if not bits.take(1):
                    continue
                if not bits.take(1):
                    yield Change(frame, player, None)
                    continue
                value = latest.get(player, b"")
                if bits.take(1):
                    length = bits.take(16)
                    value = value[:length].ljust(length, b"\0")
                if bits.take(1):
                    value = bytes(bits.take(8) if bits.take(1) else byte for byte in value)
                latest[player] = value
                yield Change(frame, player, value)


@dataclass
class Replay:
    version: int
    rate: float
    players: int
    tables: list[str]
    pad: Codec
    parts: list[Part]
    runs: list[Run]
    state: World

    def changes(self) -> Iterator[Change]:
        """By frame, and then by player."""
        known: dict[int, bytes | None] = {}
        for run in self.runs:
            given = {(each.frame, each.player): each.value for each in run.changes(self.players)}
            for player in known:
                given.setdefault((run.frames.start, player), None)
            for (frame, player), value in sorted(given.items()):
                if value != known.get(player):
                    known[player] = value
                    yield Change(frame, player, value)


def _parts(data: memoryview) -> Iterator[Part]:
    """Up to the first that is unfinished."""
    while len(data) >= _HEAD.size + _CHECKSUM_SIZE:
        kind, frame, size = _HEAD.unpack_from(data)
        end = _HEAD.size + size + _CHECKSUM_SIZE
        is_save = kind in (START, KEYFRAME)
        summed = _HEAD.size if is_save else end - _CHECKSUM_SIZE
        if end > len(data) or checksum(data[:summed]) != Reader(data, summed).integer(_CHECKSUM_SIZE):
            return
        yield Part(kind, frame, data[end - size : end] if is_save else data[_HEAD.size : summed])
        data = data[end if kind != END else len(data) :]


def _read_replay(data: bytes) -> Replay:
    length = max(int.from_bytes(data[12:20], "little"), 20)
    version, header = open_save(data[:length], REPLAY_MAGIC, VERSION)
    rate, players = NUMBERS["f32"].decode(header), header.integer(4)
    header.take(16)
    tables = [name for name in header.names() if header.take(8)]
    fields = read_fields(header).fields
    header.finish()
    if len(fields) != 1 or not 0 < rate < float("inf"):
        raise damaged("its header is malformed")
    parts = list(_parts(memoryview(data)[length:]))
    if not parts or parts[0].kind != START:
        raise SaveError("it ends before its first state")
    runs = [Run(part) for part in parts if part.kind == FRAMES]
    replay = Replay(
        version, rate, players, tables, fields[0][1], parts, runs, read_save(bytes(parts[0].body))
    )
    for change in replay.changes():
        if change.value is not None:
            reader = Reader(memoryview(change.value))
            replay.pad.check(reader, 1)
            reader.finish()
    return replay


def read_replay(data: bytes) -> Replay:
    try:
        return _read_replay(data)
    except SaveError as error:
        raise SaveError(str(error).replace("the save", "the replay")) from error


def write_replay(replay: Replay, out: Write) -> None:
    first = replay.parts[0].frame
    end = replay.runs[-1].frames.stop if replay.runs else first
    summary = {
        "replay_format": replay.version,
        "rate": replay.rate,
        "players": replay.players,
        "first": first,
        "end": end,
        "seconds": round((end - first) / replay.rate, 3),
        "cut_short": replay.parts[-1].kind != END,
        "checks": sum(run.checks for run in replay.runs),
        "starts": [part.frame for part in replay.parts if part.kind == START],
        "keyframes": [part.frame for part in replay.parts if part.kind == KEYFRAME],
        "tables": replay.tables,
    }
    out("{" + "".join(f'\n  "{key}": {json.dumps(value)},' for key, value in summary.items()))
    out('\n  "changes": [')
    for index, change in enumerate(replay.changes()):
        out(f'{"," if index else ""}\n    {{"frame": {change.frame}, "player": {change.player}, "input": ')
        if change.value is None:
            out("null")
        else:
            pieces: list[str] = []
            replay.pad.write(Reader(memoryview(change.value)), pieces.append, "\n")
            out(" ".join(line.strip() for line in "".join(pieces).split("\n")))
        out("}")
    out('\n  ],\n  "state": ')
    write_json(replay.state, lambda text: out(text.replace("\n", "\n  ")))
    out("\n}\n")
