"""The JSON Schema of one game's scene files, for editors."""

from __future__ import annotations

from collections.abc import Iterable

from weft import limits
from weft.features.descriptor import Shape
from weft.features.shapes import NULL, TEXT, boolean, defined, one_or_list
from weft.maps import keys as map_keys
from weft.model import Column, Enum, Field, FieldType, Reference, Scalar, Schema, String, Struct
from weft.model.layout import is_saved
from weft.scenes import keys, uuids

# An editor types a scalar by its looks, but a scene reads it as text wherever text is expected.
_ANY_TEXT: Shape = {"type": ["string", "number", "boolean"]}
_SECONDS: Shape = {"type": ["number", "string"], "minimum": 0}
_PATH: Shape = {"type": ["string", "number", "boolean", "null"]}
_EMPTY: Shape = {"type": ["object", "array", "null"], "maxProperties": 0, "maxItems": 0}


def _with_help(help_: str, shape: Shape) -> Shape:
    # Beside a reference, a draft 7 reader ignores everything else.
    return {"description": help_, **({"allOf": [shape]} if "$ref" in shape else shape)} if help_ else shape


def _map(properties: dict[str, Shape]) -> Shape:
    return {"type": ["object", "null"], "additionalProperties": False, "properties": properties}


def _one_of(names: Iterable[str]) -> Shape:
    """Names such as `2` and `true` are not text to an editor."""
    words = list(names)
    others = [int(word) for word in words if word.isdecimal()]
    choices = [
        *words,
        *dict.fromkeys(others),
        *(word == "true" for word in words if word in ("true", "false")),
    ]
    return {"enum": choices} if choices else {"not": {}}


def _names(columns: Iterable[Column]) -> Shape:
    return _one_of(column.name.declared for column in columns)


def _text(most: int) -> Shape:
    return {"type": _ANY_TEXT["type"], "maxLength": most}


def _bytes(most: int) -> Shape:
    return {"type": "array", "items": {"type": "integer", "minimum": 1, "maximum": 255}, "maxItems": most}


def _is_char(type_: FieldType) -> bool:
    return isinstance(type_, Scalar) and type_.kind == "CHAR"


