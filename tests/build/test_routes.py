"""Each way of getting Weft builds and runs a project outside the checkout."""

import shutil

import pytest
from user_project import (
    MAKE,
    NINJA,
    PROJECT_OUTPUT,
    STARTER_OUTPUT,
    Project,
    copy_weft,
    environment,
    files_under,
    run,
)

OFFLINE = ["--no-index", "--no-build-isolation", "--no-cache-dir", "--disable-pip-version-check"]


@pytest.fixture
def venv_bin(make_venv):
    pytest.importorskip("setuptools", minversion="64")
    return make_venv("jinja2", "markupsafe", "yaml", "pip", "setuptools", "wheel")


def pip(venv_bin, command, *arguments):
    run(venv_bin / "python", "-m", "pip", command, *OFFLINE, *arguments)


@pytest.fixture(scope="module")
def moved_prefix(tmp_path_factory):
    """An installation, moved, whose source and build are gone."""
    top = tmp_path_factory.mktemp("install")
    source = copy_weft(top / "source")
    run("cmake", "-S", source, "-B", source / "build", "-DWEFT_DEVELOP=OFF")
    run("cmake", "--install", source / "build", "--prefix", top / "first")
    shutil.rmtree(source)
    return (top / "first").rename(top / "moved [prefix]")


def test_a_wheel_alone_starts_a_project_that_builds_with_no_flags(tmp_path, venv_bin):
    source = copy_weft(tmp_path / "source")
    pip(venv_bin, "wheel", "--no-deps", "--wheel-dir", tmp_path, source)
    shutil.rmtree(source)
    (wheel,) = tmp_path.glob("weft_ecs-*-py3-none-any.whl")
    pip(venv_bin, "install", wheel)

    game = tmp_path / "new game"
    run(venv_bin / "weft", "new", game)
    run("cmake", "-B", "build", cwd=game)
    run("cmake", "--build", "build", "--parallel", "2", cwd=game)
    assert run(game / "build" / "game") == STARTER_OUTPUT
    assert f"WEFT_PYTHON:STRING={venv_bin}/python3" in (game / "build" / "CMakeCache.txt").read_text()


def test_pip_from_git_lets_find_package_find_it_through_path(tmp_path, venv_bin, repository):
    pip(venv_bin, "install", f"git+{repository.as_uri()}")
    project = Project(tmp_path)
    project.configure(env=environment(venv_bin))
    project.build()
    assert project.play() == PROJECT_OUTPUT

    # As on Windows, where the command is in Scripts and that alone is on PATH.
    scripts = venv_bin.parent / "Scripts"
    (venv_bin / "weft").rename(scripts / "weft")
    shutil.rmtree(project.binary)
    project.configure(env=environment(scripts))
    assert f"Weft_DIR:PATH={scripts}/" in (project.binary / "CMakeCache.txt").read_text()


@pytest.mark.parametrize("generator", [NINJA, MAKE])
def test_an_installation_works_after_it_is_moved_and_is_not_written_to(tmp_path, moved_prefix, generator):
    installed = files_under(moved_prefix)
    project = Project(tmp_path)
    project.configure(f"-DCMAKE_PREFIX_PATH={moved_prefix}", generator=generator)
    project.build()
    assert project.play() == PROJECT_OUTPUT
    assert files_under(moved_prefix) == installed


@pytest.mark.parametrize("generator", [NINJA, MAKE])
def test_fetch_content_builds_the_library_and_installs_nothing(tmp_path, repository, generator):
    project = Project(tmp_path, "fetch_content")
    project.configure(f"-DWEFT_URL={repository.as_uri()}", generator=generator)
    project.build()
    assert project.play() == PROJECT_OUTPUT
    assert run("git", "status", "--porcelain", cwd=project.binary / "_deps" / "weft-src") == ""
    run("cmake", "--install", project.binary, "--prefix", tmp_path / "prefix")
    assert not (tmp_path / "prefix").exists()
