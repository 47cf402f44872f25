"""`weft scene-schema`: prints the JSON Schema of a game's scene files."""

import argparse
import json
from pathlib import Path

from weft.load import load_schema
from weft.scenes.json_schema import scene_schema
from weft.scenes.mod_schema import read_scene_files


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("schema", type=Path, metavar="SCHEMA", help="the game's schema")
    parser.add_argument(
        "scene", type=Path, nargs="?", metavar="SCENE", help="a mod's scene, whose own `schema` counts too"
    )


def run(args: argparse.Namespace) -> int:
    schema = (
        read_scene_files(args.schema, args.scene).checked.schema if args.scene else load_schema(args.schema)
    )
    print(json.dumps(scene_schema(schema), indent=2), flush=True)
    return 0
