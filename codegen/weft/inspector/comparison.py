"""The differences between two files."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from weft.inspector.arguments import Arguments
from weft.inspector.browsing import MOST_ROWS, names_of, summaries
from weft.inspector.changes import Change, Order, changes_between
from weft.inspector.files import File
from weft.inspector.source import SINGLETONS, Holdings, Links
from weft.inspector.values import Flags, Handle, Items, Json, handle_of, show
from weft.saves.reader import SLOT_BITS

# What pairs the entities of two files. A scene's numbers say only where each is written.
_Identity = int | str


class _Difference(NamedTuple):
    file: File  # that has the entity
    entity: Handle
    change: Change


def _with_labels(value: Json, labels: dict[int, str]) -> Json:
    if isinstance(value, Handle):
        return labels.get(value.bits)
    if isinstance(value, Links):
        return Links(
            value.total,
            {_with_labels(other, labels): _with_labels(data, labels) for other, data in value.others.items()},
        )
    if isinstance(value, Items):
        return Items(value["count"], 0, _with_labels(value["items"], labels))
    if isinstance(value, dict):
        return {name: _with_labels(part, labels) for name, part in value.items()}
    if isinstance(value, list) and not isinstance(value, Flags):
        return type(value)(_with_labels(part, labels) for part in value)
    return value


def _orders(file: File, bits: int) -> Iterator[tuple[str, Order]]:
    tables = file.tables
    for relation, sources in tables.sources.items():
        for end, others in (("targets", tables.members[relation]), ("sources", sources)):
            if len(others.get(bits, ())) > 1:
                yield f"{relation.name} (order of {end})", Order(map(handle_of, others[bits]))
    if bits == SINGLETONS.bits and tables.labels:
        yield "(order of entities)", Order(map(handle_of, tables.entities))


def _extras(file: File, bits: int) -> Holdings:
    times = {f"{name} (time left)": left for name, left in file.tables.times_left.get(bits, {}).items()}
    return file.tables.extras.get(bits, {}) | times | dict(_orders(file, bits))


def _holdings(file: File, bits: int | None) -> Holdings | None:
    held = None if bits is None else file.holdings(bits) | _extras(file, bits)
    return _with_labels(held, file.tables.labels) if file.tables.labels else held


def _identity(file: File, bits: int) -> _Identity:
    return file.tables.labels.get(bits) or bits >> SLOT_BITS


def _stored(file: File, bits: int) -> tuple[dict[str, Json], Holdings]:
    members = file.tables.members.items()
    return {holder.name: each[bits] for holder, each in members if bits in each}, _extras(file, bits)


def _words(row: Json) -> str:
    """The words of its row on the page."""
    about = row["entity"]
    entity = f"{show(about['handle'])} {about['name'] or about['type'] or ''}" if about else "World"
    return "\n".join([entity, row["path"] or "The entity", row["kind"], row["before"], row["after"]]).lower()


class Comparison:
    def __init__(self, before: File, after: File) -> None:
        self._files = before, after
        self._matching: tuple[str, list[_Difference]] | None = None

    @cached_property
    def _identities(self) -> list[dict[_Identity, int]]:
        world: dict[_Identity, int] = {"": SINGLETONS.bits}
        return [
            world | {_identity(file, bits): bits for bits in sorted(file.tables.entities)}
            for file in self._files
        ]

    @cached_property
    def _differences(self) -> list[_Difference]:
        (before, after), (old, new), differences = self._files, self._identities, []
        # In saves of one schema, equal bytes are equal values, and need no decoding.
        bytes_tell = not before.tables.labels and before.layout.describe() == after.layout.describe()
        for identity in old | new:
            first, second = old.get(identity), new.get(identity)
            if bytes_tell and first and second and _stored(before, first) == _stored(after, second):
                continue
            file, bits = (after, second) if second else (before, old[identity])
            changes = changes_between(_holdings(before, first), _holdings(after, second))
            differences += [_Difference(file, handle_of(bits), change) for change in changes]
        return differences

    @cached_property
    def _counts(self) -> dict[str, int]:
        kinds = {
            (it.file, it.entity): "changed" if it.change.path else it.change.kind
            for it in self._differences
            if it.entity != SINGLETONS
        }
        return {"added": 0, "removed": 0, "changed": 0} | Counter(kinds.values())

    async def _rows(self, differences: list[_Difference]) -> list[Json]:
        """Each side has the names of its own file."""
        known, names = {}, []
        for index, file in enumerate(self._files):
            entities = (it.entity for it in differences if it.file is file and it.entity != SINGLETONS)
            mentioned = (handle for it in differences for handle in it.change.mentioned(before=index == 0))
            known[file] = await summaries(file, entities)
            names.append(await names_of(file, mentioned))
        return [
            {
                **it.change.shown(*names),
                "entity": known[it.file].get(it.entity),
                "file": self._files.index(it.file),
            }
            for it in differences
        ]

    async def _search(self, words: str) -> list[_Difference]:
        if not words:
            return self._differences
        if not self._matching or self._matching[0] != words:
            rows = await self._rows(self._differences)
            found = [it for it, row in zip(self._differences, rows, strict=True) if words in _words(row)]
            self._matching = words, found
        return self._matching[1]

    async def differences(self, given: Arguments) -> Json:
        first, matching = given.number("first"), await self._search(given.text("search", "").strip().lower())
        shown = matching[first : first + given.number("count", MOST_ROWS)]
        return {
            "total": len(matching),
            "first": first,
            "differences": await self._rows(shown),
            "entities": self._counts,
            "identical": self._files[0].tables.data == self._files[1].tables.data,
        }

    async def twin(self, given: Arguments) -> Json:
        index = given.number("file", 1)
        file = self._files[index]
        handle = await file.alive(given.raw("entity"))
        bits = self._identities[1 - index].get(_identity(file, handle.bits))
        return {"entity": handle_of(bits) if bits else None}
