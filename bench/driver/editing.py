"""The time from saving a system's file to the first frame with the new code, under `weft watch`."""

from __future__ import annotations

import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from .builds import ROOT, BenchError, output_of
from .probes import Job, Probe
from .targets import Figures


@contextmanager
def _running(*command: str | Path) -> Iterator[IO[str]]:
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        try:
            assert process.stdout
            yield process.stdout
        finally:
            process.terminate()


def _wait_for(output: IO[str], wanted: str) -> None:
    printed = ""
    for line in output:
        if line.startswith(wanted):
            return
        printed += line
        if "failed" in line or "goes on" in line:
            break
    raise BenchError(f"expected '{wanted.strip()}', and got:\n{printed}")


def _configure(job: Job, source: Path, binary: Path) -> None:
    shutil.copytree(ROOT / "bench/reload/edited", source, dirs_exist_ok=True, copy_function=shutil.copy)
    shutil.copy(ROOT / "bench/motion/game.yaml", source)
    settings = {
        "Weft_DIR": ROOT / "cmake",
        "WEFT_PYTHON": sys.executable,
        "WEFT_HOT_RELOAD": "ON",
        "CMAKE_C_COMPILER": job.build.cc,
        "CMAKE_C_COMPILER_LAUNCHER": "",
        "CMAKE_C_FLAGS": f"{job.build.flags} -g",
    }
    options = [f"-D{name}={value}" for name, value in settings.items()]
    output_of("cmake", "-S", source, "-B", binary, "-G", "Ninja", *options)
    output_of("cmake", "--build", binary)


def _compile_and_link(binary: Path) -> str:
    """The compiler's two commands, without the step that hands the library to the game."""
    commands = output_of("ninja", "-C", binary, "-t", "commands", "game_code").splitlines()
    compiling = next(command for command in commands if command.endswith("move.c"))
    linking = next(part for part in commands[-1].split(" && ") if " -shared " in part)
    return f"{compiling} && {linking}"


def _measure(job: Job) -> Figures:
    source, binary = job.build.file("edited"), job.build.file("edited_build")
    _configure(job, source, binary)
    system = source / "move.c"
    text = system.read_text(encoding="utf-8")
    # The commands run by hand in a copy of the build, of which the build tool knows nothing.
    by_hand = job.build.file("edited_by_hand")
    shutil.copytree(binary, by_hand, dirs_exist_ok=True)
    commands = _compile_and_link(binary)
    samples: dict[str, list[float]] = {"weft": [], "compile-and-link": []}
    weft = (sys.executable, ROOT / "cmake/run_weft.py")
    with _running(*weft, "watch", binary) as watcher, _running(binary / "game") as game:
        _wait_for(watcher, "weft: built")
        _wait_for(game, "0\n")
        for edit in range(1, job.rounds + 1):
            start = time.perf_counter()
            system.write_text(text.replace("edit = 0", f"edit = {edit}"), encoding="utf-8")
            _wait_for(game, f"{edit}\n")
            samples["weft"].append(time.perf_counter() - start)
            _wait_for(watcher, "weft: built")
            start = time.perf_counter()
            output_of("sh", "-c", f'cd "$0" && {commands}', by_hand)
            samples["compile-and-link"].append(time.perf_counter() - start)
    return {name: min(taken) * 1000 for name, taken in samples.items()}


EDIT_TO_FRAME = Probe(("bench_harness",), _measure)
