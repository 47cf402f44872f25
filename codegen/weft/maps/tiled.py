"""Reads a map of Tiled's."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from weft.maps.files import MapFiles, as_array
from weft.maps.items import Item, fail
from weft.maps.level import (
    Colour,
    Facts,
    Layer,
    Level,
    MapObject,
    Pixels,
    Property,
    Sprite,
    Sprites,
    check_cells,
    tileset_facts,
)
from weft.maps.settings import Settings
from weft.maps.tiled_cells import FLIPS, ID_MASK, Area, Cells, area_of, around, read_cells
from weft.maps.tiled_grid import Grid
from weft.maps.tiled_project import CustomTypes, open_projects
from weft.maps.tiled_tilesets import Tile, Tilesets, class_of, image_facts
from weft.wording import quote

_SHAPES = ("polygon", "polyline", "ellipse", "capsule", "point", "text")
_CELL = (1 << 32) - 1


def shrink(item: Item) -> Item:
    as_array(item, "data")
    return item


class _Style(NamedTuple):
    """Of a layer, with the groups around it."""

    offset_x: float = 0
    offset_y: float = 0
    parallax_x: float = 1
    parallax_y: float = 1
    opacity: float = 1
    visible: bool = True
    tint: tuple[float, ...] = (255, 255, 255, 255)  # alpha first
    is_ignored: bool = False

    def inside(self, layer: Item, is_ignored: bool) -> _Style:
        try:
            tint = bytes.fromhex(layer.text("tintcolor", "#ffffff").removeprefix("#").rjust(8, "f"))
            tinted = tuple(outer * own / 255 for outer, own in zip(self.tint, tint, strict=True))
        except ValueError:
            layer.refuse("tintcolor", "a colour")
        return _Style(
            self.offset_x + layer.number("offsetx"),
            self.offset_y + layer.number("offsety"),
            self.parallax_x * layer.number("parallaxx", 1),
            self.parallax_y * layer.number("parallaxy", 1),
            self.opacity * layer.number("opacity", 1),
            self.visible and layer.flag("visible", True),
            tinted,
            self.is_ignored or is_ignored,
        )

    def facts(self) -> dict[str, Any]:
        return self._asdict() | {
            "offset_x": Pixels(self.offset_x),
            "offset_y": Pixels(self.offset_y),
            "tint": Colour("#" + bytes(round(part) for part in self.tint).hex()),
            "is_ignored": None,
        }


class _Template(NamedTuple):
    object: Item
    properties: dict[str, Property]


class TiledReader:
    def __init__(self, root: Item, files: MapFiles, settings: Settings) -> None:
        self._root, self._files, self._settings = root, files, settings
        self._types = CustomTypes(files, open_projects(files, settings.projects, settings.file))
        self._grid = Grid(root)
        self._tilesets = Tilesets(root, files, self._types, self._grid)
        self._templates: dict[int, _Template] = {}  # by the id of the file's item

    def read(self) -> Level:
        root, grid = self._root, self._grid
        layers = list(self._layers(root, _Style()))
        tiled = [layer for layer, style in layers if layer["type"] == "tilelayer" and not style.is_ignored]
        is_infinite = root.flag("infinite")
        area = Area(0, 0, root.integer("width"), root.integer("height"))
        if is_infinite:
            chunks = [area_of(chunk) for layer in tiled for chunk in layer.children("chunks")]
            area = around(chunks)
            check_cells(sum(chunk.width * chunk.height for chunk in chunks), root.location)
        check_cells(max(1, area.width) * max(1, area.height) * len(tiled), root.location)

        width, height = map(Pixels, grid.size(area))
        known = grid.facts() | {
            "width": width,
            "height": height,
            "background": Colour(root.text("backgroundcolor")) or None,
            "parallax_origin_x": Pixels(root.number("parallaxoriginx")),
            "parallax_origin_y": Pixels(root.number("parallaxoriginy")),
        }
        facts = Facts(root.location, known, self._types.with_defaults(root, "the map"))
        level = Level(root.location.source.path.stem, facts)
        valid = self._tilesets.valid_ids()
        for order, (layer, style) in enumerate(layers):
            if style.is_ignored:
                level.ignored.update(item.integer("id") for item in layer.children("objects"))
            elif layer["type"] == "objectgroup":
                level.objects += self._objects(layer, style, order)
            elif self._settings.layers:
                own = style.facts() | {"order": order, "class": layer.text("class")}
                own["blend"] = layer.text("mode", "normal").replace("-", "_")
                if layer["type"] == "tilelayer":
                    own |= self._tile_facts(read_cells(layer, area, is_infinite, valid), area, style)
                else:
                    own |= image_facts(layer, self._files)
                    own |= {"repeat_x": layer.flag("repeatx"), "repeat_y": layer.flag("repeaty")}
                properties = self._types.with_defaults(layer, f"layer {quote(layer.text('name'))}")
                level.layers.append(Layer(layer.text("name"), Facts(layer.location, own, properties)))
        known |= tileset_facts(self._tilesets.all, root.location)
        return level

    def _layers(self, group: Item, outer: _Style) -> Iterator[tuple[Item, _Style]]:
        for layer in group.children("layers"):
            layer.call(f"layer {quote(layer.text('name'))}")
            style = outer.inside(
                layer, not self._settings.ignore.isdisjoint((layer.text("name"), layer.text("class")))
            )
            layer["type"] = layer.choice("type", "tilelayer", "objectgroup", "imagelayer", "group")
            yield from self._layers(layer, style) if layer["type"] == "group" else [(layer, style)]

    def _tile_facts(self, cells: Cells, area: Area, style: _Style) -> dict[str, Any]:
        return self._grid.facts() | {
            "width": area.width,
            "height": area.height,
            "first_column": area.column,
            "first_row": area.row,
            "tiles": cells.tiles,
            "flips": cells.flips,
            "sprites": lambda: Sprites(
                len(cells.tiles) - cells.tiles.count(0), self._sprites(cells, area, style)
            ),
        }

    def _sprites(self, cells: Cells, area: Area, style: _Style) -> Iterator[Sprite]:
        grid = self._grid
        placed: dict[tuple[int, int], tuple[float, float, float, float]] = {}
        for column, row in grid.in_order(area):
            index = (row - area.row) * area.width + column - area.column
            if not (id_ := cells.tiles[index]):
                continue
            flips = cells.flips[index]
            if (id_, flips) not in placed:
                tile = self._tilesets.tile(id_)
                assert tile
                across, down = tile.size_in_layers
                x, y, width, height = tile.fitted(across, down)
                if flips & 4 and grid.orientation != "hexagonal":
                    across, down = down, across
                placed[id_, flips] = (
                    style.offset_x + x + across / 2,
                    style.offset_y + y - down / 2,
                    width,
                    height,
                )
            x, y, width, height = placed[id_, flips]
            left, bottom = grid.corner(column, row)
            yield Sprite(id_, left + x, bottom + y, width, height, flips, style.opacity)

    def _objects(self, layer: Item, style: _Style, order: int) -> Iterator[MapObject]:
        for item in layer.children("objects"):
            id_ = item.integer("id")
            inherited: dict[str, Property] = {}
            item.call(f"object {id_}")
            if "template" in item:
                base, inherited = self._template(item)
                has_shape = any(shape in item for shape in _SHAPES)
                item.update(
                    {k: v for k, v in base.items() if k not in item and not (has_shape and k in _SHAPES)}
                )
            name = item.text("name")
            owner = item.call(f"object {id_} {quote(name)}" if name else f"object {id_}")
            cell = item.integer("gid", high=_CELL)
            tile = self._tilesets.tile(cell & ID_MASK) if cell else None
            if cell and not tile:
                fail(item.location, f"its tile is in no tileset: its id is {cell & ID_MASK}")
            class_name = class_of(item) or (tile.class_name if tile else "")
            known: dict[str, Any] = self._geometry(item, tile, style) | {
                "name": name or None,
                "order": order,
                "opacity": style.opacity * item.number("opacity", 1),
                "visible": style.visible and item.flag("visible", True),
            }
            if tile:
                known |= {"tile": cell & ID_MASK, "flips": FLIPS[cell >> 24]}
            if (text := item.child("text")) is not None:
                known["text"] = text.text("text")
            properties = self._types.defaults(class_name) | (tile.properties if tile else {}) | inherited
            properties |= self._types.own(item, owner)
            self._files.count_values(len(properties) + len(known.get("points", ())), item.location)
            item.clear()  # its memory serves the next
            yield MapObject(id_, class_name, Facts(item.location, known, properties), name)

    def _template(self, user: Item) -> _Template:
        name = user.text("template")
        root = self._files.open(name, user.location)
        if id(root) not in self._templates:
            if (item := root.child("object")) is None:
                fail(user.location, f"{quote(name)} is not a template")
            owner = item.call("the template")
            if "template" in item:
                fail(item.location, "it cannot have a template of its own")
            properties = self._types.own(item, owner)
            if cell := item.integer("gid", high=_CELL):
                item["gid"] = cell & ~ID_MASK | self._tilesets.id_from_template(cell & ID_MASK, root)
            item["class"] = class_of(item)
            for key in ("id", "x", "y", "type", "properties"):
                item.pop(key, None)
            self._templates[id(root)] = _Template(item, properties)
        return self._templates[id(root)]

    def _geometry(self, item: Item, tile: Tile | None, style: _Style) -> dict[str, Any]:
        """Tiled turns an object about its anchor, after the grid's projection."""
        project = self._grid.project
        shape = (
            "tile" if tile else next((s for s in _SHAPES if item.get(s) not in (None, False)), "rectangle")
        )
        width, height, rotation = item.number("width"), item.number("height"), item.number("rotation")
        cos, sin = math.cos(math.radians(rotation)), math.sin(math.radians(rotation))
        known: dict[str, Any] = {"shape": shape, "rotation": Pixels(rotation)}
        if tile:
            across, down = width or tile.size[0], height or tile.size[1]
            x, y, width, height = tile.fitted(across, down)
            x, y = x + (0.5 - tile.anchor[0]) * across, y + (0.5 - tile.anchor[1]) * down
        elif shape in ("polygon", "polyline"):
            points = [
                project(each.number("x", None), each.number("y", None)) for each in item.children(shape)
            ]
            xs, ys = zip(*points or [(0.0, 0.0)], strict=True)
            x, y = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
            width, height = max(xs) - min(xs), max(ys) - min(ys)
            # Where the rotation is not kept, the points must have it.
            c, s = (1.0, 0.0) if "rotation" in self._settings.objects else (cos, sin)
            known["points"] = [[*map(Pixels, _turned(px - x, py - y, c, s))] for px, py in points]
        else:
            x, y = (width / 2, height / 2) if shape == "text" else project(width / 2, height / 2)
        if width or height:
            known |= {"width": Pixels(width), "height": Pixels(height)}
        left, top = project(item.number("x"), item.number("y"))
        x, y = _turned(x, y, cos, sin)
        known["x"] = Pixels(self._grid.origin_x + style.offset_x + left + x)
        known["y"] = Pixels(style.offset_y + top + y)
        return known


def _turned(x: float, y: float, cos: float, sin: float) -> tuple[float, float]:
    return x * cos - y * sin, x * sin + y * cos
