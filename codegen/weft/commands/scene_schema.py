"""`weft scene-schema`: prints the JSON Schema of a game's scene files."""

import argparse
import json
from pathlib import Path

from weft.load import load_schema
from weft.scenes.json_schema import scene_schema


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("schema", type=Path, metavar="SCHEMA", help="the game's schema")


def run(args: argparse.Namespace) -> int:
    print(json.dumps(scene_schema(load_schema(args.schema)), indent=2), flush=True)
    return 0
