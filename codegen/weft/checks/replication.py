"""Checks what a server sends to its clients, and what they predict."""

from __future__ import annotations

import re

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
        if event.replicate == "server" and not any(map(_is_sender, event.value.fields)):
            hint = "the server fills it in: make it a u8, or rename it"
            declaration.options.refuse("replicate", "its field 'player' cannot hold a player's number", hint)
    for declaration, system in zip(scope.sections["systems"], schema.systems, strict=False):
        if system.predict:
            _check_predicted(scope, data, declaration.options, system)


def _is_entity(field: Field) -> bool:
    is_single = not field.dimensions and not field.transient
    return is_single and isinstance(field.type, Scalar) and field.type.kind == "ENTITY"


def _is_sender(field: Field) -> bool:
    is_number = isinstance(field.type, Scalar) and re.fullmatch(r"U8|[IU](16|32|64)", field.type.kind)
    return field.name == "player" and not field.dimensions and bool(is_number)


def _unpredictable(system: System) -> str:
    """Why a client could not run it again for what it owns; or nothing."""
    if not system.query:
        return "it visits no entities"
    if system.changed:
        return "it has 'changed'"
    for written in system.writes:
        if isinstance(written, Singleton):
            return f"it writes the singleton '{written.value.name.declared}'"
        if written.is_list:
            return f"it writes the list '{written.name.declared}'"
    return ""


def _check_predicted(scope: Scope, data: Data, options: Options, system: System) -> None:
    if system.local:
        options.refuse("predict", "it is local", "a client runs each local system anyway")
        return
    if reason := _unpredictable(system):
        options.refuse("predict", reason, "a client predicts only the fields of entities that it owns")
        return
    required = system.query.all if system.query else ()
    excluded = [column for column in system.query.none if not column.disables] if system.query else []
    holders: dict[Declaration, Column | Singleton] = {**data.columns, **data.singletons}
    for declaration, held in holders.items():
        if held.replicate or held.local:
            continue
        if held in system.writes:
            use, effect = "writes", "the server could not correct it"
        elif not isinstance(held, Column) or held.kind in ("type", "group", "state"):
            continue
        elif held in required or held in excluded:
            use, effect = "requires" if held in required else "excludes", "a client never hears of it"
        else:
            continue
        scope.report.error(
            options.keys["predict"].location,
            f"{options.owner} is predicted, but {use} '{declaration.name.declared}', which is not replicated",
            f"{effect}: give it 'replicate'",
            Note(declaration.key.location, f"{declaration.owner} is declared here"),
        )
