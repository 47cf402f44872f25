"""The `weft` command. Exits with 0 on success, 1 for bad input and 2 for a wrong call."""

from __future__ import annotations

import argparse
import importlib
import io
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout

from weft import __version__
from weft.diagnostics import SchemaError

# Each is the module weft.commands.<name>, with add_arguments(parser) and run(args) -> int.
COMMANDS = {
    "generate": "write a schema's C header and source",
    "check": "report a schema's errors, writing nothing",
    "explain": "show the run order, what overlaps, and the size of each component",
    "new": "write a small project that builds and runs",
    "watch": "build again whenever a source is saved, for hot reload",
    "dump": "print a save as JSON; needs no schema",
    "inspect": "show a running game, a save or a scene in the browser",
    "pack": "check a scene against a schema, and write it in the form that a game opens",
    "unpack": "print a save or a packed scene as a scene file; needs no schema",
    "scene-schema": "print a JSON Schema of a schema's scene files, for editors",
    "tiled-types": "give a Tiled project a scene's prefabs and the schema's enums as custom types",
    "runtime": "copy the runtime's C sources, for a build without CMake or Python",
    "cmake-dir": "print the directory of the CMake package, for -DWeft_DIR",
}


def _parser(arguments: Sequence[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="weft", description="Generates an entity component system for C from a YAML schema."
    )
    parser.add_argument("--version", action="version", version=f"weft {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        # Every build pays for start-up, so only the command called is imported.
        if name in arguments:
            module = importlib.import_module("weft.commands." + name.replace("-", "_"))
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser


def _wants_colour() -> bool:
    return sys.stderr.isatty() and not os.getenv("NO_COLOR") and os.getenv("TERM") != "dumb"


def _flush() -> None:
    try:
        print(end="", flush=True)
    except OSError:
        # Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


@contextmanager
def _whole_output() -> Iterator[None]:
    """Raises OSError unless all that is printed meanwhile is written."""
    output = sys.stdout
    # Under PYTHONUNBUFFERED, Python ignores a write that is cut short, as on a disk that fills.
    if isinstance(output, io.TextIOWrapper) and isinstance(output.buffer, io.RawIOBase):
        whole = io.BufferedWriter(io.FileIO(output.fileno(), "w", closefd=False))
        output = io.TextIOWrapper(whole, output.encoding, output.errors)
    with redirect_stdout(output):
        try:
            yield
        finally:
            _flush()


def main(argv: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if argv is None else argv
    try:
        with _whole_output():
            args = _parser(arguments).parse_args(arguments)
            status: int = args.run(args)
        return status
    except SchemaError as error:
        print(error.format(colour=_wants_colour()), file=sys.stderr)
    except BrokenPipeError:
        pass  # the reader has seen enough
    except OSError as error:
        path = error.filename2 or error.filename or "weft"
        print(f"{path}: error: {error.strerror or error}", file=sys.stderr)
    return 1
