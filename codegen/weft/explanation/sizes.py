"""What each component costs in memory, and what another order of its fields would save."""

from __future__ import annotations

from typing import NamedTuple

from weft.model import Schema, Struct
from weft.model.layout import layout_of, layout_of_fields


class Size(NamedTuple):
    name: str
    size: str
    align: str
    padding: str
    advice: str


def component_sizes(schema: Schema) -> list[Size]:
    return [
        size_of(column.value) if column.value else Size(column.name.declared, "1 bit", "-", "-", "")
        for column in schema.columns
        if column.kind in ("component", "tag")
    ]


def size_of(value: Struct) -> Size:
    layout = layout_of(value)
    if value.item:
        item = layout_of_fields((value.item,))
        advice = f"a list: {item.size} more for each item" if item.exact else "a list"
        return Size(value.name.declared, f"{layout.size} bytes", str(layout.align), "0", advice)
    if not layout.exact:
        return Size(value.name.declared, "unknown", "-", "-", "holds an opaque C type")
    widest_first = tuple(sorted(value.fields, key=lambda field: -layout_of(field.type).align))
    best = layout_of_fields(widest_first, value.align).size
    order = ", ".join(field.name for field in widest_first)
    advice = f"{best} bytes in the order {order}" if best < layout.size else ""
    size = f"{layout.size} byte{'s' * (layout.size > 1)}"
    return Size(value.name.declared, size, str(layout.align), str(layout.padding), advice)
