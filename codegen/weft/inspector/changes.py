"""How two states of one entity differ, field by field. Their schemas may differ too."""

from __future__ import annotations

import os
from array import array
from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from weft.inspector.source import Holdings, Links
from weft.inspector.values import Flags, Items, Json, Single, show

_LONGEST_SHOWN = 200
# A longer start that both texts share is cut to this, so that a narrow column shows where they differ.
_SHARED_SHOWN = 12
_MISSING = object()


class Change(NamedTuple):
    path: str
    kind: Literal["changed", "added", "removed"]
    before: str
    after: str


class Order(list[Json]):
    """Only the order of the items that both sides have can differ."""


class Digest(NamedTuple):
    """Stands for values that are not at hand."""

    number: int


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST_SHOWN else text[:_LONGEST_SHOWN] + "…"


def _shown(value: Json) -> str:
    return "" if value is _MISSING else _cut(show(value))


def _changed(path: str, before: str, after: str) -> Change:
    start = len(os.path.commonprefix([before, after])) - _SHARED_SHOWN
    if start > _SHARED_SHOWN:
        before, after = f"…{before[start:]}", f"…{after[start:]}"
    return Change(path, "changed", _cut(before), _cut(after))


def _reordered(path: str, before: Json, after: Json) -> Iterator[Change]:
    if before is not _MISSING and after is not _MISSING:
        old, new = list(map(show, before)), list(map(show, after))
        both = set(old) & set(new)
        texts = [", ".join(filter(both.__contains__, side)) for side in (old, new)]
        if texts[0] != texts[1]:
            yield _changed(path, *texts)


def _exact(number: float) -> float:
    return array("f", [number])[0] if isinstance(number, Single) else number


def _parts(value: Json) -> Mapping[str, Json] | None:
    """By what each adds to a path. None for a single value."""
    if isinstance(value, Links):
        uncounted = {".count": value.total} if value.total > len(value.others) else {}
        return uncounted | {
            f"({show(other)})": True if data is None else data for other, data in value.others.items()
        }
    if isinstance(value, Items):
        return {".count": value["count"]} | {f"[{index}]": item for index, item in enumerate(value["items"])}
    if isinstance(value, dict):
        return {f".{name}": part for name, part in value.items()}
    if isinstance(value, list) and not isinstance(value, Flags):
        return {f"[{index}]": element for index, element in enumerate(value)}
    return None


def _same(before: Json, after: Json) -> bool:
    """Compaction changes a handle but not its number, and widening a field changes no value."""
    if isinstance(before, float) and isinstance(after, float):
        return _exact(before) == _exact(after)
    if isinstance(before, str | int | float) and isinstance(after, str | int | float):
        return show(before) == show(after)
    return bool(before == after)


def _compare_parts(path: str, before: Mapping[str, Json], after: Mapping[str, Json]) -> Iterator[Change]:
    for key in {**before, **after}:
        yield from _compare(path + key, before.get(key, _MISSING), after.get(key, _MISSING))


def _compare(path: str, before: Json, after: Json) -> Iterator[Change]:
    if _same(before, after):
        return
    if isinstance(before, Digest) or isinstance(after, Digest):
        # A list's count tells when one comes or goes.
        yield from [] if _MISSING in (before, after) else [Change(path, "changed", "", "")]
        return
    if isinstance(before, Order) or isinstance(after, Order):
        yield from _reordered(path, before, after)
        return
    old, new = _parts(before), _parts(after)
    if isinstance(before, Links) or isinstance(after, Links) or (old is not None and new is not None):
        yield from _compare_parts(path, old or {}, new or {})
    elif before is _MISSING or after is _MISSING:
        # A tag, or a link with no data, has nothing to show.
        texts = (
            "" if value is True and "." not in path and "[" not in path else _shown(value)
            for value in (before, after)
        )
        yield Change(path, "added" if before is _MISSING else "removed", *texts)
    else:
        yield _changed(path, show(before), show(after))


def changes_between(before: Holdings | None, after: Holdings | None) -> list[Change]:
    """None stands for an entity that is not alive."""
    if before is None or after is None:
        return [] if before is after else [Change("", "added" if before is None else "removed", "", "")]
    return list(_compare_parts("", before, after))
