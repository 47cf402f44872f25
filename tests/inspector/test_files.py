"""Saves and packed scenes, with no game running."""

import asyncio
import contextlib
import subprocess
from random import Random

import pytest
from inspector_client import ANN, BOB, CHECKOUT, HOE, HOUSE, Client, label
from whole_files import sealed

from weft.inspector.arguments import Arguments
from weft.inspector.browsing import ENDPOINTS
from weft.inspector.changes import Change, changes_between
from weft.inspector.comparison import Comparison
from weft.inspector.errors import RequestError
from weft.inspector.file_extras import save_extras
from weft.inspector.file_tables import read_tables
from weft.inspector.files import File
from weft.inspector.layout import leaves
from weft.inspector.source import SINGLETONS
from weft.inspector.values import convert
from weft.saves.description import Type
from weft.saves.reader import Reader, SaveError
from weft.saves.values import read_fields
from weft.saves.world import Queue, read_save

EXAMPLE = CHECKOUT / "examples/inspector"


@pytest.fixture
def save(puppet_command, scene, tmp_path):
    def make(entities, frames):
        path = tmp_path / f"{entities}-{frames}.save"
        subprocess.run([*puppet_command, str(entities), scene, path, str(frames)], check=True)
        return path

    return make


def differences(client, **more):
    found = client("differences", first=0, count=500, **more)["differences"]
    return [
        (
            it["entity"] and (it["entity"]["name"] or label(it["entity"]["handle"])),
            it["path"],
            it["kind"],
            it["before"],
            it["after"],
        )
        for it in found
    ]


def test_a_save_answers_as_its_game_does(game, processes, save):
    file = Client(processes, save(200, game.frame()))
    assert file("status")["files"][0]["entities"] == 200
    columns = [
        "Name",
        "Position",
        "Person.seed",
        "Person.luck",
        "Person.skills",
        "Route",
        "Basket",
        "Likes",
        "PartOf",
        "Bee",
    ]
    tests = [
        ("Person.luck", ">", "0"),
        ("Tool.wear", "<=", "0.1"),
        ("Person.traits", "contains", "lucky"),
        ("Person.temper", "=", "calm"),
        ("Person.initial", ">", "C"),
        ("PartOf", "=", HOUSE),
        ("Name", "<", "C"),
    ]
    queries = [
        {"sort": path, "descending": True}
        for path in (
            "Name",
            "Position.x",
            "Person.luck",
            "Person.home",
            "Health.points",
            "Person.debt",
            "Route",
            "Bee",
            "#",
        )
    ]
    queries += [{"filters": [{"path": path, "op": op, "value": value}]} for path, op, value in tests]
    typed = ("Person.skills.farming > 100", 'Name = "Hoe"', "Likes.amount > 2", "Activity = Working")
    queries += [{"search": words} for words in (*typed, "villag", "tool", "Tool.wear", "Grumpy", "lucky")]
    for query in (*queries, {"search": "MILL"}, {"search": BOB}, {"all": ["Name"], "none": ["Tool"]}):
        assert file.rows(*columns, **query) == game.rows(*columns, **query) != [], query
    for endpoint, members in (
        ("entity", {"entity": HOUSE}),
        ("links", {"entity": ANN, "name": "Likes", "end": "sources", "first": 0, "count": 9}),
        ("items", {"entity": ANN, "name": "Route", "first": 1, "count": 1}),
        ("tree", {"name": "PartOf", "parent": None, "first": 0, "count": 99}),
        ("map", {"x": "Position.x", "y": "Position.y", "limit": 30, "box": [0, -50, 99, 50]}),
        ("export", {"entities": [ANN, BOB], "trees": False}),
    ):
        assert file(endpoint, **members) == game(endpoint, **members), endpoint
    assert file.values(None).items() <= game.values(None).items()
    assert file.fails("edit", op="destroy", entity=ANN)[0] == "read-only"


def test_two_saves_are_compared_field_by_field(processes, save):
    client = Client(processes, save(91, 0), save(92, 6))
    assert differences(client, search="calendar") == [(None, "Calendar.hour", "changed", "6", "6.04")]
    assert ("Ann Baker", "Health.points", "changed", "100", "99") in differences(client, search="ann baker")
    assert differences(client, search="#92") == [("#92", "", "added", "", "")]
    assert client("differences", first=0, count=0)["entities"] == {"added": 1, "removed": 0, "changed": 41}
    assert [client("counts", file=index)["Bee"] for index in (0, 1)] == [1, 2]


