"""Follows the tutorial from an empty directory, typing only what it shows."""

import os
import subprocess
import sys
from pathlib import Path

from manual import ROOT, blocks, read

FINISHED = ROOT / "examples" / "tutorial"


class Terminal:
    def __init__(self, home):
        tools = home / "bin"
        tools.mkdir()
        (tools / "weft").symlink_to(ROOT / "cmake" / "run_weft.py")
        path = os.pathsep.join([str(tools), str(Path(sys.executable).parent), os.environ["PATH"]])
        self.environment = os.environ | {"PATH": path, "CMAKE_BUILD_PARALLEL_LEVEL": "2"}
        self.environment["WEFT_INSPECTOR_DIR"] = str(home / "games")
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


def test_each_step_prints_what_is_shown_and_the_last_gives_the_finished_game(tmp_path):
    terminal = Terminal(tmp_path)
    printed = ""
    for block in blocks(read(ROOT / "docs" / "guide" / "tutorial.md")):
        if block.source:
            (terminal.directory / Path(block.source).name).write_text(block.text)
        elif block.language == "sh":
            printed = terminal.type(block.text)
        elif block.language != "console":  # which runs until it is stopped
            assert printed.endswith("\n" + block.text), f"line {block.line}:\n{printed}"

    for path in [*FINISHED.glob("*.[ch]"), *FINISHED.glob("*.yaml")]:
        assert read(terminal.directory / path.name) == read(path)
    assert terminal.type("printf 'dddwaa\\nawaaaw...\\n' | build/game") == read(FINISHED / "expected.txt")
