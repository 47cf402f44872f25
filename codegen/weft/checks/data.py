"""Checks what a world holds: components, groups, entity types, relations, singletons, events."""

from __future__ import annotations

from dataclasses import replace
from typing import get_args

from weft.checks.constants import Constants
from weft.checks.scope import Declaration, Scope
from weft.checks.types import Types
from weft.model import Callback, Column, ColumnKind, EntityType, Event, Hook, Singleton, Struct
from weft.model.values import Members, Value
from weft.syntax.nodes import Map, Node, is_nothing

COLUMN_SECTIONS = ("components", "groups", "entity_types", "relations")

_HOOKS: tuple[Hook, ...] = get_args(Hook)
_CALLBACKS: tuple[Callback, ...] = get_args(Callback)
_MARKS: dict[str, ColumnKind] = {"groups": "group", "entity_types": "type", "relations": "relation"}


class Data:
    def __init__(self, scope: Scope, constants: Constants, types: Types) -> None:
        self._scope = scope
        self._constants = constants
        self._types = types
        sections = scope.sections
        self.columns: dict[Declaration, Column] = {}
        for section in COLUMN_SECTIONS:
            for declaration in sections[section]:
                self.columns[declaration] = self._column(len(self.columns) + 1, declaration)
        self.singletons = {d: self._singleton(i, d) for i, d in enumerate(sections["singletons"])}
        self.events = {
            d: Event(i, types.struct(d), d.options.boolean("local")) for i, d in enumerate(sections["events"])
        }
        self.entity_types = {d: self._entity_type(i, d) for i, d in enumerate(sections["entity_types"], 1)}

    def _column(self, id_: int, declaration: Declaration) -> Column:
        name, options = declaration.name, declaration.options
        if declaration.section in _MARKS:
            return Column(id_, _MARKS[declaration.section], name, options.doc())
        capacity = self._constants.capacity(options)
        hooks = options.choices("hooks", _HOOKS)
        local = options.boolean("local")
        value = self._types.declared.get(declaration)
        if isinstance(value, Struct):
            return Column(id_, "component", name, value.doc, value, capacity, hooks, local)
        options.refuse("align", "with no fields it is a tag, stored as one bit")
        if hooks:
            options.refuse("hooks", "with no fields it is a tag", "use a listener instead")
        return Column(id_, "tag", name, options.doc(), capacity=capacity, local=local)

    def _singleton(self, id_: int, declaration: Declaration) -> Singleton:
        value = self._types.struct(declaration)
        if not value.fields:
            message = f"{declaration.owner} has no fields"
            self._scope.report.error(declaration.key.place, message, "give it 'fields'")
        return Singleton(id_, value, declaration.options.boolean("local"))

    def _entity_type(self, id_: int, declaration: Declaration) -> EntityType:
        scope, options, name = self._scope, declaration.options, declaration.name
        entries = scope.values.named_entries(options.get("components"), options.what("components"))
        overrides = dict(entries)
        held = scope.resolve_list((key for key, _ in entries), ["components"], f"{options.owner} has")
        groups = scope.resolve_list(options.names("groups"), ["groups"], f"{options.owner} joins")
        defaults = {
            component.name.member: self._component_default(component, overrides[key])
            for component, key in held.items()
        }
        for component, key in held.items():
            if self.columns[component].local and self.columns[component].capacity:
                message = f"{options.owner} has '{key.value}', which is local and has a capacity"
                scope.report.error(
                    key.place, message, "a spawn could then fail on one peer alone: add it after spawning"
                )
        args_name = replace(name, type=f"{name.type}_Args", former=())
        args = self._types.struct(declaration, key="args", name=args_name)
        defaults["args"] = args.defaults
        columns = [self.columns[member] for member in (*held, *groups)]
        return EntityType(
            id=id_,
            column=self.columns[declaration],
            components=tuple(column for column in columns if column.value),
            marks=tuple(column for column in columns if not column.value),
            args=args if args.fields else None,
            defaults=self._types.defaults.within_limit(
                Members(defaults), declaration.key.place, options.owner
            ),
            callbacks=options.choices("callbacks", _CALLBACKS),
        )

    def _component_default(self, component: Declaration, override: Node) -> Value:
        defaults = self._types.defaults
        if struct := self.columns[component].value:
            what = f"the default of {component.owner}"
            return defaults.override(struct.defaults, override, struct, (), what)
        if not is_nothing(override) and not (isinstance(override, Map) and not override.entries):
            message = f"{component.owner} is a tag, and has no fields to set"
            self._scope.report.error(override.place, message)
        return None
