"""What either editor's map comes to."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from weft import limits
from weft.diagnostics import Location
from weft.maps.items import fail

# A value is None for one that is not set, a bool, a number, text, one of the classes here, a list of values,
# a dict of values by field, an array of numbers, or a function that gives one of those.


class Pixels(float):
    """A length or an angle that comes from dragging. It is rounded if its field is an integer."""


class Colour(str):
    """`#rrggbb` or `#aarrggbb`."""


class Target(NamedTuple):
    """A reference to an object."""

    id: int | str  # Tiled's number, or LDtk's UUID
    is_elsewhere: bool = False  # in another level


class Property(NamedTuple):
    location: Location
    value: Any


class Facts(NamedTuple):
    """What is known of a thing. A struct takes the built-in facts that it declares, and each property."""

    location: Location
    built_in: dict[str, Any]
    properties: dict[str, Property] = {}
    may_have_more: bool = False  # properties that are meant for something else


class Sprite(NamedTuple):
    tile: int
    x: float  # of its centre
    y: float
    width: float
    height: float
    flips: int
    opacity: float


class Sprites(NamedTuple):
    """A layer's tiles, in the order to draw them."""

    length: int
    each: Iterable[Sprite]


class MapObject(NamedTuple):
    id: int | str
    class_name: str
    facts: Facts
    name: str = ""
    uuid: str = ""


class Layer(NamedTuple):
    name: str
    facts: Facts


@dataclass
class Level:
    name: str
    facts: Facts
    objects: list[MapObject] = field(default_factory=list)
    layers: list[Layer] = field(default_factory=list)  # of tiles and images, from the bottom
    ignored: set[int | str] = field(default_factory=set)  # the ids of the objects in ignored layers


@dataclass
class Tileset:
    facts: Facts
    first: int  # the id of its first tile
    count: int  # with the gaps in a collection of images
    own: dict[int, Facts] = field(default_factory=dict)  # by index: the tiles that differ from the grid

    def tile(self, index: int) -> dict[str, Any] | None:
        """Its built-in facts. None in a gap."""
        known, own = self.facts.built_in, self.own.get(index)
        tile = {key: known[key] for key in ("image", "offset_x", "offset_y")}
        if columns := known["columns"]:
            row, column = divmod(index, columns)
            width, height = known["tile_width"], known["tile_height"]
            x = known["margin"] + column * (width + known["spacing"])
            y = known["margin"] + row * (height + known["spacing"])
            tile |= {"x": x, "y": y, "width": width, "height": height}
        elif not own or "width" not in own.built_in:
            return None
        return tile | own.built_in if own else tile


def tileset_facts(tilesets: list[Tileset], location: Location) -> dict[str, Any]:
    """The level's `tilesets`, its `tiles` by id, and the `frames` of their animations."""
    frames: list[Facts] = []
    starts: dict[int, int] = {}
    for tileset in tilesets:
        for index, own in tileset.own.items():
            starts[tileset.first + index] = len(frames)
            for frame, duration in own.built_in.get("frames", ()):
                frames.append(Facts(own.location, {"tile": tileset.first + frame, "duration": duration}))

    def tiles() -> list[Facts]:
        found = [Facts(location, {})] * max((each.first + each.count for each in tilesets), default=1)
        for number, tileset in enumerate(tilesets):
            for index in range(tileset.count):
                if tile := tileset.tile(index):
                    tile["tileset"], id_ = number, tileset.first + index
                    tile["first_frame"], tile["frame_count"] = starts.get(id_, 0), len(tile.pop("frames", ()))
                    found[id_] = tileset.own.get(index, Facts(tileset.facts.location, {}))._replace(
                        built_in=tile
                    )
        return found

    return {"tilesets": [each.facts for each in tilesets], "tiles": tiles, "frames": frames}


def check_tile_ids(last: int, location: Location) -> None:
    if last > limits.TILE_IDS:
        fail(location, f"the map's tilesets have more than {limits.TILE_IDS:,} tiles")


def check_cells(cells: int, location: Location) -> None:
    if cells > limits.MAP_CELLS:
        fail(location, f"the map's tile layers have more than {limits.MAP_CELLS:,} cells", "split the map")
