"""Checks systems: what they visit, what they touch and when they run."""

from __future__ import annotations

from dataclasses import replace
from typing import get_args

from weft import limits
from weft.checks import spelling
from weft.checks.changed import check_changed
from weft.checks.data import COLUMN_SECTIONS, Data
from weft.checks.local import check_local
from weft.checks.ordering import check_order
from weft.checks.phases import Phases
from weft.checks.pure import check_pure, check_pure_steps
from weft.checks.scope import Declaration, Scope
from weft.checks.terms import Mentions, Terms
from weft.checks.via import add_step, check_parallel, check_row, check_steps
from weft.diagnostics import Note
from weft.model import (
    Column,
    EntityType,
    Family,
    Index,
    Name,
    Query,
    Singleton,
    SingletonUse,
    System,
    SystemHook,
)
from weft.syntax.nodes import Text
from weft.syntax.values import Options


class Systems:
    def __init__(
        self,
        scope: Scope,
        data: Data,
        families: dict[Declaration, Family],
        indexes: dict[Declaration, Index],
        phases: Phases,
    ) -> None:
        self._scope = scope
        self._report = scope.report
        self._data = data
        self._families = families
        self._indexes = indexes
        self._keys = {c: d for d, index in indexes.items() if not index.cell for c in index.columns}
        self._phases = phases
        self.all: list[System] = []
        for declaration in scope.sections["systems"]:
            self.all.append(self._declared(declaration))
        for declaration, entity_type in data.entity_types.items():
            if "update" in entity_type.callbacks:
                self.all.append(self._update(declaration, entity_type))
            else:
                for key in ("priority", "phase"):
                    declaration.options.refuse(key, "its callbacks do not include 'update'")

    def _declared(self, declaration: Declaration) -> System:
        options = declaration.options
        written, written_singletons = self._access(options, "write", "writes")
        read, read_singletons = self._access(options, "read", "reads")
        order = check_order(self._scope, self._data, options)
        terms = Terms(self._scope, self._data, options)
        asked_for = [*terms.any, *terms.optional]
        changed = check_changed(self._scope, self._data, options, terms)
        read = read | {column: name for column, name in changed.items() if column not in read}
        self._protect_keys(written, options.owner)
        for column, name in (read | written).items():
            if column not in terms.optional:
                terms.all.setdefault(column, name)
        for key, name in order.items():
            if key.path:
                self._require_key(terms, key.column, name, options.owner)
        check_steps(self._scope, self._data, options, terms)
        has_family = self._merge_family(terms, options)

        named = terms.all | terms.any | terms.none | terms.optional
        visits = has_family or bool(named or order or terms.steps)
        event = self._scope.resolve_key(options, "event", ["events"])
        pure = options.boolean("pure")
        if pure:
            check_pure(self._report, options, read, written, written_singletons)
        elif visits:
            hint = "reach entities through it.world, or through 'lookup' in a parallel system"
            options.refuse("event", "it also visits entities", hint)

        relations = [column for column in terms.all if column.kind == "relation"]
        row = terms.row([*written, *read, *relations, *asked_for], set(written))
        if pure:
            row = tuple(member for member in row if member.required and member.column.value)
        parallel = pure or options.boolean("parallel")
        singletons = dict.fromkeys([*written_singletons, *read_singletons])
        members = {m.column.name for m in row} | {s.value.name for s in singletons}
        if changed and any(name.member == "old" for name in members):
            options.refuse("changed", "its row has a member named 'old' already", "rename that")
        check_row(options, terms, [name.member for name in members])
        query = terms.query(self._report, options.owner) if visits else None
        if pure:
            check_pure_steps(options, list(order), query)
        elif parallel:
            check_parallel(self._scope, options.owner, terms, written, list(order))
        if parallel and query and query.filters:
            hint = "remove 'parallel', or give each step 'match: optional' and test its entity in the body"
            options.refuse("changed", "it is parallel, and a step decides what it visits", hint)
        found = self._lookups(options, parallel, written, members | {event.name} if event else members)
        lookups = tuple(self._data.columns[d] for d in found if d in self._data.columns)
        indexes = tuple(self._indexes[d] for d in found if d in self._indexes)
        writes: list[Column | Singleton] = [m.column for m in row if m.writable]
        writes += written_singletons
        touched = [*(m.column for m in row), *lookups, *(key.column for key in order)]
        touched += (column for index in indexes for column in index.columns)
        for step in query.every_step if query else ():
            touched += (step.column, *(member.column for member in step.row))
        values: list[Column | Singleton] = [c for c in touched if c.value or c.kind == "relation"]
        phase = self._phases.of(declaration)
        return System(
            id=len(self.all) + 1,
            name=declaration.name,
            doc=options.doc(),
            phase=phase,
            priority=options.integer("priority", *limits.PRIORITIES),
            enabled=options.boolean("enabled", default=True),
            parallel=parallel,
            splits=parallel and visits and not written_singletons and not order,
            interval=self._data.constants.real(options, "interval", *limits.INTERVALS, "seconds"),
            query=query,
            row=row,
            singletons=tuple(SingletonUse(s, s in written_singletons) for s in singletons),
            lookups=lookups,
            event=self._data.events[event] if event else None,
            order=tuple(order),
            reads=tuple(v for v in dict.fromkeys([*values, *singletons]) if v not in writes),
            writes=tuple(writes),
            indexes=indexes,
            tables=tuple(d.name for d in found if d.section == "tables"),
            changed=tuple(changed),
            hooks=options.choices("hooks", get_args(SystemHook)),
            pure=pure,
            local=check_local(self._scope, self._data, options, phase),
            predict=options.boolean("predict"),
        )

    def _access(self, options: Options, key: str, verb: str) -> tuple[Mentions, list[Singleton]]:
        data, sections = self._data, (*COLUMN_SECTIONS, "singletons")
        found = self._scope.resolve_list(options.names(key), sections, f"{options.owner} {verb}")
        columns = {data.columns[d]: name for d, name in found.items() if d in data.columns}
        return columns, [data.singletons[d] for d in found if d in data.singletons]

    def _protect_keys(self, written: Mentions, owner: str) -> None:
        for column, name in written.items():
            if index := self._keys.get(column):
                self._report.error(
                    name.location,
                    f"{owner} writes '{name.value}', which holds the key of {index.owner}",
                    f"the index would not notice: list it under 'read', and call {column.name.function}_set "
                    "(in a parallel system, _defer_set)",
                    Note(index.key.location, "the index is declared here"),
                )

    def _require_key(self, terms: Terms, column: Column, name: Text, owner: str) -> None:
        if column in terms.optional:
            message = f"{owner} orders by '{column.name.declared}', which an entity may lack"
            note = Note(terms.optional[column].location, "it is optional here")
            self._report.error(name.location, message, note=note)
        terms.all.setdefault(column, name)

    def _merge_family(self, terms: Terms, options: Options) -> bool:
        found = self._scope.resolve_key(options, "family", ("families", *COLUMN_SECTIONS))
        name = options.text("family")
        if not found or not name:
            return False
        family = self._families[found]
        query = replace(family.query, none=tuple(c for c in family.query.none if c not in family.unmentioned))
        terms.mentioned.update(member.column for member in family.row)
        if query.any and terms.any and set(query.any) != set(terms.any):
            options.refuse("any", f"{found.owner} has one already")
        for mine, theirs in (terms.all, query.all), (terms.any, query.any), (terms.none, query.none):
            for column in theirs:
                mine.setdefault(column, name)
        for step in query.steps:
            add_step(self._scope, terms, step, name, options.owner)
        return True

    def _lookups(
        self, options: Options, parallel: bool, written: Mentions, members: set[Name]
    ) -> list[Declaration]:
        action = f"{options.owner} looks up"
        found = self._scope.resolve_list(
            options.names("lookup"), ["components", "relations", "indexes", "tables"], action
        )
        for declaration, name in found.items():
            column = self._data.columns.get(declaration)
            if column and not parallel:
                hint = "add 'parallel: true', or reach other entities through it.world"
                self._report.error(name.location, f"{action} '{name.value}', but it is not parallel", hint)
            elif column and column.kind == "tag":
                self._report.error(name.location, f"{action} '{name.value}', a tag with no value")
            elif column and column in written:
                self._report.error(
                    name.location,
                    f"{action} '{name.value}', which it also writes",
                    "another thread could be writing it: look up a copy kept in a second component",
                    Note(written[column].location, "it is written here"),
                )
            member = f"{declaration.name.snake}_map"
            other = self._scope.find(member, "components")
            if other and other.name.member == member and other.name in members:
                message = f"{action} '{name.value}' as it.{member}, the name of {other.owner}"
                note = Note(other.key.location, f"{other.owner} is declared here")
                self._report.error(name.location, message, "rename one of them", note)
        return list(found)

    def _update(self, declaration: Declaration, entity_type: EntityType) -> System:
        def system_name(type_name: str) -> str:
            return f"{spelling.pascal(type_name)}Update"

        former = tuple(map(system_name, declaration.name.former))
        name = spelling.spell(self._scope.prefix, system_name(declaration.name.declared), former)
        owner = f"the update system of {declaration.owner}"
        options = Options(self._scope.values, None, owner, ())
        self._scope.declare(Declaration("systems", declaration.key, name, options))
        phase = self._phases.of(declaration)
        return System(
            id=len(self.all) + 1,
            name=name,
            doc="",
            phase=phase,
            priority=declaration.options.integer("priority", *limits.PRIORITIES),
            enabled=True,
            parallel=False,
            splits=False,
            interval=0.0,
            query=Query((entity_type.column,), none=tuple(self._data.disabling)),
            row=(),
            singletons=(),
            lookups=(),
            event=None,
            order=(),
            reads=(),
            writes=(),
            local=phase.local,
            updates=entity_type,
        )
