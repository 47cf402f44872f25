"""Finding games, and exchanging messages with one. docs/reference/inspector-protocol.md specifies both."""

from __future__ import annotations

import asyncio
import contextlib
import os
import re
import secrets
import struct
import time
from collections import deque
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from weft.inspector.errors import Code, RequestError
from weft.saves.reader import Reader

_PROTOCOL = 2
_GAME_FILE = re.compile(rb"(\d{1,5})\n(.{32})(.{32})\n(.*)\n", re.DOTALL)
_CODES: dict[int, Code] = {1: "invalid", 2: "dead"}
_GREETING_SECONDS, _ANSWER_SECONDS = 2, 10
_LONGEST_ANSWER = 64 << 20


class Ask(IntEnum):
    STATUS = 0
    SCHEMA = 1
    COUNTS = 2
    LOOKUP = 3
    CELLS = 4
    ENTITY = 5
    ITEMS = 6
    LINKS = 7
    SEARCH = 8
    SAVE = 9
    PREFABS = 10
    SCHEDULE = 11
    MEMORY = 12
    PAUSE = 13
    ENABLE = 14
    RECORD = 15
    SEEK = 16
    BRANCH = 17
    HISTORY = 18
    SET = 19
    SPLICE = 20
    CHANGE = 21
    SPAWN = 22
    TIMERS = 23
    ROWS = 24
    SEEK_REPLAY = 25
    TRAFFIC = 26
    TREES = 27


class GameFile(NamedTuple):
    path: Path
    port: int
    password: bytes
    proof: bytes
    name: str


class NotAttachedError(Exception):
    """The game is there, but cannot be used. The message says why."""

    def __init__(self, message: str, *, lasting: bool) -> None:
        super().__init__(message)
        self.lasting = lasting


def games_directory() -> Path:
    if chosen := os.getenv("WEFT_INSPECTOR_DIR"):
        return Path(chosen)
    return (Path(os.environ["LOCALAPPDATA"]) if os.name == "nt" else Path.home() / ".cache") / "weft/games"


def find_games(directory: Path) -> list[GameFile]:
    """Newest first. A game that has crashed is still among them."""
    found = []
    for path in directory.glob("*.game"):
        with contextlib.suppress(OSError):
            match = _GAME_FILE.fullmatch(path.read_bytes())
            if match and int(match[1]) < 1 << 16:
                game = GameFile(path, int(match[1]), match[2], match[3], match[4].decode(errors="replace"))
                found.append((path.stat().st_mtime_ns, game))
    return [game for _, game in sorted(found, reverse=True)]


async def open_stream(game: GameFile) -> tuple[asyncio.StreamReader, asyncio.StreamWriter] | None:
    """If the game has gone, removes its file and returns None."""
    try:
        return await asyncio.open_connection("127.0.0.1", game.port)
    except ConnectionRefusedError:
        game.path.unlink(missing_ok=True)
        return None


def read_text(reader: Reader) -> str:
    """Ended by a zero byte."""
    match = re.compile(rb"[^\0]*").match(reader.data, reader.at)
    return str(reader.take(len(match[0] if match else b"") + 1)[:-1], errors="replace")


def numbers(*values: int) -> bytes:
    """Each of 4 bytes."""
    return struct.pack(f"<{len(values)}I", *values)


def wide(*values: int) -> bytes:
    """Each of 8 bytes."""
    return struct.pack(f"<{len(values)}Q", *values)


class Connection:
    """Requests may overlap. The game answers them in order."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer
        self._waiting: deque[tuple[float, asyncio.Future[bytes | None]]] = deque()
        self._receiving = asyncio.create_task(self._receive())

    @property
    def is_open(self) -> bool:
        return not self._receiving.done()

    def silent_seconds(self) -> float:
        """How long the oldest request has been waiting."""
        return time.monotonic() - self._waiting[0][0] if self._waiting else 0

    def close(self) -> None:
        self._writer.transport.abort()

    async def _receive(self) -> None:
        try:
            with contextlib.suppress(OSError, asyncio.IncompleteReadError):
                while (
                    size := int.from_bytes(await self._reader.readexactly(4), "little")
                ) <= _LONGEST_ANSWER and self._waiting:
                    answer = await self._reader.readexactly(size)
                    self._waiting.popleft()[1].set_result(answer)
        finally:
            self.close()
            for _, future in self._waiting:
                future.set_result(None)

    async def ask(self, kind: Ask, generation: int, body: bytes = b"") -> Reader:
        if self.is_open and self.silent_seconds() > _ANSWER_SECONDS:
            raise RequestError("busy", "The game is not answering. It may be stopped, or call no update.")
        answer = None
        if self.is_open:
            future: asyncio.Future[bytes | None] = asyncio.get_running_loop().create_future()
            self._waiting.append((time.monotonic(), future))
            self._writer.write(numbers(8 + len(body), kind, generation) + body)
            if not (await asyncio.wait([future], timeout=_ANSWER_SECONDS))[0]:
                raise RequestError(
                    "busy", "The game has not answered. It will do what was asked if it goes on."
                )
            answer = future.result()
        if not answer:
            raise RequestError("no-game", "The game has gone.")
        reader = Reader(memoryview(answer), 1)
        if answer[0]:
            message = read_text(reader)
            raise RequestError(_CODES.get(answer[0], "refused"), f"{message[:1].upper()}{message[1:]}.")
        return reader


async def _greet(game: GameFile) -> Connection | None:
    stream = await open_stream(game)
    if not stream:
        return None
    reader, writer = stream
    try:
        writer.write(game.password)
        greeting = await reader.readexactly(len(game.proof) + 4)
        if not secrets.compare_digest(greeting[:-4], game.proof):
            raise NotAttachedError(f"What listens on the port of {game.name} is not that game.", lasting=True)
        if greeting[-4:] != numbers(_PROTOCOL):
            raise NotAttachedError(f"{game.name} was built with another version of Weft.", lasting=True)
    except BaseException:
        writer.close()
        raise
    return Connection(reader, writer)


async def connect(game: GameFile) -> Connection | None:
    """None if the game has gone."""
    try:
        return await asyncio.wait_for(_greet(game), _GREETING_SECONDS)
    except (asyncio.TimeoutError, OSError, asyncio.IncompleteReadError) as error:
        causes = "it may be stopped, call no update, or have another inspector attached"
        raise NotAttachedError(f"{game.name} does not answer: {causes}.", lasting=False) from error
