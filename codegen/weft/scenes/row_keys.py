"""The keys of rows that a scene may refer to: its own, and those of its imports."""

from __future__ import annotations

from weft import limits
from weft.checks.types import PREFAB
from weft.diagnostics import Report
from weft.model import Name
from weft.syntax.nodes import Text
from weft.wording import closest, quote

_MOST_COMPARED = 1_000_000  # for suggestions, in one run


def key_bytes(key: str) -> bytes:
    """As it is packed. One that was reported as too long gives some bytes."""
    data = key.encode()[: limits.ROW_KEY_BYTES]
    return bytes((len(data),)) + data


def key_fault(key: str) -> str:
    if not key or "\0" in key:
        return "a key cannot be empty, or hold a zero byte"
    too_long = len(key.encode()) > limits.ROW_KEY_BYTES
    return f"a key may have at most {limits.ROW_KEY_BYTES} bytes" if too_long else ""


class RowKeys:
    """Tables go by their declared names."""

    def __init__(self, report: Report) -> None:
        self._report = report
        self.known: dict[str, set[str]] = {}
        self.renamed: dict[tuple[str, str], str] = {}  # by table and former key
        self._compared = 0

    def reference(self, table: Name, key: Text, what: str) -> bytes:
        name = table.declared
        if key.value not in self.known.get(name, ()):
            noun = "no prefab" if name == PREFAB else f"no row of '{name}'"
            message = f"{what} is {quote(key.value)}, which is {noun}"
            self._report.error(key.location, message, self._cure(name, key.value))
        return key_bytes(key.value)

    def _cure(self, table: str, key: str) -> str:
        known = self.known.get(table, set())
        if now := self.renamed.get((table, key)):
            return f"it is now called {quote(now)}"
        if self._compared < _MOST_COMPARED:
            self._compared += len(known)
            if meant := closest(key, sorted(known)):
                return f"did you mean {quote(meant)}?"
        return f"declare it under '{'prefabs' if table == PREFAB else 'tables'}', or import its file"
