"""Projects with several libraries, directories and languages."""

import shutil

import pytest
from user_project import CHECKOUT, MAKE, NINJA, PROJECT_OUTPUT, did_nothing, files_under, run

SECOND_WORLD = """
#include "game.weft.h"
#include "menu.weft.h"
#include <cstdio>

MENU_SYSTEM(Movement, it) { it.position->row += 1; }

int main()
{
    GameWorld *game = game_world_create(nullptr);
    MenuWorld *menu = menu_world_create(nullptr);
    GameHealth *health = game_health_add(game, game_entity_create(game));
    MenuPosition *cursor = menu_position_add(menu, menu_entity_create(menu));
    game_update(game, 1);
    menu_update(menu, 1);
    menu_update(menu, 1);
    std::printf("%d %d\\n", health->points, cursor->row);
}
"""


@pytest.mark.parametrize("generator", [NINJA, MAKE])
def test_directories_share_a_schema_in_a_parallel_build_and_clean_spares_sources(project, generator):
    for name in ("client", "server"):
        project.append("CMakeLists.txt", f'add_subdirectory("the {name}")\n')
        project.write(
            f"the {name}/CMakeLists.txt",
            "find_package(Weft REQUIRED)\n"
            f"weft_add_library({name}_ecs SCHEMA ../game.yaml)\n"
            f"add_executable({name} ../main.c ../movement.c ../decay.c)\n"
            f"target_link_libraries({name} PRIVATE {name}_ecs)\n"
            f"add_executable({name}_sharing ../main.c ../movement.c ../decay.c)\n"
            f"target_link_libraries({name}_sharing PRIVATE game_ecs)\n",
        )
    sources = files_under(project.source)
    project.configure(generator=generator)
    assert project.build("--parallel", "8").count("Generating") == 3
    for name in ("client", "server"):
        assert project.play(f"the {name}/{name}") == PROJECT_OUTPUT
        assert project.play(f"the {name}/{name}_sharing") == PROJECT_OUTPUT
    assert did_nothing(project.build())

    project.build("--target", "clean")
    assert not list(project.binary.rglob("*.weft.[ch]"))
    assert files_under(project.source) == sources


def test_two_schemas_and_a_shared_library_link_into_one_cpp_program(project):
    project.write(
        "menu.yaml", "components: {Position: {fields: {row: i32}}}\nsystems: {Movement: {write: Position}}\n"
    )
    project.write("both.cpp", SECOND_WORLD)
    project.replace("CMakeLists.txt", "game_systems STATIC", "game_systems SHARED")
    project.append(
        "CMakeLists.txt",
        "enable_language(CXX)\n"
        "weft_add_library(menu_ecs SCHEMA menu.yaml)\n"
        "add_executable(both both.cpp)\n"
        "target_compile_features(both PRIVATE cxx_std_17)\n"
        "target_link_libraries(both PRIVATE game_systems menu_ecs)\n",
    )
    project.configure()
    project.build("--target", "both")
    assert project.play("both") == "99 2\n"


@pytest.mark.skipif(
    not (shutil.which("aarch64-linux-gnu-gcc") and shutil.which("qemu-aarch64")),
    reason="needs gcc-aarch64-linux-gnu and qemu-user",
)
def test_cross_compiling_runs_the_generator_on_the_host(project):
    toolchain = CHECKOUT / "cmake" / "toolchains" / "aarch64.cmake"
    project.configure("--toolchain", toolchain, f"-DWeft_DIR={CHECKOUT / 'cmake'}")
    project.build()
    assert run("qemu-aarch64", project.binary / "game") == PROJECT_OUTPUT
