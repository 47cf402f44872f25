"""The tilesets of a Tiled map."""

from __future__ import annotations

from bisect import bisect
from typing import Any, NamedTuple

from weft.maps.files import MapFiles
from weft.maps.items import Item, fail
from weft.maps.level import Colour, Facts, Property, Tileset, check_tile_ids
from weft.maps.tiled_grid import Grid
from weft.maps.tiled_project import CustomTypes
from weft.wording import quote

# The anchor of a tile object, as parts of its width and height.
_ALIGNMENTS = {
    f"{upper}{side}" or "center": (x, y)
    for upper, y in (("top", 0.0), ("", 0.5), ("bottom", 1.0))
    for side, x in (("left", 0.0), ("", 0.5), ("right", 1.0))
}


def class_of(item: Item) -> str:
    """Of an object or a tile. Tiled 1.9 alone wrote `class`."""
    return item.text("type") or item.text("class")


class Tile(NamedTuple):
    """What it takes to place one."""

    size: tuple[float, float]
    size_in_layers: tuple[float, float]
    offset: tuple[float, float]
    anchor: tuple[float, float]
    keeps_shape: bool
    class_name: str
    properties: dict[str, Property]  # without its class's

    def fitted(self, width: float, height: float) -> tuple[float, float, float, float]:
        """In a box of that size: the offset of its centre, and its size."""
        across, down = width / (self.size[0] or 1), height / (self.size[1] or 1)
        if self.keeps_shape:
            across = down = min(across, down)
            width, height = self.size[0] * across, self.size[1] * down
        return self.offset[0] * across, self.offset[1] * down, width, height


class Tilesets:
    def __init__(self, root: Item, files: MapFiles, types: CustomTypes, grid: Grid) -> None:
        self._files, self._types, self._grid = files, types, grid
        self.all: list[Tileset] = []
        self._firsts: list[int] = []
        self._items: list[Item] = []
        self._by_file: dict[int, Tileset] = {}  # by the id of its item
        self._own_properties: dict[int, dict[str, Property]] = {}
        self._tiles: dict[int, Tile] = {}
        entries = sorted(root.children("tilesets"), key=lambda entry: entry.integer("firstgid", None, 1))
        for entry in entries:
            first = entry.integer("firstgid")
            # A tileset may have grown since the map was saved.
            if self.all:
                last = self.all[-1]
                last.facts.built_in["tile_count"] = last.count = min(last.count, first - last.first)
            self._add(self._open(entry), first)

    def _open(self, entry: Item) -> Item:
        if not (name := entry.text("source")):
            return entry
        item = self._files.open(name, entry.location)
        if item.get("type", "tileset") != "tileset" or "source" in item:
            fail(entry.location, f"{quote(name)} is not a tileset")
        return item

    def _add(self, item: Item, first: int) -> Tileset:
        owner = item.call(f"tileset {quote(item.text('name'))}")
        width, height = item.integer("tilewidth"), item.integer("tileheight")
        margin, spacing, offset = item.integer("margin"), item.integer("spacing"), item.child("tileoffset")
        columns = count = 0
        if "image" in item or (
            item.integer("columns") and not any("image" in t for t in item.children("tiles"))
        ):
            across = max(0, item.integer("imagewidth") - margin + spacing) // max(1, width + spacing)
            down = max(0, item.integer("imageheight") - margin + spacing) // max(1, height + spacing)
            # Tiled writes too low a count while it cannot find the image.
            columns, count = (
                item.integer("columns") or across or 1,
                max(item.integer("tilecount"), across * down),
            )
        own = {tile.integer("id"): self._own_facts(tile, first, owner) for tile in item.children("tiles")}
        count = count if columns else max(own, default=-1) + 1
        check_tile_ids(first + count - 1, item.location)
        known = {
            "name": item.text("name"),
            "first_tile": first,
            "tile_count": count,
            "columns": columns,
            "tile_width": width,
            "tile_height": height,
            "margin": margin,
            "spacing": spacing,
            "offset_x": offset.signed("x") if offset else 0,
            "offset_y": offset.signed("y") if offset else 0,
            **image_facts(item, self._files),
        }
        tileset = Tileset(
            Facts(item.location, known, self._types.with_defaults(item, owner)), first, count, own
        )
        for facts in own.values():
            if any(index >= count or not tileset.tile(index) for index, _ in facts.built_in["frames"]):
                fail(facts.location, "its animation has a tile that is not in the tileset")
        self.all.append(tileset)
        self._firsts.append(first)
        self._items.append(item)
        return self._by_file.setdefault(id(item), tileset)

    def _own_facts(self, tile: Item, first: int, tileset: str) -> Facts:
        owner, name = tile.call(f"tile {tile.integer('id')} of {tileset}"), class_of(tile)
        frames = [
            (frame.integer("tileid"), frame.integer("duration")) for frame in tile.children("animation")
        ]
        known: dict[str, Any] = {"class": name, "frames": frames}
        if "image" in tile:
            known |= {"x": tile.integer("x"), "y": tile.integer("y"), **image_facts(tile, self._files)}
            known |= {side: tile.integer(side, tile.integer(f"image{side}")) for side in ("width", "height")}
        own = self._own_properties[first + tile.integer("id")] = self._types.own(tile, owner)
        return Facts(tile.location, known, self._types.defaults(name) | own, may_have_more=bool(name))

    def id_from_template(self, id_: int, template: Item) -> int:
        """A template numbers its tile by a tileset of its own, which the map need not list."""
        if (entry := template.child("tileset")) is None:
            template.refuse("tileset", "the tileset of its tile")
        item, free = self._open(entry), self.all[-1].first + self.all[-1].count if self.all else 1
        tileset = self._by_file.get(id(item)) or self._add(item, free)
        index = id_ - entry.integer("firstgid", 1)
        if not 0 <= index < tileset.count:
            fail(template.location, f"its tile is in no tileset: its id is {id_}")
        return tileset.first + index

    def valid_ids(self) -> list[range]:
        ranges = []
        for each in self.all:
            if each.facts.built_in["columns"]:
                ranges.append(range(each.first, each.first + each.count))
            else:
                ids = (each.first + index for index in each.own if index < each.count and each.tile(index))
                ranges += [range(id_, id_ + 1) for id_ in ids]
        return ranges

    def tile(self, id_: int) -> Tile | None:
        if id_ not in self._tiles:
            if (number := bisect(self._firsts, id_) - 1) < 0:
                return None
            tileset, item, grid = self.all[number], self._items[number], self._grid
            if id_ - tileset.first >= tileset.count or not (known := tileset.tile(id_ - tileset.first)):
                return None
            size = known["width"], known["height"]
            usual = "bottom" if grid.orientation == "isometric" else "bottomleft"
            alignment = item.choice("objectalignment", "unspecified", *_ALIGNMENTS)
            self._tiles[id_] = Tile(
                size,
                size
                if item.choice("tilerendersize", "tile", "grid") == "tile"
                else (grid.width, grid.height),
                (known["offset_x"], known["offset_y"]),
                _ALIGNMENTS.get(alignment, _ALIGNMENTS[usual]),
                item.choice("fillmode", "stretch", "preserve-aspect-fit") != "stretch",
                known.get("class", ""),
                self._own_properties.get(id_, {}),
            )
        return self._tiles[id_]


def image_facts(item: Item, files: MapFiles) -> dict[str, Any]:
    transparent = item.text("transparentcolor")
    return {
        "image": files.from_scene(item.text("image"), item.location),
        "transparent": Colour("#" + transparent.removeprefix("#")) if transparent else None,
    }
