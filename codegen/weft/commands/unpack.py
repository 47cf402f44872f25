"""`weft unpack`: prints a save or a packed scene as a scene file."""

import argparse
import sys
from pathlib import Path

from weft.saves.reader import SaveError
from weft.scenes.unpack import unpack


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a save, or a file from weft pack")


def run(args: argparse.Namespace) -> int:
    try:
        text = unpack(args.file.read_bytes())
    except SaveError as error:
        print(f"{args.file}: error: {error}", file=sys.stderr)
        return 1
    # A scene file is UTF-8, whatever the terminal's encoding.
    sys.stdout.buffer.write(text.encode())
    sys.stdout.buffer.flush()
    return 0
