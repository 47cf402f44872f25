"""Looks up the schema's names for a scene."""

from __future__ import annotations

from weft.checks.scope import Declaration
from weft.diagnostics import Note
from weft.load import CheckedSchema
from weft.model import Column, EntityType, Singleton, Table
from weft.syntax import slips
from weft.syntax.nodes import Text
from weft.wording import quote, renamed_hint

MEMBERS = ("components", "groups", "states")

# Where in a scene the names of each section go.
_HOMES = {
    **dict.fromkeys(MEMBERS, "components"),
    "entity_types": "type",
    "relations": "links",
    "singletons": "singletons",
    "tables": "tables",
}


class Names:
    """Each `action` is like "entity 'guard' has". A name that does not fit is reported, and gives None."""

    def __init__(self, checked: CheckedSchema) -> None:
        self._scope, self._data = checked.scope, checked.data
        self._found: dict[tuple[str, tuple[str, ...]], Declaration] = {}
        self._declared = {
            found.name.declared: column
            for found, column in checked.data.columns.items()
            if found.section in (*MEMBERS, "relations")
        }
        schema = checked.schema
        self._tables = {table.value.name: table for table in schema.tables}
        self.states = {state.column: state for state in schema.states}
        self.state_of = {tag: state for state in schema.states for tag in state.tags}
        self.many = {relation.column: relation for relation in schema.many_relations}
        self.destroying = [relation.column for relation in schema.relations if relation.destroys]

    def home_of(self, word: str) -> str:
        found = self._scope.find(word, "components")
        return _HOMES.get(found.section, "") if found else ""

    def declared_as(self, word: str) -> Column | None:
        """The component, group, state or relation that is spelled exactly so."""
        return self._declared.get(word)

    def with_tags(self, column: Column) -> tuple[Column, ...]:
        """The column and, for a state, its tags."""
        return (column, *self.states[column].tags) if column in self.states else (column,)

    def column(self, name: Text, sections: tuple[str, ...], action: str) -> Column | None:
        found = self._resolve(name, sections, action)
        return self._data.columns[found] if found else None

    def entity_type(self, name: Text, action: str) -> EntityType | None:
        found = self._resolve(name, ("entity_types",), action)
        return self._data.entity_types[found] if found else None

    def singleton(self, name: Text) -> Singleton | None:
        found = self._resolve(name, ("singletons",), "the scene sets")
        return self._data.singletons[found] if found else None

    def table(self, name: Text) -> Table | None:
        found = self._resolve(name, ("tables",), "the scene has rows of")
        return self._tables[found.name] if found else None

    def _resolve(self, name: Text, sections: tuple[str, ...], action: str) -> Declaration | None:
        if found := self._found.get((name.value, sections)):
            return found
        found, report = self._scope.find(name.value, sections[0]), self._scope.report
        if not found and (hint := slips.missing_space(name.value)):
            report.error(name.location, f"{action} {quote(name.value)}, which is no name", hint)
            return None
        renamed = (each for section in sections for each in self._scope.sections[section])
        if not found and (
            hint := renamed_hint(name.value, {d.name.declared: d.name.former for d in renamed})
        ):
            report.error(name.location, f"{action} {quote(name.value)}, which the schema no longer has", hint)
            return None
        if not found or found.section not in _HOMES:
            return self._scope.resolve(name, sections, action)
        note = Note(found.key.location, "it is declared here")
        if found.section not in sections:
            report.error(
                name.location, f"{action} {found.owner}", f"put it under '{_HOMES[found.section]}'", note
            )
        elif found.options.boolean("local"):
            hint = "a scene holds only what a save does; set it from a listener or a watch"
            report.error(name.location, f"{action} {found.owner}, which is local", hint, note)
        else:
            self._found[name.value, sections] = found
            return found
        return None
