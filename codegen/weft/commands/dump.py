"""`weft dump`: prints a save or a replay as JSON."""

import argparse
import sys
from pathlib import Path

from weft.saves.json_text import write_json
from weft.saves.reader import read_file
from weft.saves.replay import REPLAY_MAGIC, Replay, read_replay, write_replay
from weft.saves.world import World, read_save


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("save", type=Path, metavar="SAVE", help="a file from game_world_save, or a replay")


def _read(data: bytes) -> Replay | World:
    return read_replay(data) if data.startswith(REPLAY_MAGIC) else read_save(data)


def run(args: argparse.Namespace) -> int:
    content = read_file(args.save, _read)
    if isinstance(content, Replay):
        write_replay(content, sys.stdout.write)
    else:
        write_json(content, sys.stdout.write)
    sys.stdout.flush()
    return 0
