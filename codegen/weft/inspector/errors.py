"""A request that fails. page/api.js lists the codes."""

from typing import Literal

Code = Literal["invalid", "dead", "refused", "no-game", "busy", "read-only", "forbidden"]


class RequestError(Exception):
    def __init__(self, code: Code, message: str) -> None:
        super().__init__(message)
        self.code = code


def invalid(message: str) -> RequestError:
    return RequestError("invalid", message)