def test_scenes_show_what_was_written_and_are_compared_by_name(processes, scene, tmp_path):
    text = (EXAMPLE / "prefabs.scene.yaml").read_text()
    text = text.replace("prefabs:\n", "prefabs:\n  First: {}\n").replace(
        "trading: 200", "farming: 1, trading: 9"
    )
    (tmp_path / "b.scene.yaml").write_text(text.replace("Name: Cart, ", "Away: , "))
    processes.weft("pack", EXAMPLE / "game.yaml", tmp_path / "b.scene.yaml", "--out", tmp_path / "b.scene")
    client = Client(processes, scene, tmp_path / "b.scene")
    assert client.values("#1")["Person"] == {
        "motto": "Buy my beans",
        "skills": {"trading": 200},
        "traits": ["lucky"],
    }
    assert [row["name"] for row in client.rows(search="queen")] == ["prefab Hive/queen"]
    assert "Pedlar" not in client("export", entities=["#4"], relations=["PartOf"])["text"]
    assert sorted(differences(client)) == [
        ("prefab First", "", "added", "", ""),
        ("prefab Pedlar", "Person.skills.farming", "added", "", "1"),
        ("prefab Pedlar", "Person.skills.trading", "changed", "200", "9"),
        ("prefab Pedlar/cart", "Away", "added", "", ""),
        ("prefab Pedlar/cart", "Name", "removed", '"Cart"', ""),
    ]


def test_a_file_that_cannot_be_read_is_named(processes, save, tmp_path):
    short = tmp_path / "short.save"
    short.write_bytes(save(91, 0).read_bytes()[:-1])
    for path, cause in (
        (short, "cut short"),
        (EXAMPLE / "prefabs.scene.yaml", "weft pack"),
        (tmp_path / "none", "No such file"),
    ):
        result = processes.weft("inspect", "--no-browser", path)
        assert (result.returncode, result.stdout) == (1, "")
        assert result.stderr.startswith(f"{path}: error: ") and cause in result.stderr


@pytest.fixture
def pack(processes, tmp_path):
    def make(name, text, schema=EXAMPLE / "game.yaml"):
        (tmp_path / f"{name}.scene.yaml").write_text(text)
        out = tmp_path / f"{name}.scene"
        assert processes.weft("pack", schema, tmp_path / f"{name}.scene.yaml", "--out", out).stderr == ""
        return out

    return make


def test_a_comparison_sees_more_than_components(processes, pack, tmp_path):
    schema = tmp_path / "game.yaml"
    schema.write_text("""
components: {Health: {fields: {points: i32}}, Haste: {timed: true}}
relations: {Likes: {many: true}}
tables: {Item: {fields: {price: i32}}}
entity_types: {Orc: {components: [Health], args: {level: i32}, callbacks: [create]}}
""")
    scene = """
tables: {Item: {axe: {price: %d}}}
entities:
  a: {type: Orc, args: {level: %d}, %s}
  b: {type: Orc, exact: %s, components: {Haste: }, time_left: {Haste: %d}}
  c: {links: {Likes: [%s]}}
"""
    before = pack("before", scene % (3, 1, "", "false", 5, "a, b"), schema)
    after = pack("after", scene % (4, 2, "without: [Health]", "true", 6, "b, a"), schema)
    assert differences(Client(processes, before, after)) == [
        (None, "row Item axe.price", "changed", "3", "4"),
        ("a", "(args).level", "changed", "1", "2"),
        ("a", "(without)", "added", "", "Health"),
        ("b", "Haste (time left)", "changed", "5", "6"),
        ("b", "(exact)", "added", "", ""),
        ("c", "Likes (order of targets)", "changed", "a, b", "b, a"),
    ]


