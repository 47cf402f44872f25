"""Going back in time, and finding who changed what."""

from inspector_client import ANN, BOB, HOE

BUDGET = 1 << 26


def blames(game, entity, **more):
    """Oldest first."""
    frames = game.ready("changes", entity=entity, count=500, **more)["frames"]
    return [
        (change["path"], change["kind"], change["by"], *change["systems"])
        for frame in reversed(frames)
        for change in frame["changes"]
    ]


def test_a_seek_brings_back_each_frame_and_the_present(game):
    first, hashes = game("record", on=True, budget=BUDGET)["frame"], [game.hash()]
    for _ in range(3):
        game.step(1)
        hashes.append(game.hash())
    game("edit", op="destroy", entity=ANN)
    hashes[-1] = game.hash()
    for back in (1, 0, 3, 2):
        assert game("seek", frame=first + back)["frame"] == first + back
        assert game.hash() == hashes[back]
    assert game.values(ANN)["Name"] == "Ann Baker"


def test_going_on_from_the_past_replaces_the_future(game):
    first = game("record", on=True, budget=BUDGET)["frame"]
    game.set(HOE, "Tool.wear", 1)
    game.step(6)
    plot = {"entity": HOE, "path": "Tool.wear"}
    assert game.ready("plot", **plot)["values"] == [0, 1, 1, 1, 1, 1, 1]
    game("seek", frame=first + 2)
    game.set(HOE, "Tool.wear", "inf")
    game.step(2)
    assert game("status")["game"]["recording"]["last"] == first + 4
    points = game.ready("plot", **plot)
    assert points["frames"] == list(range(first, first + 5))
    assert (points["values"], points["texts"]) == ([0, 1, 1, None, None], ["0", "1", "1", "inf", "inf"])


def test_the_oldest_frames_make_room(game):
    first = game("record", on=True, budget=500_000)["frame"]
    game.ready("plot", entity="singletons", path="Calendar.hour")
    game.step(40)
    recording = game("status")["game"]["recording"]
    assert first < recording["first"] < recording["last"] == first + 40
    assert 400_000 < recording["bytes"] <= 500_000
    assert game.ready("plot", entity="singletons", path="Calendar.hour")["frames"][0] == recording["first"]


def test_a_refused_snapshot_says_why(game):
    assert "does not fit the budget" in game("record", on=True, budget=1000)["recording"]["refusal"]
    assert "No frame" in game.fails("seek", frame=0)[1]
    game("record", on=True, budget=BUDGET)
    game.step(1)
    game("edit", op="add", entity=ANN, name="Lantern")
    game.step(1)
    assert "Lantern, which has a detach hook" in game("status")["game"]["recording"]["refusal"]
    assert "Lantern" in game.fails("seek", frame=0)[1]
    game("edit", op="remove", entity=ANN, name="Lantern")
    game.step(1)
    assert game("status")["game"]["recording"]["refusal"] is None


def test_each_change_to_the_followed_entity_is_blamed_on_its_cause(game):
    for name in ("Glow", "Health"):
        game("edit", op="add", entity=HOE, name=name)
    game("follow", entity=HOE)
    game("record", on=True, budget=BUDGET)
    game("edit", op="add", entity=HOE, name="Fuse")
    game.step(4)
    game.order("heal", HOE)
    game.report()
    game("edit", op="destroy", entity=ANN)
    game.step(1)
    burning = [("Fuse.left", "changed", "system", "Burn"), ("Glow.level", "changed", "system", "Shine")]
    assert blames(game, game("status")["game"]["following"]) == [
        ("Fuse", "added", "inspector"),
        *burning * 3,
        ("Burnt", "added", "after", "Swarm", "Move", "Burn", "Shine"),
        ("Health.most", "changed", "outside"),
        ("", "removed", "inspector"),
    ]


def test_systems_that_ran_at_once_are_told_apart_by_their_writes(make_game):
    game = make_game(40000)
    game("edit", op="add", entity="#100", name="Glow")
    game("edit", op="add", entity="#100", name="Fuse")
    game("follow", entity="#100")
    game("record", on=True, budget=BUDGET)
    game.step(2)
    assert {(path.split(".")[0], *who) for path, _, *who in blames(game, "#100")} == {
        ("Velocity", "system", "Swarm"),
        ("Position", "system", "Move"),
        ("Fuse", "system", "Burn"),
        ("Glow", "system", "Shine"),
    }


def test_an_entity_that_was_not_followed_gets_the_declared_writers(game):
    game("record", on=True, budget=BUDGET)
    game.step(14)
    assert set(blames(game, BOB, path="Health")) == {("Health.points", "changed", "declared", "Tire", "Rest")}
    (frame,) = game.ready("changes", entity=BOB, count=1, path="Health.points")["frames"]
    assert int(frame["changes"][0]["after"]) == game.values(BOB)["Health"]["points"]
    assert set(blames(game, "singletons")) == {("Calendar.hour", "changed", "declared", "Clock")}
