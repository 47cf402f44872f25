"""What a schema declares. Examples assume the prefix `game`. Declarations compare by identity."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from weft.model.values import Members, Value

ColumnKind = Literal["component", "tag", "group", "type", "relation", "many", "state"]
Match = Literal["some", "optional", "none"]
Audience = Literal["", "all", "owner", "server"]  # empty: it is not replicated
Hook = Literal["attach", "detach"]
SystemHook = Literal["begin", "end"]
Callback = Literal["create", "update", "destroy", "restore"]


@dataclass(frozen=True)
class Prefix:
    type: str  # Game
    function: str  # game
    macro: str  # GAME


@dataclass(frozen=True)
class Name:
    """The spellings of one declared name."""

    declared: str  # as the schema has it: HitBox or hit_box
    pascal: str  # HitBox
    type: str  # GameHitBox
    declared_type: str  # Gamehit_box, which a macro pastes together from the declared name
    function: str  # game_hit_box
    upper: str  # HIT_BOX
    member: str  # hit_box in a row; with a trailing _ where that is taken
    snake: str  # hit_box, never escaped
    former: tuple[str, ...] = ()  # renamed_from
    former_members: tuple[str, ...] = ()  # what `member` was under each of those


@dataclass(frozen=True)
class Constant:
    name: Name  # in C, GAME_ and name.upper
    doc: str
    value: int | float
    single: bool = False  # a float of 32 bits


@dataclass(frozen=True)
class Scalar:
    kind: str  # BOOL, CHAR, I8 to I64, U8 to U64, F32, F64 or ENTITY: a WEFT_KIND_ suffix
    c_type: str  # float
    size: int


@dataclass(frozen=True)
class String:
    size: int  # bytes, the terminator included


@dataclass(frozen=True)
class Enumerator:
    name: str
    constant: str  # GAME_FACTION_NEUTRAL
    doc: str
    former: tuple[str, ...]
    number: int  # of a flag, its bit


@dataclass(frozen=True, eq=False)
class Enum:
    name: Name
    doc: str
    values: tuple[Enumerator, ...]
    flags: bool = False

    @property
    def counts_from_zero(self) -> bool:
        return all(value.number == index for index, value in enumerate(self.values))


@dataclass(frozen=True)
class Foreign:
    """A C type of the user's. Both texts are checked to be safe to print as they are."""

    c_type: str  # Vector2, or struct Texture *
    include: str  # "raylib.h" with its quotes or angle brackets; empty if there is none


@dataclass(frozen=True, eq=False)
class Struct:
    """A named type, or the value of a component, singleton or event, or an entity type's args."""

    name: Name
    doc: str
    fields: tuple[Field, ...]
    defaults: Members  # by field name
    align: int = 0  # 0: natural
    foreign: Foreign | None = None
    opaque: bool = False
    item: Field | None = None  # it is a list of these, and has no fields
    item_default: Value = None
    max: int = 0  # items; 0: no limit

    @property
    def has_smooth(self) -> bool:
        return any(f.smooth or (isinstance(f.type, Struct) and f.type.has_smooth) for f in self.fields)


@dataclass(frozen=True)
class Reference:
    """To a row of a table, or to none. In C it is an id, and in a file the row's key."""

    table: Name


FieldType = Scalar | String | Enum | Struct | Reference


@dataclass(frozen=True, eq=False)
class Field:
    name: str
    member: str  # the name, with a trailing _ where C or C++ takes it
    doc: str
    type: FieldType
    dimensions: tuple[int, ...] = ()  # (4, 2) for f32[4][2]
    transient: bool = False
    former: tuple[str, ...] = ()
    indexed_by: tuple[Enum | None, ...] = ()  # for each dimension; empty if no enum sizes any
    step: float = 0.0  # of its floats, as they are replicated; 0: exact
    smooth: bool = False


