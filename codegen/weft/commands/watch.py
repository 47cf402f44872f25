"""`weft watch BUILD_DIR`: builds again whenever a source is saved. The running game takes it from there."""

from __future__ import annotations

import argparse
import contextlib
import errno
import os
import re
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

from weft.source_tree import CMAKE_CACHE

if TYPE_CHECKING:
    from weft.following import Follower

_SUFFIXES = {".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".hxx", ".inc", ".inl", ".def"}
_SUFFIXES |= {".yaml", ".yml", ".cmake", ".in"}
# A scene that has never been packed leaves no record of the files that it names.
_DATA_SUFFIXES = {".csv", ".tsv", ".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj", ".json", ".xml"}
_DATA_SUFFIXES |= {".tiled-project", ".ldtk", ".ldtkl"}
# Where Ninja, Make and CMake keep what a build depends on.
_RECORDS = re.compile(r".*\.(ninja|ninja_deps|make|d)|(Makefile|VerifyGlobs)\.cmake")
# A file that changes during more builds in a row is taken for the build's own work.
_MOST_REPEATS = 3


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
    if not (build / CMAKE_CACHE).is_file():
        advice = "is not a CMake build directory; make one with `cmake -B build -DWEFT_HOT_RELOAD=ON`"
        raise FileNotFoundError(errno.ENOENT, advice, str(build))
    entries = (os.fsdecode(line).partition("=") for line in (build / CMAKE_CACHE).read_bytes().splitlines())
    return {key.partition(":")[0]: value for key, _, value in entries}


def _read(path: Path) -> bytes | None:
    try:
        return path.read_bytes() if path.is_file() else None
    except OSError:
        return None


def _is_source(path: Path) -> bool:
    return path.suffix.lower() in _SUFFIXES or path.name == "CMakeLists.txt"


class _Builder:
    def __init__(self, folder: Path, command: list[str], follower: Follower) -> None:
        self._folder, self._command, self._follower = folder, command, follower
        self._records: bytes | None = None  # read when first needed after a build
        self._unbuilt: dict[Path, bytes | None] = {}  # the files saved since a build succeeded
        self._ended = 0.0
        self._failed = False
        self._renewed: set[tuple[Path, int]] = set()  # with the time that each was given

    def _is_input(self, path: Path) -> bool:
        """A file of another kind is one if the build names it, or a pattern for it.

        A source that fails to compile leaves no record, so its text stands in.
        """
        paths = [path, *self._follower.links_to(path)]
        if any(map(_is_source, paths)) or (self._failed and path.suffix.lower() in _DATA_SUFFIXES):
            return True
        if self._records is None:
            records = (each for each in self._folder.rglob("*") if _RECORDS.fullmatch(each.name))
            self._records = b"\n".join(filter(None, [*map(_read, records), *self._unbuilt.values()]))
        # Each tool has its own way to escape these.
        names = [re.split(r"[ $#:]", each.name)[-1] for each in paths]
        names += [f"*{each.suffix}" for each in paths if each.suffix]
        return any(os.fsencode(name) in self._records for name in names)

    def saved(self, patience: float = 0) -> set[Path]:
        changed = filter(self._is_input, self._follower.changes(patience))
        return {path for path in changed if not self._was_only_renewed(path)}

    def _was_only_renewed(self, path: Path) -> bool:
        try:
            return (path, path.stat().st_mtime_ns) in self._renewed
        except OSError:
            return False

    def _renew(self, paths: set[Path]) -> None:
        """A file that was saved during a build, or moved in, may be older than its object."""
        for path in paths:
            with contextlib.suppress(OSError):
                if path.stat().st_mtime <= self._ended:
                    os.utime(path, ns=(now := time.time_ns(), now))
                    self._renewed.add((path, now))

    def build(self, paths: set[Path]) -> None:
        """Builds until no input has changed meanwhile."""
        built: dict[Path, bytes | None] = {}
        changes: Counter[Path] = Counter()
        while True:
            self._renew(paths)
            built |= {path: _read(path) for path in paths}
            failed = subprocess.run(self._command, check=False).returncode != 0
            self._ended, self._records, self._failed = time.time(), None, failed
            self._unbuilt = self._unbuilt | built if failed else {}
            paths = {path for path in self.saved() if path not in built or _read(path) != built[path]}
            changes.update(paths)
            paths = {path for path in paths if _is_source(path) or changes[path] <= _MOST_REPEATS}
            if not paths:
                print(f"weft: {'the build failed' if failed else 'built'}; waiting for a change", flush=True)
                return


def run(args: argparse.Namespace) -> int:
    try:
        from weft.following import Follower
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
        with contextlib.closing(Follower([root.resolve() for root in roots])) as follower:
            builder = _Builder(args.build, command, follower)
            builder.build(set())
            while True:
                # On Windows, a wait with no end would not hear Ctrl-C.
                if saved := builder.saved(patience=1):
                    builder.build(saved)
    except KeyboardInterrupt:
        return 0
