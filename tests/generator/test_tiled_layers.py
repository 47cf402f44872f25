"""The layers and tilesets of Tiled's maps become rows, within limits."""

import base64
import gzip
import sys
import tracemalloc
import zlib

import pytest
from map_samples import (
    DIAGONAL,
    HORIZONTAL,
    TILESET,
    VERTICAL,
    cell_bytes,
    csv_layer,
    objects,
    properties,
    tmx,
)

from weft import limits

CELLS = [1, 0, 300 | HORIZONTAL, 4 | VERTICAL, 5 | DIAGONAL, 400 | HORIZONTAL | DIAGONAL | 1 << 28]
ROW = {"width": 3, "height": 2, "tiles": [1, 0, 300, 4, 5, 400], "flips": [0, 0, 1, 2, 4, 13]}


def encoded(data, method):
    compress = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress}.get(method)
    return base64.b64encode((compress or pytest.importorskip("zstandard").compress)(data)).decode()


def packed_layer(data, method):
    return f'<layer name="ground"><data encoding="base64" compression="{method}">\n {data}\n</data></layer>'


def tmj(layer, **more):
    tileset = {
        "firstgid": 1,
        "tilewidth": 16,
        "tileheight": 16,
        "tilecount": 400,
        "columns": 20,
        "image": "a",
    }
    size = {"width": 3, "height": 2, "tilewidth": 16, "tileheight": 16}
    layers = [{"type": "tilelayer", "name": "ground", **layer}]
    return {"cave.tmj": {**size, "tilesets": [tileset], "layers": layers, **more}}


@pytest.mark.parametrize("method", ["", "zlib", "gzip", "zstd"])
def test_base64_gives_the_same_row_with_each_compression(maps, method):
    data = encoded(cell_bytes(CELLS), method)
    assert maps.rows(tmx(packed_layer(data, method))) == {"ground": ROW}
    assert maps.rows(tmj({"encoding": "base64", "compression": method, "data": data})) == {"ground": ROW}


def test_so_do_csv_and_elements(maps):
    elements = "".join(f'<tile gid="{cell}"/>' if cell else "<tile/>" for cell in CELLS)
    for files in tmx(csv_layer(CELLS)), tmx(f'<layer name="ground"><data>{elements}</data></layer>'):
        assert maps.rows(files) == {"ground": ROW}
    assert maps.rows(tmj({"data": CELLS})) == {"ground": ROW}


def test_a_long_csv_layer_loses_no_cell(maps):
    cells = [index * 7 % 401 for index in range(300 * 300)]
    data = encoded(cell_bytes(cells), "")
    as_csv, as_base64 = (
        tmx(layer, width=300, height=300) for layer in (csv_layer(cells), packed_layer(data, ""))
    )
    assert maps.pack(as_csv, "layers: Layer")[0] == maps.pack(as_base64, "layers: Layer")[0]


def test_zstd_without_its_package_says_what_to_install(maps, monkeypatch):
    monkeypatch.setitem(sys.modules, "zstandard", None)
    assert "python3-zstandard" in maps.error(tmx(packed_layer("AAAA", "zstd")), "layers: Layer")


def chunked(name, *chunks):
    each = (f'<chunk x="{x}" y="{y}" width="2" height="2">{cells}</chunk>' for x, y, cells in chunks)
    return f'<layer name="{name}"><data encoding="csv">{"".join(each)}</data></layer>'


def test_the_layers_of_an_infinite_map_share_one_rectangle(maps):
    text = tmx(
        chunked("a", (-2, -2, "1,2,3,4")) + chunked("b", (0, -2, "5,6,7,8")) + chunked("c"), infinite=1
    )
    area = {"first_column": -2, "first_row": -2, "width": 4, "height": 2}
    assert maps.rows(text, "Endless") == {
        "a": area | {"tiles": [1, 2, 0, 0, 3, 4, 0, 0]},
        "b": area | {"tiles": [0, 0, 5, 6, 0, 0, 7, 8]},
        "c": area | {"tiles": [0] * 8},
    }


def test_an_infinite_map_needs_its_first_cell_only_if_that_is_not_0(maps):
    chunk = {"x": 1, "y": 0, "width": 1, "height": 2, "data": [8, 9]}
    assert maps.rows(tmj({"chunks": [chunk]}, infinite=True))["ground"]["tiles"] == [0, 8, 0, 9]
    error = maps.error(tmj({"chunks": [chunk | {"x": -1}]}, infinite=True), "layers: Layer")
    assert "give the table the field 'first_column: i32'" in error


