"""Going back in time, and finding who changed what."""

from inspector_client import ANN, BOB, HOE

BUDGET = 1 << 26


def blames(game, entity, **more):
    """Oldest first."""
    frames = game.ready("changes", entity=entity, count=500, **more)["frames"]
    return [
        (change["path"], change["kind"], change["by"], *filter(None, [change["system"]]))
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
    game("branch")
    game.step(2)
    assert game("status")["game"]["recording"]["last"] == first + 4
    points = game.ready("plot", **plot)
    assert points["frames"] == list(range(first, first + 5))
    assert (points["values"], points["texts"]) == ([0, 1, 1, None, None], ["0", "1", "1", "inf", "inf"])


def test_the_oldest_frames_make_room(game):
    first = game("record", on=True, budget=100_000)["frame"]
    game.ready("plot", entity="singletons", path="Calendar.hour")
    game.step(80)
    recording = game("status")["game"]["recording"]
    assert first < recording["first"] < recording["last"] == first + 80
    assert 50_000 < recording["bytes"] <= 100_000
    assert game.ready("plot", entity="singletons", path="Calendar.hour")["frames"][0] == recording["first"]


def test_a_world_that_does_not_fit_the_budget_says_so(game):
    assert "does not fit the budget" in game("record", on=True, budget=1000)["recording"]["refusal"]
    assert "No frame" in game.fails("seek", frame=0)[1]
    game("record", on=True, budget=BUDGET)
    game.step(1)
    assert game("status")["game"]["recording"]["refusal"] is None


def test_the_past_is_read_where_a_detach_hook_forbids_resuming_it(game):
    first = game("record", on=True, budget=BUDGET)["frame"]
    hours = [game.values(None)["Calendar"]["hour"]]
    game("edit", op="add", entity=BOB, name="Lantern")
    game.step(2)
    game("edit", op="destroy", entity=ANN)
    present = game.hash()
    hours.append(game.values(None)["Calendar"]["hour"])
    assert "Lantern, which has a detach hook" in game("seek", frame=first)["recording"]["readOnly"]
    assert (game.values(None)["Calendar"]["hour"], game.labels(search="Ann Baker")) == (hours[0], [ANN])
    assert "only be read" in game.fails("edit", op="destroy", entity=BOB)[1]
    assert "Lantern" in game.fails("branch")[1]
    assert game("seek", frame=first + 2)["recording"]["readOnly"] is None
    assert (game.values(None)["Calendar"]["hour"], game.hash()) == (hours[1], present)


def test_a_frame_with_an_on_destroy_is_read_but_never_restored(game):
    first = game("record", on=True, budget=BUDGET)["frame"]
    game.step(1)
    banner = game("edit", op="create", type="Banner")["entity"]
    game.step(1)
    game("edit", op="destroy", entity=banner)
    game.step(1)
    assert "Banner, which has on_destroy" in game("seek", frame=first + 2)["recording"]["readOnly"]
    assert len(game.labels(all=["Banner"])) == 1
    assert game("seek", frame=first + 1)["recording"]["readOnly"] is None
    assert (game.labels(all=["Banner"]), game.report()["banners_destroyed"]) == ([], 1)


def test_a_step_in_the_past_and_resuming_keep_the_later_frames(game):
    first = game("record", on=True, budget=BUDGET)["frame"]
    game.step(5)
    game("seek", frame=first + 1)
    stepped = game("step", frames=1)
    assert (stepped["frame"], stepped["recording"]["last"]) == (first + 2, first + 5)
    assert game("pause", paused=False)["frame"] >= first + 5


def test_looking_back_keeps_edits_and_paused_systems(game):
    first = game("record", on=True, budget=BUDGET)["frame"]
    game.step(2)

    def clock():
        return next(it for it in game("schedule")["phases"][0]["systems"] if it["name"] == "Clock")

    for wear in (1, 2):
        game.set(HOE, "Tool.wear", wear)
        game("enable", id=clock()["id"], enabled=False)
        game("seek", frame=first + 1)
        assert not clock()["enabled"]
        game("seek", frame=first + 2)
        assert (game.values(HOE)["Tool"]["wear"], clock()["enabled"]) == (wear, False)


def test_an_edit_in_the_past_is_dropped_only_on_request(game):
    first = game("record", on=True, budget=BUDGET)["frame"]
    game.step(2)
    game("seek", frame=first)
    game.set(HOE, "Tool.wear", 5)
    assert "has edits" in game.fails("seek", frame=first + 1)[1]
    assert "has edits" in game.fails("step", frames=1)[1]
    assert "has edits" in game.fails("pause", paused=False)[1]
    game("seek", frame=first + 1, dropEdits=True)
    assert game.values(HOE)["Tool"]["wear"] == 0


def test_recording_again_adds_frames_after_a_gap(game):
    first = game("record", on=True, budget=BUDGET)["frame"]
    game.step(2)
    game("record", on=False, budget=BUDGET)
    game.set(HOE, "Tool.wear", 3)
    game.step(10)
    game("record", on=True, budget=BUDGET)
    game.step(1)
    points = game.ready("plot", entity=HOE, path="Tool.wear")
    assert [frame - first for frame in points["frames"]] == [0, 1, 2, 12, 13]
    assert abs(points["seconds"][-1] - points["seconds"][0] - 13 / 60) < 0.002
    assert blames(game, HOE) == [("Tool.wear", "changed", "unrecorded")]
    for asked, reached in ((11, 2), (3, 12)):
        assert game("seek", frame=first + asked)["frame"] == first + reached
    assert game("seek", frame=first + 11, nearest=True)["frame"] == first + 12
    after = game("discard")
    assert (after["frame"], after["recording"]["first"], after["recording"]["bytes"]) == (first + 13, None, 0)


def test_a_vector_is_plotted_by_its_length(game):
    game.set(ANN, "Position.x", 3)
    game.set(ANN, "Position.y", -4)
    game("record", on=True, budget=BUDGET)
    assert game.ready("plot", entity=ANN, path="Position")["values"] == [5]
    assert "no number" in game.fails("plot", entity=ANN, path="Person")[1]


def test_each_change_is_blamed_on_its_cause(game):
    for name in ("Glow", "Health"):
        game("edit", op="add", entity=HOE, name=name)
    hoe = game("entity", entity=HOE)["handle"]
    game("record", on=True, budget=BUDGET)
    game("edit", op="add", entity=HOE, name="Fuse")
    game.step(4)
    game.order("heal", HOE)
    game.report()
    game("edit", op="destroy", entity=ANN)
    game.step(1)
    burning = [("Fuse.left", "changed", "system", "Burn"), ("Glow.level", "changed", "system", "Shine")]
    assert blames(game, hoe) == [
        ("Fuse", "added", "inspector"),
        *burning * 3,
        ("Burnt", "added", "deed", "Burn"),
        ("Health.most", "changed", "outside"),
        ("", "removed", "inspector"),
    ]


def test_systems_that_ran_at_once_are_told_apart_by_their_writes(make_game):
    game = make_game(40000)
    game("edit", op="add", entity="#100", name="Glow")
    game("edit", op="add", entity="#100", name="Fuse")
    game("record", on=True, budget=BUDGET)
    game.step(2)
    assert {(path.split(".")[0], *who) for path, _, *who in blames(game, "#100")} == {
        ("Velocity", "system", "Swarm"),
        ("Position", "system", "Move"),
        ("Fuse", "system", "Burn"),
        ("Glow", "system", "Shine"),
    }


def test_any_entity_and_the_singletons_have_their_true_writers(game):
    game("record", on=True, budget=BUDGET)
    game.step(14)
    assert set(blames(game, BOB, path="Health")) == {("Health.points", "changed", "system", "Tire")}
    (frame,) = game.ready("changes", entity=BOB, count=1, path="Health.points")["frames"]
    assert int(frame["changes"][0]["after"]) == game.values(BOB)["Health"]["points"]
    assert set(blames(game, "singletons")) == {("Calendar.hour", "changed", "system", "Clock")}


def test_lists_links_and_timers_are_blamed(game):
    game.order("light", ANN)
    game.report()
    game("record", on=True, budget=BUDGET)
    game("edit", op="link", entity=ANN, name="Likes", target=HOE)
    game.set(ANN, "Likes.amount", 9, target=HOE)
    game.step(130)
    found = set(blames(game, ANN))
    assert (f"Likes({HOE} Hoe).amount", "changed", "inspector") in found
    assert ("Basket.count", "changed", "system", "Harvest") in found
    assert ("Glow", "removed", "timer") in found


def test_history_names_references_and_leaves_text_alone(game):
    game.set(ANN, "Person.home", BOB)
    game.set(ANN, "Person.motto", BOB)
    game("record", on=True, budget=BUDGET)
    game.set(ANN, "Person.home", "#200")
    game.set(ANN, "Person.motto", HOE)
    game.step(1)

    def texts(path):
        (frame,) = game.ready("changes", entity=ANN, count=9, path=path)["frames"]
        return [(it["before"], it["after"]) for it in frame["changes"]]

    assert texts("Person.home") == [(f"{BOB} Bob Cooper", "#200 Bee")]
    assert texts("Person.motto") == [(f'"{BOB}"', f'"{HOE}"')]
    game("edit", op="destroy", entity=BOB)
    assert texts("Person.home") == [(BOB, "#200 Bee")]


def test_a_change_far_into_a_list_or_among_many_links_is_in_the_history(make_game):
    game = make_game(400)
    game("edit", op="splice", entity=ANN, name="Route", index=0, removed=0, added=1000)
    game("edit", op="splice", entity=None, name="Prices", index=0, removed=0, added=1000)
    for number in range(100, 400):
        game("edit", op="link", entity=ANN, name="Likes", target=f"#{number}")
    game("record", on=True, budget=BUDGET)
    game.set(ANN, "Route[999].x", 5)
    game.set(None, "Prices[256]", 5)
    game.set(ANN, "Likes.amount", 9, target="#399")
    game.step(2)
    for entity, name in ((ANN, "Route"), ("singletons", "Prices"), (ANN, "Likes")):
        assert blames(game, entity, path=name) == [(f"{name}[256 and later]", "changed", "inspector")]
    assert "first 256 items" in game.fails("plot", entity=ANN, path="Route[999].x")[1]


def test_an_entity_that_a_compaction_moves_is_not_just_said_to_be_removed(game):
    game.order("thin_out")
    game.report()
    handles = [row["handle"] for row in game.rows()]
    game("record", on=True, budget=BUDGET)
    game.order("compact")
    game.report()
    game.step(1)
    kept = {row["handle"] for row in game.rows()}
    moved = next(handle for handle in handles if handle not in kept)
    assert blames(game, moved) == [("", "removed", "compaction")]
    game.order("heal", ANN)
    game.report()
    game.step(1)
    ann = game("entity", entity=ANN)["handle"]
    assert blames(game, ann, path="Health.most") == [("Health.most", "changed", "outside")]
