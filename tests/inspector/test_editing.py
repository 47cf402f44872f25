"""Changing a running game."""

import asyncio

import pytest
from inspector_client import ANN, BOB, CHECKOUT, HOE, HOUSE, label

from weft.inspector import edits
from weft.inspector.arguments import Arguments
from weft.inspector.errors import RequestError

# A path, what is typed, and what then shows.
GOOD = [
    ("Position.x", " 0.1 ", 0.1),
    ("Position.x", "13.0907545", 13.0907545),
    ("Position.y", "-0", "-0"),
    ("Velocity.x", "NaN", "nan"),
    ("Velocity.y", "-Infinity", "-inf"),
    ("Person.luck", "5e-324", 5e-324),
    ("Person.seed", "18446744073709551615", "18446744073709551615"),
    ("Person.debt", "-9223372036854775808", "-9223372036854775808"),
    ("Person.age", "0xFF", 255),
    ("Person.mood", -128, -128),
    ("Person.steps", "007", 7),
    ("Person.initial", 0, 0),
    ("Person.married", True, True),
    ("Person.temper", "grumpy", "grumpy"),
    ("Person.traits", ["lucky", "strong"], ["strong", "lucky"]),
    ("Person.traits", [], []),
    ("Person.home", None, None),
    ("Person.motto", 'é"} Away \\ <b>\n', 'é"} Away \\ <b>\n'),
    ("Name", "Zoë " * 500, "Zoë " * 500),
    ("Name", "", ""),
]
# A path, what is typed, and a part of the message.
BAD = [
    ("Position.x", "1e39", "fits an f32"),
    ("Position.x", "-0.01e-48", "fits an f32"),
    ("Person.luck", "1e309", "fits an f64"),
    ("Person.luck", "1e-400", "fits an f64"),
    ("Position.x", "1,5", "takes a number"),
    ("Position.x", "", "takes a number"),
    ("Health.points", "2147483648", "to 2147483647"),
    ("Health.points", "1.5", "whole number"),
    ("Health.points", "1} Away{", "whole number"),
    ("Person.age", -1, "from 0 to 65535"),
    ("Person.married", "maybe", "true or false"),
    ("Person.temper", "angry", "calm, cheerful, grumpy"),
    ("Person.traits", ["tall"], "one of"),
    ("Person.motto", "é" * 12, "at most 23 bytes"),
    ("Person.motto", "a\0b", "zero byte"),
    ("Person.home", "#9999", "#9999 is not alive"),
    ("Person.skills[3]", 1, "has no"),
    ("Person.skills", 1, "no single value"),
    ("Person.wings", 1, "has no"),
    ("Route[3].x", 1, "no such item"),
    ("Tool.wear", 1, "does not have"),
    ("Wings.span", 1, "no component named Wings"),
]


def test_each_kind_of_field_can_be_set(game):
    for path, typed, shown in GOOD:
        game.set(ANN, path, typed)
        value = game.values(ANN)
        for name in path.split("."):
            value = value[name]
        assert value == shown, path
    game.set(HOUSE, "Garden.beds[1][2]", "apples")
    assert game.values(HOUSE)["Garden"]["beds"] == [["wheat"] * 3, ["wheat", "wheat", "apples"]]
    game.set(ANN, "Person.home", BOB)
    assert label(game.values(ANN)["Person"]["home"]) == BOB
    game.set(None, "Calendar.season", "winter")
    assert game.values(None)["Calendar"]["season"] == "winter"
    assert game.report()["valid"]


def test_a_bad_edit_gets_a_message_and_changes_nothing(game):
    hoe = game("entity", entity=HOE)["handle"]
    game("edit", op="destroy", entity=hoe)
    before = game.hash()
    for path, typed, message in BAD:
        assert message in game.fails("edit", op="set", entity=ANN, path=path, value=typed)[1], path
    for edit in (
        {"op": "set", "path": "Tool.wear", "value": 1},
        {"op": "add", "name": "Away"},
        {"op": "clone"},
    ):
        assert game.fails("edit", entity=hoe, **edit) == ("dead", "#12 is not alive.")
    for edit, message in (
        ({"op": "link", "name": "Likes", "target": hoe}, "#12 is not alive"),
        ({"op": "link", "name": "PartOf", "target": ANN, "entity": HOUSE}, "cycle"),
        ({"op": "remove", "name": "Villager"}, "entity type"),
        ({"op": "add", "name": "Activity", "entity": HOUSE}, "one of its tags"),
        ({"op": "splice", "name": "Basket", "index": 0, "removed": 0, "added": 9}, "8"),
        ({"op": "splice", "name": "Route", "index": 2, "removed": 2, "added": 0}, "Route"),
        ({"op": "splice", "name": "Route", "index": 0, "removed": 0, "added": 2**31}, "too many"),
        ({"op": "spawn", "scene": 0, "prefab": "Dragon"}, "prefab"),
    ):
        assert message in game.fails("edit", **{"entity": ANN} | edit)[1], edit
    assert game.hash() == before


