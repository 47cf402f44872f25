"""From a schema's file to its model."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from weft.checks.constants import Constants
from weft.checks.data import Data
from weft.checks.defaults import Defaults
from weft.checks.families import check_families
from weft.checks.indexes import check_indexes
from weft.checks.modules import check_modules
from weft.checks.network import NetworkCheck
from weft.checks.phases import Phases
from weft.checks.prefix import check_prefix, check_stem
from weft.checks.relations import check_many_relations, check_relations
from weft.checks.replication import check_replication
from weft.checks.retired import check_retired
from weft.checks.scope import Scope
from weft.checks.systems import Systems
from weft.checks.tables import check_tables
from weft.checks.timers import check_timers
from weft.checks.types import Types
from weft.diagnostics import Report
from weft.model import Module, Schema
from weft.syntax.imports import SCHEMA_FILE, File, read_files
from weft.syntax.nodes import Node
from weft.syntax.values import Values


class CheckedSchema(NamedTuple):
    """The model, with what it takes to check another file against it."""

    schema: Schema
    scope: Scope
    data: Data
    defaults: Defaults
    modules: dict[File, Module]


def load_schema(path: Path | str) -> Schema:
    """Raises SchemaError with every error found, or OSError if the file cannot be opened.

    C names are checked only by `generate`, which makes them.
    """
    return check_schema(path).schema


def check_schema(
    path: Path | str,
    modules: Sequence[Path] = (),
    *,
    additions: Mapping[Path, Node] | None = None,
    values: Values | None = None,
) -> CheckedSchema:
    """`additions` has the key `schema` of each scene file that has one. `values` reports the errors."""
    path = Path(path)
    values = values or Values(Report())
    report = values.report
    files = read_files(path, values, SCHEMA_FILE, additions)
    root = files.root.content
    scope = Scope(values, check_prefix(path, root, report), files)
    constants = Constants(scope)
    network = NetworkCheck(scope, constants)
    types = Types(scope, constants)
    data = Data(scope, constants, types)
    families = check_families(scope, data)
    phases = Phases(scope, constants)
    indexes = check_indexes(scope, data)
    systems = Systems(scope, data, families, indexes, phases).all
    timed = check_timers(scope, data, phases)
    phases.check_imports()
    schema = Schema(
        stem=check_stem(path, report),
        sources=tuple(files.paths),
        prefix=scope.prefix,
        doc=root.doc(),
        capacity=constants.capacity(root),
        constants=tuple(constants.declared.values()),
        types=tuple(type_ for declaration, type_ in types.declared.items() if declaration.section == "types"),
        field_types=tuple(types.declared.values()),
        columns=tuple(data.columns.values()),
        singletons=tuple(data.singletons.values()),
        events=tuple(data.events.values()),
        relations=check_relations(scope, data, systems),
        many_relations=check_many_relations(scope, data, types),
        states=tuple(data.states),
        entity_types=tuple(data.entity_types.values()),
        families=tuple(families.values()),
        indexes=tuple(indexes.values()),
        phases=phases.all,
        systems=tuple(systems),
        retired=(),
        timed=timed,
        tables=check_tables(scope, types),
        network=network.finish(data, indexes),
    )
    schema = replace(schema, retired=check_retired(values, files.contents, schema))
    check_replication(scope, data, schema)
    with_headers = check_modules(scope, schema, modules)
    report.raise_if_any()
    return CheckedSchema(schema, scope, data, types.defaults, with_headers)
