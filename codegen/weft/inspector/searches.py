"""Which entities the page wants. docs/reference/inspector-protocol.md specifies the keys that it compares."""

from __future__ import annotations

import math
import re
import struct
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from weft.inspector import typed
from weft.inspector.arguments import Arguments
from weft.inspector.errors import invalid
from weft.inspector.layout import Family, Holder, Layout, Place
from weft.inspector.values import Handle, Items, Json, RowKey, Text
from weft.wording import closest

# By their number in the protocol.
OPERATORS = ("=", "!=", "<", "<=", ">", ">=", "contains", "has sources", "holds")
NAN_KEY = (1 << 64) - 1
INTEGERS = ("char", "i8", "i16", "i32", "i64", "u8", "u16", "u32", "u64")
FLOATS = ("f32", "f64")
TEXTS = ("string", "text", "reference")
COMPARED_BYTES, SORTED_BYTES = 1024, 64  # of a text, as in a game
_COMPARISONS = OPERATORS[: OPERATORS.index("has sources")]
_TEST = re.compile(r"([A-Za-z_][\w.\[\]]*)\s*(==?|!=|[<>]=?|(?<=\s)contains\b)\s*(.*)", re.ASCII | re.DOTALL)
_FIELD = re.compile(r"(\w+)(?:\.\w+|\[\d+\])+", re.ASCII)
_QUOTED = re.compile(r"([\"'])(.*)\1", re.DOTALL)
_SIGN = 1 << 63
_MOST_FILTERS, _MOST_COLUMNS, _LONGEST_TEXT = 8, 64, 256
_MOST_PLACES = 128  # that words are looked for in; a game takes 140 tests, and a map adds four

Key = int | bytes


class Test(NamedTuple):
    place: Place
    operator: str
    key: Key = 0


@dataclass
class Search:
    all: list[Holder] = field(default_factory=list)
    any: list[Holder] = field(default_factory=list)
    none: list[Holder] = field(default_factory=list)
    required: list[Test] = field(default_factory=list)
    optional: list[Test] = field(default_factory=list)  # one of them must pass, if there are any
    words: str = ""  # what those look for
    order: Place | None = None
    descending: bool = False
    family: str = ""  # a declared one, whose steps the game tests


def float_key(number: float) -> int:
    bits = int.from_bytes(struct.pack("<d", number), "little")
    return NAN_KEY if math.isnan(number) else bits ^ NAN_KEY if bits > _SIGN else bits | _SIGN


def both_cases(text: bytes) -> Iterator[tuple[bytes, bytes]]:
    """Each character, and the same in the other letter case if that has as many bytes."""
    for character in text.decode():
        own, other = character.encode(), character.swapcase()
        yield own, other.encode() if len(other) == 1 and len(other.encode()) == len(own) else own


def key_of(place: Place, value: Json) -> Key:
    """`value` is as the page has it, or as the user has typed it. For a list, it is the length."""
    kind, type_ = place.kind, place.type
    if kind in FLOATS:
        return float_key(typed.real(place, kind, value))
    if kind in INTEGERS:
        return typed.integer(place, kind, value) + (_SIGN if kind[0] == "i" else 0)
    if kind in ("entity", "relation", "entities"):
        entity = typed.entity_reference(value)
        return entity.number if isinstance(entity, Handle) else entity or 0
    if kind == "reference":
        return b"" if value in (None, "none") else str(value).encode(errors="replace")
    if kind in ("string", "text"):
        return str(value).encode(errors="replace")
    if kind in ("list", "many"):
        return typed.integer(place, "u32", value)
    if kind == "state":
        return place.holder.tags[typed.choice(place, [tag.name for tag in place.holder.tags], value)].id
    if kind == "bool":
        return int(typed.boolean(place, value))
    if type_ and kind in ("enum", "flags"):
        return typed.choice(place, type_.names, value) if kind == "enum" else typed.flags(place, type_, value)
    raise invalid(f"{place.path} is no single value, so it cannot be compared.")


def cell_key(place: Place, cell: Json) -> Key | None:
    """Of a value that an entity has, which may be one that the schema forbids and nobody may type."""
    names = place.type.names if place.type else []
    if cell is None:
        return key_of(place, None) if place.kind in ("entity", "reference") else None
    if not place.type and cell is True:
        return 0
    if isinstance(cell, Text):
        return cell.data.partition(b"\0")[0][:COMPARED_BYTES]
    if isinstance(cell, RowKey):
        return cell.encode()
    if place.kind == "enum" and cell not in names:
        return len(names)
    if place.kind == "flags":
        return sum(1 << names.index(it) if it in names else int(it) for it in cell)
    return key_of(place, cell["count"] if isinstance(cell, Items) else cell)


