"""Text, as a scene file holds it."""

import re
from typing import NamedTuple

# What no reader of YAML takes for anything but text.
_PLAIN = re.compile(r"(?!(null|true|false|yes|no|on|off)\Z)[a-z_][\w/]*", re.ASCII | re.IGNORECASE)


def text_as_yaml(text: str) -> str:
    if _PLAIN.fullmatch(text):
        return text
    escaped = (f"\\{c}" if c in '"\\' else c if c.isprintable() else ascii(c)[1:-1] for c in text)
    return f'"{"".join(escaped)}"'


class Verbatim(NamedTuple):
    """YAML that is printed as it is."""

    text: str
