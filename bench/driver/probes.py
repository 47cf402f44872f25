"""The ways of measuring a row: what each needs built, and how it gets its figures."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from . import packed_map, packed_scene, packed_sheet
from .builds import ROOT, BenchError, Build, output_of
from .targets import Figures


@dataclass(frozen=True)
class Job:
    build: Build
    row: str
    size: int
    rounds: int


@dataclass(frozen=True)
class Probe:
    cmake_targets: tuple[str, ...]
    measure: Callable[[Job], Figures]


def _suite_lines(suite: str, job: Job) -> list[list[str]]:
    """Each is: row, contender, time, "ns", count, "bytes", checksum. Chipmunk2D may print others."""
    text = output_of(job.build.file(f"bench_{suite}"), job.row, str(job.size), str(job.rounds))
    return [line.split() for line in text.splitlines() if line.startswith(job.row)]


def times(suite: str) -> Probe:
    def measure(job: Job) -> Figures:
        return {words[1]: float(words[2]) for words in _suite_lines(suite, job)}

    return Probe((f"bench_{suite}",), measure)


def allocated(suite: str, scale: Callable[[int, int], float]) -> Probe:
    """`scale` turns the bytes held and the row's size into the figure."""

    def measure(job: Job) -> Figures:
        held = {words[1]: int(words[4]) for words in _suite_lines(suite, job)}
        return {contender: scale(count, job.size) for contender, count in held.items() if count}

    return Probe((f"bench_{suite}",), measure)


def _code_kib(binary: Path) -> float:
    text, data, *_ = output_of("size", "--totals", binary).splitlines()[-1].split()
    return (int(text) + int(data)) / 1024


def _library_size(job: Job) -> Figures:
    return {"weft": _code_kib(job.build.directory / "libweft_runtime.a")}


def _program_size(job: Job) -> Figures:
    empty = _code_kib(job.build.file("bench_size_empty"))
    return {name: _code_kib(job.build.file(f"bench_size_{name}")) - empty for name in ("weft", "entt")}


def _write_game(job: Job) -> tuple[Path, list[str | Path]]:
    """Writes and generates a game of `size` systems. Gives its directory, and the command that generates."""
    directory = job.build.file(f"tools_{job.size}")
    output_of(sys.executable, ROOT / "bench/small_game/write_game.py", str(job.size), directory)
    generate: list[str | Path] = [sys.executable, ROOT / "cmake/run_weft.py", "generate"]
    generate += [directory / "game.yaml", "--out", directory / "generated"]
    output_of(*generate)
    return directory, generate


def _least_ms(commands: dict[str, list[str | Path]], rounds: int, stale: Path | None = None) -> Figures:
    """Removes the directory `stale` before each round."""
    samples: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(rounds):
        if stale:
            shutil.rmtree(stale)
        for name, command in commands.items():
            start = time.perf_counter()
            output_of(*command)
            samples[name].append((time.perf_counter() - start) * 1000)
    return {name: min(taken) for name, taken in samples.items()}


def _time_systems(job: Job) -> Figures:
    """Milliseconds to compile the systems of a game that has `size`, with and without their wider copies."""
    directory, _ = _write_game(job)
    includes = directory, directory / "generated", ROOT / "bench", ROOT / "runtime/include"
    command: list[str | Path] = [job.build.cc, "-std=c11", *job.build.flags.split(), "-DNDEBUG"]
    # As cmake/WeftExactFloats.cmake gives them to a game.
    command += ["-ffp-contract=off", "-DWEFT_UNFUSED"]
    command += ["-DWEFT_NO_FLOAT_PRAGMAS"] if job.build.cc == "gcc" else []
    command += [f"-I{include}" for include in includes]
    command += ["-c", ROOT / "bench/small_game/weft.c", "-o", directory / "object.o"]
    return _least_ms({"weft": command, "no-dispatch": [*command, "-DWEFT_NO_DISPATCH"]}, job.rounds)


def _time_tool(job: Job, generating: bool) -> Figures:
    """Milliseconds to generate from a game of `size` systems, or to compile a file that includes its header,
    beside those to compile a file that includes EnTT."""
    build = job.build
    directory, generate = _write_game(job)
    generated = directory / "generated"
    (directory / "weft.c").write_text('#include "game.weft.h"\n', encoding="utf-8")
    (directory / "entt.cpp").write_text("#include <entt/entt.hpp>\n", encoding="utf-8")
    entt_includes = build.file("entt_include.txt").read_text(encoding="utf-8").split(";")

    def compiling(compiler: str, standard: str, source: str, *includes: str | Path) -> list[str | Path]:
        options = [standard, *build.flags.split(), *(f"-I{include}" for include in includes)]
        return [compiler, *options, "-c", directory / source, "-o", directory / "object.o"]

    include = compiling(build.cc, "-std=c11", "weft.c", generated, ROOT / "runtime/include")
    commands = {
        "weft": generate if generating else include,
        "entt": compiling(build.cxx, "-std=c++17", "entt.cpp", *entt_includes),
    }
    return _least_ms(commands, job.rounds, generated if generating else None)


