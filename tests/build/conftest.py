import importlib.util
import sys
import venv
from pathlib import Path

import pytest
from user_project import CHECKOUT, Project, copy_weft, run


@pytest.fixture(scope="session")
def repository(tmp_path_factory):
    """A git repository of the working tree, with the branch main."""
    directory = copy_weft(tmp_path_factory.mktemp("repository"))
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    run("git", "init", "--initial-branch=main", cwd=directory)
    run("git", "add", ".", cwd=directory)
    run("git", *identity, "commit", "-m", "Weft", cwd=directory)
    return directory


@pytest.fixture(scope="session")
def weft_bin(tmp_path_factory):
    """A directory for PATH, whose `weft` is the checkout's."""
    directory = tmp_path_factory.mktemp("bin")
    (directory / "weft").symlink_to(CHECKOUT / "cmake" / "run_weft.py")
    return directory


@pytest.fixture
def project(tmp_path):
    """Not yet configured; its find_package finds the checkout."""
    project = Project(tmp_path)
    project.replace("get_weft.cmake", "REQUIRED", f'REQUIRED HINTS "{CHECKOUT}"')
    return project


@pytest.fixture
def make_venv(tmp_path):
    """Makes a virtual environment that has the named packages, with no download. Returns its bin/."""

    def make(*packages):
        directory = tmp_path / "my venv"
        venv.create(directory, symlinks=True)
        site = directory / "lib" / "python{}.{}".format(*sys.version_info) / "site-packages"
        homes = {str(Path(importlib.util.find_spec(package).origin).parent.parent) for package in packages}
        (site / "borrowed.pth").write_text("\n".join(homes))
        return directory / "bin"

    return make
