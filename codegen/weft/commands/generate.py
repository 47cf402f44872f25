"""`weft generate`: writes a schema's two C files and, for build tools, a depfile."""

from __future__ import annotations

import argparse
import os
import re
from collections.abc import Iterable
from pathlib import Path

from weft import locations
from weft.commands.files import has_content, replace_all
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
    parser.add_argument(
        "--no-empty-rules",
        action="store_true",
        help="leave out the depfile's rule for each input, which only Make needs",
    )
    parser.add_argument(
        "--keep-unchanged",
        action="store_true",
        help="do not touch a file whose content stays the same (not for Make)",
    )
    parser.add_argument(
        "--cache", type=Path, metavar="DIR", help="keep the compiled templates there, for faster later runs"
    )


def run(args: argparse.Namespace) -> int:
    schema = load_schema(args.schema)
    if args.cache:
        args.cache.mkdir(parents=True, exist_ok=True)
    files = {args.out / name: text.encode() for name, text in render(schema, args.cache).items()}
    if args.depfile:
        rules = _make_rules(files, [*schema.sources, *_own_files()], not args.no_empty_rules)
        files[args.depfile] = os.fsencode(rules)
    # Not the default, as Make would run the generator for ever if they stayed old.
    if args.keep_unchanged:
        files = {path: content for path, content in files.items() if not has_content(path, content)}
    replace_all(files)
    return 0


def _own_files() -> list[Path]:
    return sorted([*locations.PACKAGE.rglob("*.py"), *locations.TEMPLATES.rglob("*.j2")])


def _make_rules(outputs: Iterable[Path], inputs: Iterable[Path], empty_rules: bool) -> str:
    """Paths stay as the caller spelled them, since Make matches targets by their text."""

    def escape(path: Path) -> str:
        return re.sub(r"[ #]", r"\\\g<0>", path.as_posix()).replace("$", "$$")

    names = [escape(path) for path in inputs]
    rule = " \\\n  ".join([" ".join(map(escape, outputs)) + ":", *names])
    # With an empty rule, an input that is gone makes the outputs stale and does not stop Make.
    return f"{rule}\n" + "".join(f"\n{name}:\n" for name in names if empty_rules)
