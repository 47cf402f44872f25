"""A game that plays a replay."""

from inspector_client import CHECKOUT, Client, until


def test_a_replay_is_sought_in_and_stepped(processes, programs):
    sample = CHECKOUT / "tests/runtime/replays/format1.replay"
    processes.start(programs / "inspector_viewer", programs / "items.scene", sample)
    game = Client(processes)
    game.state("connected")
    until(lambda: game("status")["game"]["replay"]["frame"] == 400)
    replay = game("pause", paused=True)["replay"]
    assert replay == {"frame": 400, "first": 0, "end": 400, "checked": 399, "trouble": None, "stretches": []}
    game("record", on=True, budget=1 << 24)
    for frame in (250, 3, 399, 0):
        assert game("seek-replay", frame=frame)["replay"]["frame"] == frame
        assert game.values(None)["Dice"]["frame"] == frame
    game("step", frames=2)
    until(lambda: game("status")["game"]["replay"]["frame"] == 2)
    assert game.values(None)["Dice"]["frame"] == 2
    changed = game.ready("changes", entity="singletons", count=9, path="Dice.frame")["frames"]
    assert [(it["after"], it["by"]) for frame in reversed(changed) for it in frame["changes"]] == [
        *((str(frame), "inspector") for frame in (250, 3, 399, 0)),
        ("1", "system"),
        ("2", "system"),
    ]
    status = game("status")["game"]
    first, stretches = status["recording"]["first"], status["replay"]["stretches"]
    assert [(it["recorded"] - first, it["frame"]) for it in stretches] == list(
        enumerate((400, 250, 3, 399, 0))
    )
    points = game.ready("plot", entity="singletons", path="Dice.frame")
    assert (points["frames"], points["values"]) == (
        list(range(first, first + 7)),
        [400, 250, 3, 399, 0, 1, 2],
    )
    code, message = game.fails("seek-replay", frame=401)
    assert code == "refused"
    assert "from 0 to 400" in message


def test_another_game_has_none(game):
    assert game("status")["game"]["replay"] is None
    assert "plays no replay" in game.fails("seek-replay", frame=0)[1]
