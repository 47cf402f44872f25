"""Default values: checked against their types, and laid over one another."""

from __future__ import annotations

from collections.abc import Sequence

from weft import limits
from weft.checks import scalars, spelling
from weft.checks.constants import Constants
from weft.diagnostics import Location
from weft.model import Enum, Field, FieldType, Reference, Scalar, String, Struct
from weft.model.values import Elements, Members, Value
from weft.syntax.nodes import List, Map, Node, Text, is_nothing
from weft.syntax.values import COLOUR_OR_NUMBER, WORD, Values
from weft.wording import one_of, quote, suggest

# Stands for a type that has been reported, so that its uses add no errors.
BROKEN = Struct(spelling.spell(spelling.spell_prefix("game"), "Broken"), "", (), Members({}), opaque=True)
_FIELDS = "write its fields in [...] or {...}"


def defaults_of(type_: FieldType, dimensions: tuple[int, ...] = ()) -> Value:
    """An enum that has no zero starts as its first value."""
    if dimensions:
        return Elements([], defaults_of(type_, dimensions[1:]), dimensions[0])
    if isinstance(type_, Enum) and type_.values and all(value.number for value in type_.values):
        return type_.values[0].number
    return type_.defaults if isinstance(type_, Struct) else None


class Defaults:
    def __init__(self, values: Values, constants: Constants) -> None:
        self._values = values
        self._constants = constants

    def within_limit(self, value: Members, location: Location, owner: str) -> Members:
        if value.count > limits.DEFAULT_VALUES:
            message = f"{owner} has more than {limits.DEFAULT_VALUES} non-zero default values"
            self._values.report.fatal(location, message, "fill large arrays in C")
        return value

    def of_field(self, field: Field, node: Node | None, what: str) -> Value:
        """The defaults of the field's type, with the field's own laid over them."""
        value = defaults_of(field.type, field.dimensions)
        return self.override(value, node, field, what) if node else value

    def override(self, base: Value, node: Node, field: Field, what: str, rank: int = 0) -> Value:
        """The value of a field or, with `rank` of its dimensions passed, of a part of it."""
        type_ = field.type
        if type_ is BROKEN:
            return None
        if rank < len(field.dimensions):
            return self._array(base, node, field, what, rank)
        self.check_comment(node, type_, what)
        if isinstance(type_, Scalar):
            return self.scalar(node, type_, what)
        if isinstance(type_, String):
            return self._string(node, type_.size, what)
        if isinstance(type_, Reference):
            if not is_nothing(node):
                message = f"{what} cannot be given: the schema knows no row of '{type_.table.declared}'"
                self._values.report.error(
                    node.location, message, "set it in a prefab or a row, in a scene file"
                )
            return None
        if isinstance(type_, Enum):
            return (
                self._flags(node, type_, what) if type_.flags else self.enumerator(node, type_, what) or None
            )
        return self.struct(base, node, type_, what)

    def check_comment(self, node: Node, type_: FieldType, what: str) -> None:
        """For the types of field whose value may be empty."""
        if isinstance(type_, Struct):
            self._values.check_comment(node, what, WORD, _FIELDS)
        elif isinstance(type_, Enum) and type_.flags:
            self._values.check_comment(node, what, WORD, "list the flags without '#'")
        elif isinstance(type_, Scalar) and type_.kind == "ENTITY":
            self._values.check_comment(node, what, WORD, "name an entity by its path, in a scene")

    def scalar(self, node: Node, type_: Scalar, what: str) -> Value:
        return scalars.read(self._values, self._constants, node, type_, what)

    def _array(self, base: Value, node: Node, field: Field, what: str, rank: int) -> Value:
        """A list replaces an earlier one whole. Elements left out have their type's defaults."""
        length, inner = field.dimensions[rank], field.dimensions[rank + 1 :]
        if isinstance(node, Text) and not inner and field.type == Scalar("CHAR", "char", 1):
            return self._string(node, length, what)
        rest = defaults_of(field.type, inner)
        enum = field.indexed_by[rank] if field.indexed_by else None
        if enum and isinstance(node, Map):
            named = [base.at(i) if isinstance(base, Elements) else rest for i in range(length)]
            for key, part in node.entries:
                if (index := self.enumerator(key, enum, f"a key in {what}")) is not None and index < length:
                    named[index] = self.override(named[index], part, field, what, rank + 1)
            return Elements(named, rest, length)
        if not isinstance(node, List):
            self._values.mismatch(node, what, f"a list of up to {length} values")
            return None
        if len(node.items) > length:
            message = f"{what} has {len(node.items)} values, but the array holds {length}"
            self._values.report.error(node.items[length].location, message)
        first = [self.override(rest, item, field, what, rank + 1) for item in node.items[:length]]
        return Elements(first, rest, length)

    def _string(self, node: Node, size: int, what: str) -> Value:
        text = self._values.literal_text(node, what)
        data = text.encode(errors="replace")
        if len(data) >= size:
            message = f"{what} takes {len(data) + 1} bytes with its terminator, but has {size}"
            self._values.report.error(node.location, message, f"use string({len(data) + 1})")
        elif 0 in data:
            self._values.report.error(node.location, f"{what} contains a zero byte, which would end it")
        return data or None

    def _flags(self, node: Node, enum: Enum, what: str) -> Value:
        if isinstance(node, Text) and ("|" in node.value or node.value == "0"):
            names = "" if node.value == "0" else ", ".join(name.strip() for name in node.value.split("|"))
            self._values.mismatch(node, what, "a list of flags", f"write [{names}]")
            return None
        bits = (self.enumerator(name, enum, what) for name in self._values.names(node, what))
        return sum({1 << bit for bit in bits if bit is not None}) or None

    def enumerator(self, node: Node, enum: Enum, what: str) -> int | None:
        word = node.value if isinstance(node, Text) else ""
        constant = f"{enum.name.function}_{spelling.snake(word)}".upper()
        for value in enum.values:
            if value.constant == constant:
                return value.number
        names = [value.name for value in enum.values]
        hint = suggest(word, names, f"expected {one_of(names)}" if 0 < len(names) <= 12 else "")
        self._values.mismatch(node, what, f"a value of '{enum.name.declared}'", hint)
        return None

    def struct(self, base: Value, node: Node, struct: Struct, what: str) -> Value:
        report, name = self._values.report, struct.name.declared
        if struct.opaque:
            if not is_nothing(node):
                report.error(node.location, f"{what} cannot be set: '{name}' is opaque")
            return None
        members = dict(base.members) if isinstance(base, Members) else {}
        fields = {field.name: field for field in struct.fields}
        given: dict[str, Text] = {}
        for key, part in self.struct_entries(node, struct, what):
            if key.value in given:
                self._values.repeated(key, given[key.value], f"{what} sets '{key.value}' twice")
            elif field := fields.get(key.value):
                given[key.value] = key
                members[field.name] = self.override(
                    members.get(field.name), part, field, f"the default of '{name}.{field.name}'"
                )
            else:
                message = f"'{name}' has no field {quote(key.value)}"
                report.error(key.location, message, suggest(key.value, fields))
        return Members({field.name: members.get(field.name) for field in struct.fields})

    def struct_entries(self, node: Node, struct: Struct, what: str) -> Sequence[tuple[Text, Node]]:
        """A map by field name, or a list in the fields' order."""
        if not isinstance(node, List):
            self._values.check_comment(node, what, COLOUR_OR_NUMBER, _FIELDS)
            return self._values.entries(node, what)
        count = len(struct.fields)
        if len(node.items) > count:
            message = f"{what} has {len(node.items)} values, but '{struct.name.declared}' has {count}"
            self._values.report.error(node.items[count].location, message)
        pairs = zip(struct.fields, node.items, strict=False)
        return [(Text(item.location, field.name), item) for field, item in pairs]