def cell_place(layout: Layout, path: str) -> Place:
    place = layout.place(path)
    if place.keys and place.holder.kind != "component":
        name = place.holder.name
        raise invalid(
            f"{path} belongs to a link, and not to an entity. {name} alone counts an entity's links."
        )
    return place


def _wanted_text(place: Place, operator: str, value: str) -> Test:
    key = key_of(place, value)
    if isinstance(key, bytes) and len(key) > _LONGEST_TEXT:
        raise invalid(f"A search takes at most {_LONGEST_TEXT} bytes of text.")
    return Test(place, operator, key)


def _unquoted(text: str) -> str:
    match = _QUOTED.fullmatch(text)
    return match[2] if match else text


def _test(layout: Layout, path: str, operator: str, value: str) -> Test:
    """One of an entity's links must pass, if the path leads to their data."""
    if not layout.knows_states and path.isidentifier() and all(it.name != path for it in layout.columns):
        tag = next((it for it in layout.columns if it.kind == "tag" and it.name == _unquoted(value)), None)
        if tag and operator != "=":
            raise invalid(f"A file does not say which tags {path} has, so it takes only {path} = {tag.name}.")
        if tag:
            return Test(layout.place(tag.name), "holds")
        if near := closest(_unquoted(value), (it.name for it in layout.columns if it.kind == "tag")):
            raise invalid(
                f"There is no component named {path}, and no tag named {value}. Did you mean {near}?"
            )
    place = layout.place(path)
    if operator not in _COMPARISONS:
        raise invalid(f"{operator!r} is no comparison.")
    if operator == "contains" and place.kind not in (*TEXTS, "flags"):
        raise invalid(f"Only text and flags contain anything, and {place.path} is neither.")
    return _wanted_text(place, operator, _unquoted(value))


def _tests_of_words(layout: Layout, words: str) -> list[Test]:
    """They may be in any text or row's key, name what an entity holds, a field of it or a field's value, or
    begin its type's name."""
    lower = words.lower()  # quotes make it text alone
    named = [it for it in layout.columns if it.name.lower() == lower]
    named += [it for it in layout.columns if it.kind == "type" and it.name.lower().startswith(lower)]
    if (field_ := _FIELD.fullmatch(words)) and any(it.name == field_[1] for it in layout.columns):
        named.append(layout.place(words).holder)
    tests = [Test(layout.place(it.name), "holds") for it in named]
    tests += [
        _wanted_text(place, "=" if place.kind == "enum" else "contains", name)
        for place in layout.fields
        if place.type and place.kind in ("enum", "flags")
        for name in place.type.names
        if name.lower() == lower
    ]
    tests += [_wanted_text(it, "contains", _unquoted(words)) for it in layout.fields if it.kind in TEXTS]
    if len(tests) > _MOST_PLACES:
        raise invalid(f"Those words could be in more than {_MOST_PLACES} places. Write Field contains words.")
    # No entity has the number 0, so with nowhere to look nothing is found.
    return tests or [Test(layout.place("#"), "=")]


def _add_words(layout: Layout, search: Search, words: str) -> None:
    if re.fullmatch(r"#?[0-9]{1,12}", words):
        search.required.append(_wanted_text(layout.place("#"), "=", words))
    elif match := _TEST.fullmatch(words):
        path, operator, value = match.groups()
        if not value:
            raise invalid(f"A value is missing after {layout.place(path).path} {operator}.")
        search.required.append(_test(layout, path, "=" if operator == "==" else operator, value))
    elif words:
        search.words = _unquoted(words)
        search.optional = _tests_of_words(layout, words)


def read_search(layout: Layout, given: Arguments) -> Search:
    family, name = Family([], [], []), given.text("family", "")
    if name:
        family = layout.families.get(name) or Family([layout.holder(name)], [], [])
    search = Search(
        [*family.all, *map(layout.holder, given.texts("all", _MOST_COLUMNS))],
        family.any,
        [*family.none, *map(layout.holder, given.texts("none", _MOST_COLUMNS))],
        [
            _test(layout, *map(Arguments(each).text, ("path", "op", "value")))
            for each in given.items("filters", _MOST_FILTERS)
        ],
    )
    search.family = name if name in layout.families else ""
    _add_words(layout, search, given.text("search", "").strip())
    if given.text("sort", ""):
        search.order, search.descending = cell_place(layout, given.text("sort")), given.flag("descending")
        if search.order.kind in ("struct", "array", "opaque"):
            raise invalid(f"{search.order.path} is no single value, so it cannot be sorted by.")
    return search
