"""What the generator knows of a feature. Key lists and the JSON Schema derive from it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from weft import installation
from weft.model import Column, Schema, System

Shape = dict[str, object]  # a JSON Schema


class Key(NamedTuple):
    name: str
    help: str  # empty if the shape is a reference to a definition that has its own
    shape: Shape


@dataclass(frozen=True)
class Section:
    """A top-level key, under which names are declared."""

    name: str  # entity_types
    noun: str  # entity type
    help: str
    entry_help: str
    keys: tuple[Key, ...] = ()
    renamable: bool = True  # an entry takes `renamed_from`
    listable: bool = False  # may be a list of names
    short_form: Shape | None = None  # what an entry may be in place of a map
    rules: Shape = field(default_factory=dict)  # more that an entry must meet
    short_key: str = ""  # the key that the short form stands for


class HiddenColumn(NamedTuple):
    name: str  # for messages
    c_type: str
    like: Column | None = None  # it has no more members than this one, and is local if that is
    reflected: str = ""  # the WeftType of its values, if they are copies of that one's
    local: bool = False  # even if that one is not
    tracked: bool = False  # its module stamps each write, in a world that has stamps


@dataclass(frozen=True)
class Feature:
    """A module of the runtime: runtime/src/modules/<name>/ and any <weft/internal/modules/<name>.h>.

    templates/modules/<name>.j2 may define these macros. `header` is its part of the generated header. If the
    schema uses the feature, `table` defines <Game>World_<name> for the module, which the world then creates.
    `budget` gives its terms of GAME_WORLD_BYTES, and `snapshot_budget`, `save_budget`, `load_budget` and
    `compact_budget` those of the other constants. `budget_macros` defines its own.
    """

    name: str
    used: Callable[[Schema], bool] = lambda _: True
    sections: tuple[Section, ...] = ()
    keys: Mapping[str, tuple[Key, ...]] = field(default_factory=dict)  # that it adds to other sections
    column_kinds: Mapping[str, str] = field(default_factory=dict)  # that it owns, with any value's C type
    hidden_columns: Callable[[Schema], Sequence[HiddenColumn]] = lambda _: ()
    runs: Callable[[System], bool] = lambda _: False  # the systems that it runs in the core's place
    parts: Mapping[str, str] = field(default_factory=dict)  # its row in <weft/internal/module_list.h>

    @property
    def has_header(self) -> bool:
        return (installation.MODULE_LIST.parent / "modules" / f"{self.name}.h").is_file()