def test_a_file_names_a_misspelt_row(processes, pack, tmp_path):
    schema = tmp_path / "game.yaml"
    schema.write_text("""
components: {Burns: {fields: {fuel: Fuel, spare: Fuel}}, Store: {list: Fuel}}
relations: {Owes: {many: true, fields: {fuel: Fuel}}}
tables: {Fuel: {fields: {price: i32}}}
""")
    scene = """
tables: {Fuel: {wood: {price: 1}, peat: {price: 2}, coal: {price: 3}}}
entities:
  a: {components: {Burns: {fuel: wood, spare: coal}, Store: []}}
  b: {components: {Store: [wood]}, links: {Owes: {a: {fuel: wood}}}}
"""
    client = Client(processes, pack("fuels", scene, schema))
    for search in ("Burns.fuel = wod", "Burns.fuel != wod", "Store[0] = wod", "Owes.fuel = wod"):
        assert client.fails("handles", search=search, first=0, count=9)[1] == (
            "Fuel has no row named wod that this file holds or refers to. Did you mean wood?"
        )
    assert client.labels(search="Burns.fuel = wood") == ["#1"]
    assert client.labels(search="Owes.fuel = wood") == client.labels(search="Store[0] = wood") == ["#2"]
    for search in ("Burns.fuel = peat", "Burns.fuel = none", "Store[0] = none", "Burns.fuel contains wod"):
        assert client.labels(search=search) == []
    assert client.labels(sort="Store[0]") == ["#2", "#1"]


def test_a_save_knows_rows_by_its_references_and_shows_a_symmetric_link_once(game, processes, tmp_path):
    game("edit", op="add", entity=ANN, name="Burns")
    game.set(ANN, "Burns.fuel", "wood")
    game("edit", op="link", entity=ANN, name="Pals", target=BOB)
    file = Client(processes, game.save(tmp_path / "pals.save"))
    for client in game, file:
        assert client.labels(search="Burns.fuel = wood") == [ANN]
        _, message = client.fails("handles", search="Burns.fuel = wod", first=0, count=9)
        assert "Fuel has no row named wod" in message
    for each in ANN, BOB:
        live, stored = game("entity", entity=each), file("entity", entity=each)
        assert (stored["targets"], stored["sources"]) == (live["targets"], live["sources"])
        assert stored["mutual"] == ["Pals"] and "Pals" not in stored["sources"]


def test_a_scene_shows_links_once_only_if_all_go_both_ways_alike(processes, pack, tmp_path):
    schema = tmp_path / "game.yaml"
    schema.write_text("""
relations:
  Pals: {many: true, symmetric: true, fields: {years: i32}}
  Owes: {many: true, fields: {sum: i32}}
  Sees: {many: true}
""")
    scene = """
entities:
  a: {links: {Pals: {b: {years: 2}}, Owes: {b: {sum: 1}}, Sees: [b]}}
  b: {links: {Owes: {a: {sum: 2}}, Sees: [a, c]}}
  c: {}
"""
    client = Client(processes, pack("pals", scene, schema))
    for each in "#1", "#2":
        entity = client("entity", entity=each)
        assert (entity["mutual"], sorted(entity["sources"])) == (["Pals"], ["Owes", "Sees"])


def test_a_comparison_names_references_as_their_own_file_does(game, processes, tmp_path):
    game.set(ANN, "Person.home", BOB)
    game.set(ANN, "Person.motto", BOB)
    game("edit", op="link", entity=ANN, name="Pals", target=BOB)
    before = game.save(tmp_path / "before.save")
    game.set(ANN, "Person.home", HOE)
    game.set(ANN, "Person.motto", HOE)
    game("edit", op="link", entity=ANN, name="Pals", target=HOE)
    game("edit", op="destroy", entity=BOB)
    client = Client(processes, before, game.save(tmp_path / "after.save"))
    home = ("Ann Baker", "Person.home", "changed", f"{BOB} Bob Cooper", f"{HOE} Hoe")
    assert set(differences(client, search="ann baker")) >= {
        home,
        ("Ann Baker", "Person.motto", "changed", f'"{BOB}"', f'"{HOE}"'),
        ("Ann Baker", f"Pals({BOB} Bob Cooper)", "removed", "", ""),
        ("Ann Baker", f"Pals({HOE} Hoe)", "added", "", ""),
    }
    assert home in differences(client, search="bob cooper")


