"""A scene's `schema` declares a mod's own data over the game's."""

import random
from contextlib import suppress

import jsonschema
import pytest
import yaml
from schema_samples import ROOT
from whole_files import pack, sealed

from weft.diagnostics import SchemaError
from weft.saves.reader import SCENE_MAGIC, SaveError
from weft.scenes.json_schema import scene_schema
from weft.scenes.mod_schema import read_scene_files
from weft.scenes.unpack import unpack

MOD = ROOT / "tests" / "runtime" / "mod_files"
GAME, RAGE = MOD / "game.yaml", MOD / "rage.scene.yaml"


def declared(packed):
    return yaml.safe_load(unpack(packed)).get("schema")


def test_declarations_come_back_byte_for_byte(write):
    packed, paths = pack(GAME, RAGE)
    assert MOD / "rage.yaml" in paths
    assert declared(packed)["components"]["Rage"]["fields"]["cry"]["default"] == '"gr\\ü\n'
    assert set(declared(packed)["types"]) == {"Mood", "Trait", "Scar"}
    assert pack(GAME, write(unpack(packed).encode(), "unpacked.scene.yaml"))[0] == packed


def test_a_timer_field_stays_one(write):
    scene = write(b"schema: {components: {Fuse: {fields: {lit: WeftTimer, number: u64}}}}", "fuse.scene.yaml")
    fields = declared(pack(GAME, scene)[0])["components"]["Fuse"]["fields"]
    assert fields == {"lit": "WeftTimer", "number": "u64"}


def test_the_stored_sample_still_unpacks():
    assert unpack((MOD / "declarations.scene").read_bytes()) == unpack(pack(GAME, RAGE)[0])


def test_a_scene_uses_an_imports_declarations_and_stores_only_its_own(write):
    write(b"components: {Old: }", "first.yaml")
    write(b"schema: first.yaml\nprefabs: {P: {components: [Old]}}", "first.scene.yaml")
    write(f"imports: [first.yaml, '{GAME}']\ncomponents: {{New: }}".encode(), "second.yaml")
    text = "imports: first.scene.yaml\nschema: %s.yaml\nentities: {e: {prefab: P}}"
    for name, expected in ("second", "New"), ("first", "Old"):
        packed, _ = pack(GAME, write((text % name).encode(), "second.scene.yaml"))
        assert declared(packed) == {"components": {expected: {}}}


@pytest.mark.parametrize(
    ("schema", "message"),
    [
        ("missing.yaml", "cannot import 'missing.yaml'"),
        ("[a.yaml]", "a path or a map"),
        ("{components: {Position: }}", "component 'Position' is declared twice"),
        ("{systems: {Run: {}}}", "a mod's schema cannot have 'systems'"),
        ("{components: {A: {capacity: 4}}}", "cannot have 'capacity'"),
        ("{components: {A: {fields: {a: 'u8[65537]'}}}}", "takes 65,537 bytes"),
        ("{components: {A: {fields: {a: prefab}}}}", "the game's schema has none"),
        ("{components: {A: {fields: {a: {type: f32, renamed_from: Gone.a}}}}}", "from another component"),
        (f"{{events: {{A: {{fields: {{{', '.join(f'f{i}: u8' for i in range(257))}}}}}}}}}", "257 fields"),
    ],
)
def test_what_an_extension_cannot_hold_is_refused_where_it_is_written(write, schema, message):
    with pytest.raises(SchemaError) as caught:
        pack(GAME, write(f"schema: {schema}".encode(), "bad.scene.yaml"))
    assert message in str(caught.value)
    assert "bad.scene.yaml:1:" in str(caught.value)


def test_an_editor_learns_of_a_mods_own_data():
    shape = scene_schema(read_scene_files(GAME, RAGE).checked.schema)
    jsonschema.validate(yaml.safe_load(RAGE.read_text()), shape)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"entities": {"e": {"components": {"Rage": {"levle": 1}}}}}, shape)


def test_damaged_declarations_are_refused_or_printed():
    body, chance = pack(GAME, RAGE)[0][20:-8], random.Random(1)
    for _ in range(500):
        damaged = bytearray(body)
        damaged[chance.randrange(len(body))] = chance.choice([0, 1, 10, 34, 255, chance.randrange(256)])
        with suppress(SaveError):
            assert "entities:" in unpack(sealed(SCENE_MAGIC, 2, bytes(damaged)))
