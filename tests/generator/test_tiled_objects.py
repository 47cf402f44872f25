"""The objects of Tiled's maps become entities."""

import json
from pathlib import Path

import jsonschema
import pytest
import yaml
from map_samples import HORIZONTAL, PLACES, TILESET, VERTICAL, objects, properties, tmx

from weft.diagnostics import Location
from weft.maps.items import MapSource
from weft.scenes.waiting import Queue
from weft.syntax.nodes import Text

SIZES = (
    "objects: {x: Position.x, y: Position.y, width: Box.w, height: Box.h, tile: Look.tile, flips: Look.flips}"
)


def thing(content="", attributes="", id_=1):
    return f'<object id="{id_}" type="Thing" {attributes}>{content}</object>'


def tileset(name, more="", content=""):
    return (
        f'<tileset name="{name}" tilewidth="16" tileheight="32" tilecount="4" columns="2" {more}>'
        f'<image source="{name}.png" width="32" height="64"/>{content}</tileset>'
    )


@pytest.mark.parametrize(
    ("attributes", "content", "centre"),
    [
        ('width="20" height="10"', "", (110, 55)),
        ('width="20" height="10"', "<ellipse/>", (110, 55)),
        ('width="20" height="10" rotation="90"', "", (95, 60)),
        ("", "<point/>", (100, 50)),
        ("", '<polygon points="0,0 10,-20 -30,0"/>', (90, 40)),
        ('gid="1" width="20" height="10"', "", (110, 45)),
        ('gid="1"', "", (108, 42)),
        ('gid="1" width="20" height="10" rotation="-90"', "", (95, 40)),
        (f'gid="{1 | HORIZONTAL | VERTICAL}" width="20" height="10"', "", (110, 45)),
    ],
)
def test_a_position_is_the_centre(maps, attributes, content, centre):
    found = maps.components(tmx(objects(thing(content, f'x="100" y="50" {attributes}'))))
    assert tuple(found["#1"]["Position"].values()) == centre


def test_an_integer_field_gets_the_nearest_pixel(maps):
    found = maps.components(tmx(objects(thing("", 'x="3.6" y="-0.4"'))), "objects: {x: Cell.x, y: Cell.y}")
    assert found["#1"] == {"Cell": {"x": 4, "y": 0}}


def test_an_object_sets_only_what_it_has(maps):
    found = maps.components(tmx(objects(thing("<point/>", 'x="1" y="2"'))), SIZES)
    assert found["#1"] == {"Position": {"x": 1, "y": 2}}


def test_flipped_tiles_of_two_external_tilesets_keep_their_alignment_and_offset(maps):
    lists = '<tileset firstgid="1" source="sets/a.tsx"/><tileset firstgid="5" source="sets\\b.tsj"/>'
    second = {"name": "b", "tilewidth": 8, "tileheight": 8, "tilecount": 1, "columns": 1, "image": "b.png"}
    files = {
        "cave.tmx": tmx(
            objects(
                thing("", f'gid="{4 | HORIZONTAL}"'),
                thing("", f'gid="{5 | VERTICAL}" width="16" height="8"', 2),
            ),
            lists,
        ),
        "sets/a.tsx": tileset("a", 'objectalignment="topright"'),
        "sets/b.tsj": second | {"objectalignment": "center", "tileoffset": {"x": 3, "y": -1}},
    }
    assert maps.components(files, SIZES) == {
        "#1": {"Position": {"x": -8, "y": 16}, "Box": {"w": 16, "h": 32}, "Look": {"tile": 4, "flips": 1}},
        "#2": {"Position": {"x": 6, "y": -1}, "Box": {"w": 16, "h": 8}, "Look": {"tile": 5, "flips": 2}},
    }
    assert {Path(name) for name in files} <= set(maps.pack(files)[1])


def test_nested_groups_add_their_offsets(maps):
    layer = '<objectgroup offsetx="1" offsety="2">' + thing("", 'x="1000" y="2000"') + "</objectgroup>"
    groups = f'<group offsetx="100" offsety="200"><group offsetx="10" offsety="-20">{layer}</group></group>'
    assert maps.components(tmx(groups))["#1"]["Position"] == {"x": 1111, "y": 2182}


