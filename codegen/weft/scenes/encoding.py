"""Packs a written value, with a description of just the fields that it has.

All elements of an array share one description. So where one element has a part that another lacks, the
other gets the schema's default for it.
"""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from itertools import groupby, zip_longest
from typing import NamedTuple

from weft.model import Enum, Field, Struct
from weft.model.layout import is_saved
from weft.model.values import Elements, Members, Value
from weft.saves.description import Field as DescribedField
from weft.saves.description import Type, array_of, description_bytes, u32
from weft.scenes.leaves import describe_leaf, leaf_bytes
from weft.scenes.values import EntityPath, PackedItems, Written


class _Shape(NamedTuple):
    """What is written of a field."""

    field: Field
    indexes: tuple[Sequence[int], ...]  # for each dimension
    members: tuple[_Shape, ...]  # of a struct


class Piece(NamedTuple):
    """One entity's value in one record."""

    description: bytes
    data: bytes
    paths: Sequence[tuple[int, EntityPath]]  # each with its offset in the data


NO_FIELDS = Piece(description_bytes([]), b"", ())
_MOST_RECENT = 16
_MOST_ROW_SHAPES = 256


def _members(struct: Struct, values: list[Written]) -> tuple[_Shape, ...]:
    found = (
        (field, [value[field.name] for value in values if field.name in value]) for field in struct.fields
    )
    return tuple(shape for field, parts in found if parts and (shape := _shape(field, parts)))


def _shape(field: Field, values: list[Written]) -> _Shape | None:
    """Covers all the values. None if they hold nothing."""
    indexes: list[Sequence[int]] = []
    for rank in range(len(field.dimensions)):
        if field.indexed_by and field.indexed_by[rank]:
            indexes.append(tuple(sorted({index for value in values for index in value})))
            values = [element for value in values for element in value.values()]
        else:
            indexes.append(range(max(map(len, values))))
            values = [element for value in values for element in value]
        if not values:
            return None
    if not isinstance(field.type, Struct):
        return _Shape(field, tuple(indexes), ())
    members = _members(field.type, values)
    return _Shape(field, tuple(indexes), members) if members else None


def _least_shape(field: Field) -> _Shape:
    """For a list's item in which nothing is written, as no description may be empty."""
    inner = field.type.fields if isinstance(field.type, Struct) else ()
    saved = [member for member in inner if not member.transient and is_saved(member.type)]
    return _Shape(field, (range(1),) * len(field.dimensions), tuple(map(_least_shape, saved[:1])))


def _dimension(enum: Enum | None, indexes: Sequence[int]) -> Type:
    if not enum:
        return Type("array", size=len(indexes))
    return Type("array", enum.name.declared, len(indexes), [enum.values[index].name for index in indexes])


def _describe(shapes: Sequence[_Shape]) -> list[DescribedField]:
    described = []
    for field, indexes, members in shapes:
        if isinstance(field.type, Struct):
            element = Type("struct", field.type.name.declared, fields=_describe(members))
        else:
            element = describe_leaf(field.type)
        arrays = [_dimension(*pair) for pair in zip_longest(field.indexed_by, indexes)]
        described.append(DescribedField(field.name, array_of(element, arrays)))
    return described


def _element(array: Written, index: int) -> Written:
    if isinstance(array, dict):
        return array.get(index)
    return array[index] if array and index < len(array) else None


def _default_element(array: Value, index: int) -> Value:
    return array.at(index) if isinstance(array, Elements) else _element(array, index)  # text, in a char array


def _outline(value: Written) -> object:
    """Equal for values that have the same parts."""
    if isinstance(value, dict):
        return tuple(
            [name if type(part) is bytes else (name, _outline(part)) for name, part in value.items()]
        )
    return (len(value), *map(_outline, value)) if isinstance(value, list) else None


class _Output:
    def __init__(self) -> None:
        self.data = bytearray()
        self.paths: list[tuple[int, EntityPath]] = []

    def members(self, shapes: Sequence[_Shape], value: Written, default: Value) -> None:
        defaults = default.members if isinstance(default, Members) else {}
        for shape in shapes:
            part = value.get(shape.field.name) if value else None
            if type(part) is bytes:
                self.data += part
            else:
                self.field(shape, part, defaults.get(shape.field.name))

    def field(self, shape: _Shape, value: Written, default: Value, rank: int = 0) -> None:
        type_ = shape.field.type
        if rank < len(shape.indexes):
            for index in shape.indexes[rank]:
                self.field(shape, _element(value, index), _default_element(default, index), rank + 1)
        elif isinstance(type_, Struct):
            self.members(shape.members, value, default)
        elif isinstance(value, EntityPath):
            self.paths.append((len(self.data), value))
            self.data += bytes(8)
        else:
            self.data += leaf_bytes(type_, default) if value is None else value

    def piece(self, description: bytes) -> Piece:
        return Piece(description, bytes(self.data), tuple(self.paths))


