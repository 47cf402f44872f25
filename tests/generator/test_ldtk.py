"""The levels of LDtk's projects become entities and rows."""

from pathlib import Path

import pytest
from map_samples import PLACES

HERE, THERE, ELSEWHERE = (f"{digit * 8}-66b0-11ec-9cd7-000000000000" for digit in "abc")
DEFINITIONS = {
    "layers": [{"uid": 1, "parallaxFactorX": 0.25}],
    "tilesets": [
        {"uid": 7, "identifier": "Icons", "relPath": None, "tileGridSize": 8, "__cWid": 2, "__cHei": 1},
        {
            "uid": 8,
            "identifier": "Rock",
            "relPath": "art/rock.png",
            "tileGridSize": 8,
            "__cWid": 2,
            "__cHei": 2,
        }
        | {"padding": 1, "spacing": 2},
    ],
}


def layer(name, type_, **more):
    grid = {"__cWid": 2, "__cHei": 2, "__gridSize": 8, "__tilesetDefUid": 8, "layerDefUid": 1}
    return {"__identifier": name, "__type": type_, **grid, **more}


def entity(iid, name="Thing", **fields):
    listed = [
        {"__identifier": key, "__type": type_, "__value": value} for key, (type_, value) in fields.items()
    ]
    box = {"px": [100, 50], "__pivot": [0.5, 1], "width": 20, "height": 10}
    return {"__identifier": name, "iid": iid, **box, "fieldInstances": listed}


def level(name, *layers, **more):
    return {
        "identifier": name,
        "iid": f"iid of {name}",
        "pxWid": 16,
        "pxHei": 16,
        "layerInstances": layers,
        **more,
    }


def things(name, *entities):
    return level(name, layer("Things", "Entities", entityInstances=entities, __pxTotalOffsetX=3))


def project(*levels, **more):
    return {"world.ldtk": {"jsonVersion": "1.5.3", "defs": DEFINITIONS, "levels": levels, **more}}


def reference(iid, level_name):
    return {"entityIid": iid, "levelIid": f"iid of {level_name}"}


def test_an_entity_has_its_centre_its_uuid_and_its_fields(maps):
    first = entity(
        HERE,
        "Goblin",
        hp=("Int", None),
        mood=("LocalEnum.Mood", "Asleep"),
        senses=("Array<LocalEnum.Sense>", ["Sight", "Sixth sense"]),
        colour=("Color", "#FF8000"),
        route=("Array<Point>", [{"cx": 1, "cy": 2}]),
        friend=("EntityRef", reference(THERE, "One")),
        likes=("Array<EntityRef>", [reference(ELSEWHERE, "Two"), None, reference(THERE, "One")]),
    ) | {"__tile": {"tilesetUid": 8, "x": 11, "y": 11, "w": 8, "h": 8}}
    places = (
        "objects: {x: Position.x, y: Position.y, tile: Look.tile}, level: One, "
        "properties: {hp: Health.points, mood: Mind.mood, senses: Mind.senses, colour: Look.colour, "
        "route: Route, friend: Mind.friend, likes: Likes}"
    )
    found = maps.scene(project(things("One", first, entity(THERE)), things("Two", entity(ELSEWHERE))), places)
    assert list(found["entities"]) == [HERE, THERE]
    assert found["entities"][HERE] == {
        "type": "Thing",
        "uuid": HERE,
        "components": {
            "Position": {"x": 103, "y": 45},
            "Health": {"points": 7},
            "Mind": {"mood": "asleep", "senses": ["sight", "sixth_sense"], "friend": THERE},
            "Look": {"tile": 6, "colour": 0xFFFF8000},
            "Route": [{"x": 15, "y": 20}],
        },
        "links": {"Likes": [ELSEWHERE, THERE]},
    }


def tile(x, y, number, flips=0, alpha=1):
    return {"px": [x, y], "src": [0, 0], "t": number, "f": flips, "a": alpha}


STACKED = [tile(8, 0, 0), tile(8, 0, 3, flips=2, alpha=0.5), tile(0, 8, 1, flips=1)]
LAYERED = level(
    "One",
    layer("Top", "Tiles", gridTiles=STACKED, __opacity=0.5, __pxTotalOffsetY=100),
    layer("Walls", "IntGrid", intGridCsv=[0, 2, 1, 0], autoLayerTiles=[tile(0, 0, 2)]),
    bgRelPath="art/sky.png",
)


