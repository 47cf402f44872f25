"""The JSON Schema for editors, from the features' keys. Running this module writes it to the path given."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable
from pathlib import Path

from weft import features, limits
from weft.checks import spelling
from weft.features import core, sessions, shapes, states, tables, via
from weft.features.descriptor import Key, Section, Shape


def _key(key: Key) -> Shape:
    if not key.help:
        return key.shape
    # Beside a reference, a draft 7 reader ignores everything else.
    return {"description": key.help, **({"allOf": [key.shape]} if "$ref" in key.shape else key.shape)}


def _map(help_: str, keys: Iterable[Key]) -> Shape:
    properties = {key.name: _key(key) for key in keys}
    return {
        "description": help_,
        "type": ["object", "null"],
        "additionalProperties": False,
        "properties": properties,
    }


def _section(section: Section) -> Key:
    entry = shapes.defined(section.name)
    if section.listable:
        return Key(section.name, section.help, shapes.named_entries(shapes.NAME, entry))
    shape: Shape = {
        "type": ["object", "null"],
        "maxProperties": limits.SECTION_ENTRIES,
        "propertyNames": shapes.NAME,
        "additionalProperties": {"anyOf": [section.short_form, entry]} if section.short_form else entry,
    }
    return Key(section.name, section.help, shape)


def _definitions() -> dict[str, Shape]:
    length: Shape = {"maxLength": limits.NAME_LENGTH}
    definitions: dict[str, Shape] = {
        "name": {**shapes.matching(spelling.NAME.pattern), **length},
        "names": {
            "anyOf": [shapes.NULL, shapes.NAME, {"type": "array", "uniqueItems": True, "items": shapes.NAME}]
        },
        "doc": {"description": "Becomes the C comment.", "type": ["string", "number", "boolean", "null"]},
        "renamed_from": {
            "description": "Earlier names, so that old saves still load. For a moved field: Walker.speed.",
            **shapes.one_or_list(shapes.matching(r"[A-Za-z0-9_]+(\.[A-Za-z0-9_]+)?")),
        },
        "constant_value": {
            "description": "A number. There are no expressions.",
            "type": "number",
        },
        "field_type": {
            "description": "A built-in type, string(N), a name from `types`, a component or a table. "
            "Add [N] for an array, in quotes inside {...}. N is a number, a constant or an enum.",
            "type": "string",
            "examples": [
                "f32",
                "f64",
                "bool",
                *(f"{sign}{bits}" for sign in "iu" for bits in (8, 16, 32, 64)),
                "char",
                "entity",
                "prefab",
                "string(32)",
                "f32[4]",
            ],
        },
        "field": {
            **_map("A field with more than a type.", core.FIELD),
            "type": "object",
            "required": ["type"],
        },
        "fields": {
            "description": "The struct's members, in order: `x: f32` or `x: {type: f32, default: 1.5}`.",
            "type": ["object", "null"],
            "propertyNames": length | {"pattern": f"^{spelling.FIELD.pattern}$"},
            "additionalProperties": {"anyOf": [shapes.defined("field_type"), shapes.defined("field")]},
        },
        "import": {**_map("An import with settings.", core.IMPORT), "type": "object", "required": ["file"]},
        "enum_name": {
            **shapes.matching(spelling.ENUM_VALUE.pattern),
            "type": ["string", "integer", "boolean"],
            **length,
        },
        "network": {
            **_map(sessions.NETWORK.help, sessions.NETWORK_KEYS),
            "type": "object",
            "required": ["input", "players"],
        },
        "enum_value": _map("One value of an enum.", core.ENUM_VALUE),
        "flag": _map("One flag.", core.FLAG),
        "state_tag": _map("A tag that its state declares.", states.TAG_KEYS),
        "step": _map("What the other entity must be like, and what is read of it.", via.STEP_KEYS),
        "overrides": {
            "description": "Defaults that replace the component's own, by field name or in field order.",
            "type": ["object", "array", "null"],
        },
    }
    definitions["list_field"] = _map("A list in a row.", tables.LIST_FIELD) | {
        "type": "object",
        "required": ["list"],
    }
    definitions["row_fields"] = definitions["fields"] | {
        "additionalProperties": {"anyOf": [*map(shapes.defined, ("field_type", "field", "list_field"))]}
    }
    for name, section in features.SECTIONS.items():
        definitions[name] = _map(section.entry_help, section.keys) | section.rules
    return definitions


def json_schema() -> str:
    keys = [*core.TOP_LEVEL, *map(_section, features.SECTIONS.values()), sessions.NETWORK, core.RETIRED]
    document: Shape = {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Weft schema",
        **_map("The components, systems and entity types of a game.", keys),
        "definitions": _definitions(),
    }
    return json.dumps(document, indent=2) + "\n"


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(json_schema().encode())