class Encoder:
    def __init__(self, shared: Container[int]) -> None:
        """`shared` has the ids of the values that may come again at any time."""
        self._shared = shared
        self._descriptions: dict[tuple[_Shape, ...], bytes] = {}
        # By a struct and the names of the fields written, if none of those has parts.
        self._flat: dict[tuple[object, ...], tuple[tuple[_Shape, ...], bytes]] = {}
        self._list_descriptions: dict[tuple[str, _Shape], bytes] = {}
        self._row_shapes: dict[tuple[Struct, object], tuple[tuple[_Shape, ...], bytes]] = {}  # by outline
        # Each keeps the value alive, so that no other can take its id.
        self._kept: dict[tuple[int, int], tuple[Written, tuple[Piece, ...]]] = {}
        self._recent: dict[tuple[int, int], tuple[Written, tuple[Piece, ...]]] = {}

    def pieces(self, struct: Struct, value: Written, default: Value) -> tuple[Piece, ...]:
        """One, except that a list has one for each run of like items. A prefab's are made once."""
        if not value:
            return (NO_FIELDS,)
        key = id(value), id(default)
        done = self._kept if id(value) in self._shared else self._recent
        if key not in done:
            if len(self._recent) == _MOST_RECENT:
                self._recent.clear()
            made = (
                self._runs(struct, struct.item, value)
                if struct.item
                else [self._whole(struct, value, default)]
            )
            done[key] = value, tuple(made)
        return done[key][1]

    def row(self, struct: Struct, lists: Sequence[Field], value: Written) -> Iterator[tuple[int, Piece]]:
        """Each piece with its turn. It takes `lists`, which are among the fields, out of the value."""
        for field in lists:
            if (items := value.pop(field.name, None)) and isinstance(field.type, Struct) and field.type.item:
                yield from enumerate(self._runs(field.type, field.type.item, items, field.name))
        # Rows may leave out any fields. Past some number of such choices, each field has its own record.
        is_whole = len(self._row_shapes) < _MOST_ROW_SHAPES or (struct, _outline(value)) in self._row_shapes
        for part in [value] if is_whole else [{name: each} for name, each in value.items()]:
            key = struct, _outline(part)
            if key not in self._row_shapes:
                self._row_shapes[key] = self._described(struct, part)
            shapes, description = self._row_shapes[key]
            if shapes:
                output = _Output()
                output.members(shapes, part, struct.defaults)
                yield 0, output.piece(description)

    def _whole(self, struct: Struct, value: Written, default: Value) -> Piece:
        shapes, description = self._flat.get((struct, *value)) or self._described(struct, value)
        output = _Output()
        output.members(shapes, value, default)
        return output.piece(description)

    def _described(self, struct: Struct, value: Written) -> tuple[tuple[_Shape, ...], bytes]:
        shapes = _members(struct, [value])
        if shapes not in self._descriptions:
            self._descriptions[shapes] = description_bytes(_describe(shapes))
        described = shapes, self._descriptions[shapes]
        if not any(isinstance(part, dict | list) for part in value.values()):
            self._flat[(struct, *value)] = described
        return described

    def _runs(self, struct: Struct, item: Field, items: Written, name: str = "items") -> Iterator[Piece]:
        all_alike = not item.dimensions and not isinstance(item.type, Struct)
        least = _least_shape(item)
        if isinstance(items, PackedItems):
            whole = _Shape(item, (), tuple(map(_least_shape, items.fields)))
            yield Piece(self._list_description(struct, name, whole), u32(items.count) + items.data, ())
            return
        for shape, run in groupby(
            items, lambda value: least if all_alike else _shape(item, [value]) or least
        ):
            values, output = list(run), _Output()
            output.data += u32(len(values))
            for value in values:
                output.field(shape, value, struct.item_default)
            yield output.piece(self._list_description(struct, name, shape))

    def _list_description(self, struct: Struct, name: str, shape: _Shape) -> bytes:
        if (name, shape) not in self._list_descriptions:
            list_ = Type("list", struct.name.declared, fields=_describe([shape]))
            self._list_descriptions[name, shape] = description_bytes([DescribedField(name, list_)])
        return self._list_descriptions[name, shape]
