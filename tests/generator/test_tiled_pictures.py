"""What is packed of a map is enough to draw it as Tiled's own tmxrasterizer does, in each orientation."""

import os
import random
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from map_samples import csv_layer, objects, tmx

pytestmark = pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="needs the package tiled")

IMAGE_WIDTH, IMAGE_HEIGHT = 32, 20
# Tiles are larger than cells and not square, so that order and anchoring show.
TILESET = """<tileset firstgid="1" name="a" tilewidth="12" tileheight="16" margin="2" spacing="1"
tilecount="2" columns="2"><tileoffset x="3" y="-2"/>
<image source="a.ppm" width="32" height="20"/></tileset>"""


def colour(x, y):
    return bytes([8 * x, 8 * y, 200])


def drawn_by_tiled():
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    subprocess.run(["tmxrasterizer", "--no-smoothing", "cave.tmx", "out.ppm"], check=True, env=environment)
    width, data = re.fullmatch(rb"P6\s(\d+) \d+\s255\s(.*)", Path("out.ppm").read_bytes(), re.S).groups()
    pixels = {divmod(at // 3, int(width))[::-1]: data[at : at + 3] for at in range(0, len(data), 3)}
    return {at: value for at, value in pixels.items() if any(value)}


def draw(pixels, tile, x, y, flips):
    width, height = tile["width"], tile["height"]
    for v in range(height):
        for u in range(width):
            across, down = u + 0.5 - width / 2, v + 0.5 - height / 2
            across, down = (down, across) if flips & 4 else (across, down)
            at = x + (-across if flips & 1 else across), y + (-down if flips & 2 else down)
            pixels[int(at[0] // 1), int(at[1] // 1)] = colour(tile["x"] + u, tile["y"] + v)


@pytest.mark.parametrize(
    "grid",
    [
        {"renderorder": "right-down"},
        {"renderorder": "left-up"},
        {"orientation": "isometric"},
        {"orientation": "staggered", "staggeraxis": "y", "staggerindex": "odd"},
        {"orientation": "staggered", "staggeraxis": "x", "staggerindex": "even"},
        {"orientation": "hexagonal", "staggeraxis": "x", "staggerindex": "odd", "hexsidelength": 4},
        {"orientation": "hexagonal", "staggeraxis": "y", "staggerindex": "even", "hexsidelength": 2},
    ],
    ids=lambda grid: "-".join(map(str, grid.values())),
)
def test_sprites_and_objects_lie_where_tiled_draws_them(maps, grid):
    image = b"".join(colour(x, y) for y in range(IMAGE_HEIGHT) for x in range(IMAGE_WIDTH))
    maps.write(b"P6 %d %d 255\n" % (IMAGE_WIDTH, IMAGE_HEIGHT) + image, "a.ppm")
    choose = random.Random(1).randrange
    # On a hexagonal map the third flip turns by 60 degrees, which is not exact in pixels.
    flips = (lambda: choose(4) << 30) if "hexsidelength" in grid else (lambda: choose(8) << 29)
    # Tiled cuts off what overhangs the map, so its edges stay empty.
    inner = [x in range(3, 8) and y in range(6, 10) for y in range(13) for x in range(11)]
    size = 'width="11" height="13"'
    layers = [
        csv_layer([is_in * (choose(1, 3) | flips()) for is_in in inner], name, size) for name in ("a", "b")
    ]
    things = objects(f'<object type="Thing" gid="{2 | 1 << 31}" x="40" y="48" width="12" height="16"/>')
    content = f'{layers[0]}<group offsetx="6" offsety="-4">{layers[1]}{things}</group>'
    scene = maps.scene(
        tmx(content, TILESET, width=11, height=13, tilewidth=12, tileheight=8, **grid),
        "layers: Picture, info: Map, "
        "objects: {x: Position.x, y: Position.y, tile: Look.tile, flips: Look.flips}",
    )
    sprites = [sprite for layer in scene["tables"]["Picture"].values() for sprite in layer["sprites"]]
    sprites += [
        each["components"]["Position"] | each["components"]["Look"] for each in scene["entities"].values()
    ]
    pixels = {}
    for sprite in sprites:
        draw(
            pixels,
            scene["tables"]["Map"]["cave"]["tiles"][sprite["tile"]],
            sprite["x"],
            sprite["y"],
            sprite["flips"],
        )
    # Tiled's picture starts 4 pixels higher, to make room for the group.
    assert {(x, y + 4): value for (x, y), value in pixels.items()} == drawn_by_tiled()
