"""Checks what a server sends to its clients, and what they predict."""

from __future__ import annotations

from weft.checks.data import Data
from weft.checks.scope import Declaration, Scope
from weft.diagnostics import Note
from weft.model import Column, Field, Index, Scalar, Schema, Singleton, System
from weft.syntax.values import Options


def check_view(scope: Scope, options: Options, indexes: dict[Declaration, Index]) -> Index | None:
    found = scope.resolve_key(options, "view", ["indexes"])
    if found and not indexes[found].cell:
        options.refuse("view", f"{found.owner} is by key", "name an index that has a 'point' and a 'cell'")
    return indexes[found] if found else None


def check_replication(scope: Scope, data: Data, schema: Schema) -> None:
    if not schema.network:
        hint = "add 'network: {input: Pad, players: 4}' at the top level"
        for declarations in scope.sections.values():
            for declaration in declarations:
                for key in ("replicate", "predict"):
                    declaration.options.refuse(key, "the schema has no 'network'", hint)
        return
    for declaration, column in data.columns.items():
        if column.replicate == "owner" and declaration.options.boolean("symmetric"):
            reason = "it is symmetric, so a link has two owners"
            declaration.options.refuse("replicate", reason, "write 'replicate: all'")
    for declaration, event in data.events.items():
        if event.replicate == "owner" and not any(map(_is_entity, event.value.fields)):
            hint = "give it an 'entity' field: it goes to the owner of the first"
            declaration.options.refuse("replicate", "it names no entity, so it has no owner", hint)
    for declaration, system in zip(scope.sections["systems"], schema.systems, strict=False):
        if system.predict:
            _check_predicted(scope, data, declaration.options, system)


def _is_entity(field: Field) -> bool:
    is_single = not field.dimensions and not field.transient
    return is_single and isinstance(field.type, Scalar) and field.type.kind == "ENTITY"


def _check_predicted(scope: Scope, data: Data, options: Options, system: System) -> None:
    if system.local:
        options.refuse("predict", "it is local", "a client runs each local system anyway")
        return
    required = system.query.all if system.query else ()
    holders: dict[Declaration, Column | Singleton] = {**data.columns, **data.singletons}
    for declaration, held in holders.items():
        if held.replicate or held.local:
            continue
        if held in system.writes:
            use, effect = "writes", "the server could not correct it"
        elif isinstance(held, Column) and held in required and held.kind not in ("type", "group", "state"):
            use, effect = "requires", "a client never hears of it"
        else:
            continue
        scope.report.error(
            options.keys["predict"].location,
            f"{options.owner} is predicted, but {use} '{declaration.name.declared}', which is not replicated",
            f"{effect}: give it 'replicate'",
            Note(declaration.key.location, f"{declaration.owner} is declared here"),
        )