@pytest.mark.parametrize(
    ("turn", "points"), [("", [(0, -5), (0, 5)]), (", rotation: Box.angle", [(-5, 0), (5, 0)])]
)
def test_points_are_from_the_centre_and_turned_once(maps, turn, points):
    line = thing('<polyline points="0,0 10,0"/>', 'rotation="90"')
    found = maps.components(tmx(objects(line)), f"objects: {{points: Route{turn}}}")["#1"]
    assert [(point["x"], point["y"]) for point in found["Route"]] == points


def test_a_class_is_a_prefab_or_a_type_under_either_name(maps):
    kinds = '<object id="1" class="Goblin"/>', '<object id="2" type="Thing"/>', '<object id="3"/>'
    found = maps.components(tmx(objects(*kinds)), "default_class: Chest")
    assert (found["#1"]["Health"], found["#2"], found["#3"]["Holds"]) == (
        {"points": 7},
        None,
        {"item": "wood"},
    )


def test_an_object_is_found_by_a_name_that_no_other_has(maps):
    names = "door", "guard", "guard", "a/b", "#2", "null"
    things = [thing(properties(Chases=("object", 6)), f'name="{n}"', i) for i, n in enumerate(names, 1)]
    found = maps.scene(tmx(objects(*things)))["entities"]
    assert list(found) == ["door", "#2", "#3", "#4", "#5", "null"]
    assert found["door"]["links"] == {"Chases": "null"}


def test_properties_fill_each_kind_of_place(maps):
    given = properties(
        hp=("int", 3),
        target=("object", 2),
        first=("object", 2),
        second=("object", 1),
        Mind__friend=("object", 2),
        Mind__senses="sight,sound",
        Mind__home__y=("float", "1e+06"),
        Look__colour=("color", "#80ff0000"),
        Look__title="a #1234",
        Holds="gold",
        Hidden=("bool", "true"),
        args__seed=("int", 5),
        comment="ignored",
    )
    cleared = properties(Hidden=("bool", "false"), Look__title="", Holds__item="", target=("object", 0))
    found = maps.scene(
        tmx(objects(thing(given), f'<object id="2" type="Chest">{cleared}</object>')),
        "properties: {hp: Health.armor, Thing.hp: Health.points, target: Chases, "
        "first: Likes, second: Likes}, ignore: comment",
    )["entities"]
    assert found["#1"] == {
        "type": "Thing",
        "components": {
            "Health": {"points": 3},
            "Mind": {"senses": ["sight", "sound"], "friend": "#2", "home": {"y": 1e6}},
            "Look": {"colour": 0x80FF0000, "title": "a #1234"},
            "Holds": {"item": "gold"},
            "Hidden": None,
        },
        "links": {"Chases": "#2", "Likes": ["#2", "#1"]},
        "args": {"seed": 5},
    }
    assert found["#2"] == {"components": {"Look": {"title": ""}, "Holds": {"item": None}}}


def test_an_object_overrides_its_template_then_its_tile_then_its_class(maps):
    tile = '<tile id="1" type="Thing">' + properties(a="2", b="2", c="2") + "</tile>"
    defaults = "".join(f'<property name="{name}" type="int" default="1"/>' for name in "abcd")
    files = {
        "cave.tmx": tmx(
            objects(
                f'<object id="1" template="kit/rock.tx" x="10" y="40" height="8">'
                f"{properties(a='4')}</object>",
                '<object id="2" template="kit/rock.tj"/>',
            ),
            TILESET + '<tileset firstgid="401" source="kit/a.tsx"/>',
        ),
        "kit/rock.tx": '<template><tileset firstgid="1" source="a.tsx"/>'
        f'<object name="rock" gid="{2 | VERTICAL}" width="4" height="2">'
        f"{properties(a='3', b='3')}</object></template>",
        "kit/rock.tj": {"tileset": {"firstgid": 1, "source": "b.tsx"}, "object": {"gid": 1, "type": "Chest"}},
        "kit/a.tsx": tileset("a", content=tile),
        "kit/b.tsx": tileset("b"),
        "objecttypes.xml": f'<objecttypes><objecttype name="Thing">{defaults}</objecttype></objecttypes>',
    }
    found = maps.components(
        files, SIZES + ", properties: {a: Cell.x, b: Cell.y, c: Health.points, d: Health.armor}"
    )
    assert found["rock"] == {
        "Position": {"x": 12, "y": 36},
        "Box": {"w": 4, "h": 8},
        "Look": {"tile": 402, "flips": 2},
        "Cell": {"x": 4, "y": 3},
        "Health": {"points": 2, "armor": 1},
    }
    assert found["#2"]["Look"]["tile"] == 405  # of a tileset that the map does not list
    assert {Path(name) for name in files} <= set(maps.pack(files, "ignore: [a, b, c, d]")[1])