@dataclass(frozen=True, eq=False)
class Column:
    """Anything an entity can hold: one bit per entity, and a value if it is a component or relation."""

    id: int  # from 1, in the order of Schema.columns; also its family's id
    kind: ColumnKind
    name: Name
    doc: str
    value: Struct | None = None  # components alone; shares the column's name
    capacity: int = 0  # 0: no limit
    hooks: tuple[Hook, ...] = ()
    local: bool = False
    disables: bool = False
    tracked: bool = False  # by its own key
    replicate: Audience = ""

    @property
    def is_stamped(self) -> bool:
        """Its values are, in a schema that tracks anything."""
        return self.tracked or self.kind == "relation"

    @property
    def is_list(self) -> bool:
        return self.value is not None and self.value.item is not None


@dataclass(frozen=True, eq=False)
class Singleton:
    id: int  # from 0
    value: Struct
    local: bool
    tracked: bool = False
    replicate: Audience = ""


@dataclass(frozen=True, eq=False)
class Table:
    id: int  # from 0
    value: (
        Struct  # a row; it may have no fields. A field that is a list has a Struct with `item` as its type.
    )
    of_prefabs: bool = False  # the built-in one behind the type `prefab`, whose keys are prefabs' names


@dataclass(frozen=True, eq=False)
class Event:
    id: int  # from 0
    value: Struct  # may have no fields
    local: bool
    replicate: Audience = ""


@dataclass(frozen=True, eq=False)
class Relation:
    id: int  # from 0
    column: Column
    destroys: bool  # on_target_destroyed: destroy
    acyclic: bool  # it destroys, or some system orders by it
    max_sources: int = 0  # of one target; 0: no limit


@dataclass(frozen=True, eq=False)
class ManyRelation:
    id: int  # from 0
    column: Column
    data: Struct | None  # of each link
    max: int  # targets of one source; 0: no limit
    max_sources: int = 0  # of one target, likewise; the same as `max` if it is symmetric
    symmetric: bool = False

    @property
    def links_per_entity(self) -> int:
        """The most on average, with each direction counted; 0: no limit."""
        return min(filter(None, (self.max, self.max_sources)), default=0)


@dataclass(frozen=True, eq=False)
class State:
    id: int  # from 0
    column: Column
    tags: tuple[Column, ...]


@dataclass(frozen=True, eq=False)
class EntityType:
    id: int  # from 1
    column: Column
    components: tuple[Column, ...]  # those with fields, in the schema's order
    marks: tuple[Column, ...]  # its tags, lists and groups, and the states of those tags
    args: Struct | None  # its name.type is GameBullet_Args
    defaults: Members  # by each component's name.member, and "args"; overrides included
    callbacks: tuple[Callback, ...]


@dataclass(frozen=True)
class Query:
    """No column is listed twice in one list. With `all` and `any` empty, it starts from every entity."""

    all: tuple[Column, ...] = ()
    any: tuple[Column, ...] = ()
    none: tuple[Column, ...] = ()
    steps: tuple[Step, ...] = ()

    @property
    def every_step(self) -> tuple[Step, ...]:
        return tuple(each for step in self.steps for each in (step, *step.query.every_step))

    @property
    def filters(self) -> bool:
        """A step can turn away an entity that the masks let through."""
        return any(step.match != "optional" for step in self.steps)


@dataclass(frozen=True)
class RowMember:
    """A pointer to a component, a relation's target or, for a mark that may be absent, a bool."""

    column: Column
    required: bool  # the query's `all` has it
    writable: bool


@dataclass(frozen=True, eq=False)
class Step:
    """From an entity to another, which must fit `query`."""

    declared: str  # ChildOf, or Aim.at
    member: str  # child_of, or aim_at
    column: Column  # a relation, or the component that has the field
    path: tuple[Field, ...]  # to the field
    match: Match
    reverse: bool
    up: bool
    query: Query
    row: tuple[RowMember, ...]

    def goes_to_earlier(self, order: Sequence[OrderKey]) -> bool:
        """It goes to an ancestor, which that order puts first."""
        return bool(order) and order[0] == OrderKey(self.column, (), False) and not self.reverse

    @property
    def is_required(self) -> bool:
        """Its column is in the `all` of the query that has it."""
        return self.match == "some" and not self.reverse

    @property
    def looked_up(self) -> tuple[Column, ...]:
        """The values that it reads on other entities."""
        inner = (column for step in self.query.steps for column in (step.column, *step.looked_up))
        return tuple(column for column in (*(member.column for member in self.row), *inner) if column.value)


