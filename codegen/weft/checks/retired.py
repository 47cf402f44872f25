"""Checks `retired`: the names whose data a load may drop, and what each retired enum value becomes."""

from __future__ import annotations

import re

from weft import limits
from weft.model import Enum, Schema, Struct
from weft.syntax.nodes import Node, Text, is_nothing
from weft.syntax.values import Options, Values
from weft.wording import quote, suggest

_NAME = re.compile(r"\w+(\.\w+)*", re.ASCII)


def _loosely(name: str) -> str:
    """As a load compares names."""
    return name.replace("_", "").lower()


def _held_enums(schema: Schema) -> set[Enum]:
    """Those that a field or a list holds. Any other only sizes arrays."""
    structs = [
        *(type_ for type_ in schema.field_types if isinstance(type_, Struct)),
        *(singleton.value for singleton in schema.singletons),
        *(event.value for event in schema.events),
        *(table.value for table in schema.tables),
        *(f.type for table in schema.tables for f in table.value.fields if isinstance(f.type, Struct)),
        *(relation.data for relation in schema.many_relations if relation.data),
        *(kind.args for kind in schema.entity_types if kind.args),
    ]
    fields = (field for struct in structs for field in ([struct.item] if struct.item else struct.fields))
    return {field.type for field in fields if isinstance(field.type, Enum)}


class _Retired:
    def __init__(self, values: Values, schema: Schema) -> None:
        self._values = values
        self._held = _held_enums(schema)
        enums = [type_ for type_ in schema.field_types if isinstance(type_, Enum)]
        self._enums = {_loosely(name): e for e in enums for name in (*e.name.former, e.name.declared)}
        self._known = {e: {name for v in e.values for name in (v.name, *v.former)} for e in enums}
        self._present = {e: dict.fromkeys(v.name for v in e.values) for e in enums}
        tables = (table.value.name for table in schema.tables)
        self._tables = {_loosely(spelling) for name in tables for spelling in (name.declared, *name.former)}
        # A save may know an enum by a name that the schema has forgotten.
        self._any_present = {name: None for names in self._present.values() for name in names}

    def _row(self, name: Text, body: Node) -> str:
        """Only a scene knows the keys, so the successor is looked for when a save is loaded."""
        if ":" in name.value or len(name.value) > 8 * limits.NAME_LENGTH:
            self._values.mismatch(
                name, "an item in 'retired'", "a row like Item.wood, with no ':' in its key"
            )
        if is_nothing(body):
            return ""
        successor = self._values.text(body, f"what {quote(name.value)} becomes", "the key of a row")
        return successor.value if successor else ""

    def entry(self, name: Text, body: Node) -> str:
        """Returns the value that it becomes, if it is given one."""
        error = self._values.report.error
        table, _, key = name.value.partition(".")
        if key and _loosely(table) in self._tables:
            return self._row(name, body)
        if not _NAME.fullmatch(name.value) or len(name.value) > 8 * limits.NAME_LENGTH:
            self._values.mismatch(name, "an item in 'retired'", "a name like Mana or Health.armor")
            return ""
        owner, _, value = name.value.rpartition(".")
        enum = self._enums.get(_loosely(owner))
        is_gone = not enum or value not in self._known[enum]
        if is_nothing(body):
            if enum and is_gone and enum in self._held and enum.values and not enum.flags:
                message = f"'retired' must say what the enum value {quote(name.value)} becomes"
                hint = f"write '{name.value}: {enum.values[0].name}', or name another value"
                error(name.location, message, hint)
            return ""
        successor = self._values.text(body, f"what {quote(name.value)} becomes", "the name of a value")
        present = self._present[enum] if enum else self._any_present
        if not successor:
            return ""
        if not owner:
            hint = f"to keep its data, write 'renamed_from: {name.value}' on its successor"
            error(
                name.location, f"{quote(name.value)} is no enum value or flag, so it cannot become one", hint
            )
        elif not is_gone:
            error(name.location, f"{quote(name.value)} is still in the schema, so it cannot become another")
        elif successor.value not in present:
            message = f"{quote(name.value)} becomes unknown value {quote(successor.value)}"
            error(successor.location, message, suggest(successor.value, present, "name a value of its enum"))
        return successor.value


def check_retired(values: Values, files: list[Options], schema: Schema) -> tuple[str, ...]:
    """Each is a name, as in Health.armor, or a value and its successor, as in Kind.hay:wood."""
    retired = _Retired(values, schema)
    found: dict[str, tuple[Text, str]] = {}
    for file in files:
        for name, body in values.named_entries(file.get("retired"), file.what("retired")):
            successor = retired.entry(name, body)
            first, earlier = found.setdefault(name.value, (name, successor))
            if successor and earlier and successor != earlier:
                values.repeated(
                    name, first, f"{quote(name.value)} becomes both '{earlier}' and '{successor}'"
                )
            elif successor:
                found[name.value] = first, successor
    return tuple(f"{name}:{successor}" if successor else name for name, (_, successor) in found.items())
