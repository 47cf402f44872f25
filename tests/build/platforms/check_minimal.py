"""musl, TinyCC, a system that Weft does not know, and ports."""

import pytest
from probe import PROBE, STRICT, build_with_cmake, build_with_one_command, play, report
from user_project import CHECKOUT, compiled_files, run

TCC = ["tcc", "-std=c11", "-Wall", "-Werror", "-o", "probe"]
UNKNOWN = ["-U__unix__", "-U__unix"]
NEITHER = ["-DWEFT_NO_THREADS", "-DWEFT_NO_FILES"]
PORT = ["-DWEFT_PORT", PROBE / "port.c"]


def test_musl(tmp_path):
    build_with_one_command(
        tmp_path, "musl-gcc", "-std=c11", "-static", "-pthread", *STRICT.split(), "-oprobe"
    )
    assert play(tmp_path, "./probe") == report()


@pytest.mark.parametrize(
    ("flags", "has_threads_and_files"),
    [([], True), (UNKNOWN, False), (NEITHER, False), (UNKNOWN + PORT, True), (PORT + NEITHER, False)],
    ids=["posix", "unknown", "neither", "port", "port_with_neither"],
)
def test_tinycc_with_one_command(tmp_path, flags, has_threads_and_files):
    build_with_one_command(tmp_path, *TCC, *flags)
    assert play(tmp_path, "./probe") == report(files=has_threads_and_files, threads=has_threads_and_files)


def test_tinycc_with_cmake(tmp_path):
    build_with_cmake(tmp_path, "-DWEFT_NO_FILES=ON", flags="-Wall -Werror", CC="tcc")
    assert play(tmp_path, "./probe") == report(files=False)


def test_tinycc_with_ninja_compiles_the_game_again_when_the_schema_changes(project):
    project.configure("-DCMAKE_C_COMPILER=tcc")
    project.build()
    project.append("game.yaml", "\ngroups: [Newcomers]\n")
    assert "main.c" in compiled_files(project.build())


def test_a_port_with_cmake(tmp_path):
    build_with_cmake(
        tmp_path,
        "-DWEFT_PORT=port.c",
        "-DWEFT_NO_THREADS=ON",
        flags=" ".join(["-std=c11", *UNKNOWN]),
        CC="tcc",
    )
    assert play(tmp_path, "./probe") == report(threads=False)


def test_a_missing_port_is_named(tmp_path):
    arguments = ["-S", PROBE, "-B", tmp_path, f"-DWeft_DIR={CHECKOUT}/cmake", "-DWEFT_PORT=prot.c"]
    assert f"{PROBE}/prot.c" in run("cmake", *arguments, succeeds=False)