class _Shapes:
    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        self.definitions: dict[str, Shape] = {}

    def _scalar(self, type_: Scalar) -> Shape:
        if type_.kind in ("BOOL", "ENTITY"):
            return {"type": "boolean"} if type_.kind == "BOOL" else _PATH
        if type_.kind == "CHAR":
            return {"type": ["string", "integer"], "maxLength": 1, "minimum": 0, "maximum": 255}
        constants = list(self._schema.constants)
        number: Shape = {"type": "number"}
        if not type_.kind.startswith("F"):
            span = 1 << 8 * type_.size
            low = -span // 2 if type_.kind.startswith("I") else 0
            number = {"type": "integer", "minimum": low, "maximum": low + span - 1}
            constants = [
                each for each in constants if isinstance(each.value, int) and low <= each.value < low + span
            ]
        return {"anyOf": [number, _one_of(each.name.declared for each in constants)]} if constants else number

    def _type(self, type_: FieldType) -> Shape:
        if isinstance(type_, String):
            most = type_.size - 1
            return {"anyOf": [_text(most), _bytes(most)]}
        if isinstance(type_, Reference):
            return _PATH
        if isinstance(type_, Struct) and type_.item:
            return self._struct(type_)
        # No declared name has a hyphen, so these keep clear of the other definitions.
        name = f"{type_.kind.lower()}-value" if isinstance(type_, Scalar) else f"type-{type_.name.type}"
        if name not in self.definitions:
            if isinstance(type_, Enum):
                choice = _one_of(value.name for value in type_.values)
                self.definitions[name] = one_or_list(choice) if type_.flags else choice
            else:
                self.definitions[name] = (
                    self._scalar(type_) if isinstance(type_, Scalar) else self._struct(type_)
                )
        return defined(name)

    def _field(self, field: Field, rank: int = 0) -> Shape:
        if rank == len(field.dimensions):
            return self._type(field.type)
        element, length = self._field(field, rank + 1), field.dimensions[rank]
        shape: Shape = {"type": ["array"], "items": element, "maxItems": length}
        if field.indexed_by and (enum := field.indexed_by[rank]):
            shape = {
                **shape,
                **_map({value.name: element for value in enum.values}),
                "type": ["array", "object"],
            }
        if _is_char(field.type) and rank + 1 == len(field.dimensions):
            return {"anyOf": [shape, _text(length - 1)]}
        return shape

    def _struct(self, struct: Struct, other_keys: dict[str, Shape] | None = None) -> Shape:
        if struct.item:
            most = struct.max or limits.ITEMS
            shapes: list[Shape] = [
                {"type": ["array", "null"], "items": self._field(struct.item), "maxItems": most}
            ]
            if _is_char(struct.item.type) and not struct.item.dimensions:
                shapes.append(_text(most))
            return {"anyOf": shapes}
        fields = {
            field.name: _with_help(field.doc, self._field(field))
            for field in struct.fields
            if not field.transient and is_saved(field.type)
        }
        in_order = [fields.get(field.name, {"not": {}}) for field in struct.fields]
        return _map(fields | (other_keys or {})) | {
            "type": ["object", "array", "null"],
            "items": in_order,
            "additionalItems": False,
        }

    def _components(self, members: list[Column]) -> Shape:
        values = {
            column.name.declared: _with_help(column.doc, self._type(column.value) if column.value else _EMPTY)
            for column in members
        }
        values |= {
            state.column.name.declared: _with_help(state.column.doc, _names(state.tags))
            for state in self._schema.states
        }
        self.definitions["components"] = _map(values)
        one = [defined("components"), _names(members)]
        return {"anyOf": [*one, {"type": "array", "items": {"anyOf": one}}]}

    def _links(self) -> Shape:
        links = {
            each.column.name.declared: _with_help(each.column.doc, _PATH) for each in self._schema.relations
        }
        for many in self._schema.many_relations:
            data = self._type(many.data) if many.data else _EMPTY
            targets = [_PATH, {"type": "object", "additionalProperties": data}]
            shape: Shape = {"anyOf": [*targets, {"type": "array", "items": {"anyOf": targets}}]}
            links[many.column.name.declared] = _with_help(many.column.doc, shape)
        return _map(links)

    def entity(self) -> Shape:
        columns = [column for column in self._schema.columns if not column.local]
        types = self._schema.entity_types
        relations = [column for column in columns if column.kind in ("relation", "many")]
        left_out = one_or_list(
            {"anyOf": [_names(each for each in columns if each.kind != "type"), _ANY_TEXT]}
        )
        shapes: dict[str, Shape] = {
            "type": _names(type_.column for type_ in types),
            "prefab": _ANY_TEXT,
            "components": self._components(
                [each for each in columns if each.kind in ("component", "tag", "group")]
            ),
            "without": {"anyOf": [left_out, _map(dict.fromkeys(keys.WITHOUT, left_out))]},
            "children": defined("entities"),
            "via": _names(relations),
            "links": self._links(),
            "sources": _map({each.name.declared: one_or_list(_ANY_TEXT) for each in relations}),
            "args": {"anyOf": [NULL, *(self._type(type_.args) for type_ in types if type_.args)]},
            "uuid": {"type": "string", "pattern": f"^{uuids.PATTERN}$"},
            "time_left": _map(
                {timed.name.declared: _SECONDS for timed in self._schema.timed if timed.column}
            ),
            "restored": boolean(),
            "exact": boolean(),
            "doc": _PATH,
        }
        return _map({key: _with_help(help_, shapes[key]) for key, help_ in keys.ENTITY.items()})

    def tables(self) -> Shape:
        tables = {}
        former = {keys.RENAMED_FROM: _with_help("Its former keys.", one_or_list(_ANY_TEXT))}
        for row in (table.value for table in self._schema.tables if not table.of_prefabs):
            fields = self._struct(row, former)
            self.definitions[f"rows-{row.name.type}"] = {
                "type": ["object", "string", "null"],
                "additionalProperties": fields,
            }
            rows = defined(f"rows-{row.name.type}")
            tables[row.name.declared] = _with_help(
                row.doc, {"anyOf": [rows, {"type": "array", "items": rows}]}
            )
        return _map(tables)

    def singletons(self) -> Shape:
        values = (singleton.value for singleton in self._schema.singletons if not singleton.local)
        return _map({value.name.declared: _with_help(value.doc, self._type(value)) for value in values})


def _map_key(schema: Schema) -> Shape:
    table = _one_of(each.value.name.declared for each in schema.tables if not each.of_prefabs)
    shapes: dict[str, Shape] = {
        "project": one_or_list(TEXT),
        "objects": _map({key: _with_help(help_, TEXT) for key, help_ in map_keys.OBJECT.items()}),
        "properties": {"type": ["object", "null"], "additionalProperties": TEXT},
        "ignore": one_or_list(_ANY_TEXT),
        "layers": table,
        "info": table,
    }
    options = _map(
        {key: _with_help(help_, shapes.get(key, _ANY_TEXT)) for key, help_ in map_keys.MAP.items()}
    )
    options |= {"type": "object", "required": ["file"]}
    return {"anyOf": [TEXT, options]}


def scene_schema(schema: Schema) -> Shape:
    shapes = _Shapes(schema)
    entities: Shape = {
        "type": ["object", "null"],
        "propertyNames": {"pattern": r"^(?!\.\.?$)[^/]+$", "maxLength": limits.LABEL_BYTES},
        "additionalProperties": defined("entity"),
    }
    sections: dict[str, Shape] = {
        "doc": _PATH,
        "imports": one_or_list(TEXT),
        "schema": {"type": ["string", "object", "null"]},
        "prefabs": defined("entities"),
        "entities": defined("entities"),
        "singletons": shapes.singletons(),
        "tables": shapes.tables(),
        "map": _map_key(schema),
    }
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": f"Weft scene for {schema.stem}",
        **_map({key: _with_help(help_, sections[key]) for key, help_ in keys.SCENE.items()}),
        "definitions": {"entities": entities, "entity": shapes.entity(), **shapes.definitions},
    }