def _run_weft(*arguments: str | Path) -> tuple[float, int]:
    return _run_python(f"weft {arguments[0]}", ROOT / "cmake/run_weft.py", *arguments)


def _run_python(name: str, *arguments: str | Path) -> tuple[float, int]:
    """The seconds that the command takes, and its peak resident bytes."""
    start = time.perf_counter()
    command: list[str | Path] = [sys.executable, *arguments]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise BenchError(f"{name} failed")
    return time.perf_counter() - start, usage.ru_maxrss * 1024


def _dump(job: Job, memory: bool) -> Figures:
    """Milliseconds per MB of the save, or the peak resident memory as a multiple of the save."""
    save = job.build.file("dumped.save")
    output_of(job.build.file("bench_write_save"), str(job.size), save)
    seconds, peak = _run_weft("dump", save)
    return {"weft": (peak if memory else seconds * 1e9) / save.stat().st_size}


def _pack(job: Job, memory: bool) -> Figures:
    """Milliseconds, or MB of peak resident memory, for a scene in which each entity is written out."""
    scene = job.build.file("packed.scene.yaml")
    scene.write_text(packed_scene.text(job.size), encoding="utf-8")
    command = "pack", ROOT / "bench/packing/game.yaml", scene, "--out", job.build.file("packed.scene")
    seconds, peak = min(_run_weft(*command) for _ in range(job.rounds))
    return {"weft": peak / 2**20 if memory else seconds * 1000}


def _pack_sheet(job: Job, memory: bool) -> Figures:
    """Milliseconds, or MB of peak resident memory, for a sheet of that many rows."""
    sheet, scene = job.build.file("packed.csv"), job.build.file("sheet.scene.yaml")
    packed_sheet.write(sheet, job.size)
    scene.write_text(f"tables: {{Item: {sheet.name}}}\n", encoding="utf-8")
    command = "pack", ROOT / "bench/packing/tables.yaml", scene, "--out", job.build.file("packed.scene")
    seconds, peak = min(_run_weft(*command) for _ in range(job.rounds))
    if memory:
        return {"weft": peak / 2**20}
    reading = min(packed_sheet.seconds_to_read(sheet) for _ in range(job.rounds))
    return {"weft": seconds * 1000, "csv": reading * 1000}


def _pack_map(job: Job, memory: bool) -> Figures:
    """Milliseconds, or MB of peak resident memory, for that many objects or four layers with that side."""
    map_, scene = job.build.file("packed.tmx"), job.build.file("map.scene.yaml")
    shape = (1, job.size, False) if "objects" in job.row else (job.size, 0, "zlib" in job.row)
    # A child's peak starts from its parent's size, so this process must stay small.
    with ProcessPoolExecutor(1) as writer:
        writer.submit(packed_map.write, map_, *shape).result()
    scene.write_text(packed_map.SCENE, encoding="utf-8")
    command = "pack", ROOT / "bench/packing/map.yaml", scene, "--out", job.build.file("packed.scene")
    seconds, peak = min(_run_weft(*command) for _ in range(job.rounds))
    if memory:
        return {"weft": peak / 2**20}
    plain, _ = min(_run_python("Python", "-c", packed_map.PLAIN_PYTHON, map_) for _ in range(job.rounds))
    return {"weft": seconds * 1000, "python": plain * 1000}


DUMP_TIME = Probe(("bench_write_save",), lambda job: _dump(job, memory=False))
DUMP_MEMORY = Probe(("bench_write_save",), lambda job: _dump(job, memory=True))
PACK_TIME = Probe(("bench_harness",), lambda job: _pack(job, memory=False))
PACK_MEMORY = Probe(("bench_harness",), lambda job: _pack(job, memory=True))
SHEET_TIME = Probe(("bench_harness",), lambda job: _pack_sheet(job, memory=False))
SHEET_MEMORY = Probe(("bench_harness",), lambda job: _pack_sheet(job, memory=True))
MAP_TIME = Probe(("bench_harness",), lambda job: _pack_map(job, memory=False))
MAP_MEMORY = Probe(("bench_harness",), lambda job: _pack_map(job, memory=True))
LIBRARY_SIZE = Probe(("weft_runtime",), _library_size)
PROGRAM_SIZE = Probe(("bench_size_empty", "bench_size_weft", "bench_size_entt"), _program_size)
GENERATION = Probe(("bench_harness",), lambda job: _time_tool(job, generating=True))
COMPILATION = Probe(("bench_harness",), _time_systems)
INCLUSION = Probe(("bench_harness",), lambda job: _time_tool(job, generating=False))
