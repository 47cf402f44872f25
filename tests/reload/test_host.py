"""A running game takes up new builds, on Linux and as a Windows program under Wine."""

import re
import signal

from live import Game, run

RELOADED, KEPT = "weft: reloaded\n", "weft: the old code goes on\n"


def ship(text):
    return f"#2 {text}"


def test_edits_to_code_and_schema_take_effect_in_the_same_window(project):
    game, watcher = project.play(), project.watch()
    game.shows(frame=1, binds=1, window=1, ship=ship("Position{x: 1, y: 500} Health{hp: 1}"))

    def save(*edits, result="weft: built"):
        for edit in edits:
            project.edit(*edit)
            printed = "".join(watcher.read_until("waiting for a change"))
        assert result in printed
        game.step()
        return printed

    save(("systems.c", "+= 1", "+= 10"))
    assert game.messages == RELOADED
    game.shows(ship=ship("Position{x: 11, y: 500} Health{hp: 2}"))

    assert "error" in save(("systems.c", "+= 10", "+= ten"), result="weft: the build failed")
    game.shows(binds=2, ship=ship("Position{x: 21, y: 500} Health{hp: 3}"))

    # Two floats are swapped, a field is added and another is renamed. rules.c is in a static library.
    schema = (project.source / "game.yaml").read_text()
    changed = schema.replace("x: f32, y: f32", "y: f32, x: f32").replace(
        "{hp: i32}", "{armour: {type: u8, default: 3}, points: {type: i64, renamed_from: hp}}"
    )
    save(("game.yaml", schema, changed), ("rules.c", "hp += 1", "points += 100"), ("systems.c", "ten", "5"))
    game.shows(ship=ship("Position{y: 500, x: 26} Health{armour: 3, points: 103}"))

    assert "unknown type" in save(("game.yaml", "y: f32", "y: f33"), result="weft: the build failed")
    game.shows(frame=5, calls=5, window=1, entities=50001, binds=3, own_frames=2)
    assert watcher.end(signal.SIGINT) == 0
    assert game.end() == 0
    game.read_until("stopped after 5 frames")


def test_new_code_with_no_place_for_some_data_is_refused_once_and_a_better_build_is_taken(project):
    game = project.play()
    project.edit("game.yaml", "hp: i32", "points: i32")
    project.edit("rules.c", "hp += 1", "points += 100")
    project.build()
    game.step()
    assert re.fullmatch(rf"weft: cannot reload: the running game holds Health\.hp, .*\n{KEPT}", game.messages)
    game.step()
    assert game.messages == ""
    game.shows(binds=1, ship=ship("Position{x: 3, y: 500} Health{hp: 3}"))

    project.edit("game.yaml", "points: i32", "points: {type: i32, renamed_from: hp}")
    project.build()
    game.step()
    game.shows(binds=2, ship=ship("Position{x: 4, y: 500} Health{points: 103}"))

    project.edit(
        "game.yaml",
        "points: {type: i32, renamed_from: hp}",
        "ticks: i32}}\n  Life: {fields: {left: {type: i64, renamed_from: Health.points}",
    )
    project.edit("rules.c", "points += 100", "ticks += 1")
    project.build()
    game.step()
    game.shows(binds=3, ship=ship("Position{x: 5, y: 500} Health{ticks: 1} Life{left: 103}"))


def test_a_modules_code_and_schema_are_reloaded_with_the_game(linux):
    game = linux.play()
    game.shows(wind=1)
    linux.edit("weather.c", "+= 1", "+= 10")
    linux.build()
    game.step()
    game.shows(binds=2, wind=11)

    linux.edit("weather.yaml", "{speed: i32}", "{gust: {type: i32, default: 100}, speed: i32}")
    linux.edit("weather.c", "+= 10", "+= it.wind->gust")
    linux.build()
    game.step()
    game.shows(binds=3, wind=111)


def test_old_code_stays_callable_and_new_code_reaches_all_of_a_static_library(project):
    game = project.play()
    project.edit("main.c", "return 1;", "return spare();")
    project.build()
    game.step()
    game.shows(version=42, first_version=1, calls=2, own_frames=1)


