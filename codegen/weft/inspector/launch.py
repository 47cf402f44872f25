"""Starts the server and the browser, and runs until it is interrupted."""

from __future__ import annotations

import asyncio
import contextlib
import sys
import tempfile
import threading
import webbrowser
from pathlib import Path

from weft.inspector.connection import games_directory
from weft.inspector.file_tables import read_tables
from weft.inspector.files import File
from weft.inspector.server import serving
from weft.inspector.sessions import FileSession, GameSession, Session
from weft.saves.reader import SaveError


def _open_browser(address: str, directory: str) -> None:
    """Other users can read a command line, so the browser gets a private file that leads there."""
    page = Path(directory, "inspect.html")
    page.write_text(f'<!doctype html><meta http-equiv="refresh" content="0; url={address}">')
    threading.Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()


async def _serve(session: Session, port: int, browser: bool) -> None:
    async with serving(session, port) as address:
        print(address, flush=True)
        print("The inspector is at that address. Press Ctrl+C to stop it.", file=sys.stderr)
        with contextlib.ExitStack() as stack:
            if browser:
                _open_browser(address, stack.enter_context(tempfile.TemporaryDirectory(prefix="weft-")))
            await session.run()


def launch(paths: list[Path], port: int, browser: bool) -> int:
    files = []
    for path in paths:
        try:
            files.append(File(str(path), read_tables(path.read_bytes())))
        except SaveError as error:
            print(f"{path}: error: {error}", file=sys.stderr)
            return 1
    session: FileSession | GameSession = FileSession(files) if files else GameSession(games_directory())
    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(_serve(session, port, browser))
    return 0
