"""Reads a scene's files with the game's schema, and with what their key `schema` adds to that."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from weft import limits
from weft.checks.scope import Declaration
from weft.load import CheckedSchema, check_schema
from weft.model import Enum, Field, FieldType, Reference, Struct
from weft.model.layout import layout_of_fields
from weft.scenes import keys
from weft.scenes.names import Names
from weft.syntax.imports import File, Files, read_files
from weft.syntax.nodes import is_nothing

_FILE_KEYS = (
    "doc",
    "imports",
    "constants",
    "types",
    "components",
    "singletons",
    "events",
    "relations",
    "retired",
)
_NEED_GENERATED_CODE = ("align", "capacity", "hooks", "disables", "tracked", "timed", "c_type", "opaque")
_REASON = "only the game's own schema can"


class ModSchema(NamedTuple):
    """What the scene itself declares. An imported scene's declarations are in that scene's packed file."""

    declarations: tuple[Declaration, ...] = ()
    retired: tuple[str, ...] = ()


class SceneFiles(NamedTuple):
    checked: CheckedSchema
    names: Names
    files: Files
    mod: ModSchema


def read_scene_files(schema_path: Path, scene_path: Path) -> SceneFiles:
    game = check_schema(schema_path)
    names = Names(game)
    files = read_files(scene_path, game.scope.values, keys.scene_file(names.home_of))
    nodes = {
        file.path: node
        for file in files.in_order
        if (node := file.content.get("schema")) and not is_nothing(node)
    }
    if not nodes:
        return SceneFiles(game, names, files, ModSchema())
    checked = check_schema(schema_path, additions=nodes, values=game.scope.values)
    added = [file for file in checked.scope.files.in_order if file.path not in game.schema.sources]
    _ModCheck(checked, game).check(added)

    roots = checked.scope.files.added
    root = roots.get(scene_path)
    own = [
        file
        for file in added
        if root and root.includes(file)
        if not any(other.includes(file) for other in roots.values() if not other.includes(root))
    ]
    declarations = tuple(_declared_in(checked, own))
    listed = {
        name.value
        for file in own
        for name, _ in checked.scope.values.named_entries(file.content.get("retired"), "'retired'")
    }
    retired = tuple(entry for entry in checked.schema.retired if entry.partition(":")[0] in listed)
    return SceneFiles(checked, Names(checked), files, ModSchema(declarations, retired))


def _declared_in(checked: CheckedSchema, files: list[File]) -> list[Declaration]:
    paths = {file.path for file in files}
    sections = checked.scope.sections.values()
    return [each for section in sections for each in section if each.key.location.source.path in paths]


def value_of(checked: CheckedSchema, declaration: Declaration) -> Struct | None:
    """Of a component, singleton or event, or of a relation's links."""
    if declaration.section == "singletons":
        return checked.data.singletons[declaration].value
    if declaration.section == "events":
        return checked.data.events[declaration].value
    if not (column := checked.data.columns.get(declaration)):
        return None
    many = (each.data for each in checked.schema.many_relations if each.column is column)
    return column.value or next(many, None)


class _ModCheck:
    """Refuses what `weft_extension_add_scene` would, where it is written."""

    def __init__(self, checked: CheckedSchema, game: CheckedSchema) -> None:
        self._checked, self._report = checked, checked.scope.report
        self._tables = {table.value.name.declared for table in game.schema.tables}

    def check(self, files: list[File]) -> None:
        for file in files:
            for key, text in file.content.keys.items():
                if key not in _FILE_KEYS:
                    self._report.error(text.location, f"a mod's schema cannot have '{key}': {_REASON}")
        self._report.raise_if_any()
        for declaration in _declared_in(self._checked, files):
            for key in _NEED_GENERATED_CODE:
                declaration.options.refuse(key, _REASON)
            value = value_of(self._checked, declaration)
            if value and (fault := self._fault((value.item,) if value.item else value.fields)):
                self._report.error(declaration.key.location, f"{declaration.owner} {fault}")
        self._report.raise_if_any()

    def _fault(self, fields: tuple[Field, ...]) -> str:
        layout = layout_of_fields(fields)
        if layout.size > limits.MOD_VALUE_BYTES:
            return f"takes {layout.size:,} bytes, and a mod's may take {limits.MOD_VALUE_BYTES:,}"
        if layout.depth > limits.MOD_TYPE_NESTING:
            return f"has structs nested more than {limits.MOD_TYPE_NESTING} deep, which a mod's cannot"
        if len(fields) > limits.MOD_FIELDS:
            return f"has a struct of {len(fields)} fields, and a mod's may have {limits.MOD_FIELDS}"
        if moved := next((name for field in fields for name in field.former if "." in name), ""):
            return f"takes a field from another component, '{moved}', which a mod's cannot"
        types = (type_ for field in fields for type_ in (field.type, *field.indexed_by) if type_)
        return next(filter(None, map(self._fault_of_type, types)), "")

    def _fault_of_type(self, type_: FieldType) -> str:
        if isinstance(type_, Struct) and type_.opaque:
            return f"holds the opaque type '{type_.name.declared}', which a mod's cannot"
        if isinstance(type_, Struct):
            return self._fault(tuple(replace(field, former=()) for field in type_.fields))
        if isinstance(type_, Enum) and len(type_.values) > limits.MOD_ENUM_VALUES:
            return f"has an enum of {len(type_.values)} values, and a mod's may have {limits.MOD_ENUM_VALUES}"
        if isinstance(type_, Reference) and type_.table.declared not in self._tables:
            return f"has a field of the type '{type_.table.declared}', and the game's schema has none"
        return ""
