"""Checks the imports that get a header of their own, and finds the names that each may use."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import get_args

from weft.checks.prefix import check_prefix, check_stem
from weft.checks.scope import Declaration, Scope
from weft.diagnostics import Note, Place, Source
from weft.features.names import identifiers, shared_identifiers
from weft.model import Enum, Module, Schema, SystemHook
from weft.syntax.imports import File, identity
from weft.wording import quote


def check_modules(scope: Scope, schema: Schema, paths: Sequence[Path]) -> tuple[Module, ...]:
    root = scope.files.in_order[-1]
    imported = {identity(file.path): file for file in scope.files.in_order[:-1]}
    modules: dict[File, Module] = {}
    for path in paths:
        if file := imported.get(identity(path)):
            modules[file] = _module(scope, schema, file)
            continue
        place = root.content.keys["imports"].place if "imports" in root.content else Place(Source(root.path))
        hint = f"add {quote(_path_from(root, path))} to 'imports'"
        scope.report.error(place, f"the schema does not import the module {quote(path.name)}", hint)
    # Some file systems ignore case.
    stems = {schema.stem.casefold(): root}
    prefixes: dict[str, File] = {}
    for file, module in modules.items():
        if (other := stems.setdefault(module.stem.casefold(), file)) is not file:
            message = (
                f"the module's header would be {module.stem}.weft.h, as is that of {quote(str(other.path))}"
            )
            scope.report.error(Place(Source(file.path)), message, "rename one of the files")
        if module.prefix.function == schema.prefix.function:
            continue
        if (other := prefixes.setdefault(module.prefix.function, file)) is not file:
            message = f"two modules have the prefix {quote(module.prefix.function)}"
            note = Note(_prefix_place(other), "the other is here")
            scope.report.error(_prefix_place(file), message, "give one of them another 'prefix'", note)
        elif taken := sorted(
            {module.own_name(name, schema.prefix) for name in module.names} & schema.c_names
        ):
            message = f"the module needs the C name '{taken[0]}', which the schema has"
            scope.report.error(_prefix_place(file), message, "give the module or the schema another 'prefix'")
    return tuple(modules.values())


def _module(scope: Scope, schema: Schema, file: File) -> Module:
    """It gets only what it declares or names, so that no game takes a name from its C code."""
    named = {
        each
        for other in scope.files.in_order
        if file.includes(other)
        for each in scope.named_in.get(other.path, ())
    }
    visible = [
        declaration
        for declarations in scope.sections.values()
        for declaration in declarations
        if declaration in named or file.includes(scope.files.at(declaration.key.place))
    ]
    visible += (
        phase
        for entry in scope.phase_entries
        if file.includes(scope.files.at(entry.key.place)) and (phase := scope.find(entry.key.value, "phases"))
    )
    names = {*shared_identifiers(schema.prefix), *(name for each in visible for name in _names(schema, each))}
    own = {each.name for each in visible if each.section == "types"}
    enums = (type_ for type_ in schema.types if isinstance(type_, Enum) and type_.name in own)
    return Module(
        stem=check_stem(file.path, scope.report),
        prefix=check_prefix(file.path, file.content, scope.report),
        names=frozenset(names | {value.constant for enum in enums for value in enum.values}),
        types=frozenset(each.name.type for each in visible if each.section not in ("phases", "constants")),
    )


def _names(schema: Schema, declaration: Declaration) -> Iterator[str]:
    name = declaration.name
    yield from identifiers(declaration.section, name, schema.prefix, declaration.options.keys)
    if declaration.section == "systems":
        yield from (f"{name.function}_on_{hook}" for hook in get_args(SystemHook))
    if declaration.section == "events":
        yield f"{schema.prefix.macro}_EVENT_{name.upper}"


def _prefix_place(file: File) -> Place:
    given = file.content.get("prefix")
    return given.place if given else Place(Source(file.path))


def _path_from(root: File, path: Path) -> str:
    try:
        return Path(os.path.relpath(path, root.path.parent)).as_posix()
    except ValueError:  # it is on another drive
        return path.as_posix()
