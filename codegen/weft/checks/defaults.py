"""Default values: checked against their types, layered, and printed as C initializers."""

from __future__ import annotations

from weft import c_text, limits
from weft.checks import literals, spelling
from weft.checks.constants import Constants
from weft.diagnostics import Place
from weft.model import Enum, Field, FieldType, Scalar, String, Struct
from weft.syntax.nodes import List, Node, Text, is_nothing
from weft.syntax.values import Values
from weft.wording import one_of, quote, suggest

_LONGEST_LITERAL = 4095  # that C11 promises to compile

# Stands for a type that has been reported, so that its uses add no errors.
BROKEN = Struct(spelling.spell(spelling.spell_prefix("game"), "Broken"), "", (), "{0}", opaque=True)


class Members:
    """A struct's value. Members left out are zero."""

    def __init__(self, members: dict[str, Value]) -> None:
        self.members = {member: value for member, value in members.items() if _count(value)}
        self.count: int = sum(map(_count, self.members.values()))


class Elements:
    """An array's value: the first elements, then `rest` up to its length."""

    def __init__(self, first: list[Value], rest: Value, length: int) -> None:
        self.first, self.rest, self.length = first, rest, length
        self.count: int = sum(map(_count, first)) + _count(rest) * (length - len(first))

    def at(self, index: int) -> Value:
        return self.first[index] if index < len(self.first) else self.rest


Value = str | Members | Elements | None  # a C literal, an aggregate, or zero


def _count(value: Value) -> int:
    """How many literals it takes to print."""
    return value.count if isinstance(value, Members | Elements) else int(value is not None)


def _print(value: Value) -> str:
    if isinstance(value, Members):
        parts = [f".{member} = {_print(part)}" for member, part in value.members.items()]
    elif isinstance(value, Elements):
        parts, follows = [], True
        for index in range(value.length if _count(value.rest) else len(value.first)):
            if nonzero := _count(element := value.at(index)) > 0:
                parts.append(_print(element) if follows else f"[{index}] = {_print(element)}")
            follows = nonzero
    else:
        return value or "0"
    return f"{{{', '.join(parts) or '0'}}}"


class Defaults:
    def __init__(self, values: Values, constants: Constants) -> None:
        self._values = values
        self._constants = constants
        self.of_struct: dict[Struct, Members] = {}

    def initializer(self, value: Members, place: Place, owner: str) -> str:
        if value.count > limits.DEFAULT_VALUES:
            message = f"{owner} has more than {limits.DEFAULT_VALUES} non-zero default values"
            self._values.report.fatal(place, message, "fill large arrays in C")
        return _print(value)

    def of_field(self, field: Field, node: Node | None, what: str) -> Value:
        """The defaults of the field's type, with the field's own laid over them."""
        value = self._of_type(field.type, field.dimensions)
        return self.override(value, node, field.type, field.dimensions, what) if node else value

    def _of_type(self, type_: FieldType, dimensions: tuple[int, ...]) -> Value:
        if dimensions:
            return Elements([], self._of_type(type_, dimensions[1:]), dimensions[0])
        return self.of_struct.get(type_) if isinstance(type_, Struct) else None

    def override(
        self, base: Value, node: Node, type_: FieldType, dimensions: tuple[int, ...], what: str
    ) -> Value:
        if type_ is BROKEN:
            return None
        if dimensions:
            return self._array(node, type_, dimensions, what)
        if isinstance(type_, Scalar):
            return literals.scalar(self._values, self._constants, node, type_, what)
        if isinstance(type_, String):
            return self._string(node, type_.size, what)
        if isinstance(type_, Enum):
            return self._enumerator(node, type_, what)
        return self._struct(base, node, type_, what)

    def _array(self, node: Node, type_: FieldType, dimensions: tuple[int, ...], what: str) -> Value:
        """A list replaces an earlier one whole. Elements left out have their type's defaults."""
        length, inner = dimensions[0], dimensions[1:]
        if isinstance(node, Text) and not inner and type_ == Scalar("CHAR", "char", 1):
            return self._string(node, length, what)
        if not isinstance(node, List):
            self._values.mismatch(node, what, f"a list of up to {length} values")
            return None
        if len(node.items) > length:
            message = f"{what} has {len(node.items)} values, but the array holds {length}"
            self._values.report.error(node.items[length].place, message)
        rest = self._of_type(type_, inner)
        first = [self.override(rest, item, type_, inner, what) for item in node.items[:length]]
        return Elements(first, rest, length)

    def _string(self, node: Node, size: int, what: str) -> Value:
        text = self._values.literal_text(node, what)
        data = text.encode(errors="replace")
        if len(data) >= size:
            message = f"{what} takes {len(data) + 1} bytes with its terminator, but has {size}"
            self._values.report.error(node.place, message, f"use string({len(data) + 1})")
        elif 0 in data:
            self._values.report.error(node.place, f"{what} contains a zero byte, which would end it")
        if len(data) > _LONGEST_LITERAL:
            return Elements([c_text.character(byte) for byte in data], None, len(data))
        return c_text.string(text) if data else None

    def _enumerator(self, node: Node, enum: Enum, what: str) -> Value:
        word = node.value if isinstance(node, Text) else ""
        constant = f"{enum.name.function}_{spelling.snake(word)}".upper()
        for value in enum.values:
            if value.constant == constant:
                return constant if value is not enum.values[0] else None
        names = [value.name for value in enum.values]
        hint = suggest(word, names, f"expected {one_of(names)}" if 0 < len(names) <= 12 else "")
        self._values.mismatch(node, what, f"a value of '{enum.name.declared}'", hint)
        return None

    def _struct(self, base: Value, node: Node, struct: Struct, what: str) -> Value:
        report, name = self._values.report, struct.name.declared
        if struct.opaque:
            if not is_nothing(node):
                report.error(node.place, f"{what} cannot be set: '{name}' is opaque")
            return None
        members = dict(base.members) if isinstance(base, Members) else {}
        fields = {field.name: field for field in struct.fields}
        given: dict[str, Text] = {}
        for key, part in self._struct_entries(node, struct, what):
            if key.value in given:
                self._values.repeated(key, given[key.value], f"{what} sets '{key.value}' twice")
            elif field := fields.get(key.value):
                given[key.value] = key
                members[field.member] = self.override(
                    members.get(field.member),
                    part,
                    field.type,
                    field.dimensions,
                    f"the default of '{name}.{field.name}'",
                )
            else:
                message = f"'{name}' has no field {quote(key.value)}"
                report.error(key.place, message, suggest(key.value, fields))
        return Members({field.member: members.get(field.member) for field in struct.fields})

    def _struct_entries(self, node: Node, struct: Struct, what: str) -> list[tuple[Text, Node]]:
        """A map by field name, or a list in the fields' order."""
        if not isinstance(node, List):
            return self._values.entries(node, what)
        count = len(struct.fields)
        if len(node.items) > count:
            message = f"{what} has {len(node.items)} values, but '{struct.name.declared}' has {count}"
            self._values.report.error(node.items[count].place, message)
        pairs = zip(struct.fields, node.items, strict=False)
        return [(Text(item.place, field.name), item) for field, item in pairs]
