"""`weft watch BUILD_DIR`: builds again whenever a source is saved. The running game takes it from there."""

from __future__ import annotations

import argparse
import contextlib
import errno
import os
import queue
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

_SUFFIXES = {".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".hxx", ".inc", ".inl", ".def"}
_SUFFIXES |= {".yaml", ".yml", ".cmake", ".in"}
_CACHE = "CMakeCache.txt"
# An editor saves a file in several steps, and may save several files at once.
_QUIET_SECONDS = 0.005


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("build", type=Path, metavar="BUILD_DIR", help="a configured CMake build directory")
    parser.add_argument(
        "--also",
        type=Path,
        action="append",
        default=[],
        metavar="DIR",
        help="a folder of sources outside the project's; may be repeated",
    )
    parser.add_argument("--config", help="for a generator with several configurations: the one to build")


def _read_cache(build: Path) -> dict[str, str]:
    if not (build / _CACHE).is_file():
        advice = "is not a CMake build directory; make one with `cmake -B build -DWEFT_HOT_RELOAD=ON`"
        raise FileNotFoundError(errno.ENOENT, advice, str(build))
    entries = (os.fsdecode(line).partition("=") for line in (build / _CACHE).read_bytes().splitlines())
    return {key.partition(":")[0]: value for key, _, value in entries}


def is_source(path: Path, root: Path) -> bool:
    """Leaves out what editors keep beside a source, and whatever lies in a hidden or a build folder."""
    relative = path.relative_to(root)
    return (
        (path.suffix.lower() in _SUFFIXES or path.name == "CMakeLists.txt")
        and not any(part.startswith(".") or part == "CMakeFiles" for part in relative.parts)
        and not any((root / folder / _CACHE).exists() for folder in relative.parents[:-1])
    )


def _contents(paths: Iterable[Path]) -> dict[Path, bytes | None]:
    found: dict[Path, bytes | None] = {}
    for path in paths:
        try:
            found[path] = path.read_bytes()
        except OSError:
            found[path] = None
    return found


def _take(saved: queue.SimpleQueue[Path]) -> set[Path]:
    """What is saved until nothing has been for a moment."""
    paths = set()
    try:
        while True:
            paths.add(saved.get(timeout=_QUIET_SECONDS))
    except queue.Empty:
        return paths


def _build(command: list[str], saved: queue.SimpleQueue[Path], paths: set[Path]) -> None:
    """Builds until no source has changed meanwhile."""
    built: dict[Path, bytes | None] = {}
    while True:
        built |= _contents(paths)
        failed = subprocess.run(command, check=False).returncode != 0
        now = _contents(_take(saved))
        paths = {path for path, content in now.items() if path not in built or content != built[path]}
        if not paths:
            print(f"weft: {'the build failed' if failed else 'built'}; waiting for a change", flush=True)
            return
        # A file that was saved while being compiled is older than its object, and would count as built.
        for path in paths:
            with contextlib.suppress(FileNotFoundError):
                os.utime(path)


def run(args: argparse.Namespace) -> int:
    try:
        from weft.following import following
    except ModuleNotFoundError as error:
        if not (error.name or "").startswith("watchdog"):
            raise
        print(
            "weft: error: `weft watch` needs the Python package watchdog. Install it with one of:\n"
            f'    "{sys.executable}" -m pip install watchdog\n'
            "    sudo apt-get install python3-watchdog",
            file=sys.stderr,
        )
        return 1

    cache = _read_cache(args.build)
    roots = [Path(cache.get("CMAKE_HOME_DIRECTORY", args.build)), *args.also]
    for root in roots:
        if not root.is_dir():
            raise NotADirectoryError(errno.ENOTDIR, "is not a directory", str(root))
    if cache.get("WEFT_HOT_RELOAD", "").upper() in ("0", "OFF", "NO", "FALSE"):
        advice = "configure it with -DWEFT_HOT_RELOAD=ON, or a running game will not change"
        print(f"{args.build}: warning: {advice}", file=sys.stderr)
    command = [cache.get("CMAKE_COMMAND", "cmake"), "--build", str(args.build)]
    command += ["--config", args.config] if args.config else []
    if "CMAKE_BUILD_PARALLEL_LEVEL" not in os.environ:
        command += ["--parallel", str(os.cpu_count() or 1)]

    try:
        with following([root.resolve() for root in roots], is_source) as saved:
            _build(command, saved, set())
            while True:
                # On Windows, a wait with no end would not hear Ctrl-C.
                with contextlib.suppress(queue.Empty):
                    _build(command, saved, {saved.get(timeout=1), *_take(saved)})
    except KeyboardInterrupt:
        return 0
