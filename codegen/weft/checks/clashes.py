"""Finds declarations whose generated C names collide, like `Hit` and `HitDefer`.

Helper types such as GameHit_Row are left out: they collide only where GameHit would.
"""

from __future__ import annotations

from collections.abc import Iterator

from weft.checks import reserved
from weft.checks.scope import Declaration, Scope, is_reserved
from weft.diagnostics import Note
from weft.model import Enum, Name, Prefix, Schema

_FIXED_TYPES = "World Commands Components Listener SystemDesc"
_FIXED_FUNCTIONS = {
    "world": "create create_bare destroy clear clearing user manager hash diff save save_memory "
    "load load_memory",
    "entity": "create destroy alive count components add find uuid listen spawn type "
    "defer_create defer_destroy",
    "system": "add remove set_priority set_enabled create",
    "listener": "add remove",
    "commands": "create submit resolve destroy",
    "snapshot": "create destroy take restore",
    "buffer": "release",
    "phase": "run alpha",
    "timing": "enable of reset print keep write_trace",
}
_FIXED_MACROS = "WEFT_H NO_TYPE WORLD_BYTES EACH EACH_SPAN EACH_EVENT EACH_SOURCE SYSTEM RUN_SYSTEM"

_FAMILY = "has count first listen each"
_MARK = f"{_FAMILY} add remove defer_add defer_remove"
_VERBS = {
    "types": "",
    "components": f"{_MARK} set get get_or default map at peek defer_set on_attach on_detach",
    "singletons": "get peek",
    "groups": _MARK,
    "entity_types": f"{_FAMILY} default spawn spawn_many defer_spawn "
    "on_create on_update on_destroy on_restore",
    "relations": f"{_FAMILY} link unlink target defer_link defer_unlink map peek",
    "events": "emit defer_emit clear",
    "families": _FAMILY,
}
_CONSTANTS = {
    "components": "COMPONENT FAMILY",
    "groups": "COMPONENT FAMILY",
    "entity_types": "COMPONENT FAMILY TYPE",
    "relations": "COMPONENT FAMILY",
    "families": "FAMILY",
    "phases": "PHASE",
    "systems": "SYSTEM",
}


def fixed_identifiers(prefix: Prefix) -> Iterator[str]:
    """What every schema's output declares."""
    yield from (prefix.type + name for name in _FIXED_TYPES.split())
    yield from (f"{prefix.macro}_{name}" for name in _FIXED_MACROS.split())
    yield f"{prefix.function}_update"
    for noun, verbs in _FIXED_FUNCTIONS.items():
        yield from (f"{prefix.function}_{noun}_{verb}" for verb in verbs.split())


def identifiers(section: str, name: Name, prefix: Prefix) -> Iterator[str]:
    """What the output may declare for one entry of a section."""
    if section in _VERBS:
        yield name.type
        yield from (f"{name.function}_{verb}" for verb in _VERBS[section].split())
    if section == "constants":
        yield f"{prefix.macro}_{name.upper}"
    for kind in _CONSTANTS.get(section, "").split():
        yield f"{prefix.macro}_{kind}_{name.upper}"


def check_clashes(scope: Scope, schema: Schema) -> None:
    owners: dict[str, Declaration | None] = dict.fromkeys(fixed_identifiers(scope.prefix))
    if not scope.sections["phases"]:
        owners.update(dict.fromkeys(identifiers("phases", schema.phases[0].name, scope.prefix)))
    enums = {type_.name: type_ for type_ in schema.types if isinstance(type_, Enum)}
    for section, declarations in scope.sections.items():
        for declaration in declarations:
            if section in _VERBS and is_reserved(declaration.name):
                continue  # reported already
            claimed = list(identifiers(section, declaration.name, scope.prefix))
            if section == "types" and declaration.name in enums:
                claimed += (value.constant for value in enums[declaration.name].values)
            for identifier in claimed:
                owner = owners.setdefault(identifier, declaration)
                if owner is not declaration or reserved.is_taken(identifier):
                    _report(scope, declaration, identifier, owner)
                    break


def _report(scope: Scope, new: Declaration, identifier: str, old: Declaration | None) -> None:
    message = f"{new.owner} needs the C name '{identifier}', which"
    if old is None:
        scope.report.error(new.key.place, f"{message} Weft uses", "rename it")
    elif old is new:
        scope.report.error(new.key.place, f"{message} C's headers use", "rename it")
    else:
        note = Note(old.key.place, f"{old.owner} is declared here")
        scope.report.error(new.key.place, f"{message} {old.owner} has", "rename one of them", note)