@dataclass(frozen=True, eq=False)
class Family:
    id: int  # a column's family has the column's id; declared ones follow
    name: Name
    doc: str
    query: Query
    row: tuple[RowMember, ...]
    unmentioned: tuple[Column, ...] = ()  # the disabling tags that it excludes without naming them


@dataclass(frozen=True, eq=False)
class Phase:
    id: int  # from 0
    name: Name
    doc: str
    rate: float = 0.0  # 0: once per update
    max_steps: int = 8
    manual: bool = False
    local: bool = False


@dataclass(frozen=True, eq=False)
class Timed:
    id: int  # from 0; components come before events
    phase: Phase  # whose time it counts
    subject: Column | Event

    @property
    def column(self) -> Column | None:
        return self.subject if isinstance(self.subject, Column) else None

    @property
    def name(self) -> Name:
        return self.subject.name if isinstance(self.subject, Column) else self.subject.value.name

    @property
    def local(self) -> bool:
        return self.subject.local

    @property
    def clock(self) -> tuple[Phase, bool]:
        return self.phase, self.local


@dataclass(frozen=True)
class SingletonUse:
    singleton: Singleton
    writable: bool


@dataclass(frozen=True)
class OrderKey:
    """A number, bool, enum or entity inside a component; with no path, depth in a relation."""

    column: Column
    path: tuple[Field, ...]  # Transform.position.y has two
    descending: bool


@dataclass(frozen=True)
class FieldPath:
    """One value inside a component."""

    column: Column
    path: tuple[Field, ...]


@dataclass(frozen=True, eq=False)
class Index:
    id: int  # from 0, among the indexes of its kind
    name: Name
    doc: str
    query: Query  # `all` has each part's column
    parts: tuple[FieldPath, ...]  # of the key, or the point's axes
    cell: float  # 0: it is an index by key
    unmentioned: tuple[Column, ...] = ()  # as a family's; they end the query

    @property
    def columns(self) -> tuple[Column, ...]:
        return tuple(dict.fromkeys(part.column for part in self.parts))


@dataclass(frozen=True, eq=False)
class System:
    id: int  # from 1, in the order of Schema.systems
    name: Name
    doc: str
    phase: Phase
    priority: int
    enabled: bool
    parallel: bool
    splits: bool  # parallel, with a query, and with no singleton written and no order_by
    interval: float  # 0: every time its phase runs
    query: Query | None  # None: runs once, or once per event
    row: tuple[RowMember, ...]
    singletons: tuple[SingletonUse, ...]
    lookups: tuple[Column, ...]  # components and relations
    event: Event | None
    order: tuple[OrderKey, ...]
    reads: tuple[Column | Singleton, ...]  # every value read and not written: row, lookups and keys
    writes: tuple[Column | Singleton, ...]
    indexes: tuple[Index, ...] = ()  # that it looks up
    tables: tuple[Name, ...] = ()  # likewise
    changed: tuple[Column, ...] = ()
    hooks: tuple[SystemHook, ...] = ()
    pure: bool = False  # parallel, and its row has only required components
    local: bool = False  # by its own key, or by its phase's
    predict: bool = False
    updates: EntityType | None = None  # set for the system behind a type's update callback

    @property
    def by_blocks(self) -> bool:
        """Its loop takes a block at a time, and does nothing else."""
        return self.query is not None and not self.order and not self.changed

    @property
    def by_levels(self) -> bool:
        """Its only key is a relation, so its loop takes the members of a block that have one depth."""
        return len(self.order) == 1 and not self.order[0].path

    @property
    def splits_levels(self) -> bool:
        """It hands values down a hierarchy, and threads share each level."""
        steps = self.query.steps if self.query else ()
        return (
            self.parallel
            and not any(use.writable for use in self.singletons)
            and any(step.goes_to_earlier(self.order) for step in steps)
            and self.by_levels
        )

    @property
    def stamps_cells(self) -> bool:
        """Its loop stamps the tracked values that it visits, as no other thread can be in the same block."""
        return not self.splits_levels

    @property
    def chains(self) -> bool:
        return self.splits and self.by_blocks

    @property
    def looked_up(self) -> tuple[Column, ...]:
        """What it reads on other entities than the one that it visits."""
        columns = (*self.lookups, *(column for index in self.indexes for column in index.columns))
        columns += tuple(column for step in (self.query or Query()).steps for column in step.looked_up)
        return tuple(dict.fromkeys(column for column in columns if column.value))


