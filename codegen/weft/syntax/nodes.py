"""YAML nodes. Scalars stay text until the type expected at their place reads them."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from typing import Any, NamedTuple

from weft.diagnostics import Location


class Text(NamedTuple):
    location: Location
    value: str
    plain: bool = True  # written without quotes


class List(NamedTuple):
    location: Location
    items: Sequence[Node]


class Map(NamedTuple):
    location: Location
    entries: Sequence[tuple[Text, Node]]  # may repeat a key


Node = Text | List | Map
NOTHING = ("", "~", "null")


class Numbers(Sequence[Node]):
    """The items of a long list, with no node for each until one is asked for."""

    def __init__(self, location: Location, values: array[Any]) -> None:
        self._location, self.values = location, values

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, index: Any) -> Any:
        found = self.values[index]
        return (
            Numbers(self._location, found) if isinstance(index, slice) else Text(self._location, repr(found))
        )


class Structs(Sequence[Node]):
    """The same for items that are structs of numbers. The columns are by field, and equally long."""

    def __init__(self, location: Location, columns: dict[str, Numbers]) -> None:
        self._location, self.columns = location, columns

    def __len__(self) -> int:
        return min(map(len, self.columns.values()))

    def __getitem__(self, index: Any) -> Any:
        parts = {name: column[index] for name, column in self.columns.items()}
        if isinstance(index, slice):
            return Structs(self._location, parts)
        return Map(self._location, [(Text(self._location, name), part) for name, part in parts.items()])


def long_form(node: Node, key: str) -> Map:
    """`x: f32` is short for `x: {type: f32}`."""
    return node if isinstance(node, Map) else Map(node.location, [(Text(node.location, key), node)])


def is_nothing(node: Node | None) -> bool:
    """True for a key left out, or one with nothing after it."""
    if isinstance(node, Text):
        return node.plain and node.value in NOTHING
    return node is None
