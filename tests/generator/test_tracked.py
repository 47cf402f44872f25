"""A tracked value can be written only in ways that Weft notices."""

import re

import pytest
from compilers import compile_, compile_everything, write_output

from weft.emit.render import render
from weft.explanation.text import describe

SCHEMA = """
capacity: 100
components:
  Health: {tracked: true, fields: {points: i32}}
  Path: {tracked: true, list: i32}
  Spot: {tracked: true, fields: {x: i32, y: i32}}
singletons:
  Score: {tracked: true, fields: {points: i32}}
  Tiles: {tracked: true, list: u16}
relations: {Chases: }
entity_types: {Tree: {components: [Health, Path]}}
families:
  Walkers: {all: Health, optional: Path}
  Hunters: {all: Health, via: {Chases: {read: Health}}}
indexes: {BySpot: {key: Spot.x}}
systems:
  Heal: {write: [Health, Path, Score, Tiles]}
  Look: {read: [Path, Score, Tiles], changed: Health}
"""
CALLS = [
    "game_health_get(world, e)->points",
    "game_health_get_unchecked(world, e)->points",
    "game_health_add(world, e)->points",
    "game_health_set(world, e, game_health_default())->points",
    "game_health_at(game_health_map(world), e)->points",
    "game_entity_components(world, e).health->points",
    "game_entity_components(world, e).path->items[0]",
    "game_path_get(world, e)->items[0]",
    "game_path_add(world, e)->items[0]",
    "*game_path_push(world, e, 1)",
    "*game_path_insert(world, e, 0, 1)",
    "game_score_get(world)->points",
    "game_tiles_get(world)->items[0]",
    "*game_tiles_push(world, 1)",
]
LOOPS = [
    "GAME_EACH (world, Health, row) row.health->points",
    "GAME_EACH (world, Tree, row) row.health->points",
    "GAME_EACH (world, Tree, row) row.path->items[0]",
    "GAME_EACH (world, Walkers, row) row.path->items[0]",
    "GAME_EACH (world, Hunters, row) row.health->points",
    "GAME_EACH_SPAN (world, Walkers, span) span.health[0].points",
]
ROW = ["it.health->points", "it.path->items[0]", "it.score->points", "it.tiles->items[0]"]


def writing(system, places):
    """One write on each line, from line 4."""
    start = f'#include "game.weft.h"\nGAME_SYSTEM({system}, it) {{\n'
    start += "GameWorld *world = it.world; WeftEntity e = it.entity; (void)world; (void)e;\n"
    return start + "".join(f"{place} = 1;\n" for place in places) + "}\n"


@pytest.mark.parametrize("compiler", ["gcc", "g++"])
def test_no_other_write_compiles_than_through_the_row_of_a_writer(load, write, tmp_path, compiler):
    write_output(load(SCHEMA), tmp_path)
    compile_(compiler, tmp_path, "-fsyntax-only", write(writing("Heal", ROW), "writer.c"))
    places = CALLS + LOOPS + ROW
    write(writing("Look", places), "reader.c")
    with pytest.raises(AssertionError) as refusal:
        compile_(compiler, tmp_path, "-fsyntax-only", "-fno-diagnostics-show-caret", "reader.c")
    lines = re.findall(
        r"reader\.c:(\d+):\d+: error: assignment of (?:member .* in )?read-only", str(refusal.value)
    )
    assert sorted(set(map(int, lines))) == list(range(4, 4 + len(places)))


def test_the_output_compiles_as_c_and_cxx(load, tmp_path):
    compile_everything(load(SCHEMA), tmp_path)


def test_a_schema_without_the_key_has_nothing_of_stamps(load):
    output = "".join(render(load(SCHEMA.replace("tracked: true, ", ""))).values())
    assert re.findall(r"weft_\w*stamp\w*|tracking|_put\(", output) == []


def test_explain_names_the_systems_that_write_each(load):
    text = "\n".join(describe(load(SCHEMA)))
    assert re.search(r"Tracked\n.*\n  Health +Heal\n  Path +Heal\n  Spot +calls alone\n  Score +Heal", text)
