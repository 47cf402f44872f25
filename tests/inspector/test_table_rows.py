"""Tables, and references to their rows."""

from inspector_client import ANN, BOB


def test_a_tables_rows_are_listed_with_their_keys(game):
    assert [table["name"] for table in game("schema")["tables"]] == ["Fuel"]
    page = game("tableRows", name="Fuel", first=1, count=10)
    sparks = {"count": 0, "first": 0, "items": []}
    assert page["count"] == 2
    assert page["items"] == [{"key": "lamp oil", "value": {"price": 7, "leaves": None, "sparks": sparks}}]


def test_a_reference_is_shown_set_and_found_by_its_key(game):
    for entity in ANN, BOB:
        game("edit", op="add", entity=entity, name="Burns")
    game.set(ANN, "Burns.fuel", "lamp oil")
    assert [game.values(entity)["Burns"]["fuel"] for entity in (ANN, BOB)] == ["lamp oil", None]
    for key, entity in ("lamp oil", ANN), ("none", BOB):
        assert game.labels(filters=[{"path": "Burns.fuel", "op": "=", "value": key}]) == [entity]
    assert game.labels(search="Lamp") == [ANN]
    _, message = game.fails("edit", op="set", entity=ANN, path="Burns.fuel", value="peat")
    assert "Fuel has no row named peat" in message
    assert (
        "Fuel has no row named wod" in game.fails("handles", search="Burns.fuel = wod", first=0, count=9)[1]
    )
    assert game.labels(search="Burns.fuel = wood") == []
    game.set(ANN, "Burns.fuel", None)
    assert game.values(ANN)["Burns"]["fuel"] is None
