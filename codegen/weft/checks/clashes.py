"""Finds declarations whose generated C names collide, like `Hit` and `HitDefer`.

Helper types such as GameHit_Row are left out: they collide only where GameHit would.
"""

from __future__ import annotations

from weft import features
from weft.checks import reserved
from weft.checks.scope import Declaration, Scope, is_reserved
from weft.diagnostics import Note
from weft.features.names import fixed_identifiers, identifiers
from weft.model import Enum, Schema


def check_clashes(scope: Scope, schema: Schema) -> frozenset[str]:
    """Returns every name that is taken."""
    owners: dict[str, Declaration | None] = dict.fromkeys(fixed_identifiers(scope.prefix))
    if not scope.sections["phases"]:
        owners.update(dict.fromkeys(identifiers("phases", schema.phases[0].name, scope.prefix)))
    enums = {type_.name: type_ for type_ in schema.types if isinstance(type_, Enum)}
    for section, declarations in scope.sections.items():
        for declaration in declarations:
            if features.SECTIONS[section].has_type and is_reserved(declaration.name):
                continue  # reported already
            claimed = list(identifiers(section, declaration.name, scope.prefix, declaration.options.keys))
            if section == "types" and declaration.name in enums:
                claimed += (value.constant for value in enums[declaration.name].values)
            for identifier in claimed:
                owner = owners.setdefault(identifier, declaration)
                if owner is not declaration or reserved.is_taken(identifier):
                    _report(scope, declaration, identifier, owner)
                    break
    return frozenset(owners)


def _report(scope: Scope, new: Declaration, identifier: str, old: Declaration | None) -> None:
    message = f"{new.owner} needs the C name '{identifier}', which"
    if old is None:
        scope.report.error(new.key.place, f"{message} Weft uses", "rename it")
    elif old is new:
        scope.report.error(new.key.place, f"{message} C's headers use", "rename it")
    else:
        note = Note(old.key.place, f"{old.owner} is declared here")
        scope.report.error(new.key.place, f"{message} {old.owner} has", "rename one of them", note)
