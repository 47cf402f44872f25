"""`weft unpack` prints what packs to the same entities."""

import json
import random
from contextlib import suppress

import pytest
import yaml
from random_scenes import RandomScene
from schema_samples import ROOT, SCENES
from whole_files import pack, sealed

from weft.load import load_schema
from weft.saves.reader import SCENE_MAGIC, SaveError
from weft.saves.world import read_save
from weft.scenes.unpack import unpack, unpack_world

GAME = SCENES / "game.yaml"
RUNTIME = ROOT / "tests" / "runtime"


def repacked(write, schema, text):
    return pack(schema, write(text.encode(), "unpacked.scene.yaml"))[0]


@pytest.mark.parametrize("seed", range(40))
def test_a_packed_scene_comes_back_byte_for_byte(write, seed):
    scene = RandomScene(load_schema(GAME), seed).scene()
    packed = repacked(write, GAME, yaml.safe_dump(scene, sort_keys=False))
    assert repacked(write, GAME, unpack(packed)) == packed


def test_the_sample_of_format_1_is_the_scene_that_it_was_packed_from():
    packed, _ = pack(SCENES / "earlier.yaml", SCENES / "mod.scene.yaml")
    text = unpack((SCENES / "format1.scene").read_bytes())
    assert text == unpack(packed)
    assert yaml.safe_load(text)["entities"]["boss"]["components"]["Path"] == [{"y": 1}, {"y": 2, "x": 3}]


def comparable(text):
    """An empty list packs as a component with nothing written."""
    scene = yaml.safe_load(text)
    for entity in scene["entities"].values():
        entity["components"] = {name: value or None for name, value in entity.get("components", {}).items()}
    return list(scene["entities"]), json.dumps(scene, sort_keys=True)


@pytest.mark.parametrize("save", ["scenes/played.save", "rich/rich.save", "copies/part.save"])
def test_a_save_packs_to_the_same_entities(write, save):
    path = RUNTIME / save
    text = unpack(path.read_bytes())
    assert comparable(unpack(repacked(write, path.with_name("game.yaml"), text))) == comparable(text)


def test_a_selection_has_no_singletons_and_refers_to_nothing_outside():
    world = read_save((RUNTIME / "rich" / "rich.save").read_bytes())
    ann = world.entities.handle(0)
    whole, part = (yaml.safe_load(unpack_world(world, handles)) for handles in (None, {ann, 12345}))
    assert whole["entities"]["e1"]["components"]["Path"][0] == {"x": 1, "near": "e2"}
    assert "links" in whole["entities"]["e1"]
    assert list(part) == ["entities"]
    assert list(part["entities"]) == ["e1"]
    assert part["entities"]["e1"]["components"]["Path"][0] == {"x": 1, "near": None}
    assert "links" not in part["entities"]["e1"]


def test_each_relation_keeps_its_own_order_of_sources(write):
    world = read_save((SCENES / "played.save").read_bytes())

    # Chases gets the links of ChildOf backwards.
    columns = {column.name: column for column in world.columns}
    links = bytes(columns["ChildOf"].links)
    backwards = b"".join(links[at : at + 8] for at in reversed(range(0, len(links), 8)))
    world.columns[world.columns.index(columns["Chases"])] = columns["Chases"]._replace(
        links=memoryview(backwards)
    )
    text = unpack_world(world)
    entities = yaml.safe_load(text)["entities"]
    assert list(entities) == sorted(entities, key=lambda name: int(name[1:]))
    assert any("Chases" in entity.get("sources", ()) for entity in entities.values())
    assert comparable(unpack(repacked(write, GAME, text))) == comparable(text)


def test_an_entity_is_without_only_what_its_type_had_if_the_save_says_what_that_was():
    world = read_save((SCENES / "played.save").read_bytes())

    def enemies():
        entities = yaml.safe_load(unpack_world(world))["entities"].values()
        return [entity for entity in entities if entity.get("type") == "Enemy"]

    assert all(enemy["exact"] and enemy["restored"] for enemy in enemies())
    world.types = {"Enemy": ["Health", "Idle"]}
    assert any("without" in enemy for enemy in enemies())
    for enemy in enemies():
        assert "exact" not in enemy
        assert set(enemy.get("without", ())) == {"Health", "Idle"} - set(enemy["components"])


def test_the_command_prints_utf_8(write, weft):
    packed = write(repacked(write, GAME, "entities: {Zoë: }"), "a.scene")
    assert weft("unpack", packed) == (0, 'entities:\n  "Zoë": {}\n', "")


def test_dump_passes_over_the_outside_of_a_partial_save(weft):
    part = RUNTIME / "copies" / "part.save"
    assert b"_outside" in part.read_bytes()
    status, output, _ = weft("dump", part)
    assert status == 0
    assert (
        len(json.loads(output)["entities"]) == len(yaml.safe_load(unpack(part.read_bytes()))["entities"]) > 0
    )


def test_dump_points_to_unpack_for_a_scene(weft):
    status, _, message = weft("dump", SCENES / "format1.scene")
    assert status == 1
    assert "`weft unpack`" in message


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda data: data[:-1], "the scene is cut short"),
        (lambda data: data[:40] + b"?" + data[41:], "the scene is damaged: its checksum is wrong"),
        (lambda data: sealed(SCENE_MAGIC, 3, data[20:-8]), "the scene is of format 3"),
        (lambda data: b"entities:\n", "neither a save nor a packed scene"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(write, weft, change, expected):
    status, output, message = weft(
        "unpack", write(change((SCENES / "format1.scene").read_bytes()), "a.scene")
    )
    assert (status, output) == (1, "")
    assert message.startswith("a.scene: error: ")
    assert expected in message


@pytest.mark.parametrize("name", ["format1.scene", "played.save"])
def test_a_forged_file_is_printed_or_refused(name):
    data, rng, printed = (SCENES / name).read_bytes(), random.Random(1), 0
    for _ in range(300):
        body = bytearray(data[20:-8])
        body[rng.randrange(len(body))] = rng.choice([0, 1, 2, 64, 66, 255])
        with suppress(SaveError):
            printed += bool(unpack(sealed(data[:8], data[8], body)))
    assert 0 < printed < 300
