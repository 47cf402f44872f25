"""weft_add_module in a user's project. examples/modules runs one module in two games."""

import pytest
from user_project import MAKE, NINJA, compiled_files, did_nothing

MODULE = """
weft_add_module(counter SCHEMA counter.yaml SOURCES counter.c)
"""
GAME = """
add_subdirectory("my module")
weft_add_library(host_ecs SCHEMA host.yaml MODULES counter)
"""


@pytest.fixture
def host(project):
    project.write("my module/CMakeLists.txt", MODULE)
    project.write("my module/counter.yaml", "constants: {Step: 1}\nsystems: {Count: }")
    project.write("my module/counter.c", '#include "counter.weft.h"\nCOUNTER_SYSTEM(Count, it) {}\n')
    project.write("host.yaml", "imports: my module/counter.yaml")
    project.append("CMakeLists.txt", GAME)
    return project


@pytest.mark.parametrize("generator", [NINJA, MAKE])
def test_the_module_is_compiled_again_when_the_games_prefix_changes(host, generator):
    # The library alone, with a stand-in for the runtime, which is most of a build's time.
    host.append("CMakeLists.txt", "set_property(TARGET weft_runtime PROPERTY SOURCES empty.c)\n")
    host.write("empty.c", "int empty;\n")
    host.configure(generator=generator)
    assert "counter.c" in compiled_files(host.build("--target", "host_ecs"))
    assert did_nothing(host.build("--target", "host_ecs"))
    host.append("host.yaml", "\nprefix: other")
    assert compiled_files(host.build("--target", "host_ecs")) == ["counter.c", "host.weft.c"]
    assert b"OtherCount_system" in (host.binary / "libhost_ecs.a").read_bytes()

    host.replace("CMakeLists.txt", " MODULES counter", "")
    assert "counter.c" not in host.build("--target", "host_ecs")


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("CMakeLists.txt", "MODULES counter", "MODULES game_ecs", "game_ecs is no module"),
        ("my module/CMakeLists.txt", "SCHEMA ", "", "Expected weft_add_module("),
        ("my module/CMakeLists.txt", "counter.yaml", "host.yaml", "two schemas would give host.weft.h"),
    ],
)
def test_a_mistake_names_its_cause(host, file, old, new, message):
    host.replace(file, old, new)
    assert message in " ".join(host.configure(succeeds=False).split())
