"""The names that a module's header gives to those of the game's header."""

from __future__ import annotations

import re

from weft.model import Module, Schema

_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
# GameHit_Row is public, and GameHit_next serves a macro.
_TYPE = re.compile(r"([A-Za-z0-9]+)(?:_([A-Za-z])\w*)?")


def aliases(schema: Schema, module: Module, header: str) -> dict[str, str]:
    """By the module's name, in the header's order."""
    found = {}
    for name in dict.fromkeys(re.findall(r"\w+", _COMMENT.sub(" ", header))):
        type_ = _TYPE.fullmatch(name) if name.startswith(schema.prefix.type) else None
        if name in module.names:
            public = not (type_ and type_[2] and type_[2].islower())
        else:
            public = bool(type_ and type_[2] and type_[2].isupper() and type_[1] in module.types)
        if public and name != f"{schema.prefix.macro}_WEFT_H":
            found[module.own_name(name, schema.prefix)] = name
    return {own: name for own, name in found.items() if own != name}
