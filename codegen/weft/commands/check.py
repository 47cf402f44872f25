"""`weft check`: reports a schema's errors, and is silent if it has none."""

import argparse
from pathlib import Path

from weft.load import load_schema


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("schema", type=Path, metavar="SCHEMA", help="the YAML schema")


def run(args: argparse.Namespace) -> int:
    load_schema(args.schema)
    return 0
