"""`weft dump` on a replay."""

import json
import random
from pathlib import Path

import pytest

from weft.cli import main
from weft.saves.reader import SaveError
from weft.saves.replay import read_replay, write_replay

SAMPLE = Path(__file__).parents[1] / "runtime" / "replays" / "format1.replay"


def dumped(data):
    pieces = []
    write_replay(read_replay(data), pieces.append)
    return json.loads("".join(pieces))


def test_a_replay_shows_its_length_its_input_and_its_first_state(capsys):
    assert main(["dump", str(SAMPLE)]) == 0
    dump = json.loads(capsys.readouterr().out)
    assert (dump["first"], dump["end"], dump["seconds"], dump["cut_short"]) == (0, 400, 40, False)
    assert (dump["checks"], dump["keyframes"], dump["tables"]) == (399, [301], ["Item"])
    assert len(dump["state"]["entities"]) == 1
    changes = {change["frame"]: change["input"] for change in dump["changes"]}
    pad = None
    for frame in range(400):
        assert changes.get(frame, {}) != pad
        pad = changes.get(frame, pad)
        assert pad["say"] == "hello"[frame // 7 % 5 :]
        assert pad["item"] == [None, "wood", "iron"][frame // 5 % 3]


def test_a_replay_is_shown_up_to_a_cut():
    whole, cut = dumped(SAMPLE.read_bytes()), dumped(SAMPLE.read_bytes()[:3000])
    assert cut["cut_short"]
    assert 0 < cut["end"] < 400
    assert cut["changes"] == [change for change in whole["changes"] if change["frame"] < cut["end"]]


def test_a_replay_with_no_whole_state_is_refused():
    for size in random.Random(1).sample(range(8, 700), 20):
        with pytest.raises(SaveError, match="the replay is cut short|before its first state"):
            dumped(SAMPLE.read_bytes()[:size])
