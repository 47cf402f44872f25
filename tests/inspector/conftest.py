"""Real games, and a real `weft inspect` for each test.

WEFT_TEST_PUPPET may give the command of a puppet that is built already, such as one to run under Wine.
"""

import fcntl
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from inspector_client import CHECKOUT, Client, Processes, Puppet


@pytest.fixture(scope="session")
def programs(tmp_path_factory):
    """The directory of a Debug build of tests/runtime/inspector, which pytest's workers share."""
    base = tmp_path_factory.getbasetemp()
    build = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "inspector-build"
    options = [
        "-DCMAKE_BUILD_TYPE=Debug",
        "-DWEFT_ONLY=tests/runtime/inspector",
        f"-DWEFT_PYTHON={sys.executable}",
    ]
    with build.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not build.exists():
            subprocess.run(["cmake", "-S", CHECKOUT, "-B", build, "-G", "Ninja", *options], check=True)
        subprocess.run(
            [
                "ninja",
                "-C",
                build,
                "-j2",
                "inspector_puppet",
                "inspector_debugged",
                "inspector_speller",
                "inspector_viewer",
                "inspector_host",
            ],
            check=True,
        )
    return build / "tests/runtime/inspector"


@pytest.fixture(scope="session")
def puppet_command(request):
    given = shlex.split(os.getenv("WEFT_TEST_PUPPET", ""))
    return given or [str(request.getfixturevalue("programs") / "inspector_puppet")]


@pytest.fixture(scope="session")
def scene(puppet_command):
    return Path(puppet_command[-1]).with_name("prefabs.scene")


@pytest.fixture
def processes(tmp_path):
    with Processes(tmp_path / "my games") as started:
        yield started


@pytest.fixture
def start_game(processes, puppet_command, scene):
    return lambda entities=200: processes.start(*puppet_command, entities, scene)


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    with Processes(tmp_path_factory.mktemp("inspector") / "my games") as started:
        yield started, Client(started)


@pytest.fixture
def make_game(shared_server, puppet_command, scene):
    """Gives a paused game. One server serves a module's games in turn, as after a restart."""
    started, client = shared_server
    puppets = []

    def make(entities=200):
        puppets.append(Puppet(client, started.start(*puppet_command, entities, scene)))
        return puppets[-1]

    yield make
    for puppet in puppets:
        puppet.quit()


@pytest.fixture
def game(make_game):
    return make_game()
