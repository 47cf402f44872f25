"""From a scene file to a packed scene."""

from __future__ import annotations

import struct
from array import array
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from weft import limits
from weft.checks.types import PREFAB
from weft.diagnostics import Location, Report, Source
from weft.model import Column, EntityType, Schema, Struct
from weft.model.values import Value
from weft.saves.description import name_bytes, u32
from weft.saves.reader import SCENE_MAGIC, SLOT_BITS, sealed_parts
from weft.saves.world import COMPONENT, GROUP, MANY, RELATION, TAG, TYPE
from weft.scenes.declarations import declaration_records
from weft.scenes.encoding import NO_FIELDS, Encoder, Piece
from weft.scenes.format import (
    ARGS,
    EXACT,
    FORMER_KEYS,
    ORDER,
    PREFAB_ROOT,
    RESTORED,
    ROWS,
    SINGLETON,
    TIME_LEFT,
    UUID,
    VERSION,
    WITHOUT,
)
from weft.scenes.mod_schema import read_scene_files
from weft.scenes.names import Names
from weft.scenes.recipes import Recipe, Scene, SceneReader
from weft.scenes.records import REFERENCE, Record
from weft.scenes.row_keys import key_bytes
from weft.scenes.source_order import SourceOrder
from weft.scenes.symmetric import SymmetricLinks
from weft.scenes.tree import Linked, Tree, cycles
from weft.scenes.values import EntityPath, Written
from weft.scenes.waiting import Queue
from weft.syntax.nodes import Text

_KINDS = {"component": COMPONENT, "tag": TAG, "group": GROUP, "relation": RELATION, "many": MANY}
# Records are applied in this order.
_ORDER: tuple[int, ...] = (
    TYPE,
    EXACT,
    RESTORED,
    WITHOUT,
    COMPONENT,
    TAG,
    GROUP,
    TIME_LEFT,
    RELATION,
    MANY,
    ORDER,
    ARGS,
    SINGLETON,
    UUID,
)
_ORDER += (ROWS, FORMER_KEYS)
_LINK = struct.Struct("<QQ")

# What an entity or a link adds to each record.
_Pieces = list[tuple[Record, Piece]]


