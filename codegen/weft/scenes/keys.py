"""The keys of a scene file, and the usual reasons for a wrong one."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from weft import limits
from weft.syntax import slips
from weft.syntax.document import Counted
from weft.syntax.imports import FileKind
from weft.syntax.nodes import Node, is_nothing
from weft.syntax.values import Options, Values
from weft.wording import closest, one_of

# Each with its help for editors.
SCENE = {
    "doc": "A note for those who read the file.",
    "imports": "Other scene files, whose prefabs and rows this one may use. Paths are relative to this file.",
    "schema": "What a mod adds to the game's schema: the path of a schema, or the schema itself.",
    "prefabs": "Entities to start from, by name. The game can spawn each of them too.",
    "entities": "What placing the scene creates, by name.",
    "singletons": "The fields of singletons that placing the scene sets.",
    "tables": "For each table, its rows by key, or the path of a CSV file; or a list of those.",
    "map": "A map of Tiled's or LDtk's, whose objects become entities and whose layers become rows.",
}
ENTITY = {
    "type": "Its entity type, which gives it components and callbacks.",
    "prefab": "The prefab that it starts from. The other keys override that, field by field.",
    "components": "Its components, tags, groups and states, with the fields that differ from the defaults.",
    "time_left": "The seconds until each `timed` component goes. .inf takes a prefab's timer off.",
    "without": "The components, links and children to leave out of its prefab or type.",
    "children": "Entities linked to it, by name. A name from its prefab overrides that child.",
    "via": "The relation that links it to its parent, in place of the schema's one destroying relation.",
    "links": "For each relation, the path of its target; or of its targets, each with the link's data.",
    "sources": "For each relation, the paths of the entities that link to it, if their order matters.",
    "uuid": "Its UUID, by which the game, and paths in any scene, can name it.",
    "args": "The args of its type, for on_create.",
    "restored": "true: it gets its type's on_restore, as in a load, and not on_create.",
    "exact": "true: it has none of its type's components, except those listed.",
    "doc": "A note for those who read the file.",
}
RENAMED_FROM = "renamed_from"  # of a row
WITHOUT = ("components", "links", "children")

_TAKE_MAPS = (
    "prefabs",
    "entities",
    "singletons",
    "tables",
    "map",
    "components",
    "time_left",
    "children",
    "links",
    "sources",
    "args",
)
_OTHER_WORDS = {
    "prefab": ("extends", "inherits", "base", "is_a", "template", "instance"),
    "type": ("entity_type", "archetype", "class"),
    "components": ("tags", "groups", "states", "with"),
    "time_left": ("timers", "timed", "durations"),
    "uuid": ("id", "iid", "guid"),
    "without": ("remove", "none", "exclude"),
    "links": ("relations", "parent", "targets"),
    "entities": ("objects", "nodes", "instances"),
    "prefabs": ("templates", "archetypes"),
    "singletons": ("resources", "globals"),
    "tables": ("rows", "sheets"),
    "map": ("maps", "level", "tilemap"),
    "imports": ("include", "includes"),
}


class SceneOptions(Options):
    """`home_of` gives the key under which a name from the schema belongs, or nothing."""

    def __init__(
        self,
        values: Values,
        node: Node | None,
        owner: str,
        keys: Sequence[str],
        home_of: Callable[[str], str],
    ) -> None:
        self._home_of = home_of
        super().__init__(values, node, owner, keys)

    def _cure(self, entry: slips.Entry, before: slips.Entry | None, keys: Sequence[str]) -> str:
        word = entry[0].value
        if (home := self._home_of(word)) in keys:
            return f"put it under '{home}'"
        for key, others in _OTHER_WORDS.items():
            if key in keys and word.lower() in others:
                return f"use '{key}'"
        if before and before[0].value in _TAKE_MAPS and is_nothing(before[1]) and not closest(word, keys):
            return f"check the indentation: nothing is under '{before[0].value}'"
        if word in ENTITY and word != "prefab":
            return f"check the indentation: '{word}' belongs inside an entity"
        if word in SCENE and word != "prefabs":
            return f"check the indentation: '{word}' belongs at the top level"
        if slips.missing_space(word) or closest(word, keys):
            return super()._cure(entry, before, keys)
        return f"expected {one_of(keys)}"


def scene_file(home_of: Callable[[str], str]) -> FileKind:
    def top_level(values: Values, node: Node | None) -> Options:
        return SceneOptions(values, node, "the scene", tuple(SCENE), home_of)

    return FileKind("scene", limits.SCENE_BYTES, "prefabs", top_level, counted=entity_limit())


def entity_limit() -> Counted:
    """Each name under these keys is one entity at least."""
    holders = ("top", "entities"), ("top", "prefabs"), ("entry", "children")
    message = f"the scene and its prefabs expand to more than {limits.SCENE_ENTITIES:,} entities"
    inside = dict.fromkeys(holders, "counted")
    hint = f"split it into several scenes, of at most {limits.SCENE_ENTITIES:,} each"
    return Counted(inside, limits.SCENE_ENTITIES, message, hint)
