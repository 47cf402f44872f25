"""A game for the tests of maps, and the means to write small maps for it."""

import json
import struct
from pathlib import Path

import pytest
import yaml
from whole_files import pack

from weft.diagnostics import SchemaError
from weft.scenes.unpack import unpack

GAME = """
prefix: game
types:
  Mood: {enum: [calm, angry, asleep]}
  Senses: {flags: [sight, smell, sound, sixth_sense]}
  Point: {fields: {x: f32, y: f32}}
  Rgba: {fields: {r: u8, g: u8, b: u8, a: u8}}
  Drawn: {fields: {tile: u32, x: f32, y: f32, width: f32, height: f32, flips: u8, opacity: f32}}
  Frame: {fields: {tile: u32, duration: u16}}
  Tile:
    fields:
      {image: string(32), x: i32, y: i32, width: i32, height: i32,
       first_frame: u16, frame_count: u16, solid: bool}
  Tileset: {fields: {name: string(32), first_tile: u32, margin: u8, transparent: u32}}
tables:
  Item: {fields: {price: i32}}
  Layer: {fields: {width: i32, height: i32, tiles: {list: u16}, flips: {list: u8}}}
  Endless: {fields: {first_column: i32, first_row: i32, width: i32, height: i32, tiles: {list: u32}}}
  Picture: {fields: {sprites: {list: Drawn}}}
  Style:
    fields:
      {order: i32, offset_x: f32, offset_y: f32, opacity: f32, visible: bool, tint: Rgba, parallax_x: f32,
       image: string(32), repeat_x: bool, damage: i32}
  Map:
    fields:
      {width: i32, height: i32, layers: {list: string(32)}, tiles: {list: Tile}, frames: {list: Frame},
       tilesets: {list: Tileset}, music: string(32)}
components:
  Position: {fields: {x: f32, y: f32}}
  Cell: {fields: {x: i32, y: i32}}
  Box: {fields: {w: f32, h: f32, angle: f32}}
  Look: {fields: {tile: u32, flips: u8, colour: u32, title: string(16)}}
  Health: {fields: {points: {type: i32, default: 10}, armor: i32}}
  Mind: {fields: {mood: Mood, senses: Senses, friend: entity, home: Point}}
  Holds: {fields: {item: Item}}
  Route: {list: Point}
  Hidden:
relations:
  Chases:
  Likes: {many: true}
entity_types:
  Thing: {components: [Position], args: {seed: i32}}
"""
PREFABS = """
prefabs:
  Goblin: {type: Thing, components: {Health: {points: 7}, Mind: {mood: angry}}}
  Chest: {components: {Holds: {item: wood}, Hidden: }}
tables:
  Item: {wood: {price: 1}, gold: {price: 9}}
"""
PLACES = "objects: {x: Position.x, y: Position.y}"
TILESET = """<tileset firstgid="1" name="ground" tilewidth="16" tileheight="16" tilecount="400" columns="20">
<image source="ground.png" width="320" height="320"/></tileset>"""
HORIZONTAL, VERTICAL, DIAGONAL = 1 << 31, 1 << 30, 1 << 29


def tmx(content, tilesets=TILESET, **attributes):
    usual = {"orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 16, "tileheight": 16}
    listed = " ".join(f'{key}="{value}"' for key, value in (usual | attributes).items())
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<map {listed}>\n{tilesets}\n{content}\n</map>\n'


def objects(*each):
    return '<objectgroup name="things">\n' + "\n".join(each) + "\n</objectgroup>"


def properties(**values):
    """A value is its text, or its type and its text. In a name, `__` is a dot."""
    typed = {name: value if isinstance(value, tuple) else ("string", value) for name, value in values.items()}
    each = (
        f'<property name="{n.replace("__", ".")}" type="{t}" value="{v}"/>' for n, (t, v) in typed.items()
    )
    return f"<properties>{''.join(each)}</properties>"


def csv_layer(cells, name="ground", attributes=""):
    data = ",".join(map(str, cells))
    return f'<layer name="{name}" {attributes}><data encoding="csv">\n{data}\n</data></layer>'


def cell_bytes(cells):
    return struct.pack(f"<{len(cells)}I", *cells)


class Maps:
    """Packs a scene whose map is the first of some files."""

    def __init__(self, write):
        self.write = write
        write(GAME)

    def pack(self, files, settings=PLACES):
        files = files if isinstance(files, dict) else {"cave.tmx": files}
        for name, content in files.items():
            self.write(content.encode() if isinstance(content, str) else json.dumps(content, indent=1), name)
        scene = self.write(f"{PREFABS}map: {{file: {next(iter(files))}, {settings}}}\n", "level.scene.yaml")
        return pack(Path("game.yaml"), scene)

    def scene(self, files, settings=PLACES):
        return yaml.safe_load(unpack(self.pack(files, settings)[0]))

    def components(self, files, settings=PLACES):
        return {
            name: each.get("components") for name, each in self.scene(files, settings)["entities"].items()
        }

    def rows(self, files, table="Layer"):
        return self.scene(files, f"layers: {table}")["tables"][table]

    def error(self, files, settings=PLACES):
        """As it is printed."""
        with pytest.raises(SchemaError) as caught:
            self.pack(files, settings)
        assert len(caught.value.diagnostics) == 1, caught.value
        return str(caught.value)
