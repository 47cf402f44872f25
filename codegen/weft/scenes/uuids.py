"""UUIDs as a scene writes them."""

from __future__ import annotations

import re

PATTERN = "-".join(f"[0-9a-fA-F]{{{digits}}}" for digits in (8, 4, 4, 4, 12))
_UUID = re.compile(PATTERN)


def parse_uuid(text: str) -> bytes | None:
    """None for any other text, and for the nil UUID, which no entity has."""
    uuid = bytes.fromhex(text.replace("-", "")) if _UUID.fullmatch(text) else b""
    return uuid if any(uuid) else None
