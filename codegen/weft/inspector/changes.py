"""How two states of one entity differ, field by field. Their schemas may differ too."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from weft.inspector.source import Holdings, Links
from weft.inspector.values import Flags, Handle, Items, Json, show

_LONGEST_SHOWN = 200
_MISSING = object()


class Change(NamedTuple):
    path: str
    kind: Literal["changed", "added", "removed"]
    before: str
    after: str


def _shown(value: Json) -> str:
    text = "" if value is _MISSING else show(value)
    return text if len(text) <= _LONGEST_SHOWN else text[:_LONGEST_SHOWN] + "…"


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
    """Compaction changes a handle, but not its number."""
    if isinstance(before, Handle) and isinstance(after, Handle):
        return before.number == after.number
    return bool(before == after)


def _compare_parts(path: str, before: Mapping[str, Json], after: Mapping[str, Json]) -> Iterator[Change]:
    for key in {**before, **after}:
        yield from _compare(path + key, before.get(key, _MISSING), after.get(key, _MISSING))


def _compare(path: str, before: Json, after: Json) -> Iterator[Change]:
    if _same(before, after):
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
        yield Change(path, "changed", _shown(before), _shown(after))


def changes_between(before: Holdings | None, after: Holdings | None) -> list[Change]:
    """None stands for an entity that is not alive."""
    if before is None or after is None:
        return [] if before is after else [Change("", "added" if before is None else "removed", "", "")]
    return list(_compare_parts("", before, after))