class _Packer:
    """Packs each entity as it is read, and keeps only what names other entities, until all have numbers."""

    def __init__(self, schema: Schema, names: Names, scene: Scene, start: Location, report: Report) -> None:
        self._names, self._scene, self._report = names, scene, report
        self._has_prefab_fields = any(table.of_prefabs for table in schema.tables)
        self._tree = Tree(report)
        self._encoder = Encoder(scene.shared)
        # By kind, name, turn and description. A later turn appends to a list, or gives a link its data.
        self._records: dict[tuple[int, str, int, bytes], Record] = {}
        self._of_prefabs: dict[Recipe, _Pieces] = {}
        self._of_relations: dict[Column, _Pieces] = {}
        self._linked: Queue[Linked] = Queue()
        # Each with its offset in a record's values, and the entity that holds it.
        self._paths: Queue[tuple[Record, int, int, EntityPath]] = Queue([Record])
        self._acyclic = {relation.column for relation in schema.relations if relation.acyclic}
        self._targets: dict[Column, array[int]] = {}  # of those, by source
        self._orders: dict[Column, SourceOrder] = {}
        self._symmetric = {
            r.column: SymmetricLinks[_Pieces](r, report) for r in schema.many_relations if r.symmetric
        }
        self._max_sources = {r.column: r.max_sources for r in schema.relations} | {
            r.column: r.max_sources for r in schema.many_relations
        }
        self._source_counts: Counter[tuple[Column, int]] = Counter()  # where they are limited
        self._location = start  # of what is being packed
        self._size = 0  # of the records
        self._version = VERSION if schema.tables else 1  # the oldest format that can hold the scene

    def parts(self, declarations: list[Record]) -> Iterator[bytes]:
        """Raises any error before it returns."""
        scene, tree = self._scene, self._tree
        self._add_rows()
        for recipe in scene.entities:
            self._add_tree(recipe, 0)
        for recipe in scene.prefabs.values():
            self._add_tree(recipe, PREFAB_ROOT)
        for linked in self._linked:
            self._add_links(linked)
        self._add_symmetric_links()
        self._add_orders()
        for singleton, (name, value) in scene.singletons.items():
            self._location = name.location
            self._add(0, b"", self._value(SINGLETON, singleton.value, value, singleton.value.defaults))
        for record, offset, holder, path in self._paths:
            record.refer(offset, tree.follow(holder, path))
        self._check_acyclic()
        self._report.raise_if_any()

        in_order = sorted(self._records, key=lambda key: (_ORDER.index(key[0]), key[1:]))
        records = [*declarations, *(self._records[key] for key in in_order)]
        start = u32(len(tree.parents) - 1 + tree.outsiders), tree.names, u32(len(records))
        body = chain(start, *(record.parts() for record in records))
        version = VERSION if tree.outsiders or declarations else self._version
        size = sum(map(len, start)) + self._size + sum(record.size for record in declarations)
        return sealed_parts(SCENE_MAGIC, version, size, body)

    def _add_rows(self) -> None:
        """A table's first record has only the keys, so that ids follow the order written."""
        for table, rows in self._scene.rows.own():
            struct, name = table.value, table.value.name.declared
            lists = [field for field in struct.fields if isinstance(field.type, Struct) and field.type.item]
            listed = self._piece(ROWS, name)
            for key, value in rows:
                pieces = self._encoder.row(struct, lists, value)
                self._add(
                    0, key_bytes(key), [listed, *[self._piece(ROWS, name, p, 1 + turn) for turn, p in pieces]]
                )
        for table, renamed in self._scene.rows.renamed.items():
            for former, key in renamed.items():
                self._add(
                    0,
                    key_bytes(key) + key_bytes(former),
                    [self._piece(FORMER_KEYS, table.value.name.declared)],
                )
        for key in self._scene.prefab_rows if self._has_prefab_fields else ():
            self._add(0, key_bytes(key), [self._piece(ROWS, PREFAB)])

    def _add_tree(self, recipe: Recipe, parent: int) -> None:
        self._location = recipe.key.location
        number = self._tree.add(recipe, parent)
        if (pieces := self._of_prefabs.get(recipe)) is None:
            pieces = self._entity(recipe)
            if id(recipe) in self._scene.shared:
                self._of_prefabs[recipe] = pieces
        if recipe.uuid:
            uuid = NO_FIELDS._replace(data=self._tree.give_uuid(number, recipe.uuid))
            pieces, self._version = [*pieces, self._piece(UUID, "uuid", uuid)], VERSION
        self._add(number, REFERENCE.pack(number << SLOT_BITS), pieces)
        as_child = (recipe.via, recipe.key) if recipe.via and parent not in (0, PREFAB_ROOT) else None
        if as_child or recipe.links or recipe.sources:
            self._linked.append((number, as_child, recipe.links, recipe.sources))
        for child in recipe.unread_children or recipe.children.values():
            self._add_tree(child, number)

    def _add(self, holder: int, entry: bytes, pieces: _Pieces) -> None:
        for record, (_, data, paths) in pieces:
            self._size += len(entry) + len(data)
            start = record.add(entry, data)
            for offset, path in paths:
                self._paths.append((record, start + offset, holder, path))
        if self._size + len(self._tree.names) > limits.PACKED_BYTES:
            message = f"the packed scene would be over {limits.PACKED_BYTES // limits.MEGABYTE} MB"
            self._report.fatal(self._location, message, "split it into several scenes")

    def _piece(self, kind: int, name: str, piece: Piece = NO_FIELDS, turn: int = 0) -> tuple[Record, Piece]:
        key = kind, name, turn, piece.description
        if not (record := self._records.get(key)):
            record = self._records[key] = Record(kind, name, piece.description)
            self._size += record.size
        return record, piece

    def _exact(self, type_: EntityType) -> tuple[Record, Piece]:
        """It names what the type has now, so that its entities get what the type gains later."""
        name = type_.column.name.declared
        key = EXACT, name, 0, NO_FIELDS.description
        if key not in self._records:
            names = [name_bytes(c.name.declared) for c in type_.components + type_.marks if not c.local]
            self._records[key] = Record(EXACT, name, NO_FIELDS.description, u32(len(names)) + b"".join(names))
            self._size += self._records[key].size
        return self._records[key], NO_FIELDS

    def _value(self, kind: int, type_: Struct, value: Written, default: Value) -> _Pieces:
        pieces = enumerate(self._encoder.pieces(type_, value, default), kind == MANY)
        return [self._piece(kind, type_.name.declared, piece, turn) for turn, piece in pieces]

    def _entity(self, recipe: Recipe) -> _Pieces:
        pieces: _Pieces = []
        if type_ := recipe.type:
            name = type_.column.name.declared
            pieces.append(self._piece(TYPE, name))
            if recipe.exact:
                pieces.append(self._exact(type_))
            if recipe.restored:
                pieces.append(self._piece(RESTORED, name))
                self._version = VERSION
            for column in recipe.without:
                pieces.append(self._piece(WITHOUT, column.name.declared))
            if type_.args and recipe.args:
                pieces += self._value(ARGS, type_.args, recipe.args, type_.args.defaults)
        for column, value in recipe.components.items():
            if not column.value:
                pieces.append(self._piece(_KINDS[column.kind], column.name.declared))
            elif type_ and not recipe.exact and column in type_.components:
                default = type_.defaults.members.get(column.name.member)
                pieces += self._value(COMPONENT, column.value, value, default)
            else:
                pieces += self._value(COMPONENT, column.value, value, column.value.defaults)
        for column, seconds in (recipe.time_left or {}).items():
            piece = NO_FIELDS._replace(data=struct.pack("<d", seconds))
            pieces.append(self._piece(TIME_LEFT, column.name.declared, piece))
            self._version = VERSION
        return pieces

    def _add_links(self, linked: Linked) -> None:
        """One record makes all the links of a relation, so that they are made in the order written."""
        number, _, _, sources = linked
        for column, target, data, text in self._tree.links(linked, self._names.many):
            if column not in self._of_relations:
                self._of_relations[column] = [self._piece(_KINDS[column.kind], column.name.declared)]
                if column in self._acyclic:
                    self._targets[column] = array("I", [0]) * len(self._tree.parents)
            pieces, self._location = self._of_relations[column], text.location
            if data and (type_ := self._names.many[column].data):
                pieces = pieces + self._value(MANY, type_, data, type_.defaults)
            if column in self._symmetric:
                self._symmetric[column].add(number, target, text, pieces, self._meaning(number, pieces[1:]))
                continue
            self._add(number, _LINK.pack(number << SLOT_BITS, target << SLOT_BITS), pieces)
            if column in self._targets and target < len(self._tree.parents):
                self._targets[column][number] = target
            if self._max_sources[column]:
                self._count_source(column, target, text)
        if sources:
            self._note_sources(number, sources)

    def _meaning(self, holder: int, pieces: _Pieces) -> list[object]:
        """Equal for equal values, whichever entity holds them."""
        return [
            (description, data, [(offset, self._tree.follow(holder, path)) for offset, path in paths])
            for _, (description, data, paths) in pieces
        ]

    def _count_source(self, column: Column, target: int, text: Text) -> None:
        self._source_counts[column, target] += 1
        if self._source_counts[column, target] == (most := self._max_sources[column]) + 1:
            message = f"this link of '{column.name.declared}' gives its target {most + 1} sources"
            self._report.error(text.location, f"{message}, but its 'max_sources' is {most}")

    def _add_symmetric_links(self) -> None:
        for column, links in self._symmetric.items():
            order = self._orders.setdefault(column, SourceOrder(column, self._report))
            for source, target, link in links.in_both_directions(order):
                self._add(link.holder, _LINK.pack(source << SLOT_BITS, target << SLOT_BITS), link.pieces)

    def _note_sources(self, number: int, sources: dict[Column, list[EntityPath]]) -> None:
        for column, paths in sources.items():
            order = self._orders.setdefault(column, SourceOrder(column, self._report))
            for path in paths:
                if source := self._tree.follow(number, path):
                    order.add(source, number, path.text)

    def _add_orders(self) -> None:
        for column, order in self._orders.items():
            parts = (part for record, _ in self._of_relations.get(column, []) for part in record.entries())
            made = (link for part in parts for link in _LINK.iter_unpack(part))
            links = ((source >> SLOT_BITS, target >> SLOT_BITS) for source, target in made)
            for source, target in order.reordered(links):
                entry = _LINK.pack(source << SLOT_BITS, target << SLOT_BITS)
                self._add(target, entry, [self._piece(ORDER, column.name.declared)])
                self._version = VERSION

    def _check_acyclic(self) -> None:
        found = {(number, column) for column, targets in self._targets.items() for number in cycles(targets)}
        if not found:
            return
        for linked in self._linked:
            for column, _, _, text in self._tree.links(linked, self._names.many):
                if (linked[0], column) in found:
                    message = f"the links of '{column.name.declared}' form a cycle"
                    hint = "a relation that destroys, or that a system orders by, cannot have one"
                    self._report.error(text.location, message, hint)


def pack_in_parts(schema_path: Path, scene_path: Path) -> tuple[Iterator[bytes], list[Path]]:
    """The packed scene, and every file read. Raises SchemaError with every error found, or OSError."""
    checked, names, files, mod = read_scene_files(schema_path, scene_path)
    scene = SceneReader(checked, names).read(files)
    packer = _Packer(checked.schema, names, scene, Location(Source(scene_path)), checked.scope.report)
    parts = packer.parts(list(declaration_records(checked, mod)))
    paths = (*files.paths, *scene.rows.sheets, *scene.map_files, *checked.schema.sources)
    return parts, list(dict.fromkeys(paths))
