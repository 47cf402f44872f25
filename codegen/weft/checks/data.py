"""Checks what a world holds: components, groups, entity types, relations, singletons, events."""

from __future__ import annotations

from dataclasses import replace
from typing import get_args

from weft.checks.constants import Constants
from weft.checks.scope import Declaration, Scope
from weft.checks.states import check_states
from weft.checks.types import Types
from weft.features.replication import AUDIENCES
from weft.model import Audience, Callback, Column, ColumnKind, EntityType, Event, Hook, Singleton, Struct
from weft.model.values import Members, Value
from weft.syntax.nodes import Map, Node, is_nothing

COLUMN_SECTIONS = ("components", "groups", "entity_types", "relations", "states")

_HOOKS: tuple[Hook, ...] = get_args(Hook)
_CALLBACKS: tuple[Callback, ...] = get_args(Callback)
_MARKS: dict[str, ColumnKind] = {
    "groups": "group",
    "entity_types": "type",
    "relations": "relation",
    "states": "state",
}


class Data:
    def __init__(self, scope: Scope, constants: Constants, types: Types) -> None:
        self._scope = scope
        self.constants = constants
        self._types = types
        sections = scope.sections
        self._audiences = self._check_audiences()
        self.columns: dict[Declaration, Column] = {}
        for section in COLUMN_SECTIONS:
            for declaration in sections[section]:
                column = self._column(len(self.columns) + 1, declaration)
                self.columns[declaration] = replace(column, replicate=self._audiences.get(declaration, ""))
        self.disabling = [column for column in self.columns.values() if column.disables]
        self.states = check_states(scope, self.columns)
        self.singletons = {d: self._singleton(i, d) for i, d in enumerate(sections["singletons"])}
        self.events = {
            d: Event(i, types.struct(d), d.options.boolean("local"), self._audiences.get(d, ""))
            for i, d in enumerate(sections["events"])
        }
        self.entity_types = {d: self._entity_type(i, d) for i, d in enumerate(sections["entity_types"], 1)}

    def _check_audiences(self) -> dict[Declaration, Audience]:
        """A state's `replicate` is that of each of its tags that has none."""
        scope = self._scope
        audiences: dict[Declaration, Audience] = {}
        for section, allowed in AUDIENCES.items():
            for declaration in scope.sections[section]:
                options = declaration.options
                if (node := options.get("replicate")) is None:
                    continue
                if options.boolean("local"):
                    options.refuse("replicate", "it is local, so each machine has its own")
                audiences[declaration] = (
                    scope.values.choice(node, options.what("replicate"), allowed) or "all"
                )
        for state, names in scope.state_tags.items():
            if audience := audiences.pop(state, ""):
                for tag in filter(None, (scope.find(name.value, "components") for name in names)):
                    audiences.setdefault(tag, audience)
        return audiences

    def _column(self, id_: int, declaration: Declaration) -> Column:
        name, options = declaration.name, declaration.options
        if declaration.section in _MARKS:
            return Column(
                id_, "many" if options.boolean("many") else _MARKS[declaration.section], name, options.doc()
            )
        capacity = self.constants.capacity(options)
        hooks = options.choices("hooks", _HOOKS)
        local = options.boolean("local")
        value = self._types.declared.get(declaration)
        disables = options.boolean("disables")
        if disables and local:
            options.refuse("disables", "it is local, and peers would then run different entities")
        if isinstance(value, Struct):
            if disables:
                options.refuse("disables", "only a tag can", "declare a tag beside it")
            tracked = options.boolean("tracked")
            return Column(id_, "component", name, value.doc, value, capacity, hooks, local, tracked=tracked)
        if options.boolean("tracked"):
            options.refuse("tracked", "with no fields it is a tag", "tags are tracked once anything is")
        options.refuse("align", "with no fields it is a tag, stored as one bit")
        if hooks:
            options.refuse("hooks", "with no fields it is a tag", "use a listener instead")
        return Column(id_, "tag", name, options.doc(), capacity=capacity, local=local, disables=disables)

    def _singleton(self, id_: int, declaration: Declaration) -> Singleton:
        value = self._types.struct_or_list(declaration)
        if not value.fields and not value.item:
            message = f"{declaration.owner} has no fields"
            self._scope.report.error(declaration.key.location, message, "give it 'fields'")
        options = declaration.options
        audience = self._audiences.get(declaration, "")
        return Singleton(id_, value, options.boolean("local"), options.boolean("tracked"), audience)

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
                    key.location, message, "a spawn could then fail on one peer alone: add it after spawning"
                )
        args_name = replace(name, type=f"{name.type}_Args", former=())
        args = self._types.struct(declaration, key="args", name=args_name)
        defaults["args"] = args.defaults
        columns = [self.columns[member] for member in (*held, *groups)]
        for state in self.states:
            tags = [key for component, key in held.items() if self.columns[component] in state.tags]
            columns += [state.column] * bool(tags)
            for second in tags[1:2]:
                message = f"{options.owner} has two tags of the state '{state.column.name.declared}'"
                scope.values.repeated(second, tags[0], message)
        return EntityType(
            id=id_,
            column=self.columns[declaration],
            components=tuple(column for column in columns if column.value and not column.is_list),
            marks=tuple(column for column in columns if not column.value or column.is_list),
            args=args if args.fields else None,
            defaults=self._types.defaults.within_limit(
                Members(defaults), declaration.key.location, options.owner
            ),
            callbacks=options.choices("callbacks", _CALLBACKS),
        )

    def _component_default(self, component: Declaration, override: Node) -> Value:
        defaults = self._types.defaults
        column = self.columns[component]
        if column.value and not column.is_list:
            what = f"the default of {component.owner}"
            return defaults.struct(column.value.defaults, override, column.value, what)
        if column.is_list and not is_nothing(override):
            hint = "fill it in on_create, or give a prefab its items in a scene file"
            self._scope.report.error(
                override.location, f"{component.owner} is a list, and starts empty", hint
            )
        elif not is_nothing(override) and not (isinstance(override, Map) and not override.entries):
            message = f"{component.owner} is a tag, and has no fields to set"
            self._scope.report.error(override.location, message)
        return None
