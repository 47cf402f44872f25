"""The forms of a key's value, as JSON Schemas for editors. emit/json_schema.py has the definitions."""

from __future__ import annotations

from weft import limits
from weft.features.descriptor import Shape

NULL: Shape = {"type": "null"}
TEXT: Shape = {"type": "string"}


def defined(name: str) -> Shape:
    return {"$ref": f"#/definitions/{name}"}


def boolean(default: bool = False) -> Shape:
    return {"type": "boolean", "default": default}


def number(bounds: tuple[float, float]) -> Shape:
    return {"type": "number", "minimum": bounds[0], "maximum": bounds[1]}


def number_or_name(bounds: tuple[float, float]) -> Shape:
    """The name is a constant's."""
    return {"anyOf": [{"type": "number"}, defined("name")], "minimum": bounds[0], "maximum": bounds[1]}


def integer(bounds: tuple[int, int], default: int) -> Shape:
    return {**number(bounds), "type": "integer", "default": default}


def matching(pattern: str) -> Shape:
    return {**TEXT, "pattern": f"^{pattern}$"}


def one_or_list(item: Shape) -> Shape:
    return {"anyOf": [NULL, item, {"type": "array", "items": item}]}


def choices(words: tuple[str, ...]) -> Shape:
    return {"anyOf": [{"enum": [*words, None]}, {"type": "array", "items": {"enum": [*words]}}]}


def named_entries(name: Shape, entry: Shape) -> Shape:
    """A map, or a list of names of which any may be a map."""
    entries = {"type": "object", "propertyNames": name, "additionalProperties": entry}
    return {"anyOf": [NULL, name, entries, {"type": "array", "items": {"anyOf": [name, entries]}}]}


NAME = defined("name")
NAMES = defined("names")
FIELDS = defined("fields")
CAPACITY: Shape = {"anyOf": [{"type": "integer"}, NAME], "minimum": 1, "maximum": limits.ENTITIES}
PRIORITY = integer(limits.PRIORITIES, 0)
ENUM_NUMBER: Shape = {"anyOf": [number(limits.ENUM_NUMBERS) | {"type": "integer"}, NAME]}
