"""`weft inspect`: shows a running game, a save or a packed scene in the browser."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("expected a number from 0 to 65535")
    return int(text)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        type=Path,
        nargs="?",
        metavar="FILE",
        help="a save or a packed scene; default: the running game",
    )
    parser.add_argument(
        "other", type=Path, nargs="?", metavar="OTHER", help="a later file, to compare it with"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the page's address")
    parser.add_argument("--port", type=_port, default=0, help="on 127.0.0.1; default: any that is free")


def run(args: argparse.Namespace) -> int:
    try:
        from weft.inspector.launch import launch
    except ModuleNotFoundError as error:
        if error.name != "aiohttp":
            raise
        advice = "pip install 'weft-ecs[inspect]', or on Debian apt install python3-aiohttp"
        print(f"weft inspect: error: it needs the Python package aiohttp: {advice}", file=sys.stderr)
        return 1
    return launch([path for path in (args.file, args.other) if path], args.port, not args.no_browser)