def test_a_widened_field_has_not_changed():
    def value(kind, number):
        return {"Health": {"points": convert(Type(kind), number)}}

    assert changes_between(value("i32", 18), value("i64", 18)) == []
    assert changes_between(value("f32", 0.1), value("f64", 0.10000000149011612)) == []
    assert len(changes_between(value("f64", 0.1), value("f64", 0.10000000149011612))) == 1


def test_long_texts_are_shown_from_just_before_they_differ(processes, pack):
    files = [pack(end, f"entities: {{a: {{components: {{Name: {'x' * 300}{end}}}}}}}") for end in "yz"]
    client = Client(processes, *files)
    expected = [("a", "Name", "changed", f'…{"x" * 12}y"', f'…{"x" * 12}z"')]
    assert (
        differences(client)
        == differences(client, search='XZ"')
        == differences(client, search="changed")
        == expected
    )


def test_an_entity_of_one_scene_is_found_in_the_other_by_name(processes, pack):
    client = Client(processes, pack("a", "entities: {x: {}, y: {}}"), pack("b", "entities: {y: {}}"))
    assert label(client("twin", entity="#2", file=0)["entity"]) == "#1"
    assert client("twin", entity="#1", file=0)["entity"] is None


def test_waiting_events_are_compared():
    def waiting(*amounts):
        world = read_save((CHECKOUT / "tests/runtime/state/version2.save").read_bytes())
        type_ = read_fields(Reader(memoryview(b"\1\0\0\0amount\0\0\6")))
        events = b"".join(b"\1" + bytes([amount]) for amount in amounts)
        world.events = {"Hit": Queue(type_, ["Damage"], len(amounts), Reader(memoryview(events)))}
        return save_extras(world)[SINGLETONS.bits]

    assert changes_between(waiting(1, 2), waiting(1, 3)) == [
        Change("waiting Hit[1].value.amount", "changed", 2, 3)
    ]


def test_empty_lists_and_texts_of_a_scene_are_empty(processes, pack):
    text = 'entities: {a: {components: {Name: "", Route: []}}, b: {components: {Name: b, Route: [[1, 2]]}}}'
    client = Client(processes, pack("empty", text))
    assert client.rows("Name", "Route", sort="Route")[0]["cells"] == [
        "",
        {"count": 0, "first": 0, "items": []},
    ]


def test_an_export_from_a_file_follows_the_relations_that_are_named(processes, save, scene, pack):
    saved, packed = Client(processes, save(91, 0)), Client(processes, scene)
    for client, entity, root in ((saved, ANN, "Ann Baker"), (packed, "#1", "Pedlar")):
        alone = client("export", entities=[entity])["text"]
        whole = client("export", entities=[entity], relations=["PartOf"])["text"]
        assert root in alone and "Tool" not in alone and "Tool" in whole
        pack("exported", alone)
    pack("child", packed("export", entities=["#2"])["text"])


async def browse_all(file, random):
    async def ask(endpoint, **members):
        with contextlib.suppress(RequestError):
            return await ENDPOINTS[endpoint](file, Arguments({"first": 0, "count": 50} | members))

    paths = [path for it in file.layout.columns if it.type for path, _ in leaves(it.name, it.type)]
    for endpoint in ("schema", "counts", "singletons", "timers"):
        await ask(endpoint)
    await ask("table", columns=paths, count=3, first=random.randrange(12), sort=random.choice([*paths, "#"]))
    entities = [hex(bits) for bits in file.tables.entities[:14]]
    await ask("entity", entity=random.choice([*entities, "#1"]))
    await ask("export", entities=entities)


@pytest.mark.parametrize("kind", ["save", "scene"])
def test_a_damaged_file_gets_a_message_or_can_be_browsed(save, scene, kind):
    data = (save(20, 1) if kind == "save" else scene).read_bytes()
    random, opened = Random(1), 0
    whole = File("whole", read_tables(data))
    for _ in range(100):
        body = bytearray(data[20:-8])
        body[random.randrange(len(body))] = random.choice([0, 1, 2, 5, 6, 255, random.randrange(256)])
        with contextlib.suppress(SaveError):
            file = File("damaged", read_tables(sealed(data[:8], data[8], body)))
            opened += 1
            asyncio.run(browse_all(file, random))
            asyncio.run(Comparison(whole, file).differences(Arguments({"first": 0, "count": 9})))
    assert opened > 10
