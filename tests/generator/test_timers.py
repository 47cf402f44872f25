"""`timed` in a schema, and timers in the tools that read saves."""

import json

import pytest
from schema_samples import ROOT
from whole_files import pack, sealed

from weft.diagnostics import SchemaError
from weft.saves.reader import SAVE_MAGIC, SaveError
from weft.saves.world import read_save
from weft.scenes.unpack import unpack

GAME = ROOT / "tests/runtime/timers/game.yaml"
SAMPLE = GAME.with_name("timers.save")


def phases_of(schema):
    return {timed.name.declared: timed.phase.name.declared for timed in schema.timed}


def test_true_means_the_only_phase_and_false_nothing(load):
    schema = load("components: {A: {timed: True}, B: {timed: false}}\nevents: {E: {timed: Update}}")
    assert phases_of(schema) == {"A": "Update", "E": "Update"}


def test_true_in_an_imported_file_means_the_phase_of_the_import(load, write):
    write("components: {A: {timed: true}}", "effects.yaml")
    assert phases_of(load("imports: [{file: effects.yaml, phase: Two}]\nphases: [One, Two]")) == {"A": "Two"}


@pytest.mark.parametrize(
    ("schema", "words"),
    [
        ("phases: [One, Two]\nevents: {E: {timed: true}}", "needs the name of a phase under 'timed'"),
        ("phases: [One]\nevents: {E: {timed: Ona}}", "did you mean 'One'?"),
        ("phases: {Draw: {local: true}}\ncomponents: {A: {timed: Draw}}", "the phase 'Draw' is local"),
        ("components: {A: {timed: [true]}}", "must be a phase, or true"),
    ],
)
def test_a_phase_that_cannot_count_is_refused(weft, write, schema, words):
    assert words in str(weft("check", write(schema)))


def test_explain_lists_the_timers_of_each_phase(weft):
    assert "First come the timers of Haste, Shield, Flash, Ripen, Chime." in str(weft("explain", GAME))


def test_dump_gives_the_time_left(weft):
    dump = json.loads(weft("dump", SAMPLE)[1])
    (entity,) = dump["entities"]
    assert entity["time_left"] == {"Haste": 3}
    value = {"crop": entity["handle"], "number": 5}
    assert dump["timers"] == {"Ripen": [{"timer": "0x3000001", "time_left": 2, "value": value}]}


def test_a_timer_of_a_dead_entity_is_damage():
    body = SAMPLE.read_bytes()[20:-8]
    mask = body.rindex(b"Haste\0") + 6 + 1 + 8 + 4 + 4
    with pytest.raises(SaveError, match="not alive"):
        read_save(sealed(SAVE_MAGIC, 2, body[:mask] + b"\2" + body[mask + 1 :]))


def test_a_scene_and_a_save_unpack_with_their_timers(write):
    packed = pack(GAME, GAME.with_name("potions.scene.yaml"))[0]
    assert pack(GAME, write(unpack(packed), "again.scene.yaml"))[0] == packed
    assert "time_left: {Haste: 3.0}" in unpack(SAMPLE.read_bytes())


@pytest.mark.parametrize(
    ("entity", "words"),
    [
        ("{components: [Crop], time_left: {Crop: 1}}", "which is not timed"),
        ("{time_left: {Haste: 1}}", "which it lacks"),
        ("{components: [Haste], time_left: {Haste: -1}}", "a number of seconds"),
        ("{components: [Haste], time_left: {Haste: .nan}}", "a number of seconds"),
        ("{components: [Haste], time_left: {Haste: 5s}}", "a number of seconds"),
    ],
)
def test_a_scene_s_timer_is_checked(write, entity, words):
    with pytest.raises(SchemaError, match=words):
        pack(GAME, write(f"entities: {{one: {entity}}}", "bad.scene.yaml"))
