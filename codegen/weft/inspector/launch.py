"""Starts the server and the browser, and runs until it is interrupted."""

from __future__ import annotations

import asyncio
import contextlib
import sys
import threading
import webbrowser
from pathlib import Path

from weft.inspector.connection import games_directory
from weft.inspector.file_tables import read_tables
from weft.inspector.files import File
from weft.inspector.server import serving
from weft.inspector.sessions import FileSession, GameSession, Session
from weft.saves.reader import SaveError

_LARGE_FILE = 8 << 20


async def _serve(session: Session, port: int, browser: bool) -> None:
    async with serving(session, port) as addresses:
        print(addresses.lasting, flush=True)
        print("The inspector is at that address. Press Ctrl+C to stop it.", file=sys.stderr)
        if browser:
            threading.Thread(target=webbrowser.open, args=[addresses.single_use], daemon=True).start()
        await session.run()


def launch(paths: list[Path], port: int, browser: bool) -> int:
    files = []
    for path in paths:
        if path.stat().st_size > _LARGE_FILE:
            print(f"Reading {path}...", file=sys.stderr)
        try:
            files.append(File(str(path), read_tables(path.read_bytes())))
        except SaveError as error:
            print(f"{path}: error: {error}", file=sys.stderr)
            return 1
    session: FileSession | GameSession = FileSession(files) if files else GameSession(games_directory())
    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(_serve(session, port, browser))
    return 0