def two_builds(project):
    first = project.code.read_bytes()
    project.edit("main.c", "return 1;", "return 2;")
    project.build()
    second = project.code.read_bytes()
    project.code.write_bytes(first)
    return first, second


def test_a_half_written_or_missing_library_is_left_until_it_is_whole(project):
    _, second = two_builds(project)
    game = project.play()
    for length in (0, 10, len(second) // 2, len(second) - 1):
        project.code.write_bytes(second[:length])
        assert (game.step()["version"], game.messages) == (1, "")
    project.code.unlink()
    assert (game.step()["version"], game.messages) == (1, "")
    project.code.write_bytes(second)
    assert game.step()["version"] == 2


def test_a_library_that_cannot_load_is_named_and_the_game_goes_on(project):
    _, second = two_builds(project)
    game = project.play()
    project.code.write_bytes(bytes(64) + second[64:])
    assert game.step()["version"] == 1
    assert re.fullmatch(rf"weft: cannot load '.*game(\.exe)?\.code': \w.*\n{KEPT}", game.messages)


def test_200_reloads_in_quick_succession_are_each_taken_and_leave_no_files(project):
    builds = two_builds(project)
    game = project.play()
    for count in range(1, 201):
        project.code.write_bytes(builds[count % 2])
        assert game.step()["version"] == 1 + count % 2
    game.shows(binds=201, calls=201, ship=ship("Position{x: 201, y: 500} Health{hp: 201}"))
    if not project.runner:  # Windows keeps the file of a library that is mapped
        assert len(list(project.copies.iterdir())) == 1
    assert game.end() == 0
    assert not project.copies.exists()


def test_a_start_removes_the_copies_of_a_dead_run_and_no_other_file(project):
    first = project.play()
    kept = [*project.copies.iterdir(), project.copies / "notes.txt"]
    kept[-1].write_text("mine")
    (project.copies / "99999996-0.code").write_text("left by a process that is gone")
    assert project.play().end() == 0
    assert sorted(project.copies.iterdir()) == sorted(kept)
    kept[-1].unlink()
    assert first.end() == 0


def test_the_ordinary_executable_has_no_loader_and_the_same_hashes(project):
    builds = two_builds(project)
    project.build("ordinary")
    ordinary = project.executable.with_stem("ordinary")
    assert b"weft_builds_open" in project.executable.read_bytes()
    assert not re.search(rb"weft_builds|weft_carry|weft_os_library|dlopen", ordinary.read_bytes())
    hot = project.play()
    plain = project.start(*project.runner, ordinary, kind=type(hot))
    hashes = set()
    for frame in range(12):
        project.code.write_bytes(builds[frame // 3 % 2])
        assert hot.step()["hash"] == plain.step()["hash"]
        hashes.add(hot.state["hash"])
    assert (len(hashes), hot.state["binds"], plain.state["binds"]) == (12, 4, 1)
    for program in (ordinary, project.executable):
        assert run(*project.runner, program, "start", succeeds=False) == "cannot start\n"


def test_a_missing_function_is_named(linux):
    game = linux.play()
    linux.write("systems.c", "int nothing;\n")
    linux.build()
    game.step()
    assert re.fullmatch(rf"weft: cannot load .*undefined symbol: GameMove_system\n{KEPT}", game.messages)


def test_an_opaque_type_that_grows_in_its_header_is_refused(linux):
    game = linux.play()
    linux.edit("own_types.h", "[4]", "[5]")
    linux.build()
    assert game.step()["binds"] == 1
    assert (
        "Lookups.cache is an opaque `Cache`, which has 16 bytes in the running game and 20" in game.messages
    )


def test_a_game_with_no_game_main_or_no_code_says_so(linux):
    linux.edit("main.c", "GAME_MAIN(program)", "int main(void) { return !&program; }")
    linux.build()
    assert "it has no GAME_MAIN" in run(linux.executable, succeeds=False)
    linux.code.unlink()
    assert "game.code' is missing or incomplete" in run(linux.executable, succeeds=False)


def test_code_that_was_built_for_another_host_is_refused_before_that_host_is_linked(linux):
    game = linux.play()
    linux.edit("counter.c", "++calls", "calls += 2")
    linux.edit("main.c", "return 1;", "return 2;")
    linux.build("game_code")
    assert game.step()["version"] == 1
    assert "start the game again" in game.messages
    assert "finish the build" in run(linux.executable, succeeds=False)
    linux.build("game")
    linux.play().shows(version=2, calls=2)


def test_each_kind_of_library_keeps_its_state_in_a_cpp_game_with_awkward_flags(project):
    """awkward/CMakeLists.txt has the kinds and the flags."""
    folder, suffix = project.binary / "awkward", project.executable.suffix
    assert "warning" not in project.build("awkward", "awkward_code", "tool")
    run(*project.runner, folder / f"tool{suffix}")
    game = project.start(*project.runner, folder / f"awkward{suffix}", kind=Game)
    project.edit("awkward/main.cpp", "version=1", "version=2")
    project.build("awkward_code")
    game.step()
    game.shows(version=2, frame=2, own_frames=1, optind=7, caught=1, counts="2 2 2 2 2 2 2 2")
    if not project.runner:  # Windows has no way to share these between modules
        game.shows(inline_variable=2, inline_static=2, template_static=2)

    project.edit("my build/awkward/sources.cpp", "++calls", "calls += 2")
    project.build("awkward_code")
    game.step()
    assert "start the game again" in game.messages
    assert game.end() == 0


def test_a_snapshot_outlives_an_edit_to_code_but_not_one_to_the_layout(linux):
    taking = """
    GameSession *session = game_session_get(world);
    if (session->binds++ == 0)
        return;
    if (session->binds == 2) {
        session->snapshot = game_snapshot_create(world);
        game_snapshot_take(world, session->snapshot);
    } else {
        game_snapshot_restore(world, session->snapshot);
    }"""
    game = linux.play()
    linux.edit("game.yaml", "binds: i32", "binds: i32, snapshot: Window")
    linux.edit("main.c", "game_session_get(world)->binds++;", taking)
    linux.build()
    game.step()
    game.step()
    linux.edit("systems.c", "+= 1", "+= 10")
    linux.build()
    game.step()
    game.shows(ship=ship("Position{x: 11, y: 500} Health{hp: 2}"))
    linux.edit("game.yaml", "x: f32, y: f32", "y: f32, x: f32")
    linux.build()
    game.step()
    assert "cannot restore a snapshot that was made for another schema" in game.messages
    game.shows(ship=ship("Position{y: 500, x: 21} Health{hp: 3}"))


def test_gdb_stops_in_the_new_code(linux, tmp_path):
    """One breakpoint is set before the reloads, and one after them."""
    first = linux.code.read_bytes()
    lines = []
    for step in (20, 30):
        body = f"    int step = {step};\n    it.health->hp += step;\n"
        linux.write("rules.c", f'#include "game.weft.h"\nGAME_SYSTEM(Heal, it)\n{{\n{body}}}\n')
        linux.build()
        (tmp_path / f"{step}").write_bytes(linux.code.read_bytes())
        lines += [f"shell cp '{tmp_path}/{step}' '{linux.code}'", "continue", "print step"]
    linux.code.write_bytes(first)
    (tmp_path / "input").write_text("\n" * 10)
    lines = ["set breakpoint pending on", "break rules.c:5", f"run < '{tmp_path}/input'", *lines]
    lines += ["delete", "break version", "continue", "backtrace", "kill"]
    (tmp_path / "script").write_text("\n".join(lines) + "\n")
    printed = run("gdb", "-nx", "-batch", "-x", tmp_path / "script", linux.executable)
    assert re.findall(r"(?m)^\$\d = (\d+)", printed) == ["20", "30"]
    assert re.search(r"#0 +version \(\) at .*main\.c:\d+\n#1 .* in frame ", printed)
    assert "No such file" not in printed