@dataclass(frozen=True)
class Module:
    """An imported file whose C code uses the schema's names under a prefix of its own."""

    stem: str  # its header is <stem>.weft.h
    prefix: Prefix

    def own_name(self, name: str, schema: Prefix) -> str:
        """spatial_hit_emit for game_hit_emit."""
        for theirs, own in (schema.function, self.prefix.function), (schema.macro, self.prefix.macro):
            if name.startswith(theirs + "_"):
                return own + name.removeprefix(theirs)
        return self.prefix.type + name.removeprefix(schema.type)


@dataclass(frozen=True, eq=False)
class Network:
    players: Singleton
    owner: Column
    input: str  # its type, as the schema has it
    input_bytes: int  # as it is sent
    rate: float
    view: Index | None = None

    @property
    def count(self) -> int:
        return self.players.value.fields[1].dimensions[0]


@dataclass(frozen=True, eq=False)
class Schema:
    stem: str  # the output is <stem>.weft.h and <stem>.weft.c; safe inside #include "..."
    sources: tuple[Path, ...]  # every file read, the root first
    prefix: Prefix
    doc: str
    capacity: int  # 0: no limit
    constants: tuple[Constant, ...]
    types: tuple[Enum | Struct, ...]  # those under `types`
    field_types: tuple[Enum | Struct, ...]  # those and the components' values, each after what it contains
    columns: tuple[Column, ...]  # components and tags, then groups, entity types, relations, states
    singletons: tuple[Singleton, ...]
    events: tuple[Event, ...]
    relations: tuple[Relation, ...]  # those with one target
    many_relations: tuple[ManyRelation, ...]
    states: tuple[State, ...]
    entity_types: tuple[EntityType, ...]
    families: tuple[Family, ...]  # one per column, then the declared ones
    indexes: tuple[Index, ...]
    phases: tuple[Phase, ...]  # never empty: with none declared, one named Update
    systems: tuple[System, ...]  # the declared ones, then the entity types' updates
    retired: tuple[str, ...]  # Mana, Health.armor
    timed: tuple[Timed, ...] = ()
    tables: tuple[Table, ...] = ()  # the declared ones, then that of prefabs if any field needs it
    network: Network | None = None

    def table_of(self, reference: Reference) -> Table:
        return next(table for table in self.tables if table.value.name == reference.table)

    @property
    def timer_clocks(self) -> list[tuple[Phase, bool]]:
        """Each is a phase, and whether its timers are local. The local ones are last."""
        return sorted({timed.clock for timed in self.timed}, key=lambda clock: (clock[1], clock[0].id))

    @property
    def joined(self) -> list[Family | System]:
        """Those that have steps."""
        owners: list[Family | System] = [*self.families, *self.systems]
        return [owner for owner in owners if owner.query and owner.query.steps]

    @property
    def tracks(self) -> bool:
        """Anything is tracked, and so its worlds have stamps."""
        return any(c.tracked for c in self.columns) or any(s.tracked for s in self.singletons)

    @property
    def replicated(self) -> list[Column | Singleton | Event]:
        holders: list[Column | Singleton | Event] = [*self.columns, *self.singletons, *self.events]
        return [holder for holder in holders if holder.replicate]

    @property
    def predicted(self) -> set[Column | Singleton]:
        return {written for system in self.systems if system.predict for written in system.writes}

    @property
    def replicates(self) -> bool:
        return bool(self.replicated)

    def goes_by_stamps(self, system: System) -> bool:
        """The system finds all that its `changed` asks for among the slots that were written."""
        filters = system.query is not None and system.query.filters
        return self.tracks and not filters and all(column.is_stamped for column in system.changed)

    @property
    def lists(self) -> list[Column | Singleton]:
        holders: list[Column | Singleton] = [*self.columns, *self.singletons]
        return [holder for holder in holders if holder.value and holder.value.item]
