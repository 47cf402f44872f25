"""The Conan recipe, with a cache of its own and no remote."""

import shutil

from user_project import CHECKOUT, HERE, PROJECT_OUTPUT, Project, copy_weft, environment, run

from weft import __version__


def test_a_project_builds_from_the_package_alone(tmp_path):
    env = environment() | {"CONAN_HOME": str(tmp_path / "conan home")}
    source = copy_weft(tmp_path / "source")
    shutil.copy(CHECKOUT / "conanfile.py", source)
    run("conan", "profile", "detect", env=env)
    assert f"weft/{__version__}: Created package" in run("conan", "create", source, "--no-remote", env=env)
    shutil.rmtree(source)

    project = Project(tmp_path)
    shutil.copy(HERE / "routes/conanfile.txt", project.source)
    debug = ["--settings", "build_type=Debug"]
    run("conan", "install", project.source, "--output-folder", project.binary, "--no-remote", *debug, env=env)
    project.configure("--toolchain", project.binary / "conan_toolchain.cmake", "-DCMAKE_BUILD_TYPE=Debug")
    assert f"Weft_DIR:PATH={env['CONAN_HOME']}" in (project.binary / "CMakeCache.txt").read_text()
    project.build()
    assert project.play() == PROJECT_OUTPUT
