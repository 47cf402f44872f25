"""What the runtime's tables need beyond the model: modules, hidden columns and callback numbers."""

from __future__ import annotations

from dataclasses import dataclass

from weft.emit.initializers import needs_math
from weft.emit.steps import StepNumbers, number_steps
from weft.features import FEATURES
from weft.features.descriptor import Feature, HiddenColumn
from weft.model import (
    Column,
    EntityType,
    Enum,
    Event,
    Index,
    Query,
    Reference,
    Schema,
    Singleton,
    Struct,
    System,
)


@dataclass(frozen=True)
class Tables:
    features: tuple[Feature, ...]  # those that the schema uses
    hidden_columns: tuple[HiddenColumn, ...]
    first_hidden: dict[str, int]  # the id of each feature's first
    column_count: int  # the entities' own and the hidden ones included
    index: dict[Column, int]  # WeftColumnInfo.index
    lists: dict[Struct, int]  # WeftListInfo.number
    bindings: dict[str, int]  # each function that the user defines, numbered from 1
    readers: dict[Event, list[System]]  # of its queue
    with_inbox: tuple[System, ...]  # local systems that read copies of an event which is not local
    pictures: tuple[
        tuple[Index, bool], ...
    ]  # one for each index by place; then, with True, local systems' own
    structs: tuple[Enum | Struct, ...]  # every type that is reflected, each after those it contains
    in_pure_rows: frozenset[Column]
    renewed: frozenset[Column]  # WeftColumnInfo.renewed
    keyed: frozenset[Column]  # they hold a key, so their pointers are const
    ranked: frozenset[str]  # the tables by whose keys some system orders
    seen: dict[tuple[System, Column], int]  # the hidden column for each name in a `changed`
    steps: StepNumbers
    includes: tuple[str, ...]
    needs_math: bool  # some default is infinite or NaN

    def use(self, value: Column | Singleton) -> int:
        """How WeftParallelInfo.uses names it."""
        return value.id if isinstance(value, Column) else self.column_count + value.id

    def picture(self, system: System, index: Index) -> int:
        """The one that its `lookup` takes and searches. A local system must leave the state's alone."""
        return self.pictures.index((index, system.local))

    def state(self, kind: str) -> list[Feature]:
        """The features whose table of this kind, such as "saver", the state code needs."""
        return [
            f for f in FEATURES if f.parts[kind] == "all" or (f.parts[kind] == "yes" and f in self.features)
        ]


def columns_of(query: Query) -> tuple[Column, ...]:
    return query.all + query.any + query.none


def _user_functions(schema: Schema) -> list[str]:
    hooks = [f"{column.name.function}_on_{hook}" for column in schema.columns for hook in column.hooks]
    hooks += (f"{system.name.function}_on_{hook}" for system in schema.systems for hook in system.hooks)
    return hooks + [
        f"{kind.column.name.function}_on_{callback}"
        for kind in schema.entity_types
        for callback in kind.callbacks
        if callback != "update"
    ]


def _renewed(schema: Schema) -> frozenset[Column]:
    """Entity types' local columns. A game that looks for the entities without one gives it to them itself."""
    queries = [each.query for each in schema.families] + [each.query for each in schema.systems if each.query]
    sought = {column for query in queries for column in query.none}
    of_types = (column for kind in schema.entity_types for column in kind.components + kind.marks)
    return frozenset(column for column in of_types if column.local and column not in sought)


def tables_for(schema: Schema) -> Tables:
    readers: dict[Event, list[System]] = {event: [] for event in schema.events}
    with_inbox = []
    for system in schema.systems:
        if system.event and system.local and not system.event.local:
            with_inbox.append(system)
        elif system.event:
            readers[system.event].append(system)
    foreign = [kind.foreign for kind in schema.types if isinstance(kind, Struct) and kind.foreign]
    structs = (
        *schema.field_types,
        *(singleton.value for singleton in schema.singletons),
        *(event.value for event in schema.events),
        *(relation.data for relation in schema.many_relations if relation.data),
        *(kind.args for kind in schema.entity_types if kind.args),
        *(table.value for table in schema.tables if not table.of_prefabs),
    )
    in_rows = [field.type for table in schema.tables for field in table.value.fields]
    sorted_by = [key.path[-1].type for system in schema.systems for key in system.order if key.path]
    with_defaults: list[Struct | EntityType] = [each for each in structs if isinstance(each, Struct)]
    with_defaults += schema.entity_types
    features = tuple(feature for feature in FEATURES if feature.used(schema))
    hidden: list[HiddenColumn] = []
    first_hidden = {}
    for feature in features:
        first_hidden[feature.name] = 1 + len(schema.columns) + len(hidden)
        hidden += feature.hidden_columns(schema)
    watched = [(system, column) for system in schema.systems for column in system.changed]
    by_place = [index for index in schema.indexes if index.cell]
    seen_locally = {index for system in schema.systems if system.local for index in system.indexes}
    pictures = [(index, False) for index in by_place] + [(i, True) for i in by_place if i in seen_locally]
    return Tables(
        features=features,
        hidden_columns=tuple(hidden),
        first_hidden=first_hidden,
        column_count=1 + len(schema.columns) + len(hidden),
        index={kind.column: kind.id for kind in schema.entity_types}
        | {relation.column: relation.id for relation in schema.relations}
        | {relation.column: relation.id for relation in schema.many_relations}
        | {column: state.id for state in schema.states for column in (state.column, *state.tags)},
        lists={holder.value: number for number, holder in enumerate(schema.lists) if holder.value},
        bindings={name: number for number, name in enumerate(_user_functions(schema), start=1)},
        readers=readers,
        with_inbox=tuple(with_inbox),
        pictures=tuple(pictures),
        structs=structs,
        renewed=_renewed(schema),
        keyed=frozenset(c for index in schema.indexes if not index.cell for c in index.columns),
        ranked=frozenset(kind.table.declared for kind in sorted_by if isinstance(kind, Reference)),
        seen={pair: id_ for id_, pair in enumerate(watched, first_hidden.get("changes", 0))},
        steps=number_steps(schema),
        in_pure_rows=frozenset(m.column for system in schema.systems if system.pure for m in system.row),
        needs_math=any(needs_math(each.defaults) for each in with_defaults)
        or any(needs_math(each.item_default) for each in (*structs, *in_rows) if isinstance(each, Struct)),
        includes=tuple(dict.fromkeys(kind.include for kind in foreign if kind.include)),
    )
