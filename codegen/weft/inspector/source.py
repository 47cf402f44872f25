"""What a running game and a file have in common."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from weft.inspector import typed
from weft.inspector.errors import RequestError, invalid
from weft.inspector.layout import Holder, Layout, Place
from weft.inspector.searches import Search
from weft.inspector.values import Handle, Items, Json
from weft.saves.description import Type

ITEMS_SHOWN, ITEMS_IN_A_CELL, LINKS_SHOWN, TIMERS_SHOWN = 256, 4, 50, 50
# In the place of an entity.
SINGLETONS = Handle("0x1")

Purpose = Literal["table", "tree", "map"]


class Links(NamedTuple):
    total: int
    others: dict[Handle, Json]  # some of them, each with the link's data


# What an entity holds, or the singletons, by name: a value, Links, or True for what has no value.
Holdings = dict[str, Json]


class LaterEvents(NamedTuple):
    """Those of one kind that wait for their time."""

    name: str
    type: Type
    total: int
    soonest: list[tuple[float, Json]]  # the seconds left, and the value


class Found(NamedTuple):
    ready: bool
    progress: float
    total: int
    handles: list[Handle]


@dataclass
class Row:
    handle: Handle
    alive: bool = False
    held: list[Holder] = field(default_factory=list)
    sources: int = 0
    cells: list[Json] = field(default_factory=list)
    label: str | None = None  # in a scene


def dead(number: int) -> RequestError:
    return RequestError("dead", f"#{number} is not alive.")


class Source(ABC):
    layout: Layout

    async def alive(self, given: Json) -> Handle:
        """The live entity of that number. A handle is taken as it is."""
        entity = typed.entity_reference(given)
        if entity is None or entity == SINGLETONS:
            raise invalid("Expected an entity, such as #728.")
        if isinstance(entity, Handle):
            return entity
        if not (found := await self.lookup(entity)):
            raise dead(entity)
        return found

    def is_mutual(self, relation: Holder) -> bool:
        """Whether its sources are left out as being its targets, though it may not be symmetric."""
        return False

    @abstractmethod
    async def lookup(self, number: int) -> Handle | None: ...

    @abstractmethod
    async def counts(self) -> list[int]:
        """For each column."""

    @abstractmethod
    async def find(self, search: Search, purpose: Purpose, first: int, count: int) -> Found:
        """For a map, the entities are an even sample."""

    @abstractmethod
    async def rows(
        self,
        handles: Sequence[Handle],
        places: Sequence[Place],
        *,
        only_type: bool = False,
        sources_in: Holder | None = None,
    ) -> list[Row]: ...

    @abstractmethod
    async def entity(self, handle: Handle) -> tuple[Holdings, dict[str, Links]]:
        """Also gives its sources. Both are cut short."""

    @abstractmethod
    async def times_left(self, handle: Handle) -> dict[str, float]:
        """In seconds, for each of its components that has a timer."""

    @abstractmethod
    async def later_events(self) -> list[LaterEvents]: ...

    @abstractmethod
    async def table_rows(self, name: str, first: int, count: int) -> tuple[Type, Items]:
        """The layout has that table."""

    @abstractmethod
    async def items(self, handle: Handle, holder: Holder, first: int, count: int) -> Items: ...

    @abstractmethod
    async def links(
        self, handle: Handle, relation: Holder, sources: bool, first: int, count: int
    ) -> Links: ...

    @abstractmethod
    async def export(self, handles: Sequence[Handle], trees: bool) -> str: ...
