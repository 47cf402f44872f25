"""`weft runtime --out DIR`: copies the runtime's sources, for builds that do not use the CMake package."""

import argparse
from pathlib import Path

from weft import locations


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="gets include/ and src/")


def run(args: argparse.Namespace) -> int:
    for source in sorted(locations.RUNTIME.rglob("*.[ch]")):
        copy = args.out / source.relative_to(locations.RUNTIME)
        content = source.read_bytes()
        # An unchanged file keeps its time, so that copying again rebuilds nothing.
        if not copy.exists() or copy.read_bytes() != content:
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(content)
    return 0
