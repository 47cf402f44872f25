"""The schema says what is replicated, and how closely."""

from compilers import compile_everything

from weft.explanation.text import describe

SCHEMA = """
network: {input: u8, players: 2, view: Near}
constants: {FINE: 0.25}
types:
  Vec2: {fields: {x: f32, y: {type: f32, step: FINE}}}
components:
  Place: {replicate: all, fields: {at: {type: Vec2, step: 0.5, smooth: true}, height: f64}}
  Path: {replicate: owner, list: {type: f32, step: 2}}
  Plan: {fields: {goal: entity}}
  Sneaking: {replicate: owner}
states: {Gait: {replicate: all, tags: [Walking, Sneaking]}}
relations: {Knows: {replicate: all, many: true, fields: {trust: f32}}}
singletons: {Score: {replicate: all, fields: {points: i32}}}
events:
  Buy: {replicate: server, fields: {item: entity}}
indexes: {Near: {point: [Place.at.x, Place.at.y], cell: 8}}
systems:
  Walk: {predict: true, write: Place, read: [Owner, Players]}
"""


def test_the_explanation_lists_what_is_sent(load):
    lines = [" ".join(line.split()) for line in describe(load(SCHEMA))]
    start = lines.index("Replicated, with views by Near") + 2
    assert sorted(lines[start : lines.index("", start)]) == [
        "Buy server",
        "Knows all trust exact",
        "Owner all",
        "Path owner item by 2",
        "Place all at.x by 0.5, smooth; at.y by 0.25, smooth; height exact",
        "Score all",
        "Sneaking owner",
        "Walking all",
    ]
    assert any("Walk alone, predicted" in line for line in lines)


def test_a_game_of_peers_replicates_nothing(load):
    assert not load("network: {input: u8, players: 2}").replicates


def test_the_output_compiles(load, tmp_path):
    compile_everything(load(SCHEMA), tmp_path)
