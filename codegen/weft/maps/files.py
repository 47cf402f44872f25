"""Opens the files of one map, which share its limits."""

from __future__ import annotations

import json
import os
import re
from array import array
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from weft import limits
from weft.diagnostics import Location, SchemaError
from weft.maps.items import Item, MapSource, fail
from weft.maps.tiled_xml import read_xml
from weft.syntax.imports import identity
from weft.syntax.yaml_errors import explain_encoding
from weft.wording import quote

# Up to the next brace that is in no string.
_BRACE = re.compile(r'[^"{}]*(?:"[^"\\]*(?:\\.[^"\\]*)*"[^"{}]*)*([{}]|\Z)')
_XML = re.compile(r"\s*<")
_LONE_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")

# Turns an object of JSON into something smaller, or gives it back.
Shrink = Callable[[Item], Any]


class MapFiles:
    def __init__(self, scene: Path) -> None:
        self.paths: list[Path] = []
        self._scene_folder = scene.parent
        self._roots: dict[str, Item] = {}
        self._by_name: dict[tuple[Path, str], Item] = {}
        self._bytes = self._elements = self._values = 0

    def open(self, name: str, at: Location, shrink: Shrink | None = None) -> Item:
        """`name` is relative to the file in which it stands. A file is read once."""
        if (key := (at.source.path, name)) not in self._by_name:
            path = beside(at, name)
            try:
                self._by_name[key] = self.read(path, at, shrink)
            except (OSError, ValueError) as error:  # ValueError: a character that no path may have
                reason = error.strerror if isinstance(error, OSError) else error
                fail(at, f"cannot read {quote(name)}: {reason}", "a path is relative to the file that has it")
        return self._by_name[key]

    def read(self, path: Path, at: Location, shrink: Shrink | None = None) -> Item:
        if (key := identity(path)) not in self._roots:
            source = MapSource(path, self._text(path, at))
            if not source.text or source.text.isspace():
                fail(Location(source), "the file is empty")
            is_xml = _XML.match(source.text)
            self._count_elements(source, bool(is_xml))
            self._roots[key] = read_xml(source) if is_xml else _read_json(source, shrink)
            self.paths.append(path)
        return self._roots[key]

    def from_scene(self, name: str, at: Location) -> str:
        """A path that stands in one of the files, as the scene's file would write it."""
        if not name or re.match(r"[/\\]|\w+:", name):
            return name
        return Path(os.path.relpath(beside(at, name), self._scene_folder)).as_posix()

    def count_values(self, count: int, at: Location) -> None:
        """Templates and classes can make much of little."""
        self._values += count
        if self._values > limits.MAP_VALUES:
            fail(
                at,
                f"the map comes to more than {limits.MAP_VALUES:,} properties, items and sprites",
                "split it",
            )

    def _text(self, path: Path, at: Location) -> str:
        with path.open("rb") as stream:
            self._bytes += (size := os.fstat(stream.fileno()).st_size)
            if self._bytes > limits.MAP_BYTES:
                fail(at, f"the map, with its other files, is over {limits.MAP_BYTES // limits.MEGABYTE} MB")
            data = stream.read(size)
        try:
            return data.decode(json.detect_encoding(data))
        except UnicodeDecodeError as error:
            raise SchemaError([explain_encoding(error, path)]) from error

    def _count_elements(self, source: MapSource, is_xml: bool) -> None:
        count = source.text.count
        # Each of LDtk's tiles has three lists.
        self._elements += count("<") - count("</") if is_xml else max(count("{"), count("[") // 4)
        if self._elements > limits.MAP_ELEMENTS:
            message = f"the map, with its other files, has more than {limits.MAP_ELEMENTS:,} elements"
            fail(Location(source), message, "split it, or save its levels or tile layers more compactly")


def beside(at: Location, name: str) -> Path:
    return at.source.path.parent / name.replace("\\", "/")


def _openings(source: MapSource) -> Iterator[tuple[int, int]]:
    """The line and column of each object, in the order in which they end. That is how `json` gives them."""
    text, line, line_start, counted = source.text, 0, 0, 0
    unclosed: list[tuple[int, int]] = []
    for found in _BRACE.finditer(text):
        if found[1] == "}":
            yield unclosed.pop()
            continue
        at = found.start(1)
        if breaks := text.count("\n", counted, at):
            line, line_start = line + breaks, text.rfind("\n", counted, at) + 1
        unclosed.append((line, at - line_start))
        counted = at
        if len(unclosed) > limits.MAP_NESTING:
            raise RecursionError


def _read_json(source: MapSource, shrink: Shrink | None) -> Item:
    openings = _openings(source)
    may_be_broken = _LONE_SURROGATE.search(source.text)

    def make(pairs: list[tuple[str, Any]]) -> Any:
        item = Item(pairs)
        item.location = Location(source, *next(openings))
        if may_be_broken and re.search("[\ud800-\udfff]", "".join(_texts([list(pair) for pair in pairs]))):
            fail(item.location, "a text here has half of a character: a lone surrogate")
        return shrink(item) if shrink else item

    try:
        root = json.loads(source.text, object_pairs_hook=make)
    except json.JSONDecodeError as error:
        fail(source.location(error.pos), f"this is not valid JSON: {error.msg.removesuffix(' at').lower()}")
    except RecursionError:
        fail(Location(source), f"the file is nested more than {limits.MAP_NESTING} deep")
    except ValueError:
        fail(Location(source), "the file has a number with too many digits")
    # Tiled's object types are a bare list.
    item = root if isinstance(root, Item) else Item(objecttypes=root)
    item.location = getattr(item, "location", Location(source))
    return item


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for part in value:
            yield from _texts(part)


def as_array(item: Item, key: str) -> None:
    """Makes a list of cells take 4 bytes for each, at once. Leaves anything else for its reader to refuse."""
    if isinstance(item.get(key), list):
        with suppress(TypeError, OverflowError):
            item[key] = array("I", item[key])