def member(name, type_, value, custom=None):
    return {"name": name, "type": type_, "value": value} | ({"propertyType": custom} if custom else {})


PROJECT = {
    "folders": ["."],
    "propertyTypes": [
        {"name": "Feeling", "type": "enum", "storageType": "int", "values": ["asleep", "calm"]},
        {
            "name": "Organs",
            "type": "enum",
            "storageType": "int",
            "values": ["sound", "smell"],
            "valuesAsFlags": True,
        },
        {"name": "Spot", "type": "class", "members": [member("x", "float", 1), member("y", "float", 2)]},
        {
            "name": "Brain",
            "type": "class",
            "members": [
                member("mood", "int", 0, "Feeling"),
                member("senses", "int", 2, "Organs"),
                member("friend", "object", 0),
                member("home", "class", {"y": 20}, "Spot"),
            ],
        },
        {"name": "Thing", "type": "class", "members": [member("Health.armor", "int", 4)]},
    ],
}
MIND_IN_XML = """<properties><property name="Mind" type="class" propertytype="Brain"><properties>
<property name="friend" type="object" value="1"/>
<property name="senses" type="int" propertytype="Organs" value="3"/>
<property name="home" type="class" propertytype="Spot"><properties><property name="x" type="float" value="5"/>
</properties></property></properties></property>
<property name="Route" type="list"><item type="class" propertytype="Spot"/></property>
<property name="Look.title">two
lines</property></properties>"""
MIND_IN_JSON = [
    member("Mind", "class", {"friend": 1, "senses": 3, "home": {"x": 5}}) | {"propertytype": "Brain"},
    member("Route", "list", [{"type": "class", "propertytype": "Spot", "value": {}}]),
    member("Look.title", "string", "two\nlines"),
]


def tmj(*each):
    return {"tilewidth": 16, "tileheight": 16, "layers": [{"type": "objectgroup", "objects": list(each)}]}


@pytest.mark.parametrize(
    "file",
    [
        {"maps/cave.tmx": tmx(objects(thing(MIND_IN_XML)))},
        {"maps/cave.tmj": tmj({"id": 1, "type": "Thing", "properties": MIND_IN_JSON})},
    ],
    ids=["xml", "json"],
)
def test_the_project_above_a_map_gives_defaults_and_the_names_of_enums(maps, file):
    assert maps.components(file | {"game.tiled-project": PROJECT}, "")["#1"] == {
        "Health": {"armor": 4},
        "Mind": {"mood": "asleep", "senses": ["smell", "sound"], "friend": "#1", "home": {"x": 5, "y": 20}},
        "Route": [{"x": 1, "y": 2}],
        "Look": {"title": "two\nlines"},
    }


def test_a_project_is_named_where_there_are_several_and_left_alone_if_it_lacks_the_map(maps):
    files = {"maps/cave.tmx": tmx(objects(thing())), "a.tiled-project": PROJECT | {"folders": ["other"]}}
    assert maps.components(files, "")["#1"] is None
    assert maps.components(files, "project: a.tiled-project")["#1"] == {"Health": {"armor": 4}}
    several = files | {"maps/b.tiled-project": PROJECT, "maps/c.tiled-project": PROJECT}
    assert "may be 'b.tiled-project' or 'c.tiled-project'" in maps.error(several)


def test_ignore_takes_classes_layers_and_groups(maps):
    content = objects('<object id="1" type="Tree"/>', thing(id_=2))
    content += '<group name="notes"><objectgroup><object id="3"/></objectgroup></group>'
    assert list(maps.components(tmx(content), "ignore: [Tree, notes]")) == ["#2"]


