"""`weft tiled-types`: writes a scene's prefabs and the schema's enums into a Tiled project."""

import argparse
import json
import sys
from pathlib import Path

from weft.commands.files import replace_all
from weft.diagnostics import Location, Source
from weft.maps.files import MapFiles
from weft.maps.items import Item
from weft.maps.settings import SettingsReader
from weft.maps.tiled_types import WantedTypes, updated_types
from weft.scenes.mod_schema import read_scene_files
from weft.scenes.recipes import SceneReader


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("schema", type=Path, metavar="SCHEMA", help="the game's schema")
    parser.add_argument(
        "scene", type=Path, metavar="SCENE", help="a scene that has the prefabs, or imports them"
    )
    parser.add_argument(
        "project", type=Path, metavar="PROJECT", help="the .tiled-project to update or create"
    )


def run(args: argparse.Namespace) -> int:
    if args.project.suffix != ".tiled-project":
        print(f"{args.project}: error: a project's name ends in .tiled-project", file=sys.stderr)
        return 1
    checked, names, files, _ = read_scene_files(args.schema, args.scene)
    # The map itself is not read: it may not exist yet, or have the very slips that the lists are to mend.
    node = files.contents[-1].get("map")
    settings = SettingsReader(checked, names).read(node) if node else None
    prefabs, row_keys = SceneReader(checked, names).read_definitions(files)
    checked.scope.report.raise_if_any()

    at = Location(Source(args.project))
    project = MapFiles(args.scene).read(args.project, at) if args.project.exists() else Item(folders=["."])
    if "objecttypes" in project or "type" in project:
        print(f"{args.project}: error: it is not a project of Tiled's", file=sys.stderr)
        return 1
    types = updated_types(project, WantedTypes(checked.schema, settings, row_keys).all(prefabs))
    if types != project.get("propertyTypes"):
        text = json.dumps(project | {"propertyTypes": types}, indent=4, ensure_ascii=False, sort_keys=True)
        replace_all({args.project: f"{text}\n".encode()})
    return 0
