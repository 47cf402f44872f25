"""What the inspector shows of a schema, and the runtime's tables lack: its docs, and what systems declare.

docs/reference/inspector-protocol.md lists the keys.
"""

from __future__ import annotations

from collections.abc import Iterable

from weft import limits
from weft.model import Column, Enum, Enumerator, Field, Schema, Singleton, Struct


def _names(holders: Iterable[Column | Singleton]) -> str:
    return " ".join((held.name if isinstance(held, Column) else held.value.name).declared for held in holders)


def _members(type_: Enum | Struct) -> Iterable[Enumerator | Field]:
    if isinstance(type_, Enum):
        return type_.values
    return type_.fields


def notes_of(schema: Schema) -> list[tuple[str, str]]:
    notes = {"": schema.doc}
    types = [
        *schema.field_types,
        *(singleton.value for singleton in schema.singletons),
        *(table.value for table in schema.tables),
        *(relation.data for relation in schema.many_relations if relation.data),
    ]
    for type_ in types:
        notes[type_.name.declared] = type_.doc
        notes |= {f"{type_.name.declared}.{member.name}": member.doc for member in _members(type_)}
    notes |= {column.name.declared: column.doc for column in schema.columns}
    notes |= {f"family {it.name.declared}": it.doc for it in schema.families[len(schema.columns) :]}
    notes |= {f"phase {phase.name.declared}": phase.doc for phase in schema.phases}
    notes |= {f"local phase {phase.name.declared}": "true" for phase in schema.phases if phase.local}
    for system in schema.systems:
        notes[f"local system {system.name.declared}"] = "true" if system.local else ""
        notes[f"system {system.name.declared}"] = system.doc
        notes[f"reads {system.name.declared}"] = _names(system.reads)
        notes[f"writes {system.name.declared}"] = _names(system.writes)
    return [
        (key, text.encode(errors="replace")[: limits.STRING_LITERAL].decode(errors="ignore"))
        for key, text in notes.items()
        if text
    ]
