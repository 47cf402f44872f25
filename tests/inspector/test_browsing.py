"""Reading a running game."""

import random
import struct

import pytest
from inspector_client import ANN, BOB, HOE, HOUSE, label, until


def named(entries, name):
    return next(entry for entry in entries if entry["name"] == name)


def test_the_schema_comes_with_its_docs(game):
    schema = game("schema")
    health = named(schema["components"], "Health")
    assert health["doc"].startswith("Hunger takes points")
    assert named(health["type"]["fields"], "points")["doc"] == "A villager rests below 40."
    person = named(schema["components"], "Person")["type"]["fields"]
    assert named(person, "steps")["transient"]
    assert named(person, "motto")["type"] == {"kind": "string", "maxBytes": 23}
    assert named(person, "skills")["type"]["names"] == ["farming", "trading", "fighting"]
    assert named(schema["components"], "Activity")["tags"] == ["Working", "Resting"]
    assert named(schema["families"], "Workers")["none"] == ["Hungry", "Away"]
    assert named(schema["singletons"], "Notice")["type"] == {"kind": "text"}


def test_an_entity_shows_its_values_exactly_and_its_links(game):
    bob = game("entity", entity=BOB)
    person = bob["values"]["Person"]
    assert (bob["name"], bob["type"]) == ("Bob Cooper", "Villager")
    assert (person["seed"], person["debt"], person["luck"]) == (str(2**64 - 2), "-100", "nan")
    assert (person["temper"], person["traits"], person["skills"]) == ("cheerful", ["early_riser"], [0, 55, 0])
    assert bob["mentioned"][person["home"]]["name"] == "House 2"
    assert [(link["name"], link["data"]) for link in bob["targets"]["Likes"]["links"]] == [
        ("Cleo Mason", {"amount": 3}),
        ("Ann Miller", {"amount": 1}),
    ]
    assert [link["name"] for link in bob["sources"]["PartOf"]["links"]] == ["Hoe"]
    assert game.values(HOE)["Tool"] == {"wear": 0, "picture": None}
    assert game.fails("entity", entity="#9999") == ("dead", "#9999 is not alive.")


def test_values_that_the_schema_forbids_still_show(game):
    game.order("spoil", ANN)
    game.report()
    assert game.values(ANN)["Person"]["temper"] == "77"
    assert game.values(ANN)["Name"] == "a\\xff"


def test_the_table_has_a_cell_for_any_path(game):
    paths = (
        "Person.coat.g",
        "Person.skills",
        "Route[2].x",
        "Route[3].x",
        "Tool",
        "Villager",
        "Likes",
        "PartOf",
    )
    (row,) = game.rows(*paths, search=ANN)
    assert row["cells"] == [80, [50, 0, 0], 0, None, None, True, 2, game("entity", entity=HOUSE)["handle"]]


def test_searches_by_family_component_text_and_value(game):
    def count(*filters, **query):
        return len(
            game.rows(
                filters=[dict(zip(("path", "op", "value"), it, strict=True)) for it in filters], **query
            )
        )

    assert count() == 200
    assert count(family="Movers") == count(all=["Velocity"]) == 150
    assert count(all=["Name"], none=["Villager", "Tool"]) == 10
    assert count(family="Tools") == count(all=["Tool"]) < count(all=["PartOf"])
    assert count(search="cLEO") == 5
    assert count(search="early to") == 40
    assert count(("Person.debt", "<", "-100")) == 20
    assert count(("Person.seed", ">=", str(2**64 - 3))) == 3
    assert count(("Person.luck", "=", "nan")) == 1
    assert count(("Person.luck", ">", "0")) == 39
    assert count(("Tool.wear", "=", "0.1")) == 1
    assert count(("Person.traits", "contains", "strong|lucky"), ("Person.temper", "!=", "calm")) == 6
    assert count(("PartOf", "=", HOUSE)) == count(("Person.home", "=", HOUSE)) == 4
    assert count(("Name", "=", "Hoe")) == count(("Route", "=", "3")) == count(("Likes", "=", "2")) == 40


