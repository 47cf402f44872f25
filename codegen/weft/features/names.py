"""The C names that the output declares, read off the templates' text.

A name that is newer than release 1.0.0, and that a schema could already produce, is printed under
`{% if is_free(GAME ~ "_NAME") %}`. It claims nothing: the schema keeps the name, and the new one is left out.
"""

from __future__ import annotations

import re
from collections.abc import Container, Iterator
from functools import cache

from weft import features, locations
from weft.model import Name, Prefix


def _endings(template: str, variable: str, pattern: str) -> list[str]:
    """What follows `{{ variable }}` wherever that makes a whole name."""
    optional = re.findall(rf'is_free\({variable} ~ "(\w+)"\)', template)
    found = re.findall(rf"{{{{ {variable} }}}}({pattern})(?![\w{{])", template)
    return [ending for ending in dict.fromkeys(found) if ending not in optional]


@cache
def _templates() -> dict[str, str]:
    root = locations.TEMPLATES
    return {path.relative_to(root).as_posix(): path.read_text("utf-8") for path in sorted(root.rglob("*.j2"))}


@cache
def _verbs(templates: tuple[str, ...]) -> list[str]:
    return _endings("".join(_templates()[name] for name in templates), "name", r"_\w+")


def fixed_identifiers(prefix: Prefix) -> Iterator[str]:
    """What any schema's output may declare. No declaration can be named like GameEntity_Type."""
    text = "".join(_templates().values())
    yield from (prefix.type + ending for ending in _endings(text, "Game", "[A-Za-z]+"))
    yield from (prefix.function + ending for ending in _endings(text, "game", r"_\w+"))
    yield from (prefix.macro + ending for ending in _endings(text, "GAME", r"_\w+"))


def shared_identifiers(prefix: Prefix) -> Iterator[str]:
    """As fixed_identifiers, with the optional names and with types like GameEntity_Type."""
    text = "".join(_templates().values())
    for start, variable in (prefix.type, "Game"), (prefix.function, "game"), (prefix.macro, "GAME"):
        yield from (start + ending for ending in re.findall(rf"{{{{ {variable} }}}}(\w+)(?![\w{{])", text))


def identifiers(section: str, name: Name, prefix: Prefix, keys: Container[str] = ()) -> Iterator[str]:
    """What the output may declare for one entry of a section, which has these keys."""
    keyed = (template for key, template in features.SECTIONS[section].keyed_templates.items() if key in keys)
    if features.SECTIONS[section].has_type:
        yield name.type
    yield from (name.function + verb for verb in _verbs((*features.SECTIONS[section].templates, *keyed)))
    for kind in features.SECTIONS[section].ids:
        yield "_".join(filter(None, (prefix.macro, kind, name.upper)))
