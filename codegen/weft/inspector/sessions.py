"""What the server shows: whichever game is running, or one or two files."""

from __future__ import annotations

import asyncio
import contextlib
from pathlib import Path
from typing import Protocol

from weft.inspector import browsing, controls
from weft.inspector.arguments import Arguments
from weft.inspector.comparison import Comparison
from weft.inspector.connection import (
    Ask,
    Connection,
    GameFile,
    NotAttachedError,
    connect,
    find_games,
)
from weft.inspector.controls import Controls
from weft.inspector.errors import RequestError, invalid
from weft.inspector.files import File
from weft.inspector.game import Game
from weft.inspector.probes import Probes
from weft.inspector.values import Json

_LOOK_SECONDS, _STATUS_SECONDS, _RESPONDING_SECONDS = 0.1, 0.25, 1.5
_NO_STATUS: dict[str, Json] = {
    "run": 0,
    "schemaVersion": 0,
    "game": None,
    "games": [],
    "files": [],
    "directory": "",
    "problem": None,
}


class Session(Protocol):
    async def answer(self, endpoint: str, given: Arguments) -> Json: ...

    async def run(self) -> None:
        """Does its work in the background, until it is cancelled."""


def _unknown(endpoint: str) -> RequestError:
    return invalid(f"There is no endpoint {endpoint!r} here.")


class FileSession:
    def __init__(self, files: list[File]) -> None:
        self._files = files
        self._comparison = Comparison(*files) if len(files) == 2 else None

    async def run(self) -> None:
        await asyncio.Event().wait()

    async def answer(self, endpoint: str, given: Arguments) -> Json:
        if endpoint == "status":
            files = [{"name": file.name, "entities": len(file.tables.entities)} for file in self._files]
            return _NO_STATUS | {"state": "file", "files": files}
        if endpoint == "differences" and self._comparison:
            return await self._comparison.differences(given)
        if endpoint == "twin" and self._comparison:
            return await self._comparison.twin(given)
        if endpoint in browsing.ENDPOINTS:
            return await browsing.ENDPOINTS[endpoint](
                self._files[given.number("file", len(self._files) - 1, 0)], given
            )
        if endpoint in controls.ENDPOINTS or endpoint == "attach":
            raise RequestError("read-only", "That needs a running game, and this is a file.")
        raise _unknown(endpoint)


class GameSession:
    def __init__(self, directory: Path) -> None:
        self._directory = directory
        self._controls: Controls | None = None
        self._set_aside: dict[str, Controls] = {}  # still connected, so that they keep their recordings
        self._run = self._schema_version = 0
        self._wanted = ""
        self._unusable: dict[Path, str] = {}  # each with the reason
        self._probes = Probes()
        self._problem: str | None = None
        self._refreshing: asyncio.Task[None] | None = None

    def _attached(self) -> Controls | None:
        return self._controls if self._controls and self._controls.game.connection.is_open else None

    async def _adopt(self, connection: Connection, id_: str) -> None:
        adopted = Controls(Game(connection, await connection.ask(Ask.SCHEMA, 0)), id_)
        await adopted.refresh()
        self._show(adopted)

    def _show(self, chosen: Controls) -> None:
        self._run += not self._controls or self._controls.game.connection is not chosen.game.connection
        self._schema_version += 1
        self._controls = chosen

    async def _try(self, game: GameFile) -> str | None:
        """Returns the problem, if there is one."""
        known, connection = self._set_aside.pop(game.path.stem, None), None
        if known and known.game.connection.is_open:
            self._show(known)
            return None
        try:
            if game.path not in self._unusable and (connection := await connect(game)):
                await self._adopt(connection, game.path.stem)
        except NotAttachedError as error:
            if error.lasting:
                self._unusable[game.path] = str(error)
            return str(error)
        except RequestError as error:
            if connection:
                connection.close()
            return str(error)
        return self._unusable.get(game.path)

    async def _look(self) -> None:
        games = sorted(find_games(self._directory), key=lambda it: it.path.stem != self._wanted)
        known = [it for it in games if it.path.stem in self._set_aside or it.path in self._unusable]
        listening = await self._probes.listening([it for it in games if it not in known])
        problem = None
        for game in games:
            if not self._attached() and game in known + listening:
                problem = await self._try(game) or problem
        self._problem = None if self._attached() else problem

    async def run(self) -> None:
        try:
            while True:
                if not self._attached():
                    await self._look()
                await asyncio.sleep(_LOOK_SECONDS)
        finally:
            for each in filter(None, (self._controls, *self._set_aside.values())):
                each.game.connection.close()

    async def _refresh(self, attached: Controls) -> None:
        with contextlib.suppress(RequestError):
            await attached.refresh()
            if attached.is_stale and attached is self._controls:
                await self._adopt(attached.game.connection, attached.status["id"])

    async def _status(self) -> Json:
        responding = True
        if attached := self._attached():
            if not self._refreshing or self._refreshing.done():
                self._refreshing = asyncio.create_task(self._refresh(attached))
            await asyncio.wait([self._refreshing], timeout=_STATUS_SECONDS)
            responding = attached.game.connection.silent_seconds() < _RESPONDING_SECONDS
        attached = self._attached()
        return _NO_STATUS | {
            "state": "connected" if attached else "disconnected" if self._run else "waiting",
            "run": self._run,
            "schemaVersion": self._schema_version,
            "game": attached.status | {"responding": responding} if attached else None,
            "games": [{"id": game.path.stem, "name": game.name} for game in find_games(self._directory)],
            "directory": str(self._directory),
            "problem": self._problem,
        }

    async def answer(self, endpoint: str, given: Arguments) -> Json:
        if endpoint == "status":
            return await self._status()
        attached = self._attached()
        if endpoint == "attach":
            if given.text("id") not in (game.path.stem for game in find_games(self._directory)):
                raise invalid("That game is not running any more.")
            self._wanted = given.text("id")
            if attached and attached.status["id"] != self._wanted:
                self._set_aside[attached.status["id"]] = attached
                self._controls = None
            return {}
        if endpoint not in browsing.ENDPOINTS and endpoint not in controls.ENDPOINTS:
            raise _unknown(endpoint)
        if not attached:
            raise RequestError("no-game", "No game is connected.")
        if endpoint in controls.ENDPOINTS:
            if given.number("run", default=self._run) != self._run:
                raise RequestError("no-game", "That was meant for a game which is not shown any more.")
            return await controls.ENDPOINTS[endpoint](attached, given)
        return await browsing.ENDPOINTS[endpoint](attached.game, given)
