"""The maps that `weft pack` is measured on, for bench/packing/map.yaml."""

from __future__ import annotations

import base64
import random
import struct
import zlib
from pathlib import Path

LAYERS = 4
SCENE = """
prefabs:
  Chest: {components: {Health: {points: 5}}}
map:
  file: packed.tmx
  objects: {x: Position.x, y: Position.y}
  properties: {hp: Health.points, target: Chases}
  layers: Layer
"""
# What any importer in Python would do: parse the file, and make a list of each layer's numbers.
PLAIN_PYTHON = """
import base64, struct, sys, zlib
from xml.etree import ElementTree

layers = []
for data in ElementTree.parse(sys.argv[1]).iter("data"):
    if data.get("encoding") == "csv":
        layers.append(list(map(int, data.text.split(","))))
    else:
        cells = zlib.decompress(base64.b64decode(data.text))
        layers.append(struct.unpack(f"<{len(cells) // 4}I", cells))
"""


def _layer(number: int, side: int, compressed: bool) -> str:
    """Runs of one tile. The first layer is full, each later one emptier, and one run in 16 is flipped."""
    chance = random.Random(number)
    cells: list[int] = []
    while len(cells) < side * side:
        tile = chance.randint(1, 1024) | (chance.randrange(16) == 0) << 31
        cells += [tile if chance.randrange(1 << number) == 0 else 0] * chance.randint(1, 8)
    del cells[side * side :]
    if compressed:
        data = base64.b64encode(zlib.compress(struct.pack(f"<{len(cells)}I", *cells))).decode()
    else:
        data = ",\n".join(",".join(map(str, cells[at : at + side])) for at in range(0, len(cells), side))
    encoding = 'encoding="base64" compression="zlib"' if compressed else 'encoding="csv"'
    return f'<layer name="{number}" width="{side}" height="{side}"><data {encoding}>\n{data}\n</data></layer>'


def _object(number: int) -> str:
    return (
        f'<object id="{number}" type="Chest" gid="7" x="{number * 1.5}" y="{number % 997}"><properties>'
        f'<property name="hp" type="int" value="{number % 100}"/>'
        f'<property name="target" type="object" value="{number // 2}"/></properties></object>'
    )


def write(path: Path, side: int, objects: int, compressed: bool) -> None:
    text = "\n".join(
        [
            f'<map orientation="orthogonal" width="{side}" height="{side}" tilewidth="16" tileheight="16">',
            '<tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16"',
            'tilecount="1024" columns="32">',
            '<image source="tiles.png" width="512" height="512"/></tileset>',
            *(_layer(number, side, compressed) for number in range(LAYERS)),
            '<objectgroup name="objects">',
            *map(_object, range(1, objects + 1)),
            "</objectgroup></map>\n",
        ]
    )
    path.write_text(text, encoding="utf-8")