def test_tiles_are_grid_values_or_else_the_top_tiles(maps):
    assert maps.rows(project(LAYERED)) == {
        "Walls": {"width": 2, "height": 2, "tiles": [0, 2, 1, 0], "flips": [0, 0, 0, 0]},
        "Top": {"width": 2, "height": 2, "tiles": [0, 6, 4, 0], "flips": [0, 2, 1, 0]},
    }


def test_sprites_have_every_tile_of_a_stack(maps):
    tables = maps.scene(project(LAYERED), "layers: Picture, info: Map")["tables"]
    assert [tuple(sprite.values()) for sprite in tables["Picture"]["Top"]["sprites"]] == [
        (3, 12, 104, 8, 8, 0, 0.5),
        (6, 12, 104, 8, 8, 2, 0.25),
        (4, 4, 112, 8, 8, 1, 0.5),
    ]
    assert [sprite["tile"] for sprite in tables["Picture"]["Walls"]["sprites"]] == [5]
    sixth = tables["Map"]["One"]["tiles"][6]
    assert (sixth["image"], sixth["x"], sixth["y"]) == ("art/rock.png", 11, 11)


def test_layers_count_from_the_background(maps):
    rows = maps.rows(project(LAYERED), "Style")
    assert {key: row["order"] for key, row in rows.items()} == {"background image": 0, "Walls": 1, "Top": 2}
    assert (rows["background image"]["image"], rows["Top"]["parallax_x"]) == ("art/sky.png", 0.75)


def test_only_the_chosen_levels_own_file_is_read(maps):
    stubs = [level(name, externalRelPath=f"world/{name}.ldtkl") | {"layerInstances": None} for name in "AB"]
    files = project(*stubs) | {"world/B.ldtkl": things("B", entity(HERE, title=("FilePath", "a/b.txt")))}
    settings = "level: B, properties: {title: Look.title}"
    assert maps.components(files, settings) == {HERE: {"Look": {"title": "a/b.txt"}}}
    assert Path("world/B.ldtkl") in maps.pack(files, settings)[1]
    assert maps.error(files, "level: B").startswith("world/B.ldtkl:")
    assert "cannot read 'world/A.ldtkl'" in maps.error(files, "level: A")


WORLDS = project(
    worlds=[
        {"identifier": "Day", "levels": [things("Town", entity(HERE)), things("Farm", entity(ELSEWHERE))]},
        {"identifier": "Night", "levels": [things("Town", entity(THERE))]},
    ]
)


@pytest.mark.parametrize(("name", "iid"), [("Day/Town", HERE), ("Night/Town", THERE), ("Farm", ELSEWHERE)])
def test_a_level_needs_its_world_only_where_two_have_its_name(maps, name, iid):
    assert list(maps.components(WORLDS, f"level: {name}")) == [iid]


@pytest.mark.parametrize(
    ("files", "settings", "message"),
    [
        (WORLDS, "level: Town", "write 'level: Day/Town' or 'level: Night/Town'"),
        (WORLDS, "", "the project has several levels"),
        (WORLDS, "level: Day/Frm", "did you mean 'Day/Farm'?"),
        ({"One.ldtkl": things("One")}, "", "name the .ldtk project"),
        (
            project(things("One", entity(HERE, "Orc"))),
            PLACES,
            f"entity 'Orc' at 100, 50 ({HERE}): 'Orc' is neither",
        ),
        (project(things("One", entity(HERE, hp=("Int", 1)))), "", "field 'hp' of entity 'Thing' at 100, 50"),
        (
            project(level("One", layer("A", "IntGrid", intGridCsv=[1]))),
            "layers: Layer",
            "list of 4 whole numbers",
        ),
        (
            project(level("One", layer("A", "Tiles", gridTiles=[tile(0, 0, 4)]))),
            "layers: Layer",
            "in no tileset",
        ),
        (project(level("One", layer("A", "Tiles", __cWid=1 << 30))), "", "more than 67,108,864 cells"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_slip_gets_an_error_that_names_the_cause(maps, files, settings, message):
    assert message in maps.error(files, settings)
