import os
import signal
import subprocess

import pytest
from live import Process, Project, wine_environment


@pytest.fixture(scope="session", autouse=True)
def interruptible_children():
    """A shell's background job ignores SIGINT, and so would the programs that these tests interrupt."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def display():
    """An X server of the tests' own, for SDL's windows and Wine's."""
    server = Process("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "800x600x24")
    while not (number := server.read_until("")[-1].strip()).isdigit():
        pass
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DISPLAY", f":{number}")
        patch.setenv("SDL_VIDEODRIVER", "x11")
        patch.setenv("SDL_RENDER_DRIVER", "software")
        yield
    server.end(signal.SIGTERM)


@pytest.fixture(scope="session")
def linux_project(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("linux"), windows=False)


@pytest.fixture(scope="session")
def windows_project(tmp_path_factory, display):
    prefix = tmp_path_factory.mktemp("wine")
    with pytest.MonkeyPatch.context() as patch:
        for name, value in wine_environment(prefix).items():
            patch.setenv(name, value)
        # Started by a test, Wine's services would hold its output open.
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "check": True}
        subprocess.run(["wineserver", "--persistent"], **quiet)
        try:
            subprocess.run(["wine", "wineboot"], env=os.environ | {"DISPLAY": ""}, **quiet)
            yield Project(tmp_path_factory.mktemp("windows"), windows=True)
        finally:
            subprocess.run(["wineserver", "--kill"], check=False)


def lend(project):
    project.build()
    yield project
    project.reset()


@pytest.fixture
def linux(linux_project):
    yield from lend(linux_project)


@pytest.fixture(params=["linux", "windows"])
def project(request):
    yield from lend(request.getfixturevalue(f"{request.param}_project"))
