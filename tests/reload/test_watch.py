"""`weft watch`, on a project whose build only copies files."""

import signal
import sys
from pathlib import Path

import pytest
from live import WEFT, Process, run

from weft.cli import main
from weft.commands.watch import is_source

DONE = "waiting for a change"
# If the file `overtake` is there, it is saved over the source after that has been read.
COPY = """
text=$(cat "$1" "$2")
if [ -f overtake ]; then cat overtake >"$1" && rm overtake && sleep 0.1; fi
echo "$text" >out.c
"""
LISTS = """
cmake_minimum_required(VERSION 3.21)
project(copies LANGUAGES NONE)
set(source "${CMAKE_SOURCE_DIR}/src/a.c")
set(outside "${CMAKE_SOURCE_DIR}/../shared/b.yaml")
add_custom_command(OUTPUT out.c DEPENDS "${source}" "${outside}" VERBATIM
    COMMAND sh "${CMAKE_SOURCE_DIR}/copy.sh" "${source}" "${outside}")
add_custom_target(copies ALL DEPENDS out.c)
"""


@pytest.fixture
def root(tmp_path):
    files = {"game/CMakeLists.txt": LISTS, "game/copy.sh": COPY, "game/src/a.c": "a", "shared/b.yaml": "b"}
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    run("cmake", "-B", "build", "-G", "Ninja", cwd=tmp_path / "game")
    return tmp_path / "game"


@pytest.fixture
def builds(root):
    """Waits for the watcher's next build, and gives its result."""
    watcher = Process(*WEFT, "watch", "build", "--also", "../shared", cwd=root)

    def next_build():
        watcher.read_until(DONE)
        return (root / "build/out.c").read_text().strip()

    assert next_build() == "ab"
    yield next_build
    assert watcher.end(signal.SIGINT) == 0


def test_each_way_of_saving_builds(root, builds):
    source = root / "src/a.c"
    source.write_text("in place ")
    assert builds() == "in place b"
    (root / "src/a.c.tmp").write_text("renamed over ")
    (root / "src/a.c.tmp").replace(source)
    assert builds() == "renamed over b"
    source.rename(root / "src/a.c~")
    source.write_text("after a backup ")
    assert builds() == "after a backup b"
    (root.parent / "shared/b.yaml").write_text("outside")
    assert builds() == "after a backup outside"


def test_a_file_that_is_saved_while_it_is_compiled_is_built_again(root, builds):
    (root / "build/overtake").write_text("second ")
    (root / "src/a.c").write_text("first ")
    assert builds() == "second b"


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("main.c", True),
        ("levels/one.scene.yaml", True),
        ("engine/CMakeLists.txt", True),
        ("notes.txt", False),
        ("quick.save", False),
        (".main.c.swp", False),
        (".#main.c", False),
        ("main.c~", False),
        (".git/hooks/x.c", False),
        ("build/game_ecs.weft/game.weft.h", False),
    ],
)
def test_only_sources_count(tmp_path, name, expected):
    (tmp_path / "build").mkdir()
    (tmp_path / "build/CMakeCache.txt").touch()
    assert is_source(tmp_path / name, tmp_path) == expected


def test_a_folder_that_is_no_build_is_named(tmp_path, capsys):
    assert main(["watch", str(tmp_path)]) == 1
    assert capsys.readouterr().err.startswith(f"{tmp_path}: error: is not a CMake build directory")


def test_a_missing_folder_is_named(root, capsys):
    assert main(["watch", str(root / "build"), "--also", "nowhere"]) == 1
    assert capsys.readouterr().err == f"{Path('nowhere')}: error: is not a directory\n"


def test_without_watchdog_it_says_what_to_install(root):
    printed = run(sys.executable, "-S", *WEFT[1:], "watch", root / "build", succeeds=False)
    assert "-m pip install watchdog" in printed
    assert "Traceback" not in printed
