"""How two states of one entity differ, field by field. Their schemas may differ too."""

from __future__ import annotations

import os
from array import array
from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from weft.inspector.source import Holdings, Links
from weft.inspector.values import Flags, Handle, Items, Json, Names, Single, handles_in, show

_LONGEST_SHOWN = 200
# A longer start that both texts share is cut to this, so that a narrow column shows where they differ.
_SHARED_SHOWN = 12
_MISSING = object()


class Change(NamedTuple):
    path: str
    kind: Literal["changed", "added", "removed"]
    before: Json = _MISSING  # if there is nothing to show
    after: Json = _MISSING
    target: Json = None  # of the link that the path leads to

    def mentioned(self, *, before: bool) -> Iterator[Handle]:
        """The entities that one of its sides refers to."""
        has_link = before == (self.kind == "removed")
        return handles_in([self.before if before else self.after, self.target if has_link else None])

    def shown(self, old_names: Names, new_names: Names) -> dict[str, str]:
        """As the page gets it."""
        target = show(self.target, old_names if self.kind == "removed" else new_names)
        path = self.path.replace(f"({show(self.target)})", f"({target})", 1)
        before, after = _text(self.before, old_names), _text(self.after, new_names)
        start = len(os.path.commonprefix([before, after])) - _SHARED_SHOWN
        if start > _SHARED_SHOWN:
            before, after = f"…{before[start:]}", f"…{after[start:]}"
        return {"path": path, "kind": self.kind, "before": _cut(before), "after": _cut(after)}


class Order(list[Json]):
    """Only the order of the items that both sides have can differ."""


class Digest(NamedTuple):
    """Stands for values that are not at hand."""

    number: int


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST_SHOWN else text[:_LONGEST_SHOWN] + "…"


def _text(value: Json, names: Names) -> str:
    if isinstance(value, Order):
        return ", ".join(show(item, names) for item in value)
    return "" if value is _MISSING else show(value, names)


def _reordered(path: str, before: Json, after: Json) -> Iterator[Change]:
    if before is not _MISSING and after is not _MISSING:
        both = set(map(show, before)) & set(map(show, after))
        old, new = (Order(item for item in side if show(item) in both) for side in (before, after))
        if show(old) != show(new):
            yield Change(path, "changed", old, new)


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


def _compare_links(path: str, before: Json, after: Json) -> Iterator[Change]:
    sides = (side for side in (before, after) if isinstance(side, Links))
    targets = {f"({show(other)})": other for side in sides for other in side.others}
    old, new = _parts(before) or {}, _parts(after) or {}
    for key in {**old, **new}:
        for change in _compare(path + key, old.get(key, _MISSING), new.get(key, _MISSING)):
            yield change._replace(target=targets.get(key))


def _compare(path: str, before: Json, after: Json) -> Iterator[Change]:
    if _same(before, after):
        return
    if isinstance(before, Digest) or isinstance(after, Digest):
        # A list's count tells when one comes or goes.
        yield from [] if _MISSING in (before, after) else [Change(path, "changed")]
        return
    if isinstance(before, Order) or isinstance(after, Order):
        yield from _reordered(path, before, after)
        return
    if isinstance(before, Links) or isinstance(after, Links):
        yield from _compare_links(path, before, after)
    elif (old := _parts(before)) is not None and (new := _parts(after)) is not None:
        yield from _compare_parts(path, old, new)
    elif before is _MISSING or after is _MISSING:
        # A tag, or a link with no data, has nothing to show.
        values = (
            _MISSING if value is True and "." not in path and "[" not in path else value
            for value in (before, after)
        )
        yield Change(path, "added" if before is _MISSING else "removed", *values)
    else:
        yield Change(path, "changed", before, after)


def changes_between(before: Holdings | None, after: Holdings | None) -> list[Change]:
    """None stands for an entity that is not alive."""
    if before is None or after is None:
        return [] if before is after else [Change("", "added" if before is None else "removed")]
    return list(_compare_parts("", before, after))
