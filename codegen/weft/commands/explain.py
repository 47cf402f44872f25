"""`weft explain`: shows how a schema will run, as text or as a picture."""

import argparse
import sys
from pathlib import Path

from weft.explanation import pictures, text
from weft.load import load_schema

_FORMATS = {"text": text.describe, "mermaid": pictures.mermaid, "dot": pictures.dot}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("schema", type=Path, metavar="SCHEMA", help="the YAML schema")
    parser.add_argument(
        "--format", choices=_FORMATS, default="text", help="text (the default), or a picture's source"
    )


def run(args: argparse.Namespace) -> int:
    lines = _FORMATS[args.format](load_schema(args.schema))
    sys.stdout.writelines(f"{line}\n" for line in lines)
    sys.stdout.flush()
    return 0
