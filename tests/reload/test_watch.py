"""`weft watch`, on a project whose build only copies files."""

import os
import signal
import sys
import time
from pathlib import Path

import pytest
from live import WEFT, Process, run

from weft.cli import main
from weft.source_tree import SourceTree

DONE = "waiting for a change"
# If the file `overtake` is there, it is saved over the source after that has been read.
COPY = """
text=$(cat "$@")
if [ -f overtake ]; then cat overtake >"$1" && rm overtake && sleep 0.1; fi
echo "$text" >out.c
"""
LISTS = """
cmake_minimum_required(VERSION 3.21)
project(copies LANGUAGES NONE)
set(source "${CMAKE_SOURCE_DIR}/src/a.c")
set(table "${CMAKE_SOURCE_DIR}/my table.txt")
set(outside "${CMAKE_SOURCE_DIR}/../shared/b.yaml")
add_custom_command(OUTPUT out.c DEPENDS "${source}" "${outside}" "${table}" VERBATIM
    COMMAND sh "${CMAKE_SOURCE_DIR}/copy.sh" "${source}" "${outside}" "${table}")
add_custom_target(copies ALL DEPENDS out.c)
"""


@pytest.fixture
def root(tmp_path, request):
    files = {"game/CMakeLists.txt": LISTS, "game/copy.sh": COPY, "game/src/a.c": "a", "shared/b.yaml": "b"}
    files |= {"game/my table.txt": "", "game/.git/HEAD": ""}
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    run("cmake", "-B", "build", "-G", getattr(request, "param", "Ninja"), cwd=tmp_path / "game")
    return tmp_path / "game"


@pytest.fixture
def builds(root):
    """Waits for the watcher's next build, or for one with a certain result, and gives its result."""
    watcher = Process(*WEFT, "watch", "build", "--also", "../shared", cwd=root)

    def next_build(until=None):
        while True:
            watcher.read_until(DONE)
            result = (root / "build/out.c").read_text().strip()
            if until in (None, result):
                return result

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


def test_a_folder_that_is_moved_in_is_built_and_followed(root, builds):
    (root.parent / "new/deep").mkdir(parents=True)
    (root.parent / "new/a.c").write_text("older than the build ")
    os.utime(root.parent / "new/a.c", (1, 1))
    (root / "src").rename(root.parent / "old")
    (root.parent / "new").rename(root / "src")
    builds(until="older than the build b")
    (root / "src/a.c").write_text("edited ")
    builds(until="edited b")


@pytest.mark.parametrize(("linked", "edited"), [("src", "real/a.c"), ("src/a.c", "real")])
def test_what_is_behind_a_symbolic_link_is_followed(root, builds, linked, edited):
    (root / "up").symlink_to("..")
    (root / "loop").symlink_to("loop")
    (root / linked).rename(root.parent / "real")
    (root / linked).symlink_to(root.parent / "real")
    for text in ("once ", "twice "):
        (root.parent / edited).write_text(text)
        builds(until=text + "b")


@pytest.mark.parametrize("root", ["Ninja", "Unix Makefiles"], indirect=True)
def test_a_file_of_another_kind_builds_if_the_build_depends_on_it(root, builds):
    (root / "my table.txt").write_text("c")
    assert builds() == "abc"


def test_other_files_start_no_build(root, builds):
    for name in ("notes.txt", "quick.save", ".a.c.swp", ".#a.c", "a.c~", ".git/x.c", "build/game.weft.h"):
        (root / name).write_text("changed")
    time.sleep(0.2)
    (root / "src/a.c").write_text("next ")
    assert builds() == "next b"


def test_a_build_that_always_writes_among_the_sources_comes_to_rest(root, builds):
    with (root / "CMakeLists.txt").open("a") as lists:
        lists.write('add_custom_target(log ALL sh -c "echo . >>$0" "${CMAKE_SOURCE_DIR}/log" VERBATIM)')
    assert builds() == "ab"


def test_no_watch_is_spent_on_hidden_and_build_folders(root):
    (root / "src/library/.git").mkdir(parents=True)
    (root / "src/library/include").mkdir()
    assert SourceTree([root]).watches() == {
        root: False,
        root / "src": False,
        root / "src/library": False,
        root / "src/library/include": True,
    }


def test_many_folders_share_a_watch(root):
    for number in range(200):
        (root / f"src/{number}/.git").mkdir(parents=True)
    assert SourceTree([root]).watches() == {root: False, root / "src": True}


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


def test_a_sheet_is_packed_again_even_if_it_never_was_and_a_slip_keeps_the_old_file(tmp_path):
    weft = " ".join(f'"{word}"' for word in WEFT)
    (tmp_path / "CMakeLists.txt").write_text(f"""
cmake_minimum_required(VERSION 3.21)
project(rules LANGUAGES NONE)
set(out "${{CMAKE_BINARY_DIR}}/rules.scene")
set(sources "${{CMAKE_SOURCE_DIR}}/game.yaml" "${{CMAKE_SOURCE_DIR}}/rules.scene.yaml")
add_custom_command(OUTPUT "${{out}}" DEPENDS ${{sources}} DEPFILE "${{out}}.d" VERBATIM
    COMMAND {weft} pack ${{sources}} --out "${{out}}" --depfile "${{out}}.d" --no-empty-rules)
add_custom_target(rules ALL DEPENDS "${{out}}")
""")
    (tmp_path / "game.yaml").write_text("tables: {Item: {fields: {price: i32}}}")
    (tmp_path / "rules.scene.yaml").write_text("tables: {Item: my items.csv}")
    sheet, packed = tmp_path / "my items.csv", tmp_path / "build/rules.scene"
    sheet.write_text("key,price\nwood,dear")
    run("cmake", "-B", "build", "-G", "Ninja", cwd=tmp_path)
    watcher = Process(*WEFT, "watch", "build", cwd=tmp_path)
    watcher.read_until("the build failed")
    for text, result, key in (
        ("wood,1", "built;", b"wood"),
        ("iron,2", "built;", b"iron"),
        ("gold,x", "failed;", b"iron"),
    ):
        sheet.write_text(f"key,price\n{text}")
        watcher.read_until(result)
        assert key in packed.read_bytes()
    assert watcher.end(signal.SIGINT) == 0
