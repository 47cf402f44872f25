"""Tables in the generator's commands."""

import json

from schema_samples import ROOT

from weft.cli import main
from weft.load import load_schema
from weft.model import Reference

SAMPLES = ROOT / "tests" / "runtime" / "tables"


def test_a_dump_gives_references_by_their_keys(capsys):
    assert main(["dump", str(SAMPLES / "earlier.save")]) == 0
    text = json.dumps(json.loads(capsys.readouterr().out))
    assert '"Carries": {"item": "wood"}' in text
    assert '{"item": null, "count": 0}' in text


def test_explain_shows_the_rows_sizes_and_who_looks_them_up(capsys):
    assert main(["explain", str(SAMPLES / "game.yaml")]) == 0
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert "Item 44 bytes 4 0" in lines
    assert any("Appraise" in line and line.endswith("looks up Item") for line in lines)


def test_a_type_of_the_games_own_may_still_be_called_prefab(tmp_path):
    path = tmp_path / "game.yaml"
    path.write_text("types: {Prefab: {enum: [a]}}\ncomponents: {A: {fields: {kind: prefab}}}")
    schema = load_schema(path)
    assert not schema.tables
    assert not isinstance(schema.columns[0].value.fields[0].type, Reference)


def test_a_module_gets_the_calls_of_a_table_that_it_names(tmp_path):
    (tmp_path / "items.yaml").write_text("tables: {Item: {fields: {price: i32}}}")
    (tmp_path / "shop.yaml").write_text("imports: items.yaml\ncomponents: {Ware: {fields: {item: Item}}}")
    (tmp_path / "game.yaml").write_text("imports: shop.yaml")
    options = ["--out", str(tmp_path), "--module", str(tmp_path / "shop.yaml")]
    assert main(["generate", str(tmp_path / "game.yaml"), *options]) == 0
    header = (tmp_path / "shop.weft.h").read_text()
    assert "shop_item_row" in header
    assert "ShopItem_Id" in header
