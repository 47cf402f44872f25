"""`weft tiled-types`."""

import json
from pathlib import Path

import pytest
from map_samples import GAME, PLACES, PREFABS, objects, tmx

PROJECT = Path("game.tiled-project")
GOBLIN = tmx(objects('<object id="1" type="Goblin"/>'))


@pytest.fixture
def update(maps, weft):
    """Runs it, and gives the project's types by name."""

    def update(prefabs=PREFABS):
        maps.write(f"{prefabs}map: {{file: none.tmx, {PLACES}, properties: {{hp: Health.points}}}}", "a.yaml")
        assert weft("tiled-types", "game.yaml", "a.yaml", PROJECT) == (0, "", "")
        types = json.loads(PROJECT.read_text())["propertyTypes"]
        assert len({each["id"] for each in types}) == len(types)
        return {each["name"]: each for each in types}

    return update


def members(type_):
    return {
        each["name"]: (each.get("propertyType", each["type"]), each["value"]) for each in type_["members"]
    }


def edit(change):
    project = json.loads(PROJECT.read_text())
    change(project, {each["name"]: each for each in project["propertyTypes"]})
    PROJECT.write_text(json.dumps(project))


def test_prefabs_are_classes_and_enums_and_tables_are_lists(update):
    types = update()
    assert members(types["Goblin"]) == {
        "hp": ("int", 7),
        "Health.armor": ("int", 0),
        "Mind.mood": ("Mood", "angry"),
        "Mind.senses": ("Senses", ""),
        "Mind.friend": ("object", 0),
        "Mind.home.x": ("float", 0),
        "Mind.home.y": ("float", 0),
    }
    assert (members(types["Chest"]), members(types["Thing"])) == ({"Holds.item": ("Item", "wood")}, {})
    assert types["Mood"]["values"] == ["calm", "angry", "asleep"]
    assert types["Senses"]["valuesAsFlags"]
    assert types["Item"]["values"] == ["null", "gold", "wood"]
    assert update() == types


def test_a_stale_project_does_not_override_the_prefab(maps, update):
    update(PREFABS.replace("points: 7", "points: 1"))
    assert maps.components(GOBLIN, "")["#1"] == {"Health": {"points": 7}, "Mind": {"mood": "angry"}}


def test_an_update_keeps_what_the_designer_added_or_changed(maps, update):
    own = {"id": 90, "name": "Weather", "type": "enum", "storageType": "string", "values": ["rain"]}

    def design(project, types):
        project["commands"] = [{"name": "Play"}]
        project["propertyTypes"].append(own)
        types["Goblin"]["color"] = "#ff00ff00"
        types["Goblin"]["members"][1]["value"] = 3
        types["Goblin"]["members"].append({"name": "note", "type": "string", "value": ""})

    first = update()
    edit(design)
    maps.write(GAME.replace("calm, ", "calm, glad, "))
    types = update(PREFABS.replace("Chest", "Crate").replace("points: 7", "points: 8"))
    assert json.loads(PROJECT.read_text())["commands"] == [{"name": "Play"}]
    assert types["Weather"] == own
    assert types["Mood"]["values"] == ["calm", "glad", "angry", "asleep"]
    assert ("Chest" in types, "Crate" in types) == (False, True)
    assert (types["Goblin"]["id"], types["Goblin"]["color"]) == (first["Goblin"]["id"], "#ff00ff00")
    assert [members(types["Goblin"])[name][1] for name in ("hp", "Health.armor", "note")] == [8, 3, ""]
    assert maps.components(GOBLIN, "ignore: note")["#1"]["Health"] == {"points": 7, "armor": 3}


@pytest.mark.parametrize("content", ['{"propertyTypes": [', "[]", "<map/>"])
def test_a_file_that_is_no_project_is_left_alone(maps, weft, content):
    maps.write(content, PROJECT)
    status, _, errors = weft("tiled-types", "game.yaml", maps.write(PREFABS, "a.yaml"), PROJECT)
    assert (status, PROJECT.read_text()) == (1, content)
    assert errors.startswith(str(PROJECT))
