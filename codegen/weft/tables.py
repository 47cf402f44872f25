"""What the runtime's tables need beyond the model: hidden columns, callback numbers and readers of events."""

from __future__ import annotations

from dataclasses import dataclass

from weft.model import Column, EntityType, Enum, Event, Query, Schema, Singleton, Struct, System


@dataclass(frozen=True)
class Tables:
    uuid_column: int
    column_count: int  # the entities' own and the hidden ones included
    index: dict[Column, int]  # WeftColumnInfo.index
    bindings: dict[str, int]  # each function that the user defines, numbered from 1
    readers: dict[Event, list[System]]
    structs: tuple[Enum | Struct, ...]  # every type that is reflected, each after those it contains
    includes: tuple[str, ...]
    needs_math: bool  # some default is infinite or NaN
    features: tuple[tuple[str, str], ...]  # a member of WeftFeatures, and its table

    def use(self, value: Column | Singleton) -> int:
        """How WeftSystemInfo.uses names it."""
        return value.id if isinstance(value, Column) else self.column_count + value.id


def columns_of(query: Query) -> tuple[Column, ...]:
    return query.all + query.any + query.none


def members_of(kind: EntityType) -> list[tuple[str, str]]:
    """The name and C type of each member of an entity type's struct."""
    components = [(column.name.member, column.name.type) for column in kind.components]
    return [*components, ("args", kind.args.name.type)] if kind.args else components


def _user_functions(schema: Schema) -> list[str]:
    hooks = [f"{column.name.function}_on_{hook}" for column in schema.columns for hook in column.hooks]
    return hooks + [
        f"{kind.column.name.function}_on_{callback}"
        for kind in schema.entity_types
        for callback in kind.callbacks
        if callback != "update"
    ]


def _features(schema: Schema) -> tuple[tuple[str, str], ...]:
    timed = any(phase.rate for phase in schema.phases) or any(s.interval for s in schema.systems)
    wanted = (
        ("events", "weft_event_feature", bool(schema.events)),
        ("order", "weft_order_feature", any(system.order for system in schema.systems)),
        ("parallel", "weft_parallel_feature", any(system.parallel for system in schema.systems)),
        ("relations", "weft_relation_feature", bool(schema.relations)),
        ("timers", "weft_timer_feature", timed),
    )
    return tuple((member, table) for member, table, used in wanted if used)


def tables_for(schema: Schema) -> Tables:
    readers: dict[Event, list[System]] = {event: [] for event in schema.events}
    for system in schema.systems:
        if system.event:
            readers[system.event].append(system)
    foreign = [kind.foreign for kind in schema.types if isinstance(kind, Struct) and kind.foreign]
    structs = (
        *schema.field_types,
        *(singleton.value for singleton in schema.singletons),
        *(event.value for event in schema.events),
        *(kind.args for kind in schema.entity_types if kind.args),
    )
    defaults = [each.defaults for each in (*structs, *schema.entity_types) if not isinstance(each, Enum)]
    uuid_column = len(schema.columns) + 1
    return Tables(
        uuid_column=uuid_column,
        column_count=uuid_column + 1 + 2 * len(schema.relations),
        index={kind.column: kind.id for kind in schema.entity_types}
        | {relation.column: relation.id for relation in schema.relations},
        bindings={name: number for number, name in enumerate(_user_functions(schema), start=1)},
        readers=readers,
        structs=structs,
        needs_math=any("INFINITY" in text or "NAN" in text for text in defaults),
        includes=tuple(dict.fromkeys(kind.include for kind in foreign if kind.include)),
        features=_features(schema),
    )
