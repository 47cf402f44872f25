"""Tells which games still listen. Windows takes seconds to refuse a connection, so none waits for another."""

from __future__ import annotations

import asyncio
import contextlib
from pathlib import Path

from weft.inspector.connection import GameFile, open_stream

_AWAITED_SECONDS, _LONGEST_SECONDS = 0.25, 10


async def _may_listen(game: GameFile) -> bool:
    """Only a refusal tells that it has gone, and then its file is removed."""
    with contextlib.suppress(OSError, asyncio.TimeoutError):
        if not (stream := await asyncio.wait_for(open_stream(game), _LONGEST_SECONDS)):
            return False
        stream[1].close()
    return True


class Probes:
    def __init__(self) -> None:
        self._running: dict[Path, asyncio.Task[bool]] = {}

    async def listening(self, games: list[GameFile]) -> list[GameFile]:
        """Leaves out those that are slow to tell. Their probes go on, and count in a later call."""
        tasks = {it.path: self._running.get(it.path) or asyncio.create_task(_may_listen(it)) for it in games}
        if tasks:
            await asyncio.wait(tasks.values(), timeout=_AWAITED_SECONDS)
        self._running = {path: task for path, task in tasks.items() if not task.done()}
        return [it for it in games if tasks[it.path].done() and tasks[it.path].result()]