def test_groups_pass_their_looks_to_layers_of_tiles_and_images(maps):
    image = '<image source="../art/sky.png"/>'
    sky = f'<imagelayer name="sky" repeatx="1">{image}{properties(damage="2")}</imagelayer>'
    inner = csv_layer([0] * 6, attributes='offsetx="1" opacity="0.5" parallaxx="3" tintcolor="#80ff80"')
    group = f'<group offsetx="10" offsety="5" opacity="0.5" visible="0" tintcolor="#80ff0080">{inner}</group>'
    files = {"maps/cave.tmx": tmx(sky + objects() + group)}
    rows = maps.rows(files, "Style")
    assert {key: rows["sky"][key] for key in ("order", "image", "repeat_x", "damage")} == {
        "order": 0,
        "image": "art/sky.png",
        "repeat_x": True,
        "damage": 2,
    }
    assert rows["ground"] == {
        "order": 2,
        "offset_x": 11,
        "offset_y": 5,
        "opacity": 0.25,
        "visible": False,
        "tint": {"r": 128, "g": 0, "b": 64, "a": 128},
        "parallax_x": 3,
    }
    assert list(maps.rows(files, "Layer")) == ["ground"]


def test_the_maps_row_has_each_tile_by_its_id(maps):
    tilesets = f"""
    <tileset firstgid="1" name="grid" tilewidth="8" tileheight="4" margin="1" spacing="2"
      tilecount="4" columns="2">
      <image source="grid.png" trans="ff00ff"/>
      <tile id="3">{properties(solid=("bool", "true"))}
        <animation><frame tileid="3" duration="100"/><frame tileid="0" duration="50"/></animation></tile>
    </tileset>
    <tileset firstgid="5" name="things" tilecount="2" columns="0">
      <tile id="0"><image source="rock.png" width="5" height="6"/></tile>
      <tile id="2" x="1" y="2" width="3" height="4"><image source="tree.png" width="50" height="60"/></tile>
    </tileset>"""
    text = tmx(properties(music="drums") + csv_layer([7, 5, 4, 0, 0, 0]), tilesets)
    tables = maps.scene(text, "layers: Layer, info: Map, prefix: cave.")["tables"]
    row = tables["Map"]["cave"]
    assert (row["width"], row["height"], row["music"]) == (48, 32, "drums")
    assert row["layers"] == list(tables["Layer"]) == ["cave.ground"]
    assert [
        tuple(tile.get(key) for key in ("image", "x", "y", "width", "height")) for tile in row["tiles"]
    ] == [
        ("", None, None, None, None),
        ("grid.png", 1, 1, 8, 4),
        ("grid.png", 11, 1, 8, 4),
        ("grid.png", 1, 7, 8, 4),
        ("grid.png", 11, 7, 8, 4),
        ("rock.png", 0, 0, 5, 6),
        ("", None, None, None, None),
        ("tree.png", 1, 2, 3, 4),
    ]
    assert (row["tiles"][4]["solid"], row["tiles"][4]["frame_count"]) == (True, 2)
    assert row["frames"] == [{"tile": 4, "duration": 100}, {"tile": 1, "duration": 50}]
    assert row["tilesets"][0] == {"name": "grid", "first_tile": 1, "margin": 1, "transparent": 0xFFFF00FF}
    assert "the tile at 1, 0 is in no tileset" in maps.error(
        tmx(csv_layer([7, 6, 0, 0, 0, 0]), tilesets), "layers: Layer"
    )


