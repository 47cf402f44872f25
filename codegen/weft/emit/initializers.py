"""Values as C initializers, which no compiler warns of."""

from __future__ import annotations

import math

from weft import limits
from weft.emit import c_text
from weft.model import EntityType, Enum, FieldType, Scalar, Struct
from weft.model.values import Elements, Members, Value, count_of


def initializer(of: Struct | EntityType) -> str:
    """Its defaults: {.x = 1.5f}, or {0}."""
    if isinstance(of, Struct):
        return _value(of.defaults, of)
    given = of.defaults.members
    return _braces(
        [f".{name} = {_value(given[name], type_)}" for name, type_ in members_of(of) if name in given]
    )


def item_initializer(of: Struct) -> str:
    """The defaults of a list's item; empty if they are zero."""
    return _value(of.item_default, of.item.type) if of.item and count_of(of.item_default) else ""


def members_of(entity_type: EntityType) -> list[tuple[str, Struct]]:
    """The name and type of each member of an entity type's struct."""
    components = [(column.name.member, column.value) for column in entity_type.components if column.value]
    return [*components, ("args", entity_type.args)] if entity_type.args else components


def needs_math(value: Value) -> bool:
    """True if it holds an infinity or a NaN, which are macros of <math.h>."""
    if isinstance(value, Members):
        return any(map(needs_math, value.members.values()))
    if isinstance(value, Elements):
        return any(map(needs_math, [*value.first, value.rest]))
    return isinstance(value, float) and not math.isfinite(value)


def _braces(parts: list[str]) -> str:
    return f"{{{', '.join(parts) or '0'}}}"


def _value(value: Value, type_: FieldType) -> str:
    """`type_` is that of one element, if the value is an array."""
    if isinstance(value, Elements):
        return _array(value, type_)
    if isinstance(value, Members) and isinstance(type_, Struct):
        given = [field for field in type_.fields if field.name in value.members]
        return _braces(
            [f".{field.member} = {_value(value.members[field.name], field.type)}" for field in given]
        )
    if isinstance(value, bytes):
        too_long = len(value) > limits.STRING_LITERAL
        return (
            _braces([c_text.character(byte) for byte in value]) if too_long else c_text.string(value.decode())
        )
    if isinstance(value, int) and isinstance(type_, Enum):
        if type_.flags:
            return " | ".join(flag.constant for flag in type_.values if value >> flag.number & 1)
        return next(each.constant for each in type_.values if each.number == value)
    assert isinstance(value, int | float) and isinstance(type_, Scalar)
    return _integer(value, type_) if isinstance(value, int) else _float(value, type_)


def _array(value: Elements, type_: FieldType) -> str:
    parts, follows = [], True
    for index in range(value.length if count_of(value.rest) else len(value.first)):
        if nonzero := count_of(element := value.at(index)) > 0:
            parts.append(("" if follows else f"[{index}] = ") + _value(element, type_))
        follows = nonzero
    return _braces(parts)


def _integer(value: int, type_: Scalar) -> str:
    if type_.kind == "BOOL":
        return "true"
    if type_.kind == "CHAR":
        return c_text.character(value)
    if value == -(1 << 8 * type_.size - 1):
        return f"({value + 1} - 1)"  # in C the minus is an operator, and the digits alone overflow
    return f"{value}u" if type_.kind.startswith("U") else str(value)


def _float(value: float, type_: Scalar) -> str:
    if math.isfinite(value):
        return f"{value!r}{'f' * (type_.size == 4)}"
    sign = "-" if math.copysign(1, value) < 0 else ""
    return f"{sign}({type_.c_type}){'NAN' if math.isnan(value) else 'INFINITY'}"