@pytest.mark.parametrize("descending", [False, True])
def test_sorting_is_exact_and_stable_with_missing_values_last(game, descending):
    for entity, text in zip((ANN, BOB, HOUSE), ("-inf", "-0", "inf"), strict=True):
        game.set(entity, "Position.x", text)
    for path, key in (("Position.x", float), ("Name", str), ("Person.debt", int), ("Person.seed", int)):
        rows = game.rows(path)
        valued = sorted(
            (row for row in rows if row["cells"][0] is not None),
            key=lambda row: key(row["cells"][0]),
            reverse=descending,
        )
        assert game.rows(path, sort=path, descending=descending) == valued + [
            row for row in rows if row not in valued
        ]
    assert game.labels(sort="#", descending=descending)[0] == ("#200" if descending else "#1")


@pytest.mark.parametrize(
    ("path", "rising"),
    [
        ("Name", ["", "Zed", "abe"]),
        ("Person.motto", ["a", "ab", "b"]),
        ("Person.temper", ["calm", "cheerful", "grumpy"]),
        ("Person.traits", [[], ["strong"], ["early_riser", "lucky"]]),
        ("Person.home", [None, "#2", "#10"]),
        ("Burns.fuel", [None, "lamp oil", "wood"]),
    ],
)
def test_rows_are_in_order_when_values_have_changed_since_the_sort(make_game, path, rising):
    game = make_game(20000)  # too many to sort within one request
    for entity in ("#100", "#101", "#102", "#103"):
        game("edit", op="add", entity=entity, name="Burnt")
    entities = ["#101", "#102", "#103"]
    for entity in entities:
        game("edit", op="add", entity=entity, name=path.split(".")[0])
    for descending in (False, True):
        for _ in range(2):
            entities.reverse()
            for entity, value in zip(entities, rising, strict=True):
                game.set(entity, path, value)
            shown = game.labels(all=["Burnt"], sort=path, descending=descending)
            assert shown == [*(reversed(entities) if descending else entities), "#100"]


def test_a_value_that_the_schema_forbids_is_sorted_last(game):
    game.order("spoil", ANN)
    game.report()
    assert game.labels(all=["Person"], sort="Person.temper")[-1] == ANN


def test_a_large_table_is_sorted_over_many_frames(make_game):
    game = make_game(60000)
    query = {"columns": ["Position.y"], "sort": "Position.y", "count": 500}
    assert not game("table", first=0, **query)["ready"]
    starts = sorted(random.Random(1).sample(range(0, 59000, 500), 6))
    pages = [game.ready("table", first=first, **query) for first in starts]
    values = [row["cells"][0] for page in pages for row in page["rows"]]
    assert (pages[0]["total"], len(values)) == (60000, 3000)
    assert values == sorted(values)
    assert [row["name"] for row in game("table", first=59950, **query)["rows"]][10:] == ["Hoe"] * 40


def test_trees_and_links_come_in_pages(game):
    roots = game.ready("tree", name="PartOf", parent=None, first=8, count=5)
    assert roots["total"] == 10
    assert [(node["name"], node["children"]) for node in roots["nodes"]] == [("House 9", 4), ("House 10", 4)]
    children = game("tree", name="PartOf", parent=HOUSE, first=1, count=2)["nodes"]
    assert [label(node["handle"]) for node in children] == ["#31", "#51"]
    links = game("links", entity=ANN, name="Likes", end="sources", first=1, count=9)
    assert (links["count"], [label(link["handle"]) for link in links["links"]]) == (2, ["#89"])


def test_the_map_samples_what_is_in_its_box(game):
    game.set(ANN, "Position.x", "nan")
    axes = {"x": "Position.x", "y": "Position.y"}
    assert len(game.ready("map", limit=1000, **axes)["handles"]) == 159
    sample = game.ready("map", limit=20, **axes)
    assert (sample["total"], len(set(sample["handles"])), set(sample["types"])) == (
        159,
        20,
        {"House", "Villager", "Bee"},
    )
    boxed = game.ready("map", limit=20, box=[79, -1, 81, 1], all=["House"], **axes)
    assert (boxed["x"], boxed["y"]) == ([80], [0])
    ages = game.ready("map", limit=99, x="Person.age", y="Person.debt", box=[-5.5, -150, 25.5, 1e30])
    assert sorted(zip(ages["x"], ages["y"], strict=True)) == [(18, 0), (21, -100), (25, -100)]