@pytest.mark.parametrize(
    ("class_", "given", "message"),
    [
        ("Gobln", {}, "object 7 'bob': 'Gobln' is neither a prefab nor an entity type"),
        ("", {}, "object 7 'bob': it has no class"),
        ("Thing", {"speed": "1"}, "property 'speed' of object 7 'bob': it has no place"),
        ("Thing", {"Helth__points": "1"}, "did you mean 'Health.points'?"),
        (
            "Thing",
            {"Health__pints": "1"},
            "of object 7 'bob': it goes to 'Health.pints', but there is no such",
        ),
        ("Thing", {"Health__points": "ten"}, "of object 7 'bob': 'Health.points' must be a whole number"),
        ("Thing", {"Health__points": ("float", 1.5)}, "must be a whole number"),
        ("Thing", {"Health__points": ("object", 7)}, "its field is not an entity"),
        ("Thing", {"Holds": "wod"}, "property 'Holds' of object 7 'bob': "),
        ("Thing", {"Mind__mood": "sad"}, "must be a value of 'Mood'"),
        ("Thing", {"Hidden": "maybe"}, "has no fields to set"),
        ("Thing", {"Chases": ("object", 9)}, "it refers to object 9, which the map no longer has"),
        ("Thing", {"Position__x": "1"}, "'Position.x' is set twice"),
    ],
)
def test_a_slip_names_the_file_and_the_object(maps, class_, given, message):
    text = tmx(objects(f'<object id="7" name="bob" type="{class_}">{properties(**given)}</object>'))
    error = maps.error(text)
    assert error.startswith("cave.tmx:6:")
    assert message in error


def test_a_slip_in_json_has_its_line(maps):
    map_ = tmj({"id": 1, "type": "Thing", "name": '}"{'}, {"id": 2, "type": "Orc"})
    line = json.dumps(map_, indent=1).splitlines().index('     "id": 2,')
    assert maps.error({"cave.tmj": map_}).startswith(f"cave.tmj:{line}:5: error: object 2: 'Orc'")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("objects: {x: Position.z}", "'x' goes to 'Position.z', but there is no such field"),
        ("objects: {left: Position.x}", "unknown key 'left'"),
        ("properties: {hp: Helth.points}", "did you mean 'Health'?"),
        ("layers: Layers", "did you mean 'Layer'?"),
        ("level: One", "'level' is for projects of LDtk's"),
    ],
)
def test_a_slip_in_the_scene_is_reported_once_and_there(maps, settings, message):
    error = maps.error(tmx(objects(thing(), thing(id_=2))), settings)
    assert error.startswith("level.scene.yaml:")
    assert message in error


def test_links_that_wait_to_be_packed_do_not_copy_the_file():
    link, waiting = Text(Location(MapSource(Path("cave.tmx"))), "#1"), Queue()
    for _ in range(1000):
        waiting.append(link)
    assert all(each.location.source is link.location.source for each in waiting)


def test_a_slip_leaves_the_packed_file_alone(maps, weft):
    maps.pack(tmx(objects(thing())), PLACES)
    command = "pack", "game.yaml", "level.scene.yaml", "--out", "level.scene"
    assert weft(*command)[0] == 0
    before = Path("level.scene").read_bytes()
    maps.write(tmx(objects(thing()))[:-20], "cave.tmx")
    status, _, errors = weft(*command)
    assert (status, Path("level.scene").read_bytes()) == (1, before)
    assert "this is not valid XML" in errors


def test_the_scenes_own_entities_and_the_maps_share_their_names(maps, weft):
    maps.write(tmx(objects(thing(properties(Chases="boss"), 'name="door"'))), "cave.tmx")
    scene = "map: cave.tmx\nentities: {boss: {links: {Chases: door}}}"
    command = "pack", "game.yaml", maps.write(scene, "level.scene.yaml"), "--out", "level.scene"
    assert weft(*command) == (0, "", "")
    found = yaml.safe_load(weft("unpack", "level.scene")[1])["entities"]
    assert (found["door"]["links"], found["boss"]["links"]) == ({"Chases": "boss"}, {"Chases": "door"})
    maps.write(scene.replace("boss:", "door: , boss:"), "level.scene.yaml")
    assert "entity 'door' is declared twice" in weft(*command)[2]


def test_an_editor_knows_the_keys_of_a_map(maps, weft):
    validator = jsonschema.Draft7Validator(json.loads(weft("scene-schema", "game.yaml")[1]))
    good = {"file": "a.tmx", "objects": {"x": "Position.x"}, "ignore": ["a", 1], "layers": "Layer"}
    bad = {"layers": "Layer"}, good | {"layers": "Position"}, good | {"objects": {"left": "Position.x"}}
    assert [validator.is_valid({"map": each}) for each in ("a.tmx", good, *bad)] == [True] * 2 + [False] * 3
