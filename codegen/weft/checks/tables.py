"""Checks `tables`."""

from __future__ import annotations

from collections.abc import Iterator

from weft.checks.scope import Declaration, Scope
from weft.checks.types import Types
from weft.model import Field, Scalar, Struct, Table
from weft.model.values import Members


def _leaves(field: Field, path: str) -> Iterator[tuple[str, Field]]:
    if not isinstance(field.type, Struct):
        yield path, field
    elif field.type.item:
        yield from _leaves(field.type.item, path)
    else:
        for inner in field.type.fields:
            yield from _leaves(inner, f"{path}.{inner.name}")


def _check_row(scope: Scope, declaration: Declaration, row: Struct) -> None:
    options = declaration.options
    names = {key.value: key for key, _ in scope.values.entries(options.get("fields"), options.what("fields"))}
    for field in row.fields:
        location, owner = names[field.name].location, f"field '{field.name}' of {declaration.owner}"
        if field.name.lower() in ("key", "renamed_from"):
            message = f"{owner} has the name of a column that every sheet may have"
            scope.report.error(location, message, "rename it")
        elif field.transient:
            scope.report.error(location, f"{owner} is transient, but a row never changes", "remove the key")
        for path, leaf in _leaves(field, field.name):
            if isinstance(leaf.type, Scalar) and leaf.type.kind == "ENTITY":
                message = f"'{path}' in {declaration.owner} is an entity, but rows outlast entities"
                scope.report.error(location, message, "use the type 'prefab', or the name of a table")
                break


def check_tables(scope: Scope, types: Types) -> tuple[Table, ...]:
    """Call it last, when it is known whether any field is a `prefab`."""
    tables: list[Table] = []
    for declaration in scope.sections["tables"]:
        tables.append(Table(len(tables), types.struct(declaration)))
        _check_row(scope, declaration, tables[-1].value)
    if types.prefab:
        tables.append(Table(len(tables), Struct(types.prefab.table, "", (), Members({})), of_prefabs=True))
    return tuple(tables)
