"""A feature that a game does not use is not linked into it."""

import re

import pytest
from user_project import CHECKOUT, Project

BASE = "prefix: game\ncomponents: {Position: {fields: {x: f32}}, Id: {fields: {number: i32}}}\n"
STEP = "systems: {Step: {write: Position}}\n"
# For each of the runtime's optional objects: a schema and a call that use it, and no other.
USES = {
    "nothing": (STEP, ""),
    "events": (STEP + "events: {Hit: {fields: {damage: i32}}}\n", "game_hit_emit(world, (GameHit){1});"),
    "relations": (STEP + "relations: {ChildOf: {}}\n", "game_child_of_link(world, 0, 0);"),
    "ordering": ("systems: {Step: {write: Position, order_by: Position.x}}\n", ""),
    "clock": ("systems: {Step: {write: Position, interval: 0.5}}\n", ""),
    "threads": ("systems: {Step: {write: Position, parallel: true}}\n", ""),
    "changes": ("systems: {Step: {write: Position, changed: Position}}\n", ""),
    "watches": (STEP, "game_position_watch(world);"),
    "keys": (STEP + "indexes: {ById: {key: Id.number}}\n", ""),
    "places": (STEP + "indexes: {Near: {point: [Position.x, Id.number], cell: 1}}\n", ""),
    "lists": (STEP + "singletons: {Log: {list: i32}}\n", "game_log_push(world, 1);"),
    "links": (STEP + "relations: {Likes: {many: true}}\n", "game_likes_link(world, 0, 0);"),
    "states": (STEP + "states: {Mood: [Calm, Angry]}\n", "game_calm_add(world, 0);"),
    "timing": (STEP, "game_timing_enable(world, true);"),
    "commands": (STEP, "game_commands_create(world);"),
    "lookup": (STEP, "game_entity_uuid(world, 0);"),
    "snapshot": (STEP, "game_snapshot_take(world, NULL);"),
    "compact": (STEP, "game_world_compact(world, NULL, NULL);"),
    "clone": (STEP, "game_entity_clone(world, 0);"),
    "whole_family": (STEP, "game_position_remove_all(world, GAME_FAMILY_POSITION);"),
    "listening": (STEP, "weft_listener_remove(game_world_manager(world), 1);"),
    "whole_world": (STEP, "weft_manager_clear(game_world_manager(world));"),
    "diff": (STEP, "game_world_diff(world, world, NULL);"),
    "load": (STEP, 'game_world_load(world, "game.save");'),
    "save": (STEP, 'game_world_save(world, "game.save");'),
}
PROGRAM = """
#include "%s.weft.h"

GAME_SYSTEM(Step, it) { it.position->x += 1; }

int main(void)
{
    GameWorld *world = game_world_create(NULL);
    %s
    game_update(world, 1);
    game_world_destroy(world);
}
"""


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("linking"))
    for name, (schema, call) in USES.items():
        project.write(f"{name}.yaml", BASE + schema)
        project.write(f"{name}.c", PROGRAM % (name, call))
        project.append(
            "CMakeLists.txt",
            f"weft_add_library({name}_ecs SCHEMA {name}.yaml)\n"
            f"add_executable({name} {name}.c)\n"
            f"target_link_libraries({name} PRIVATE {name}_ecs -Wl,-Map={name}.map)\n",
        )
    project.configure(f"-DWeft_DIR={CHECKOUT / 'cmake'}")
    return project


@pytest.mark.parametrize("used", USES)
def test_only_the_feature_in_use_is_linked(programs, used):
    programs.build("--target", used)
    linked = set(
        re.findall(r"libweft_runtime\.a\((\w+)\.c\.o\)", (programs.binary / f"{used}.map").read_text())
    )
    assert "manager" in linked
    assert linked & USES.keys() == {used} - {"nothing"}
