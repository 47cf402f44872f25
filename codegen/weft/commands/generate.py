"""`weft generate`: writes a schema's two C files and, for build tools, a depfile."""

from __future__ import annotations

import argparse
import os
import re
from collections.abc import Iterable
from pathlib import Path

from weft import locations
from weft.commands.files import replace_all
from weft.emit.render import render
from weft.load import load_schema


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("schema", type=Path, metavar="SCHEMA", help="the YAML schema")
    parser.add_argument(
        "--out", type=Path, required=True, metavar="DIR", help="where to write; made if missing"
    )
    parser.add_argument(
        "--depfile", type=Path, metavar="FILE", help="also write a Make rule of every file read"
    )


def run(args: argparse.Namespace) -> int:
    schema = load_schema(args.schema)
    files = {args.out / name: text.encode() for name, text in render(schema).items()}
    if args.depfile:
        files[args.depfile] = os.fsencode(_make_rules(files, [*schema.sources, *_own_files()]))
    # Unchanged files are replaced too: Make would rerun the generator for ever if they stayed old.
    replace_all(files)
    return 0


def _own_files() -> list[Path]:
    return sorted([*locations.PACKAGE.rglob("*.py"), *locations.TEMPLATES.rglob("*.j2")])


def _make_rules(outputs: Iterable[Path], inputs: Iterable[Path]) -> str:
    """Paths stay as the caller spelled them, since Make matches targets by their text."""

    def escape(path: Path) -> str:
        return re.sub(r"[ #]", r"\\\g<0>", path.as_posix()).replace("$", "$$")

    names = [escape(path) for path in inputs]
    rule = " \\\n  ".join([" ".join(map(escape, outputs)) + ":", *names])
    # With an empty rule, an input that is gone makes the outputs stale and does not stop Make.
    return f"{rule}\n\n" + "".join(f"{name}:\n" for name in names)
