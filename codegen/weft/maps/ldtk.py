"""Reads a level of an LDtk project."""

from __future__ import annotations

from array import array
from collections.abc import Iterator, Sequence
from functools import partial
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
    Target,
    Tileset,
    check_cells,
    check_tile_ids,
    tileset_facts,
)
from weft.maps.settings import Settings
from weft.wording import one_of, quote, suggest

BACKGROUND = "background image"  # no layer's name has a space


class _Tile(NamedTuple):
    x: int
    y: int
    number: int  # in its tileset
    flips: int
    opacity: float


def shrink(item: Item) -> Item | _Tile:
    if "px" in item and "t" in item:
        x, y = item.numbers("px", 2)
        return _Tile(int(x), int(y), item.integer("t"), item.integer("f", high=3), item.number("a", 1))
    as_array(item, "intGridCsv")
    return item


class LdtkReader:
    def __init__(self, root: Item, files: MapFiles, settings: Settings) -> None:
        self._root, self._files, self._settings = root, files, settings
        if (definitions := root.child("defs")) is None:
            root.refuse("defs", "the project's definitions")
        self._layer_definitions = {each.integer("uid"): each for each in definitions.children("layers")}
        self._tilesets: dict[int, Tileset] = {}
        first = 1
        for item in definitions.children("tilesets"):
            tileset = self._tilesets[item.integer("uid")] = self._tileset(item, first)
            first += tileset.count
        self._item = self._chosen_level()

    def _tileset(self, item: Item, first: int) -> Tileset:
        item.call(f"tileset {quote(item.text('identifier'))}")
        size, count = item.integer("tileGridSize", None, 1), item.integer("__cWid") * item.integer("__cHei")
        check_tile_ids(first + count - 1, item.location)
        known = {
            "name": item.text("identifier"),
            "image": self._path(item.text("relPath")),
            "first_tile": first,
            "tile_count": count,
            "columns": item.integer("__cWid"),
            "tile_width": size,
            "tile_height": size,
            "margin": item.integer("padding"),
            "spacing": item.integer("spacing"),
            "offset_x": 0,
            "offset_y": 0,
        }
        tileset = Tileset(Facts(item.location, known), first, count)

        def own(index: int) -> dict[str, Any]:
            return tileset.own.setdefault(index, Facts(item.location, {})).built_in

        for data in item.children("customData"):
            own(data.integer("tileId"))["data"] = data.text("data")
        for tag in item.children("enumTags"):
            for index in tag.list_of("tileIds", int, "numbers"):
                own(index).setdefault("tags", []).append(tag.text("enumValueId"))
        return tileset

    def _path(self, name: str) -> str:
        """Paths are relative to the project, in a level's own file too."""
        return self._files.from_scene(name, self._root.location)

    def _chosen_level(self) -> Item:
        root, name = self._root, self._settings.level
        levels = [("", level) for level in root.children("levels")]
        for world in root.children("worlds"):
            levels += [(f"{world.text('identifier')}/", level) for level in world.children("levels")]
        by_name = {world + level.text("identifier"): level for world, level in levels}
        found = [key for key in by_name if not name or name.value in (key, key.partition("/")[2])]
        at = (name or self._settings.file).location
        if len(found) > 1:
            message = (
                f"several worlds have a level {quote(name.value)}"
                if name
                else "the project has several levels"
            )
            fail(
                at,
                message,
                "write " + one_of([f"'level: {key}'" for key in found[:3]] + ["another"] * (len(found) > 3)),
            )
        if not found:
            message = f"the project has no level {quote(name.value)}" if name else "the project has no levels"
            fail(at, message, suggest(name.value, by_name) if name else "")
        level = by_name[found[0]]
        if level.get("layerInstances") is None and (path := level.text("externalRelPath")):
            own = self._files.open(path, level.location, shrink)
            if own.get("iid") != level.get("iid"):
                fail(level.location, f"{quote(path)} does not hold the level {quote(found[0])}")
            return own
        return level

    def read(self) -> Level:
        item = self._item
        owner = item.call(f"level {quote(item.text('identifier'))}")
        known = {
            "orientation": "orthogonal",
            "width": item.integer("pxWid"),
            "height": item.integer("pxHei"),
            "world_x": item.signed("worldX"),
            "world_y": item.signed("worldY"),
            "background": Colour(item.text("__bgColor")) or None,
            **tileset_facts(list(self._tilesets.values()), item.location),
        }
        if item.get("layerInstances") is None:
            item.refuse("layerInstances", "a list of layers")
        layers = item.children("layerInstances")[::-1]
        grids = [layer for layer in layers if layer.text("__type") != "Entities"]
        check_cells(sum(layer.integer("__cWid") * layer.integer("__cHei") for layer in grids), item.location)
        level = Level(item.text("identifier"), Facts(item.location, known, self._fields(item, owner, None)))
        if item.text("bgRelPath") and BACKGROUND not in self._settings.ignore:
            level.layers.append(self._background())
        for order, layer in enumerate(layers, len(level.layers)):
            name, entities = layer.text("__identifier"), layer.children("entityInstances")
            layer.call(f"layer {quote(name)} of {owner}")
            if name in self._settings.ignore:
                level.ignored.update(entity.text("iid") for entity in entities)
            elif layer.text("__type") == "Entities":
                level.objects += [self._object(entity, layer, order) for entity in entities]
            elif self._settings.layers:
                level.layers.append(
                    Layer(name, Facts(layer.location, self._layer_facts(layer) | {"order": order}))
                )
        return level

    def _background(self) -> Layer:
        known: dict[str, Any] = {"image": self._path(self._item.text("bgRelPath")), "order": 0, "opacity": 1}
        known |= {"visible": True, "parallax_x": 1, "parallax_y": 1, "tint": Colour("#ffffffff")}
        known["repeat_x"] = known["repeat_y"] = self._item.get("bgPos") == "Repeat"
        if place := self._item.child("__bgPos"):
            known |= zip(("offset_x", "offset_y"), map(Pixels, place.numbers("topLeftPx", 2)), strict=True)
            known |= {
                "scale": place.numbers("scale", 2),
                "crop": [*map(Pixels, place.numbers("cropRect", 4))],
            }
        return Layer(BACKGROUND, Facts(self._item.location, known))

    def _layer_facts(self, layer: Item) -> dict[str, Any]:
        width, height, size = (
            layer.integer("__cWid"),
            layer.integer("__cHei"),
            layer.integer("__gridSize", None, 1),
        )
        drawn = [
            *layer.list_of("autoLayerTiles", _Tile, "tiles"),
            *layer.list_of("gridTiles", _Tile, "tiles"),
        ]
        tileset = self._tilesets.get(layer.integer("__tilesetDefUid")) if drawn else None
        if drawn and (not tileset or max(tile.number for tile in drawn) >= tileset.count):
            fail(layer.location, "it has a tile that is in no tileset")
        tiles, flips = array("I", [0]) * (width * height), array("B", [0]) * (width * height)
        if layer.text("__type") == "IntGrid":
            tiles = layer.get("intGridCsv", tiles[:0])
            if not isinstance(tiles, array) or len(tiles) != width * height:
                fail(layer.location, f"its 'intGridCsv' must be a list of {width * height:,} whole numbers")
        elif tileset:
            for tile in drawn:
                if 0 <= (column := tile.x // size) < width and 0 <= (row := tile.y // size) < height:
                    tiles[row * width + column] = tileset.first + tile.number
                    flips[row * width + column] = tile.flips
        known = {
            "width": width,
            "height": height,
            "tile_width": size,
            "tile_height": size,
            "tiles": tiles,
            "flips": flips,
            "sprites": Sprites(len(drawn), _sprites(layer, drawn, tileset)),
            "offset_x": layer.signed("__pxTotalOffsetX"),
            "offset_y": layer.signed("__pxTotalOffsetY"),
            "opacity": layer.number("__opacity", 1),
            "visible": layer.flag("visible", True),
            "tint": Colour("#ffffffff"),
            "orientation": "orthogonal",
        }
        definition = self._layer_definitions.get(layer.integer("layerDefUid"))
        for axis in "XY":
            # Here 0 moves with the level; in Tiled that is 1.
            known[f"parallax_{axis.lower()}"] = 1 - (
                definition.number(f"parallaxFactor{axis}") if definition else 0
            )
        return known

    def _object(self, item: Item, layer: Item, order: int) -> MapObject:
        name, iid = item.text("__identifier"), item.text("iid")
        (x, y), (pivot_x, pivot_y) = item.numbers("px", 2), item.numbers("__pivot", 2)
        owner = item.call(f"entity {quote(name)} at {x:g}, {y:g} ({iid})")
        if not iid:
            fail(item.location, "it has no 'iid'", "save the project with LDtk 1.0 or later")
        width, height, tile = item.number("width"), item.number("height"), item.child("__tile")
        known = {
            "x": Pixels(x + (0.5 - pivot_x) * width + layer.number("__pxTotalOffsetX")),
            "y": Pixels(y + (0.5 - pivot_y) * height + layer.number("__pxTotalOffsetY")),
            "width": Pixels(width),
            "height": Pixels(height),
            "name": name,
            "shape": "tile" if tile else "rectangle",
            "tile": self._tile_id(tile) if tile else None,
            "order": order,
            "opacity": layer.number("__opacity", 1),
            "visible": layer.flag("visible", True),
        }
        return MapObject(iid, name, Facts(item.location, known, self._fields(item, owner, layer)), uuid=iid)

    def _tile_id(self, rectangle: Item) -> int | None:
        """Of its top left tile."""
        if not (tileset := self._tilesets.get(rectangle.integer("tilesetUid"))):
            return None
        known = tileset.facts.built_in
        step: int = known["tile_width"] + known["spacing"]
        column, row = (max(0, rectangle.signed(axis) - known["margin"]) // step for axis in "xy")
        index: int = row * known["columns"] + column
        return tileset.first + index if index < tileset.count else None

    def _fields(self, item: Item, owner: str, layer: Item | None) -> dict[str, Property]:
        found = {}
        for field in item.children("fieldInstances"):
            name, value = field.text("__identifier"), field.get("__value")
            field.call(f"field {quote(name)} of {owner}")
            kind = field.text("__type").removeprefix("Array<").removesuffix(">")
            read = partial(self._value, kind, layer)
            found[name] = Property(
                field.location, [*map(read, value)] if isinstance(value, list) else read(value)
            )
        return found

    def _value(self, kind: str, layer: Item | None, value: Any) -> Any:
        if isinstance(value, str):
            return Colour(value) if kind == "Color" else self._path(value) if kind == "FilePath" else value
        if not isinstance(value, Item):
            return value
        if kind == "EntityRef":
            return Target(value.text("entityIid"), value.text("levelIid") != self._item.text("iid"))
        if kind == "Point":
            size = layer.number("__gridSize") if layer else self._root.number("defaultGridSize")
            offsets = [layer.number(f"__pxTotalOffset{axis}") if layer else 0 for axis in "XY"]
            return [
                Pixels((value.number(key) + 0.5) * size + o)
                for key, o in zip(("cx", "cy"), offsets, strict=True)
            ]
        return self._tile_id(value) if kind == "Tile" else value


def _sprites(layer: Item, tiles: Sequence[_Tile], tileset: Tileset | None) -> Iterator[Sprite]:
    if tileset:
        size, opacity = tileset.facts.built_in["tile_width"], layer.number("__opacity", 1)
        x, y = (layer.number(f"__pxTotalOffset{axis}") + size / 2 for axis in "XY")
        for tile in tiles:
            id_ = tileset.first + tile.number
            yield Sprite(id_, x + tile.x, y + tile.y, size, size, tile.flips, opacity * tile.opacity)
