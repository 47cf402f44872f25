"""Reads the values in a scene. Unlike a default, such a value has only the parts that were written."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from weft.checks.defaults import Defaults
from weft.model import Enum, Field, Reference, Scalar, String, Struct
from weft.model.layout import is_saved
from weft.scenes.leaves import leaf_bytes, numbers_bytes
from weft.scenes.row_keys import RowKeys
from weft.syntax import slips
from weft.syntax.nodes import NOTHING, List, Map, Node, Numbers, Structs, Text, is_nothing
from weft.syntax.numbers import parse_number
from weft.syntax.values import COLOUR_OR_NUMBER, TEXT, WORD, Values
from weft.wording import one_of, quote, renamed_hint, suggest

# One of these, as the field's type says:
# - bytes, as they are packed, for a number, a string, an enum's value, flags or a row's key;
# - an EntityPath;
# - a dict by field name for a struct, or by index for an array that an enum sizes;
# - a list, for any other array and for a list; or PackedItems, for a list of numbers.
Written = Any

_CHAR = Scalar("CHAR", "char", 1)
_NO_ENTITY = bytes(8)
_MOST_LEAVES = 4096


class Position(NamedTuple):
    """Of the entity in which a value is written."""

    depth: int  # below the prefab's root, or below the scene, whose own entities are at 1
    prefab: str = ""

    @property
    def is_child(self) -> bool:
        return self.depth > (0 if self.prefab else 1)


@dataclass(eq=False, slots=True)
class EntityPath:
    """It starts from the entity that holds it, so it stays true wherever its prefab is used."""

    text: Text
    up: int
    labels: list[str]
    prefab: str  # in which it is written
    reported: bool = False

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickles faster than the default."""
        return EntityPath, (self.text, self.up, self.labels, self.prefab, self.reported)


@dataclass(frozen=True, slots=True)
class PackedItems:
    count: int
    data: bytes
    fields: tuple[Field, ...] = ()  # those that it has, if the items are structs

    def __len__(self) -> int:
        return self.count


