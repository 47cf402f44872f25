"""Work that has to wait until every entity has its number, kept in a few bytes an item."""

from __future__ import annotations

import io
import pickle
import zlib
from collections.abc import Iterable, Iterator
from typing import Any, Generic, TypeVar

from weft.diagnostics import Location, Source
from weft.model import Column
from weft.syntax.nodes import Text

Item = TypeVar("Item")

_BATCH = 512


def _shared(number: int) -> Any:
    """A name for pickle to write. `_Reader` answers to it."""
    raise NotImplementedError


def _text(value: str, plain: bool, *location: Any) -> Text:
    return tuple.__new__(
        Text, (tuple.__new__(Location, location), value, plain)
    )  # faster than by their names


class _Reader(pickle.Unpickler):
    shared: list[Any]

    def find_class(self, module: str, name: str) -> Any:
        return self.shared.__getitem__ if name == _shared.__name__ else super().find_class(module, name)


class Queue(Generic[Item]):
    """Gives back copies of its items. Files, columns and objects of `shared_types` are not copied."""

    def __init__(self, shared_types: Iterable[type] = ()) -> None:
        self._batches: list[bytes] = []
        self._latest: list[Item] = []
        self._shared: dict[Any, int] = {}
        shared = Source, *Source.__subclasses__(), Column, *shared_types  # pickle goes by the exact type
        self._reducers: dict[type, Any] = dict.fromkeys(shared, self._share)
        self._reducers[Text] = lambda text: (_text, (text.value, text.plain, *text.location))

    def _share(self, thing: Any) -> tuple[Any, ...]:
        return _shared, (self._shared.setdefault(thing, len(self._shared)),)

    def append(self, item: Item) -> None:
        self._latest.append(item)
        if len(self._latest) == _BATCH:
            writer = pickle.Pickler(stream := io.BytesIO())
            writer.dispatch_table = self._reducers
            writer.dump(self._latest)
            self._batches.append(zlib.compress(stream.getvalue(), 1))
            self._latest = []

    def __iter__(self) -> Iterator[Item]:
        shared = list(self._shared)
        for batch in self._batches:
            reader = _Reader(io.BytesIO(zlib.decompress(batch)))
            reader.shared = shared
            yield from reader.load()
        yield from self._latest
