"""What a game or a file says of its schema, and paths into its values."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from weft.inspector.errors import invalid
from weft.inspector.values import Items, Json, Notes, describe
from weft.saves.description import Type
from weft.wording import closest, one_of

SINGLETON = 1 << 31  # in an id
_PATH = re.compile(r"(\w+)((?:\.\w+|\[\d{1,9}\])*)", re.ASCII)
_STEP = re.compile(r"\.(\w+)|\[(\d+)\]")
_NAMING = ("name", "title", "label")
_MOST_NAMES, _MOST_HINTS = 4, 3


@dataclass(eq=False)
class Holder:
    """A column, whose kind is one of Component's in page/api.js; or a singleton."""

    id: int
    name: str
    kind: str
    type: Type | None = None
    local: bool = False
    tags: list[Holder] = field(default_factory=list)

    @property
    def is_relation(self) -> bool:
        return self.kind in ("relation", "many")


ENTITIES = Holder(0, "#", "entities")


class Family(NamedTuple):
    all: list[Holder]
    any: list[Holder]
    none: list[Holder]


class Place(NamedTuple):
    path: str
    holder: Holder
    type: Type | None
    keys: tuple[str | int, ...] = ()  # into a value as the page has it
    steps: tuple[tuple[int, int], ...] = ()  # for a game: each a field, and an element of it

    @property
    def kind(self) -> str:
        """That of its type if it leads to a value, and else that of its holder."""
        is_value = self.keys or self.holder.kind != "many"
        return self.type.kind if self.type and is_value else self.holder.kind

    @property
    def item(self) -> int | None:
        """The index of the list's item that it lies in, if any."""
        is_list = self.holder.type and self.holder.type.kind == "list"
        return int(self.keys[0]) if is_list and self.keys else None

    def value_in(self, value: Json) -> Json:
        """None if it is missing."""
        for key in self.keys:
            if isinstance(key, str):
                value = value.get(key) if isinstance(value, dict) else None
            else:
                value = value["items"] if isinstance(value, Items) else value
                value = value[key] if isinstance(value, list) and key < len(value) else None
        return value


def _hint(word: str, names: Iterable[str]) -> str:
    match = closest(word, names)
    return f" Did you mean {match}?" if match else ""


def _walk(path: str, holder: Holder, keys: tuple[str | int, ...]) -> Place:
    type_, steps, found = holder.type, list[tuple[int, int]](), list[str | int]()
    for key in keys:
        elements = type_.names if type_ and type_.kind == "array" else []
        key = elements.index(str(key)) if key in elements else key  # noqa: PLW2901
        found.append(key)
        names = [it.name for it in type_.fields] if type_ and type_.kind == "struct" else []
        if type_ and key in names:
            steps.append((names.index(str(key)), 0))
            type_ = type_.fields[steps[-1][0]].type
        elif type_ and isinstance(key, int) and type_.kind == "list":
            steps += [(0, key), (0, 0)]
            type_ = type_.element
        elif type_ and isinstance(key, int) and type_.kind == "array" and key < type_.size:
            steps[-1] = steps[-1][0], steps[-1][1] * type_.size + key
            type_ = type_.element
        elif type_ and type_.kind == "list":
            item = path.replace(f".{key}", f"[0].{key}", 1)
            raise invalid(f"{holder.name} is a list. Name one item, as in {item}.")
        else:
            raise invalid(f"{holder.name} has no {path}.{_hint(str(key), names or elements)}")
    return Place(path, holder, type_, tuple(found), tuple(steps))


def leaves(path: str, type_: Type) -> Iterator[tuple[str, Type]]:
    """The paths to all that is no struct, and is not inside an array or a list."""
    if type_.kind != "struct":
        yield path, type_
        return
    for member in type_.fields:
        yield from leaves(f"{path}.{member.name}", member.type)


@dataclass
class Layout:
    columns: list[Holder]  # in the order of their ids
    singletons: list[Holder]
    families: dict[str, Family] = field(default_factory=dict)
    notes: Notes = field(default_factory=dict)
    tables: list[str] = field(default_factory=list)  # in a game, in the order of their ids
    knows_states: bool = True  # a file has only their tags

    @cached_property
    def _by_name(self) -> dict[str, Holder]:
        return {holder.name: holder for holder in (*self.singletons, *self.columns)}

    @cached_property
    def _by_id(self) -> dict[int, Holder]:
        return {holder.id: holder for holder in self.columns}

    def by_id(self, id_: int) -> Holder:
        return self.singletons[id_ - SINGLETON - 1] if id_ & SINGLETON else self._by_id[id_]

    def holder(self, name: str, *kinds: str) -> Holder:
        """With no kinds, any column."""
        found = self._by_name.get(name)
        if found and not kinds and found.kind == "singleton":
            raise invalid(f"{name} is a singleton, so no entity has it.")
        if not found or (kinds and found.kind not in kinds):
            others = (it.name for it in self._by_name.values() if it is not found)
            fields = [] if kinds else [it.path for it in self.fields if it.path.endswith(f".{name}")]
            hint = f" Did you mean {one_of(fields[:_MOST_HINTS])}?" if fields else _hint(name, others)
            raise invalid(f"There is no {kinds[0] if kinds else 'component'} named {name}.{hint}")
        return found

    def place(self, path: str, *kinds: str) -> Place:
        if path == ENTITIES.name and not kinds:
            return Place(path, ENTITIES, None)
        match = _PATH.fullmatch(path)
        if not match:
            raise invalid(f"{path!r} is no path such as Position.x.")
        keys = tuple(name or int(index) for name, index in _STEP.findall(match[2]))
        return _walk(path, self.holder(match[1], *kinds), keys)

    @cached_property
    def fields(self) -> list[Place]:
        """The leaves of all components."""
        return [
            self.place(path)
            for column in self.columns
            if column.kind == "component" and column.type
            for path, _ in leaves(column.name, column.type)
        ]

    @cached_property
    def names(self) -> list[Place]:
        """Where an entity's name may be."""
        texts = (it for it in self.fields if it.kind in ("string", "text"))
        return [it for it in texts if set(it.path.lower().split(".")) & set(_NAMING)][:_MOST_NAMES]

    def writers(self, name: str) -> list[str]:
        """The systems that declare that they write it."""
        return self._writers.get(name, [])

    @cached_property
    def _writers(self) -> dict[str, list[str]]:
        writers: dict[str, list[str]] = {}
        for key, text in self.notes.items():
            for name in text.split() if key.startswith("writes ") else ():
                writers.setdefault(name, []).append(key.removeprefix("writes "))
        return writers

    def describe(self) -> Json:
        def holder(it: Holder) -> Json:
            type_ = it.type and describe(it.type, self.notes)
            return {"name": it.name, "doc": self.notes.get(it.name, ""), "type": type_, "local": it.local}

        return {
            "doc": self.notes.get("", ""),
            "components": [
                holder(it) | {"kind": it.kind, "tags": [tag.name for tag in it.tags]} for it in self.columns
            ],
            "families": [
                {"name": name, "doc": self.notes.get(f"family {name}", "")}
                | {part: [it.name for it in columns] for part, columns in family._asdict().items()}
                for name, family in self.families.items()
            ],
            "singletons": [holder(it) for it in self.singletons],
            "tables": [{"name": name, "doc": self.notes.get(name, "")} for name in self.tables],
        }