def _packed(items: Sequence[Node], item: Field) -> PackedItems | None:
    """All at once, if they are plain numbers that fit."""
    if isinstance(items, Numbers) and not item.dimensions:
        data = numbers_bytes(item.type, items.values)
        return PackedItems(len(items), data) if data else None
    if not isinstance(items, Structs) or item.dimensions or not isinstance(item.type, Struct):
        return None
    fields = tuple(field for field in item.type.fields if field.name in items.columns and not field.transient)
    columns = [packed.data for field in fields if (packed := _packed(items.columns[field.name], field))]
    if len(columns) < len(items.columns):
        return None
    count = len(items)
    planes = [(column, byte) for column in columns for byte in range(len(column) // count)]
    rows = bytearray(count * len(planes))
    for offset, (column, byte) in enumerate(planes):
        rows[offset :: len(planes)] = column[byte :: len(column) // count]
    return PackedItems(count, bytes(rows), fields)


def _chars(data: bytes) -> list[Written]:
    return [data[i : i + 1] for i in range(len(data))]


class ValueReader:
    """Each `base` is what a prefab wrote, or None. It is never changed."""

    def __init__(self, values: Values, defaults: Defaults, keys: RowKeys, moved: dict[str, str]) -> None:
        """`moved` has the present name of each field that has left a component, as in Walker.speed."""
        self._keys, self._moved = keys, moved
        self._values, self._defaults, self._report = values, defaults, values.report
        self.of_prefabs: set[int] = set()  # the ids of the whole values that are written in prefabs
        self._leaves: dict[tuple[Field, str], bytes] = {}  # of late, by their text
        self._fields: dict[Struct, dict[str, Field]] = {}

    def path(self, text: Text, at: Position) -> EntityPath:
        labels = text.value.split("/")
        if labels[0] not in (".", ".."):
            return EntityPath(text, at.depth, labels, at.prefab)
        steps = next((i for i, label in enumerate(labels) if label not in (".", "..")), len(labels))
        path = EntityPath(text, labels[:steps].count(".."), labels[steps:], at.prefab)
        if path.up > at.depth:
            whole = f"prefab {quote(at.prefab)}" if at.prefab else "the scene"
            self._report.error(text.location, f"the path {quote(text.value)} leads out of {whole}")
            path.reported = True
        return path

    def whole(self, base: Written, node: Node, struct: Struct, what: str, at: Position) -> Written:
        """A component, a singleton, args or a link's data."""
        if struct.item:
            value = self._list(base, node, struct.item, struct.max, what, at)
        else:
            value = self._struct(base, node, struct, what, at)
        if at.prefab:
            self.of_prefabs.add(id(value))
        return value

    def part(self, node: Node, field: Field, rank: int, what: str) -> Written:
        """A field of a row or, with `rank` of its dimensions passed, an element of it."""
        return self._field(None, node, field, what, Position(0), rank)

    def _list(self, base: Written, node: Node, item: Field, most: int, what: str, at: Position) -> Written:
        is_text = item.type == _CHAR and not item.dimensions
        if is_nothing(node):
            like, cure = (
                (TEXT, "put it in quotes") if is_text else (COLOUR_OR_NUMBER, "write its items in [...]")
            )
            self._values.check_comment(node, what, like, cure)
            return base or []
        items: Written = []
        if isinstance(node, List) and (packed := _packed(node.items, item)):
            items = packed
        elif isinstance(node, List):
            of_item = f"an item of {what}"
            items = [self._field(None, part, item, of_item, at) for part in node.items]
        elif is_text:
            items = _chars(self._values.literal_text(node, what).encode())
        else:
            self._values.mismatch(node, what, "a list", "write its items in [...]")
        if most and len(items) > most:
            message = f"{what} has {len(items)} {'bytes' if is_text else 'items'}, but its 'max' is {most}"
            self._report.error(
                node.items[most].location if isinstance(node, List) else node.location, message
            )
        return items

    def _struct(self, base: Written, node: Node, struct: Struct, what: str, at: Position) -> Written:
        entries = self._defaults.struct_entries(node, struct, what)
        if base is not None and not entries:
            return base
        if struct not in self._fields:
            self._fields[struct] = {field.name: field for field in struct.fields}
        fields, name = self._fields[struct], struct.name.declared
        written = dict(base or {})
        given: dict[str, Text] = {}
        for key, part in entries:
            field = fields.get(key.value)
            if not field:
                hint = (
                    slips.missing_space(key.value)
                    or renamed_hint(key.value, {each.name: each.former for each in struct.fields})
                    or ((now := self._moved.get(f"{name}.{key.value}")) and f"it has moved to '{now}'")
                    or suggest(key.value, fields, _expected(fields))
                )
                self._report.error(key.location, f"'{name}' has no field {quote(key.value)}", hint)
            elif given.setdefault(key.value, key) is not key:
                self._values.repeated(key, given[key.value], f"{what} sets '{key.value}' twice")
            elif field.transient or not is_saved(field.type):
                reason = "it is transient" if field.transient else "it has nothing that can be saved"
                message = f"'{name}.{field.name}' cannot be set: {reason}"
                self._report.error(key.location, message, "a scene holds only what a save does")
            else:
                written[field.name] = self._field(
                    written.get(field.name), part, field, f"'{name}.{field.name}'", at
                )
        return written

    def _field(
        self, base: Written, node: Node, field: Field, what: str, at: Position, rank: int = 0
    ) -> Written:
        type_ = field.type
        if rank < len(field.dimensions):
            return self._array(base, node, field, what, at, rank)
        text = node.value if isinstance(node, Text) else ""
        if isinstance(type_, Reference):
            return self._reference(node, type_, what)
        if isinstance(type_, Struct) and type_.item:
            return self._list(base, node, type_.item, type_.max, what, at)
        if known := self._leaves.get((field, text)):
            return known
        if not text:
            self._defaults.check_comment(node, type_, what)
        if isinstance(type_, Struct):
            return self._struct(base, node, type_, what, at)
        if isinstance(type_, String):
            return leaf_bytes(type_, self._string(node, type_.size, what))
        if isinstance(type_, Scalar) and type_.kind == "ENTITY":
            path = None if is_nothing(node) else self._values.text(node, what, "the path of an entity")
            return self.path(path, at) if path else _NO_ENTITY
        # A default's char is ASCII, but a save's may be any byte.
        is_char = type_ == _CHAR
        if is_char and isinstance(node, Text) and node.plain and parse_number(node.value) is not None:
            return bytes([self._values.integer(node, what, 0, 255) or 0])
        data = leaf_bytes(type_, self._defaults.override(None, node, field, what, rank))
        # A long list then holds few objects. Quotes change the meaning of a char, and of `null` as flags.
        if text not in NOTHING and not is_char and not self._report.has_errors:
            if len(self._leaves) == _MOST_LEAVES:
                self._leaves.clear()
            self._leaves[field, text] = data
        return data

    def _reference(self, node: Node, type_: Reference, what: str) -> bytes:
        self._values.check_comment(node, what, WORD, "put the key in quotes")
        key = None if is_nothing(node) else self._values.text(node, what, "a key")
        return self._keys.reference(type_.table, key, what) if key else leaf_bytes(type_, None)

    def _string(self, node: Node, size: int, what: str) -> bytes:
        """Text or, for what is not UTF-8, a list of bytes."""
        if isinstance(node, List):
            data = bytes(self._values.integer(item, f"a byte of {what}", 1, 255) or 1 for item in node.items)
        else:
            data = self._values.literal_text(node, what).encode()
        if len(data) >= size:
            message = f"{what} takes {len(data)} bytes, but has room for {size - 1}"
            self._report.error(
                node.location, message, "shorten it, or give the field more room in the schema"
            )
        elif 0 in data:
            self._report.error(node.location, f"{what} contains a zero byte, which would end it")
        return data

    def _array(self, base: Written, node: Node, field: Field, what: str, at: Position, rank: int) -> Written:
        """A list replaces the prefab's whole. A map by an enum's values is laid over it."""
        length = field.dimensions[rank]
        enum = field.indexed_by[rank] if field.indexed_by else None
        elements: list[Written] = []
        if enum and isinstance(node, Map):
            return self._by_enum(base, node, field, enum, what, at, rank)
        if isinstance(node, Text) and field.type == _CHAR and rank + 1 == len(field.dimensions):
            elements = _chars(self._string(node, length, what).ljust(length, b"\0"))
        elif not isinstance(node, List):
            self._values.mismatch(node, what, f"a list of up to {length} values")
        elif len(node.items) > length:
            message = f"{what} has {len(node.items)} values, but the array holds {length}"
            self._report.error(node.items[length].location, message)
        else:
            elements = [self._field(None, item, field, what, at, rank + 1) for item in node.items]
        return dict(enumerate(elements[:length])) if enum else elements

    def _by_enum(
        self, base: Written, node: Map, field: Field, enum: Enum, what: str, at: Position, rank: int
    ) -> Written:
        written = dict(base or {})
        given: dict[int, Text] = {}
        for key, part in node.entries:
            if (index := self._defaults.enumerator(key, enum, f"a key in {what}")) is None:
                continue
            if given.setdefault(index, key) is not key:
                self._values.repeated(key, given[index], f"{what} sets '{key.value}' twice")
            written[index] = self._field(written.get(index), part, field, what, at, rank + 1)
        return written


def _expected(fields: dict[str, Field]) -> str:
    return f"expected {one_of(fields)}" if 0 < len(fields) <= 12 else ""
