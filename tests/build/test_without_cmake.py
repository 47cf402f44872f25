"""Builds from `weft generate` and `weft runtime` alone."""

import re
import shutil

import pytest
from user_project import CHECKOUT, HERE, PROJECT_OUTPUT, environment, run

# Make says nothing if it has only compared the generated files with their copies.
IDLE = ("", "make: 'game' is up to date.\n", "make: 'generated/game.weft.h' is up to date.\n")


@pytest.fixture
def env(project, weft_bin):
    """An environment that has `weft`, after it has copied the runtime into the project."""
    env = environment(weft_bin)
    run("weft", "runtime", "--out", "weft", cwd=project.source, env=env)
    return env


def test_a_makefile_builds_and_follows_an_import(project, env):
    shutil.copy(HERE / "routes" / "Makefile", project.source)
    run("make", "-j2", cwd=project.source, env=env)
    assert run(project.source / "game") == PROJECT_OUTPUT

    project.replace("motion.yaml", "default: 3", "default: 4")
    run("make", "-j2", cwd=project.source, env=env)
    assert run(project.source / "game") == "x 8, health 99\n"

    run("weft", "runtime", "--out", "weft", cwd=project.source, env=env)
    assert run("make", cwd=project.source, env=env) in IDLE

    project.append("motion.yaml", "# a remark\n")
    assert run("make", cwd=project.source, env=env).splitlines() == [
        "weft generate game.yaml --out latest --depfile latest/game.deps"
    ]
    assert run("make", cwd=project.source, env=env) == ""


def test_a_makefile_follows_an_import_that_is_moved_edited_and_deleted(project, env):
    def generate(**options):
        return run("make", "generated/game.weft.h", cwd=project.source, env=env, **options)

    shutil.copy(HERE / "routes" / "Makefile", project.source)
    header = project.source / "generated" / "game.weft.h"
    project.write("data/old.yaml", "groups: Pilots")
    project.replace("game.yaml", "motion.yaml", "motion.yaml, data/old.yaml")
    generate()

    (project.source / "data" / "old.yaml").rename(project.source / "data" / "new name.yaml")
    assert "cannot import 'data/old.yaml'" in generate(succeeds=False)
    project.replace("game.yaml", "old.yaml", "new name.yaml")
    generate()
    assert generate() in IDLE

    project.write("data/new name.yaml", "groups: Gunners")
    generate()
    assert "game_gunners_add" in header.read_text()

    (project.source / "data" / "new name.yaml").unlink()
    project.replace("game.yaml", ", data/new name.yaml", "")
    generate()
    assert "game_gunners_add" not in header.read_text()
    assert generate() in IDLE


def test_meson_builds_and_follows_an_import(project, env):
    shutil.copy(HERE / "routes" / "meson.build", project.source)
    run("meson", "setup", "--buildtype=plain", project.binary, project.source, env=env)
    run("ninja", "-j2", cwd=project.binary, env=env)
    assert project.play() == PROJECT_OUTPUT

    project.replace("motion.yaml", "default: 3", "default: 4")
    run("ninja", "-j2", cwd=project.binary, env=env)
    assert project.play() == "x 8, health 99\n"
    project.append("motion.yaml", "# a remark\n")
    assert "Compiling" not in run("ninja", cwd=project.binary, env=env)
    assert "no work to do" in run("ninja", cwd=project.binary, env=env)


def test_shipped_sources_build_with_only_a_c_compiler(project, env, tmp_path):
    run("weft", "generate", "game.yaml", "--out", ".", cwd=project.source, env=env)
    tools = tmp_path / "tools"
    tools.mkdir()
    for tool in ("cc", "as", "ld"):
        (tools / tool).symlink_to(shutil.which(tool))
    (command,) = re.findall(
        "^cc .*", (CHECKOUT / "docs/reference/building.md").read_text(encoding="utf-8"), re.M
    )
    run("/bin/sh", "-c", command, cwd=project.source, env={"PATH": str(tools)})
    assert run(project.source / "game") == PROJECT_OUTPUT
