"""What configuring chooses, and how it refuses."""

import sys

import pytest
from user_project import CHECKOUT, environment, run

import weft


def test_a_build_outside_the_virtual_environment_still_uses_it(project, make_venv, tmp_path):
    venv_bin = make_venv("jinja2", "markupsafe", "yaml")
    project.configure(env=environment(venv_bin) | {"VIRTUAL_ENV": str(venv_bin.parent)})

    broken = tmp_path / "broken"
    broken.mkdir()
    (broken / "python3").symlink_to("/bin/false")
    project.append("CMakeLists.txt", "# configured again by the build\n")
    log = project.build("--verbose", "--target", "game_ecs.weft/game.weft.h", env=environment(broken))
    assert str(venv_bin / "python3") in log


def test_a_python_without_the_packages_is_passed_over(project, make_venv):
    project.configure(env=environment(make_venv()))
    cache = (project.binary / "CMakeCache.txt").read_text()
    assert "WEFT_PYTHON:STRING=/" in cache
    assert "my venv" not in cache


def test_a_chosen_python_without_jinja2_fails_with_the_cure(project, make_venv):
    python = make_venv() / "python3"
    log = project.configure(f"-DWEFT_PYTHON={python}", succeeds=False)
    assert f'"{python}" -m pip install Jinja2 PyYAML' in log
    project.configure(f"-DWEFT_PYTHON={sys.executable}")


def test_the_runtime_alone_needs_no_python(project):
    project.replace(
        "CMakeLists.txt",
        "weft_add_library(game_ecs SCHEMA game.yaml)",
        "add_library(game_ecs ALIAS weft_runtime)",
    )
    project.configure("-DWEFT_PYTHON=/no/such/python")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("game.yaml", "Expected weft_add_library(<name> SCHEMA <file> [MODULES"),
        ("SCHEMA game.yaml motion.yaml", "Expected weft_add_library(<name> SCHEMA <file> [MODULES"),
        ("SCHEMA gaem.yaml", "the schema does not exist"),
    ],
)
def test_a_wrong_call_is_explained(project, arguments, message):
    project.replace("CMakeLists.txt", "SCHEMA game.yaml", arguments)
    assert message in project.configure(succeeds=False)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("game SCENES game.yaml", "Expected weft_add_scenes(<target> ECS <library> SCENES <file>...)"),
        ("gaem ECS game_ecs SCENES game.yaml", "there is no such target"),
        ("game ECS game_systems SCENES game.yaml", "game_systems is not a library from weft_add_library"),
        ("game ECS game_ecs SCENES cave.scene.yaml", "the scene does not exist"),
        ("game ECS game_ecs SCENES game.yaml ./game.yaml", "two scenes would be packed to game.scene"),
    ],
)
def test_a_wrong_call_for_scenes_is_explained(project, arguments, message):
    project.append("CMakeLists.txt", f"weft_add_scenes({arguments})\n")
    assert message in " ".join(project.configure(succeeds=False).split())


def test_the_package_has_the_generators_version_and_suits_only_its_major(project):
    major = int(weft.__version__.split(".")[0])
    suits = {
        f"{weft.__version__} EXACT": 1,
        f"{major}": 1,
        f"0.1...{major + 1}": 1,
        f"{major}.99": 0,
        f"{major + 1}": 0,
        "0.1": 0,
        f"0.1...<{major}": 0,
    }
    for request in suits:
        project.append(
            "CMakeLists.txt",
            f'find_package(Weft {request} QUIET PATHS "{CHECKOUT}" NO_DEFAULT_PATH)\n'
            f'message("{request}: ${{Weft_FOUND}}")\n',
        )
    lines = project.configure().splitlines()
    assert [line for line in lines if not line.startswith("--")] == [f"{k}: {v}" for k, v in suits.items()]


def test_weft_dir_from_the_command_is_a_package(project, weft_bin):
    directory = run("weft", "cmake-dir", env=environment(weft_bin)).strip()
    project.write("get_weft.cmake", "find_package(Weft REQUIRED NO_DEFAULT_PATH)\n")
    project.configure(f"-DWeft_DIR={directory}")
