import os
import subprocess
import sys
from pathlib import Path

import pytest
from schema_samples import ARENA, ROOT

from weft import __version__


def run_module(*arguments, env=(), **streams):
    environment = {**os.environ, "PYTHONPATH": str(ROOT / "codegen"), **dict(env)}
    return subprocess.run([sys.executable, "-m", "weft", *arguments], env=environment, check=False, **streams)


def contents(directory):
    return {path.name: path.read_bytes() for path in Path(directory).iterdir()}


def test_version(weft):
    assert weft("--version") == (0, f"weft {__version__}\n", "")


@pytest.mark.parametrize("call", ["", "frobnicate", "generate game.yaml", "explain game.yaml --format png"])
def test_a_wrong_call_exits_with_2(weft, call):
    status, _, errors = weft(*call.split())
    assert status == 2
    assert errors.startswith("usage: weft")


def test_check_is_silent_for_a_good_schema(weft):
    assert weft("check", ARENA) == (0, "", "")


def test_a_cache_that_another_schema_filled_changes_no_output(weft, tmp_path):
    cache, reference = tmp_path / "cache", ROOT / "schema" / "reference.yaml"
    assert weft("generate", ARENA, "--out", tmp_path / "other", "--cache", cache)[0] == 0
    assert contents(cache)
    assert weft("generate", reference, "--out", tmp_path / "cached", "--cache", cache)[0] == 0
    assert contents(tmp_path / "cached") == contents(ROOT / "generated")


def test_a_missing_schema_is_named(weft, tmp_path):
    missing = tmp_path / "gone.yaml"
    assert weft("check", missing) == (1, "", f"{missing}: error: No such file or directory\n")


def test_generate_writes_exactly_two_files(weft, tmp_path):
    assert weft("generate", ARENA, "--out", tmp_path / "new" / "dir") == (0, "", "")
    assert sorted(contents(tmp_path / "new" / "dir")) == ["arena.weft.c", "arena.weft.h"]


def test_output_depends_on_neither_hash_seed_nor_locale_nor_directory(write):
    text = ARENA.read_text(encoding="utf-8").replace("small", "petite arène")
    for seed, locale in ("1", "C.UTF-8"), ("2", "C"):
        env = {"PYTHONHASHSEED": seed, "LC_ALL": locale, "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
        run_module("generate", write(text, f"in{seed}/game.yaml"), "--out", seed, env=env).check_returncode()
    assert contents("1") == contents("2")
    assert "arène".encode() in contents("2")["game.weft.h"]


def test_unchanged_output_is_still_made_newer_than_its_inputs(weft, write):
    weft("generate", write("groups: A"), "--out", "out")
    os.utime("out/game.weft.h", (0, 0))
    weft("generate", "game.yaml", "--out", "out")
    assert Path("out/game.weft.h").stat().st_mtime > 0


def test_a_bad_schema_writes_nothing(weft, write):
    weft("generate", write("groups: HitBox"), "--out", "out", "--depfile", "out/game.d")
    before = contents("out")
    write("groups: [HitBox, hit_box]")
    for out in "out", "fresh":
        status, output, errors = weft("generate", "game.yaml", "--out", out, "--depfile", "out/game.d")
        assert (status, output) == (1, "")
        assert errors.startswith("game.yaml:1:18: error:")
    assert contents("out") == before
    assert not Path("fresh").exists()


def test_a_failed_write_replaces_nothing(weft, write):
    weft("generate", write("groups: A"), "--out", "out")
    before = contents("out")
    status, _, errors = weft("generate", write("groups: B"), "--out", "out", "--depfile", "game.yaml/game.d")
    assert (status, errors) == (1, "game.yaml: error: File exists\n")
    assert contents("out") == before


def test_the_depfile_lists_all_that_was_read_in_makes_escaping(weft, write):
    write("", "a b#c$d.yaml")
    weft("generate", write("imports: 'a b#c$d.yaml'"), "--out", "my out", "--depfile", "game.d")
    rule, *empty_rules = Path("game.d").read_text().rstrip().split("\n\n")
    targets, *inputs = rule.split(" \\\n  ")
    assert targets == "my\\ out/game.weft.h my\\ out/game.weft.c:"
    assert inputs[:2] == ["game.yaml", "a\\ b\\#c$$d.yaml"]
    assert empty_rules == [f"{name}:" for name in inputs]
    assert any(name.endswith("/weft/checks/systems.py") for name in inputs)
    assert any("/weft/emit/templates/" in name for name in inputs)


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_errors_are_coloured_on_a_terminal(write, no_color, coloured):
    pty = pytest.importorskip("pty")
    screen, terminal = pty.openpty()
    result = run_module(
        "check", write("typo: 1"), env={"TERM": "xterm", "NO_COLOR": no_color}, stderr=terminal
    )
    shown = os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)
    assert result.returncode == 1
    assert b"unknown key 'typo'" in shown
    assert (b"\x1b[1;31merror:" in shown) is coloured


def test_a_closed_pipe_gives_no_traceback():
    reader, writer = os.pipe()
    os.close(reader)
    result = run_module("explain", ARENA, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert result.stderr == b""


def test_new_prints_a_directory_that_the_outputs_encoding_lacks(tmp_path):
    directory = tmp_path / "игра $1"
    result = run_module("new", directory, env={"PYTHONIOENCODING": "cp1252"}, capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")
    assert os.fsencode(f"cd '{directory}'") in result.stdout
