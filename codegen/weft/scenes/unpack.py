"""Prints a save or a packed scene as a scene file."""

from __future__ import annotations

import math
import re
from collections.abc import Collection, Iterable, Iterator
from typing import Any

from weft.saves.reader import SAVE_MAGIC, SCENE_MAGIC, SaveError
from weft.saves.values import Handle
from weft.saves.world import World, read_save
from weft.scenes.contents import Contents, Entity, scene_contents, world_contents
from weft.scenes.yaml_text import Verbatim
from weft.scenes.yaml_text import text_as_yaml as _text


def _float(value: float) -> str:
    if not math.isfinite(value):
        return ".nan" if math.isnan(value) else ".inf" if value > 0 else "-.inf"
    return re.sub(r"^(-?\d+)e", r"\1.0e", repr(value))


def _ancestry(entity: Entity) -> list[Entity]:
    return [*_ancestry(entity.parent), entity] if entity.parent else [entity]


class _Printer:
    def __init__(self, contents: Contents) -> None:
        self._contents = contents
        roots = (entity for entity in contents.entities.values() if not entity.parent)
        self._ranks = {entity: rank for rank, entity in enumerate(it for root in roots for it in root.tree())}

    def lines(self) -> Iterator[str]:
        contents = self._contents
        prefabs = [entity for entity in contents.entities.values() if entity.is_prefab]
        entities = [
            entity
            for entity in contents.entities.values()
            if not (entity.is_prefab or entity.parent or entity.is_outside)
        ]
        if contents.declarations.schema:
            yield "schema:"
        for section, entries in contents.declarations.schema.items():
            yield f"  {section}:"
            yield from (f"    {_text(name)}: {self._value(body, None)}" for name, body in entries.items())
        if contents.tables:
            yield "tables:"
        for name, rows in contents.tables.items():
            yield f"  {_text(name)}:"
            yield from (f"    {_text(key)}: {self._value(row, None)}" for key, row in rows.items())
        if prefabs:
            yield from self._entities("prefabs", prefabs, "")
        yield from self._entities("entities", entities, "")
        if contents.singletons:
            yield "singletons:"
        for name, value in contents.singletons.items():
            # With no fields, as with none written, a struct sets nothing and a list becomes empty.
            yield f"  {_text(name)}: {'[]' if value == {} else self._value(value, None)}"

    def _entities(self, key: str, entities: Iterable[Entity], indent: str) -> Iterator[str]:
        yield f"{indent}{key}:"
        for entity in entities:
            lines = list(self._entity(entity, indent + "    "))
            yield f"{indent}  {_text(entity.label)}:{'' if lines else ' {}'}"
            yield from lines

    def _entity(self, entity: Entity, indent: str) -> Iterator[str]:
        via = self._via(entity)
        links = {name: self._path(target, entity) for name, target in entity.targets.items() if name != via}
        links |= {name: self._targets(targets, entity) for name, targets in entity.many_targets.items()}
        components = {
            name: "" if value == {} else self._value(value, entity)
            for name, value in entity.components.items()
        }
        keys = {
            "type": entity.type and _text(entity.type),
            "uuid": entity.uuid and _text(entity.uuid),
            "exact": "true" if entity.exact else "",
            "restored": "true" if entity.restored else "",
            "via": via and _text(via),
            "time_left": self._value(entity.time_left, entity) if entity.time_left else "",
            "without": self._value(entity.without, entity) if entity.without else "",
            "args": self._value(entity.args, entity) if entity.args else "",
        }
        yield from (f"{indent}{key}: {text}" for key, text in keys.items() if text)
        sources = {
            name: f"[{', '.join(self._path(source, entity) for source in handles)}]"
            for name, handles in entity.sources.items()
            if not self._are_in_order(handles)
        }
        for key, entries in (("components", components), ("links", links), ("sources", sources)):
            if entries:
                yield f"{indent}{key}:"
            yield from (f"{indent}  {_text(name)}:{text and ' '}{text}" for name, text in entries.items())
        if entity.children:
            yield from self._entities("children", entity.children, indent)

    def _are_in_order(self, handles: Iterable[int]) -> bool:
        """Whether they are printed in that order, and so would be linked in it."""
        ranks = [self._ranks[self._contents.entities[handle]] for handle in handles]
        return ranks == sorted(ranks)

    def _via(self, entity: Entity) -> str:
        """Any relation by which it is linked to its parent will do."""
        find = self._contents.entities.get
        single = (name for name, target in entity.targets.items() if find(target) is entity.parent)
        many = (name for name, targets in entity.many_targets.items() if entity.parent in map(find, targets))
        return next(single, "") or next(many, "")

    def _targets(self, targets: dict[int, Any], source: Entity) -> str:
        paths = ((self._path(target, source), data) for target, data in targets.items())
        items = (f"{{{path}: {self._value(data, source)}}}" if data else path for path, data in paths)
        return f"[{', '.join(items)}]"

    def _path(self, handle: int, holder: Entity | None) -> str:
        """An entity that is dead, or not among those printed, becomes none."""
        if handle not in self._contents.entities:
            return "null"
        ancestry = _ancestry(self._contents.entities[handle])
        labels = [entity.label for entity in ancestry if not entity.is_prefab]
        if labels or not holder:
            return _text("/".join(labels))
        return _text("/".join([".."] * (len(_ancestry(holder)) - 1)) or ".")

    def _value(self, value: Any, holder: Entity | None) -> str:
        if isinstance(value, dict):
            members = (f"{_text(name)}: {self._value(part, holder)}" for name, part in value.items())
            return f"{{{', '.join(members)}}}"
        if isinstance(value, list):
            return f"[{', '.join(self._value(item, holder) for item in value)}]"
        if isinstance(value, Verbatim):
            return value.text
        if isinstance(value, Handle):
            return self._path(value.bits, holder)
        if isinstance(value, bytes):
            try:
                return _text(value.decode())
            except UnicodeDecodeError:
                return self._value(list(value), holder)
        if value is None:
            return "null"
        if isinstance(value, str):
            return _text(value)
        return _float(value) if isinstance(value, float) else str(value).lower()


def scene_text(contents: Contents) -> str:
    return "\n".join(_Printer(contents).lines()) + "\n"


def unpack_world(world: World, handles: Collection[int] | None = None) -> str:
    """A scene file of the world's entities and singletons or, with `handles`, of just those entities.

    An entity is named for its creation count, as in `e12`. References to any other become none.
    """
    return scene_text(world_contents(world, handles))


def unpack(data: bytes) -> str:
    """Raises SaveError for bytes that are neither a save nor a packed scene."""
    if data.startswith(SCENE_MAGIC):
        return scene_text(scene_contents(data))
    if not SAVE_MAGIC.startswith(data[: len(SAVE_MAGIC)]):
        raise SaveError("it is neither a save nor a packed scene")
    return unpack_world(read_save(data))