MANY = TILESET.replace('"400"', '"70000"')
CYCLE = {"name": "A", "type": "class", "members": [{"name": "a", "type": "class", "propertyType": "A"}]}
ENTITIES = '<!DOCTYPE map [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]><map>&b;</map>'
LOOPING = {
    "cave.tmx": tmx(objects('<object template="a.tx"/>')),
    "a.tx": '<template><object template="a.tx"/></template>',
}


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (tmx(csv_layer([1] * 5)), "layer 'ground': it should have 6 cells, but has 5"),
        (tmx(csv_layer([1, 2, "x", 4, 5, 6])), "its tiles are not valid csv data"),
        (tmx(csv_layer([1, 2, -1, 4, 5, 6])), "its tiles are not valid csv data"),
        (tmx(packed_layer(encoded(cell_bytes(CELLS), "zlib")[:-4], "zlib")), "not valid zlib data"),
        (tmx(packed_layer("AAAA", "lz4")), "'compression' must be zlib, gzip or zstd"),
        (tmx(csv_layer([0, 0, 0, 0, 401, 0])), "layer 'ground': the tile at 1, 1 is in no tileset"),
        (tmx(csv_layer([0, 0, 1 << 27, 0, 0, 0])), "the tile at 2, 0 is in no tileset"),
        (
            tmx(csv_layer([0, 0, 0, 0, 65536, 0]), MANY),
            "layer 'ground': an item of 'Layer.tiles' must be a whole",
        ),
        (tmx(csv_layer(CELLS) * 2), "has the key 'ground' twice"),
        (
            tmx(csv_layer(CELLS).replace("<data", properties(deep="1") + "<data")),
            "'Layer' has no field 'deep'",
        ),
        (tmx("", '<tileset firstgid="1" source="gone.tsx"/>'), "cannot read 'gone.tsx'"),
        (tmx("", '<tileset firstgid="1" source="cave.tmx"/>'), "'cave.tmx' is not a tileset"),
        ({"a.tsx": TILESET}, "is neither a map of Tiled's nor a project of LDtk's"),
        ({"cave.tmj": '{"width": 3,}'}, "cave.tmj:1:1"),
        ({"cave.tmj": '{"name": "\\ud800"}'}, "a lone surrogate"),
        ("\n", "the file is empty"),
        (ENTITIES, "cannot declare entities"),
        (LOOPING, "a.tx:1:11: error: the template: it cannot have a template of its own"),
        (
            {"cave.tmx": tmx("", **{"class": "A"}), "a.tiled-project": {"propertyTypes": [CYCLE]}},
            "contains itself",
        ),
        (tmx("<group>" * 100 + "</group>" * 100), "nested more than 100 deep"),
        ({"cave.tmj": '{"a":' * 101 + "1" + "}" * 101}, "nested more than 100 deep"),
        ({"cave.tmj": "[" * 100_000}, "nested more than 100 deep"),
        (tmx(csv_layer([]), width=1 << 14, height=1 << 13), "more than 67,108,864 cells"),
        (tmx(chunked("a", (1 << 30, 0, "1,1,1,1")), infinite=1), "more than 67,108,864 cells"),
        (tmx("", TILESET.replace('"400"', '"1000001"')), "more than 1,000,000 tiles"),
    ],
    ids=lambda value: value if isinstance(value, str) and not value.startswith("<") else "",
)
def test_a_bad_file_gets_an_error_that_names_the_cause(maps, files, message):
    assert message in maps.error(files, "layers: Layer")


def test_a_template_counts_at_each_use(maps, monkeypatch):
    monkeypatch.setattr(limits, "MAP_VALUES", 10)
    template = f"<template><object>{properties(a='', b='', c='')}</object></template>"
    files = {"cave.tmx": tmx(objects('<object template="a.tx"/>' * 4)), "a.tx": template}
    assert "more than 10 properties" in maps.error(files)


def test_a_tileset_has_all_the_tiles_of_its_image_whatever_count_it_gives(maps):
    assert maps.rows(tmx(csv_layer(CELLS), TILESET.replace('"400"', '"17"'))) == {"ground": ROW}


def test_a_collection_may_have_many_gaps(maps):
    tiles = "".join(
        f'<tile id="{2 * i}"><image source="a.png" width="1" height="1"/></tile>' for i in range(99)
    )
    tileset = f'<tileset firstgid="1">{tiles}</tileset>'
    assert maps.rows(tmx(csv_layer([197, 0, 1] * 2), tileset))["ground"]["tiles"] == [197, 0, 1] * 2
    assert "at 1, 0 is in no tileset" in maps.error(tmx(csv_layer([1, 2, 1] * 2), tileset), "layers: Layer")


def test_too_many_elements_or_bytes_are_refused_before_parsing(maps):
    assert "more than 2,000,000 elements" in maps.error("<" * (limits.MAP_ELEMENTS + 1))
    with maps.write("", "large.tsx").open("wb") as stream:
        stream.truncate(limits.MAP_BYTES)
    assert "is over 128 MB" in maps.error(tmx("", '<tileset firstgid="1" source="large.tsx"/>'))


@pytest.mark.parametrize("method", ["zlib", "zstd"])
def test_a_layer_is_not_decompressed_past_its_size(maps, method, monkeypatch):
    # The reader of YAML reserves as much as this.
    monkeypatch.setattr(limits, "SCENE_BYTES", 1 << 20)
    text = tmx(packed_layer(encoded(bytes(20 << 20), method), method))
    tracemalloc.start()
    try:
        assert "it should have 6 cells, but has more" in maps.error(text, "layers: Layer")
        assert tracemalloc.get_traced_memory()[1] < 16 << 20
    finally:
        tracemalloc.stop()
