"""The web server. Only this file needs aiohttp."""

from __future__ import annotations

import json
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple

from aiohttp import web

from weft.inspector.arguments import Arguments
from weft.inspector.errors import RequestError, invalid
from weft.inspector.sessions import Session
from weft.saves.reader import SaveError

_PAGE = Path(__file__).with_name("page")
# Not left to the system's table, which on Windows may call a script plain text.
_CONTENT_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data: blob:; "
    "frame-ancestors 'none'; base-uri 'none'; form-action 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_STATUSES = {"invalid": 400, "forbidden": 403, "dead": 404, "no-game": 503, "busy": 504}
_LONGEST_REQUEST = 8 << 20


class Addresses(NamedTuple):
    lasting: str  # holds the token
    single_use: str  # holds a ticket


def _bears(request: web.Request, secret: str | None) -> bool:
    given = request.headers.get("Authorization", "").encode(errors="replace")
    return secret is not None and secrets.compare_digest(given, f"Bearer {secret}".encode())


class _Server:
    def __init__(self, session: Session) -> None:
        self.token = secrets.token_hex(32)
        self.ticket = secrets.token_hex(32)
        self.hosts: set[str] = set()
        self._ticket_token: str | None = None
        self._is_ticket_used = False
        self._session = session
        self._files = {
            path.relative_to(_PAGE).as_posix(): path
            for path in _PAGE.rglob("*")
            if path.suffix in _CONTENT_TYPES
        }

    def _check_sender(self, request: web.Request) -> None:
        """Another site reaches this server under its own name, or says in Origin that it is another."""
        host = request.headers.get("Host")
        if host not in self.hosts or request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            raise RequestError("forbidden", "Only the inspector's own page may ask.")

    @web.middleware
    async def guard(
        self, request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
    ) -> web.StreamResponse:
        try:
            self._check_sender(request)
            response = await handler(request)
        except SaveError as error:
            response = web.json_response(
                {"code": "refused", "message": f"This cannot be read: {error}."}, status=409
            )
        except RequestError as error:
            response = web.json_response(
                {"code": error.code, "message": str(error)}, status=_STATUSES.get(error.code, 409)
            )
        response.headers.update(_HEADERS)
        return response

    async def page(self, request: web.Request) -> web.Response:
        path = self._files.get(request.match_info["path"] or "index.html")
        if not path:
            raise web.HTTPNotFound()
        return web.Response(body=path.read_bytes(), content_type=_CONTENT_TYPES[path.suffix], charset="utf-8")

    async def redeem(self, request: web.Request) -> web.Response:
        """Other users can read the ticket on the browser's command line, so a second use ends the first."""
        if _bears(request, self.ticket):
            self._ticket_token = None if self._is_ticket_used else secrets.token_hex(32)
            self._is_ticket_used = True
            if self._ticket_token:
                return web.json_response({"token": self._ticket_token})
        raise RequestError("forbidden", "The ticket is used. Open the address that weft inspect has printed.")

    async def api(self, request: web.Request) -> web.Response:
        if not (_bears(request, self.token) or _bears(request, self._ticket_token)):
            raise RequestError(
                "forbidden", "The token is wrong. Open the address that weft inspect has printed."
            )
        try:
            members = json.loads(await request.read())
        except (ValueError, RecursionError) as error:
            raise invalid("The request is not JSON.") from error
        except web.HTTPRequestEntityTooLarge as error:
            raise invalid("The request is too long.") from error
        return web.json_response(await self._session.answer(request.match_info["name"], Arguments(members)))


@asynccontextmanager
async def serving(session: Session, port: int) -> AsyncIterator[Addresses]:
    """Port 0 is any that is free."""
    server = _Server(session)
    application = web.Application(middlewares=[server.guard], client_max_size=_LONGEST_REQUEST)
    application.add_routes(
        [
            web.post("/api/ticket", server.redeem),
            web.post("/api/{name}", server.api),
            web.get("/{path:.*}", server.page),
        ]
    )
    runner = web.AppRunner(application, access_log=None)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", port).start()
        port = runner.addresses[0][1]
        server.hosts = {f"127.0.0.1:{port}", f"localhost:{port}"}
        page = f"http://127.0.0.1:{port}/"
        yield Addresses(f"{page}#token={server.token}", f"{page}#ticket={server.ticket}")
    finally:
        await runner.cleanup()