def test_browsing_leaves_the_hash_alone(game):
    before = game.hash()
    game.rows("Name", sort="Name", search="a", family="Workers")
    game.ready("map", x="Position.x", y="Position.y", limit=50)
    game.ready("tree", name="PartOf", parent=None, first=0, count=5)
    game("record", on=True, budget=1 << 24)
    game.ready("changes", entity=BOB, count=5)
    game("export", entities=[HOUSE], trees=True)
    for endpoint in ("schema", "counts", "schedule", "memory", "prefabs"):
        game(endpoint)
    assert game.hash() == before


def test_the_schedule_has_the_order_and_each_systems_work(game):
    game("schedule")
    game.step(4)
    schedule = game("schedule")
    systems = {system["name"]: system for phase in schedule["phases"] for system in phase["systems"]}
    assert [(phase["name"], phase["rate"]) for phase in schedule["phases"]] == [
        ("Think", 0),
        ("Physics", 60),
        ("Draw", 0),
    ]
    assert [phase["name"] for phase in schedule["phases"] if phase["local"]] == ["Draw"]
    assert [name for name, system in systems.items() if system["local"]] == ["Paint"]
    assert list(systems)[:3] == ["Clock", "Walk", "Tire"]
    assert (systems["Swarm"]["visits"], systems["Swarm"]["writes"]) == (110, ["Velocity"])
    assert 0 < systems["Clock"]["milliseconds"] < schedule["milliseconds"]

    game("enable", id=systems["Clock"]["id"], enabled=False)
    hour = game.values(None)["Calendar"]["hour"]
    game.step(2)
    assert game.values(None)["Calendar"]["hour"] == hour
    assert game.fails("enable", id=999, enabled=True)[0] == "invalid"


def test_the_schedule_leaves_out_what_was_drawn_in_a_pause(game):
    game("schedule")
    for _ in range(5):
        game.report()
    game.step(1)
    game.report()
    assert named(game("schedule")["phases"][-1]["systems"], "Paint")["calls"] == 1


def test_memory_counts_items_and_links_and_adds_up(game):
    for villager in game.labels(all=["Villager"]):
        game("edit", op="splice", entity=villager, name="Route", index=0, removed=0, added=20000)
    memory = game("memory")
    rows = sorted([memory["handles"], *memory["components"]], key=lambda row: -row["reservedBytes"])
    assert rows[0]["name"] == "Route"
    assert rows[0]["reservedBytes"] >= rows[0]["usedBytes"] >= 40 * 20000 * 8
    assert named(rows, "Likes")["usedBytes"] > 0
    assert 0 < memory["otherBytes"] < memory["bytes"] / 10
    assert sum(row["reservedBytes"] for row in rows) + memory["otherBytes"] == memory["bytes"]


def test_several_maps_get_their_points_in_turn(make_game):
    game = make_game(40000)
    waiting = [
        {"x": "Position.x", "y": "Position.y", "all": [name]} for name in ("Bee", "Velocity", "Position")
    ]
    until(lambda: all([game("map", limit=100, **query)["ready"] for query in waiting]))  # noqa: C419


def test_memory_hints_at_compaction_only_when_it_would_help(make_game):
    game = make_game(4000)
    memory = game("memory")
    position = named(memory["components"], "Position")
    assert (position["count"], position["usedBytes"]) == (3960, 3960 * struct.calcsize("ff"))
    assert position["usedBytes"] < position["reservedBytes"] < memory["bytes"]
    assert memory["hint"] is None
    game.order("thin_out")
    assert "game_world_compact" in until(lambda: game("memory")["hint"])
