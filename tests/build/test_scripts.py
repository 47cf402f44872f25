"""How scripts/ gets missing packages, on a PATH of stand-ins that install nothing."""

import shutil
import sys

import pytest
from user_project import CHECKOUT, run


def add_program(directory, name, script):
    directory.mkdir(exist_ok=True)
    (directory / name).write_text(f"#!/bin/sh\n{script}\n")
    (directory / name).chmod(0o755)


@pytest.fixture
def tools(tmp_path):
    directory = tmp_path / "bin"
    add_program(directory, "sudo", 'exec "$@"')
    for tool in ("bash", "dirname", "env", "getconf", "id", "sed", "sort"):
        (directory / tool).symlink_to(shutil.which(tool))
    return directory


def require(packages, *path):
    script = f'set -e; source "$0"; require_packages {packages}; echo "using $python"'
    return run(
        "bash", "-c", script, CHECKOUT / "scripts" / "common.sh", env={"PATH": ":".join(map(str, path))}
    )


def test_with_apt_only_missing_packages_are_announced_and_then_installed(tools):
    add_program(tools, "dpkg", "")
    add_program(tools, "apt-get", 'echo "apt-get $*"')
    add_program(tools, "cmake", "")
    assert require("cmake ninja-build", tools).splitlines()[:3] == [
        "Installing with apt-get: ninja-build",
        "apt-get update -q",
        "apt-get install -y -q --no-install-recommends ninja-build",
    ]


@pytest.mark.parametrize(("script", "package"), [("test", "libcmocka-dev"), ("demo", "libsdl2-dev")])
def test_without_apt_missing_packages_are_listed(tools, script, package):
    add_program(tools, "cmake", "")
    listed = run(CHECKOUT / "scripts" / script, env={"PATH": str(tools)}, succeeds=False).split()
    assert {package, "ninja-build", "python3-jinja2"} <= set(listed)
    assert "cmake" not in listed


def test_a_python_without_the_modules_is_passed_over(tools, tmp_path):
    add_program(tools, "python3", f'exec "{sys.executable}" -S "$@"')
    add_program(tmp_path / "later", "python3", f'exec "{sys.executable}" "$@"')
    assert require("python3-jinja2", tools, tmp_path / "later") == f"using {tmp_path}/later/python3\n"


def test_an_unknown_stage_is_named():
    assert "no stage 'natvie'" in run(CHECKOUT / "scripts" / "test", "natvie", succeeds=False)


def test_a_relative_build_directory_is_taken_from_where_the_script_is_called(tools, tmp_path):
    script = 'source "$0"; echo "$build_root"'
    env = {"PATH": str(tools), "WEFT_BUILD_DIR": "my build"}
    printed = run("bash", "-c", script, CHECKOUT / "scripts" / "common.sh", cwd=tmp_path, env=env)
    assert printed == f"{tmp_path}/my build\n"
