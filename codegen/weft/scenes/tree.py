"""A scene's entities with their prefabs expanded: their numbers, where paths lead, and their links."""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from functools import cached_property
from itertools import chain, compress, count, pairwise
from operator import lt

from weft.diagnostics import Location, Note, Report
from weft.model import Column, ManyRelation
from weft.saves.description import name_bytes, u32
from weft.scenes.format import OUTSIDER, PREFAB_ROOT
from weft.scenes.recipes import Link, Recipe, Removal
from weft.scenes.uuids import parse_uuid
from weft.scenes.values import EntityPath, Written
from weft.scenes.waiting import Queue
from weft.syntax.nodes import Text
from weft.wording import closest, quote

# An entity's number, its `via` and its key if it is a child, its links and its sources.
Linked = tuple[
    int, tuple[Column, Text] | None, dict[Column, list[Link]], dict[Column, list[EntityPath]] | None
]


class Tree:
    """Entities are numbered from 1, each before its children. Number 0 is the scene.

    It keeps no object for an entity. All are added before any path is followed.
    """

    def __init__(self, report: Report) -> None:
        self._report = report
        self.names = bytearray()  # as they are packed: each entity's parent and label
        self._ends = array("I", [0])  # of each in `names`
        self.parents = array("I", [0])
        self._incomplete: set[int] = set()
        self._removals: Queue[tuple[int, dict[str, Removal]]] = Queue([Recipe])
        self._removed_labels: set[str] = set()
        self._reported: set[Location] = set()
        self._by_uuid: dict[bytes, int] = {}
        self._uuid_places: dict[bytes, Location] = {}
        self.outsiders = 0  # the entities that only a UUID names, which are numbered last

    def add(self, recipe: Recipe, parent: int) -> int:
        number = len(self.parents)
        self.parents.append(parent)
        self.names += u32(parent) + name_bytes(recipe.key.value)
        self._ends.append(len(self.names))
        if recipe.incomplete:
            self._incomplete.add(number)
        if recipe.removed:
            self._removals.append((number, recipe.removed))
            self._removed_labels.update(recipe.removed)
        return number

    def give_uuid(self, number: int, text: Text) -> bytes:
        uuid = parse_uuid(text.value) or b""
        if self._by_uuid.setdefault(uuid, number) != number:
            note = Note(self._uuid_places[uuid], "the first is here")
            self._report.error(text.location, f"two entities have the UUID {text.value}", note=note)
        self._uuid_places.setdefault(uuid, text.location)
        return uuid

    def _with_uuid(self, path: EntityPath) -> int | None:
        """None if the path is no UUID."""
        uuid = parse_uuid(path.text.value)
        if not uuid or path.prefab:
            return None
        if uuid not in self._by_uuid:
            self._by_uuid[uuid] = len(self.parents) + self.outsiders
            self.outsiders += 1
            self.names += u32(OUTSIDER) + name_bytes(path.text.value.lower())
        return self._by_uuid[uuid]

    def _name(self, number: int) -> bytearray:
        return self.names[self._ends[number - 1] : self._ends[number]]

    @cached_property
    def _by_name(self) -> array[int]:
        """A hash table of numbers, in a tenth of the memory of a dict."""
        size = 3 * len(self.parents)
        table = array("I", [0]) * size
        for number, (start, end) in enumerate(pairwise(self._ends), 1):
            slot = hash(bytes(self.names[start:end])) % size
            while table[slot]:
                slot = (slot + 1) % size
            table[slot] = number
        return table

    def _child(self, number: int, label: str) -> int | None:
        name, table = u32(number) + name_bytes(label), self._by_name
        slot = hash(name) % len(table)
        while found := table[slot]:
            if self.parents[found] == number and self._name(found) == name:
                return found
            slot = (slot + 1) % len(table)
        return None

    def _labels_under(self, number: int) -> Iterator[str]:
        children = compress(count(), map(number.__eq__, self.parents))
        return (self._name(child)[4:-1].decode() for child in children if child)

    @cached_property
    def _removed(self) -> dict[int, dict[str, Removal]]:
        return dict(self._removals)

    def follow(self, holder: int, path: EntityPath) -> int:
        """The number of the entity that the path names, or 0 once that has been reported."""
        if path.reported or (self._reported and path.text.location in self._reported):
            return 0
        number = holder
        for _ in range(path.up):
            number = self.parents[number]
        for step, label in enumerate(path.labels):
            child = self._child(number, label)
            if child is None and (child := self._with_uuid(path)):
                return child
            if child is None and self._report_removed(number, path, step):
                return 0
            if child is None and not step and label == path.prefab and path.text.value.startswith(label):
                continue
            if child is None:
                self._report_missing(holder, number, path, step)
                return 0
            number = child
        if not number:
            self._reported.add(path.text.location)
            self._report.error(
                path.text.location, f"the path {quote(path.text.value)} names the scene, not an entity"
            )
        return number

    def _report_removed(self, reached: int, path: EntityPath, step: int) -> bool:
        """Blames the location that took away what the path named, if there is one."""
        if self._removed_labels.isdisjoint(path.labels):
            return False
        for start in range(step, -1, -1):
            removal = self._removed.get(reached, {}).get(path.labels[start])
            while removal and not _has_descendant(removal.child, path.labels[start + 1 :]):
                removal = removal.earlier
            if removal:
                how = "replaced" if self._child(reached, removal.at.value) else "left out"
                self._report.error(
                    removal.at.location,
                    f"child {quote(removal.at.value)} is {how}, "
                    f"so no entity has the path {quote(path.text.value)}",
                    "set what holds that path to another entity, or to null",
                    Note(path.text.location, "the path is here"),
                )
                return True
            if self.parents[reached] != PREFAB_ROOT:
                reached = self.parents[reached]
        return False

    def _report_missing(self, holder: int, reached: int, path: EntityPath, step: int) -> None:
        self._reported.add(path.text.location)
        text = path.text.value
        if reached in self._incomplete:
            return
        parent = self.parents[holder]
        hint = "a path starts at the scene's 'entities', as in 'player/left'"
        if path.prefab:
            hint = "in a prefab, a path starts at its children; set any other entity where the prefab is used"
        if text.lower() in ("none", "0", "weft_no_entity"):
            hint = "for no entity, write null"
        elif not step and self._child(holder, path.labels[0]) and holder:
            hint = f"for its own child, write './{'/'.join(path.labels)}'"
        elif not step and parent not in (0, PREFAB_ROOT) and self._child(parent, path.labels[0]):
            hint = f"for a child of its parent, write '../{'/'.join(path.labels)}'"
        elif meant := closest(path.labels[step], self._labels_under(reached)):
            start = text.removesuffix("/".join(path.labels[step:]))
            hint = f"did you mean '{start}{'/'.join([meant, *path.labels[step + 1 :]])}'?"
        elif step:
            hint = f"{quote(path.labels[step - 1])} has no child {quote(path.labels[step])}"
        self._report.error(path.text.location, f"no entity has the path {quote(text)}", hint)

    def links(
        self, linked: Linked, many: dict[Column, ManyRelation]
    ) -> Iterator[tuple[Column, int, Written, Text]]:
        """Each of an entity's links, with its target, its data and where it is written."""
        number, as_child, own, _ = linked
        parent, via = self.parents[number], None
        if as_child:
            via, key = as_child
            if not own:
                yield via, parent, None, key
                return
            own = {via: [], **own}
        for column, links in own.items():
            name = column.name.declared
            targets: dict[int, tuple[Written, Text]] = {}
            for path, data in links:
                target, text = self.follow(number, path), path.text
                if target in targets:
                    note = Note(targets[target][1].location, "the first is here")
                    self._report.error(
                        text.location, f"'{name}' has the target {quote(text.value)} twice", note=note
                    )
                elif target and target != parent and column is via and column not in many:
                    message = f"child {quote(key.value)} is linked to its parent by '{name}' already"
                    self._report.error(text.location, message, "move the child, or give it another 'via'")
                elif target:
                    targets[target] = data, text
            if column is via and parent not in targets:
                targets = {parent: (None, key), **targets}
            if column in many and 0 < many[column].max < len(targets):
                message = f"'{name}' has {len(targets)} targets, but its 'max' is {many[column].max}"
                self._report.error(list(targets.values())[many[column].max][1].location, message)
            for target, (data, text) in targets.items():
                yield column, target, data, text


def _has_descendant(recipe: Recipe, labels: list[str]) -> bool:
    return not labels or (
        labels[0] in recipe.children and _has_descendant(recipe.children[labels[0]], labels[1:])
    )


def cycles(targets: array[int]) -> Iterator[int]:
    """One entity of each cycle. `targets` has each entity's target, or 0."""
    if all(map(lt, targets, chain([1], count(1)))):
        return  # each target comes before its source, as a parent does
    reached_from = array("I", [0]) * len(targets)
    for start in compress(count(), targets):
        number = start
        while targets[number] and not reached_from[number]:
            reached_from[number] = start
            number = targets[number]
        if reached_from[number] == start:
            yield number
