"""`weft explain`: shows how a schema will run, as text or as a picture."""

import argparse
import sys
from pathlib import Path

from weft.explanation import pictures, text
from weft.load import load_schema

_MERMAID_CHARACTERS = 50_000  # its default maxTextSize
_FORMATS = {"text": text.describe, "mermaid": pictures.mermaid, "dot": pictures.dot}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("schema", type=Path, metavar="SCHEMA", help="the YAML schema")
    parser.add_argument(
        "--format", choices=_FORMATS, default="text", help="text (the default), or a picture's source"
    )


def run(args: argparse.Namespace) -> int:
    output = "".join(f"{line}\n" for line in _FORMATS[args.format](load_schema(args.schema)))
    sys.stdout.write(output)
    sys.stdout.flush()
    if args.format == "mermaid" and len(output) > _MERMAID_CHARACTERS:
        print(
            f"weft: warning: this picture has {len(output):,} characters, and Mermaid draws at most "
            f"{_MERMAID_CHARACTERS:,}; use --format dot",
            file=sys.stderr,
        )
    return 0
