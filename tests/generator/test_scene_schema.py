"""Editors, going by `weft scene-schema`, agree with `weft pack`."""

import json

import pytest
import yaml
from jsonschema import Draft7Validator
from random_scenes import RandomScene
from schema_samples import BAD_SCENES, REFERENCE, ROOT, SCENES

from weft.load import load_schema
from weft.scenes import keys
from weft.scenes.json_schema import scene_schema
from weft.scenes.unpack import unpack

GAME = load_schema(SCENES / "game.yaml")
VALIDATOR = Draft7Validator(scene_schema(GAME))
DUNGEON = ROOT / "examples" / "dungeon"


def test_the_command_prints_a_valid_json_schema_with_help_for_every_key(weft):
    status, output, _ = weft("scene-schema", REFERENCE)
    document = json.loads(output)
    assert status == 0
    Draft7Validator.check_schema(document)
    for described, helps in ((document, keys.SCENE), (document["definitions"]["entity"], keys.ENTITY)):
        assert {key: shape["description"] for key, shape in described["properties"].items()} == helps


def test_it_is_valid_for_a_schema_that_declares_nothing(load):
    Draft7Validator.check_schema(scene_schema(load("")))


def test_a_fields_doc_is_its_hover_help():
    loot = scene_schema(load_schema(DUNGEON / "game.yaml"))["definitions"]["type-GameLoot"]
    assert loot["properties"]["prefab"]["description"] == "What it leaves behind."


@pytest.mark.parametrize(
    "path",
    [
        *DUNGEON.glob("*.scene.yaml"),
        *(SCENES / f"{name}.scene.yaml" for name in ("level", "monsters", "values")),
    ],
    ids=lambda path: path.name,
)
def test_it_accepts_the_scenes_that_games_here_use(path):
    validator = Draft7Validator(scene_schema(load_schema(path.with_name("game.yaml"))))
    validator.validate(yaml.safe_load(path.read_bytes()))


def test_it_accepts_random_scenes_and_an_unpacked_save():
    for seed in range(15):
        VALIDATOR.validate(RandomScene(GAME, seed).scene())
    VALIDATOR.validate(yaml.safe_load(unpack((SCENES / "played.save").read_bytes())))


@pytest.mark.parametrize(
    "case", [each for each in BAD_SCENES if each.editors_see_it], ids=lambda case: case.message
)
def test_it_refuses_what_can_be_seen_without_following_names(case):
    assert not VALIDATOR.is_valid(yaml.safe_load(case.text))