def test_lists_grow_shrink_and_come_in_pages(game):
    game("edit", op="splice", entity=ANN, name="Route", index=0, removed=2, added=1)
    game.set(ANN, "Route[1].y", 9)
    assert game.values(ANN)["Route"]["items"] == [{"x": 0, "y": 0}, {"x": 0, "y": 9}]
    game("edit", op="splice", entity=None, name="Prices", index=1, removed=0, added=1000)
    game.set(None, "Prices[1000]", 5)
    prices = game.values(None)["Prices"]
    assert (prices["count"], len(prices["items"])) == (1003, 256)
    assert game("items", entity=None, name="Prices", first=1000, count=9) == {
        "count": 1003,
        "first": 1000,
        "items": [5, 7, 20],
    }


def test_components_states_and_links_come_and_go(game):
    game("edit", op="add", entity=HOE, name="Health")
    game("edit", op="remove", entity=HOE, name="Tool")
    assert game.values(HOE) == {"Name": "Hoe", "Health": {"points": 100, "most": 100}}
    for tag in ("Working", "Resting"):
        game("edit", op="add", entity=HOE, name=tag)
        assert game("entity", entity=HOE)["states"] == {"Activity": tag}
    game("edit", op="link", entity=HOE, name="Likes", target=BOB)
    game.set(HOE, "Likes.amount", 9, target=BOB)
    game("edit", op="unlink", entity=HOE, name="PartOf", target=ANN)
    targets = game("entity", entity=HOE)["targets"]
    assert {name: [link["data"] for link in it["links"]] for name, it in targets.items()} == {
        "Likes": [{"amount": 9}]
    }


def test_entities_are_created_cloned_spawned_and_destroyed(game):
    assert game("entity", **game("edit", op="create", type=None))["has"] == []
    assert game("entity", **game("edit", op="create", type="Bee"))["type"] == "Bee"
    clone = game("entity", **game("edit", op="clone", entity=ANN))
    assert clone["values"]["Route"] == game.values(ANN)["Route"]
    assert game("prefabs") == [{"scene": 0, "prefab": "Pedlar"}, {"scene": 0, "prefab": "Hive"}]
    assert game("entity", **game("edit", op="spawn", scene=0, prefab="Pedlar"))["name"] == "Pedlar"
    assert game("status")["game"]["entities"] == 200 + 1 + 1 + 2 + 2
    game("edit", op="destroy", entity=HOUSE)
    assert game("status")["game"]["entities"] == 206 - 1 - 2 * 5


def test_an_export_packs_as_a_scene(game, processes, tmp_path):
    assert game("export", entities=[ANN], trees=False)["text"].count("Name:") == 1
    text = game("export", entities=[HOUSE, ANN], trees=True)["text"]
    assert text.count("Name:") == 9
    (tmp_path / "part.scene.yaml").write_text(text)
    schema = CHECKOUT / "examples/inspector/game.yaml"
    assert (
        processes.weft("pack", schema, tmp_path / "part.scene.yaml", "--out", tmp_path / "part.scene").stderr
        == ""
    )


def test_what_has_died_is_left_out_of_an_export_and_of_the_count_to_destroy(game):
    ann, bob, house = (game("entity", entity=each)["handle"] for each in (ANN, BOB, HOUSE))
    game("edit", op="destroy", entity=bob)
    exported = game("export", entities=[ann, bob], trees=False)
    assert (exported["text"].count("Name:"), exported["dead"]) == (1, 1)
    before, doomed = game("status")["game"]["entities"], game("doomed", entities=[house, ann, bob])
    game("edit", op="destroy", entity=house)
    assert doomed == {"alive": 2, "total": before - game("status")["game"]["entities"]}


def test_a_symmetric_link_is_shown_once_at_each_end(game):
    game("edit", op="link", entity=ANN, name="Pals", target=BOB)
    for each in (ANN, BOB):
        entity = game("entity", entity=each)
        assert entity["targets"]["Pals"]["count"] == 1 and "Pals" not in entity["sources"]


def test_an_edit_for_another_run_of_the_game_is_refused(game):
    run = game("status")["run"]
    assert game.fails("edit", op="destroy", entity=ANN, run=run - 1)[0] == "no-game"
    game("edit", op="destroy", entity=ANN, run=run)


def test_an_edit_that_was_never_sent_is_not_promised():
    class StoppedGame:
        async def alive(self, _):
            raise RequestError("busy", "The game has not answered. It will do what was asked if it goes on.")

    with pytest.raises(RequestError, match="nothing was changed"):
        asyncio.run(edits.edit(StoppedGame(), Arguments({"op": "link", "entity": ANN})))
