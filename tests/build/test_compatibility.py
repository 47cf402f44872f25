"""What was written for a release, or saved by it, works with the present code. Keep these for good."""

import shutil
import sys

import pytest
from releases import RELEASES, extract
from user_project import CHECKOUT, HERE, run

each_release = pytest.mark.parametrize("version", RELEASES)


@each_release
def test_its_examples_build_and_pass(tmp_path, version):
    source, build = extract(version, tmp_path / "source"), tmp_path / "build"
    # The release's examples, expected output and warnings stay. Weft itself is replaced.
    for directory in ("runtime", "codegen"):
        shutil.rmtree(source / directory)
        shutil.copytree(CHECKOUT / directory, source / directory)
    for file in (CHECKOUT / "cmake").glob("*.*"):
        shutil.copy(file, source / "cmake")
    options = ["-DWEFT_ONLY=examples", "-DCMAKE_BUILD_TYPE=None", f"-DWEFT_PYTHON={sys.executable}"]
    run("cmake", "-S", source, "-B", build, "-G", "Ninja", *options)
    run("cmake", "--build", build, "--parallel", "2")
    assert run("ctest", "--test-dir", build, "--output-on-failure").count("Passed") >= 15


def build_saver(weft, directory):
    """Builds saver/ by the documented route without CMake."""
    shutil.copytree(HERE / "saver", directory)
    for command in (["runtime", "--out", "weft"], ["generate", "game.yaml", "--out", "."]):
        run(sys.executable, weft / "cmake" / "run_weft.py", *command, cwd=directory)
    run(
        "sh",
        "-c",
        "cc -std=c11 -pthread -ffp-contract=off -Iweft/include *.c weft/src/*.c -o saver",
        cwd=directory,
    )
    return directory / "saver"


@each_release
def test_its_saves_load_with_the_same_hash_and_go_on_alike(tmp_path, version):
    old = build_saver(extract(version, tmp_path / "release"), tmp_path / "old")
    new = build_saver(CHECKOUT, tmp_path / "new")
    reports = set()
    for seed in "12345":
        expected = run(old, "play", seed, tmp_path / "old.save")
        assert run(new, "load", seed, tmp_path / "old.save") == expected
        assert run(new, "play", seed, tmp_path / "new.save") == expected
        reports.add(expected)
    assert len(reports) == 5
