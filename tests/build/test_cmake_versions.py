"""A user's project under other versions of CMake: those whose `cmake` programs WEFT_OTHER_CMAKES lists."""

import os
from pathlib import Path

import pytest
from user_project import MAKE, NINJA, PROJECT_OUTPUT, compiled_files, did_nothing, environment

CMAKES = [Path(name) for name in os.environ.get("WEFT_OTHER_CMAKES", "").split(os.pathsep) if name]


@pytest.mark.parametrize("generator", [NINJA, MAKE])
@pytest.mark.parametrize("cmake", CMAKES, ids=[cmake.parent.parent.name for cmake in CMAKES])
def test_a_project_builds_and_follows_its_imports(project, cmake, generator):
    env = environment(cmake.parent)
    assert "Warning" not in project.configure(generator=generator, env=env)
    assert f"CMAKE_COMMAND:INTERNAL={cmake.resolve()}" in (project.binary / "CMakeCache.txt").read_text()
    project.build(env=env)
    assert project.play() == PROJECT_OUTPUT
    assert did_nothing(project.build(env=env))

    project.append("motion.yaml", "# a remark\n")
    assert compiled_files(project.build(env=env)) == []

    (project.source / "motion.yaml").rename(project.source / "moved.yaml")
    project.replace("game.yaml", "motion.yaml", "moved.yaml")
    project.build(env=env)
    project.replace("moved.yaml", "default: 3", "default: 5")
    project.build(env=env)
    assert project.play() == "x 10, health 99\n"
    assert did_nothing(project.build(env=env))
