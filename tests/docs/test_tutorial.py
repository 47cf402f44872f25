"""Follows the tutorial from an empty directory, typing only what it shows."""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from inspector_client import Client, Processes, until
from live import Process
from manual import ROOT, blocks, read

PAGE = read(ROOT / "docs" / "guide" / "tutorial.md")
INSPECTING, RELOADING = (
    [line.removeprefix("$ ") for line in block.text.splitlines()]
    for block in blocks(PAGE)
    if block.language == "console"
)
FINISHED = ROOT / "examples" / "tutorial"


class Terminal:
    def __init__(self, home):
        tools = home / "bin"
        tools.mkdir()
        (tools / "weft").symlink_to(ROOT / "cmake" / "run_weft.py")
        path = os.pathsep.join([str(tools), str(Path(sys.executable).parent), os.environ["PATH"]])
        self.environment = os.environ | {"PATH": path, "CMAKE_BUILD_PARALLEL_LEVEL": "2"}
        self.games = home / "games"
        self.environment["WEFT_INSPECTOR_DIR"] = str(self.games)
        self.directory = home

    def type(self, commands):
        """Returns what they printed, and keeps the directory that they end in."""
        script = " && ".join([*commands.splitlines(), "pwd"])
        result = subprocess.run(
            ["sh", "-c", script], cwd=self.directory, env=self.environment, text=True, capture_output=True
        )
        assert result.returncode == 0, commands + result.stdout + result.stderr
        *printed, directory = result.stdout.splitlines(keepends=True)
        self.directory = Path(directory.rstrip("\n"))
        return "".join(printed)


@pytest.fixture(scope="module")
def terminal(tmp_path_factory):
    """In the project, after the steps whose commands end by themselves. Each must print what is shown."""
    terminal = Terminal(tmp_path_factory.mktemp("home"))
    printed = ""
    for block in blocks(PAGE):
        if block.source:
            (terminal.directory / Path(block.source).name).write_text(block.text)
        elif block.language == "sh":
            printed = terminal.type(block.text)
        elif block.language != "console":  # which runs until it is stopped
            assert printed.endswith("\n" + block.text), f"line {block.line}:\n{printed}"
    return terminal


@pytest.fixture
def leave_running(terminal):
    started = []

    def start(command):
        options = {"cwd": terminal.directory, "env": terminal.environment, "start_new_session": True}
        started.append(Process("sh", "-c", command, **options))
        return started[-1]

    yield start
    for process in started:
        os.killpg(process.popen.pid, signal.SIGKILL)
        process.end()


@pytest.fixture
def inspector(terminal):
    """`weft inspect`, with what its page would ask."""
    with Processes(terminal.games) as processes:
        yield Client(processes)


def pause_before_a_round(inspector):
    """Returns the ship. However long the test took to get here, the same turns follow."""
    inspector.state("connected")
    inspector("pause", paused=True)
    inspector("edit", op="set", entity=None, path="Round.over", value=True)
    until(lambda: not inspector.values(None)["Round"]["over"])
    (ship,) = inspector.labels(all=["Ship"])
    return ship


def test_the_steps_give_the_finished_game(terminal):
    for path in [*FINISHED.glob("*.[ch]"), *FINISHED.glob("*.yaml")]:
        assert read(terminal.directory / path.name) == read(path)
    assert terminal.type("printf 'dddwaa\\nawaaaw...\\n' | build/game") == read(FINISHED / "expected.txt")


def test_the_inspector_edits_rewinds_and_names_the_system(inspector, leave_running):
    play, inspect = INSPECTING
    assert inspect == "weft inspect"
    demo = leave_running(play)
    ship = pause_before_a_round(inspector)

    inspector("edit", op="set", entity=ship, path="Glyph.symbol", value="@")
    at_first = demo.read_until("@")[-1]

    first = inspector("record", on=True, budget=1 << 24)["frame"]
    inspector("step", frames=3)
    until(lambda: inspector("status")["game"]["frame"] == first + 3)
    demo.read_until("|  @        |")
    inspector("seek", frame=first)
    demo.read_until(at_first)

    frames = inspector.ready("changes", entity=ship, count=10)["frames"]
    changes = [(change["path"], change["system"]) for frame in frames for change in frame["changes"]]
    assert changes == [("Position.x", "Steer")] * 3


def test_each_edit_takes_effect_in_the_running_game(terminal, inspector, leave_running):
    watch, play = RELOADING
    watcher = leave_running(watch)
    while "waiting for a change" not in watcher.read_until("")[-1]:
        pass  # line by line, as a whole first build may outlast one wait
    demo = leave_running(play)
    ship = pause_before_a_round(inspector)
    rows = iter(re.findall(r"^\| In `(.*?)`(.*)", PAGE, re.M))

    def save(old, new, as_written):
        name, row = next(rows)
        assert as_written in row
        path = terminal.directory / name
        assert old in read(path)
        path.write_text(read(path).replace(old, new))
        return "".join(watcher.read_until("waiting for a change"))

    save("-----------", "===========", "`=`")
    demo.read_until("+===========+")

    glyph = "{symbol: char, bold: bool}"
    save("{symbol: char}", glyph, glyph)
    demo.read_until("weft: reloaded")
    until(lambda: inspector("status").get("game") and "'bold'" in str(inspector("schema")))
    assert inspector.values(ship)["Glyph"] == {"symbol": ord("A"), "bold": False}

    printed = save("symbol: V", "symbol: M", "`V` to `M`")
    assert "Packing level.scene" in printed
    assert not re.search("Building|Linking", printed)
    inspector("pause", paused=False)
    demo.read_until("| M      M  |")

    assert "error" in save("usleep(700000);", "usleep(700000)", "syntax error")
    failed_at = inspector("status")["game"]["frame"]
    until(lambda: inspector("status")["game"]["frame"] > failed_at)
    assert next(rows, None) is None
