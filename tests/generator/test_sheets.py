"""A scene's tables: in place, and from the files that spreadsheets export."""

import json
import random
from array import array

import jsonschema
import pytest
import yaml
from whole_files import pack

from weft import limits
from weft.cli import main
from weft.diagnostics import Location, SchemaError, Source
from weft.load import load_schema
from weft.scenes.contents import scene_contents
from weft.scenes.json_schema import scene_schema
from weft.scenes.rows import Rows
from weft.scenes.unpack import unpack
from weft.syntax.nodes import List, Map, Numbers, Text

SCHEMA = """
constants: {Plenty: 99}
types:
  Size: {fields: {x: f32, y: {type: f32, default: 1}}}
  Stack: {fields: {item: Item, count: u16}}
  Skill: {enum: [aim, heal]}
  Use: {flags: [eat, burn]}
tables:
  Item:
    fields:
      title: string(32)
      price: {type: i32, renamed_from: cost}
      weight: f64
      rare: bool
      size: Size
      burns_to: Item
      drops: prefab
      uses: Use
      bonus: u8[Skill]
      levels: {list: u16}
      odds: {list: f32}
      needs: {list: Stack}
      story: {list: char}
components:
  Carries: {fields: {item: Item}}
"""
IN_PLACE = """
prefabs: {Coin: }
tables:
  Item:
    wood: {title: "Bûche, \\"dry\\"", price: 1200, weight: 0.5, rare: false, size: {x: 2.25}, burns_to: ash}
    ash: {price: -3, rare: true, levels: [1, 2], story: "Grey.\\nCold.", renamed_from: [dust]}
    key: {drops: Coin}
"""
CLEAN = [
    [
        "key",
        "title",
        "price",
        "weight",
        "rare",
        "size.x",
        "burns_to",
        "levels",
        "story",
        "drops",
        "renamed_from",
    ],
    ["wood", '"Bûche, ""dry"""', "1200", "0.5", "FALSE", "2.25", "ash", "", "", "", ""],
    ["ash", "", "-3", "", "TRUE", "", "", '"1, 2"', '"Grey.\nCold."', "", "dust"],
    ["key", "", "", "", "", "", "", "", "", "Coin", ""],
]


def joined(rows=CLEAN, separator=","):
    return "".join(separator.join(row) + "\n" for row in rows)


@pytest.fixture
def packed(tmp_path):
    (tmp_path / "game.yaml").write_text(SCHEMA)

    def packed(sheet="", scene="{prefabs: {Coin: }, tables: {Item: items.csv}}"):
        (tmp_path / "items.csv").write_bytes(sheet if isinstance(sheet, bytes) else sheet.encode())
        (tmp_path / "rules.scene.yaml").write_text(scene, "utf-8")
        return pack(tmp_path / "game.yaml", tmp_path / "rules.scene.yaml")[0]

    return packed


def rows_of(data):
    return scene_contents(data).tables["Item"]


def test_rows_keep_their_order_and_hold_only_what_was_written(packed):
    rows = rows_of(packed(scene=IN_PLACE))
    assert list(rows) == ["wood", "ash", "key"]
    assert rows["ash"] == {
        "price": -3, "rare": True, "levels": [1, 2], "story": b"Grey.\nCold.", "renamed_from": ["dust"],
    }  # fmt: skip
    assert (rows["wood"]["size"], rows["wood"]["burns_to"]) == ({"x": 2.25}, "ash")


EXPORTS = {
    "clean": joined(),
    "Excel": "\ufeff" + joined().replace("\n", "\r\n"),
    "Excel for the Mac": joined().replace("\n", "\r"),
    "German": joined(separator=";").replace("0.5", "0,5").replace("2.25", "2,25").replace("TRUE", "WAHR"),
    "French Google Sheets": joined().replace("0.5", '"0,5"').replace("1200", "1\u202f200").rstrip(),
    "tabs": joined(separator="\t"),
    "stated separator": "sep=|\n" + joined(separator="|"),
    "headings": joined([[f" {word.title().replace('_', ' ')} " for word in CLEAN[0]], *CLEAN[1:]]),
    "title": 'Items,,\n"Prices; by key",Key\n\n' + joined(),
    "empty rows and columns": joined(
        [["", *r[:2], "", *r[2:], ""] for row in CLEAN for r in (row, [""] * 11)]
    ),
    "short rows": "\n".join(",".join(row).rstrip(",") for row in CLEAN),
    "other order": joined([row[::-1] for row in CLEAN]),
    "notes": joined([[*CLEAN[0], "# why"], ["# Fuel"], *([*row, "so"] for row in CLEAN[1:])]),
    "pasted from Markdown": f"```csv\n{joined()}```\n",
    "totals": joined() + "# Total,,1197\n,Grand total:,$1197.00\n",
    "formats": joined().replace("1200", '"$1,200.00"').replace("0.5", "50%"),
}


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_packs_to_the_same_bytes_as_rows_in_place(packed, name):
    assert packed(EXPORTS[name]) == packed(scene=IN_PLACE)


@pytest.mark.parametrize(
    ("column", "cell", "value"),
    [
        ("weight", "1.234", 1.234),
        ("weight", "0,125", 0.125),
        ("weight", "1.234,5", 1234.5),
        ("weight", "1,5E-03", 0.0015),
        ("price", "1,234,567", 1234567),
        ("price", "Plenty", 99),
        ("size", "3, 4", {"x": 3, "y": 4}),
        ("size", "y: 4", {"y": 4}),
        ("uses", "eat | burn", ["eat", "burn"]),
        ("bonus.heal", "7", {"heal": 7}),
        ("levels", "1,2", [1, 2]),
        ("levels", "[1, 2]", [1, 2]),
        ("levels", "5", [5]),
        ("odds", "0,5; 1,5", [0.5, 1.5]),
        ("needs", "{item: a, count: 2}\n{item: a}", [{"item": "a", "count": 2}, {"item": "a"}]),
        ("needs", "item: a, count: 2", [{"item": "a", "count": 2}]),
        ("needs", "item: a, count: 2\nitem: a", [{"item": "a", "count": 2}, {"item": "a"}]),
        ("needs", "[a, 2], [a, 3]", [{"item": "a", "count": 2}, {"item": "a", "count": 3}]),
        ("needs", "[[a, 2], [a, 3]]", [{"item": "a", "count": 2}, {"item": "a", "count": 3}]),
        ("title", "null", b"null"),
        ("title", "#1: =A1", b"#1: =A1"),
    ],
)
def test_a_cell_is_read_as_its_field_says(packed, column, cell, value):
    assert rows_of(packed(f'key,{column}\na,"{cell}"\n'))["a"] == {column.split(".")[0]: value}


@pytest.mark.parametrize(
    ("sheet", "place", "words"),
    [
        (
            'key,price\na,"1,234"',
            "2:2",
            "row 2, column B: 'price' is '1,234', which may mean 1234 or 1.234",
        ),
        ("key;price\na;1.000", "2:2", "may mean 1000 or 1\n"),
        ("key;weight\na;1.234", "2:2", "may mean 1234 or 1.234"),
        ('key,weight\na,1.234\nb,"0,5"', "2:2", "may mean 1234 or 1.234"),
        ("key;weight\na;01. Mai", "2:2", "looks like a date"),
        ("key,weight\na,1/5/2026", "2:2", "looks like a date"),
        ("key,price\na,1.23E+08", "2:2", "without its last digits"),
        ("key,price\na,5%", "2:2", "percentage"),
        ("key,price\na,3000000000", "2:2", "a whole number from"),
        ("key;odds\na;1,5", "2:2", "one number or several"),
        ("key,title\na,#REF!", "2:2", "sign of an error"),
        ("key,title\n#N/A,b", "2:1", "sign of an error"),
        pytest.param("key" + ",#" * 9999 + "\na" * 9999, "1:1", "cells", id="cells"),
        ("key,needs\na,{item: a", "2:2", "is not YAML"),
        ('key,needs\na,"a 2, a 1"', "2:2", "write each item as {item: ..., count: ...}"),
        ('key,needs\na,"item: a, item: a"', "2:2", "twice"),
        ("key,title,price\na,b,2\n\nTotal,,2", "4:1", "write '# Total' to leave it out"),
        ("key;title\na;b\nc;Bûche".encode("cp1252"), "3:2", "row 3, column B: the text is not UTF-8"),
        ("key,title".encode("utf-16"), "1:1", "CSV UTF-8"),
        ('key,story,burns_to\nwood,"a\nb",\nb,,wodo', "3:3", "did you mean 'wood'?"),
        ("key,drops\na,Con", "2:2", "did you mean 'Coin'?"),
        ("key,burns_to,renamed_from\nash,dust,dust", "2:2", "it is now called 'ash'"),
        ("key,renamed_from\na,b\nb,", "2:2", "which is in use"),
        ("key\na\n\na", "4:1", "note: row 2, column A: the first is here"),
        ("key,prise\na,1", "1:2", "did you mean 'price'?"),
        ("key,cost\na,1", "1:2", "it is now called 'price'"),
        ("key,size,Size.X\n", "1:3", "columns B and C both give"),
        ("key,weight\na,1,5", "2:3", "has no heading"),
        ("key,price\n,1", "2:1", "needs a key"),
        ("name,price\na,1", "1:1", "no column headed 'key'"),
        ('key,title\na,b\nc,"open\nd,e', "3:1", "cannot read row 3"),
        ("key\n" + "x" * 256, "2:1", "at most 255 bytes"),
        pytest.param("key" + "\n" * (limits.SHEET_LINES + 1), "1:1", "lines", id="lines"),
    ],
)
def test_a_slip_in_a_sheet_is_one_error_at_its_cell(packed, sheet, place, words):
    with pytest.raises(SchemaError) as caught:
        packed(sheet)
    assert len(caught.value.diagnostics) == 1
    assert f"items.csv:{place}: error:" in str(caught.value)
    assert words in str(caught.value)


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        ("tables: {Itme: {}}", "did you mean 'Item'?"),
        ("tables: {Item: {a: , a: }}", "has the key 'a' twice"),
        ("tables: {Item: [items.csv, {wood: }]}", "has the key 'wood' twice"),
        ("tables: {Item: missing.csv}", "cannot read 'missing.csv'"),
        ("tables: {Item: items.xlsx}", "is a workbook"),
        ("entities: {a: {components: {Carries: [wood]}}}", "or import its file"),
    ],
)
def test_a_slip_in_the_scene_is_reported(packed, scene, words):
    with pytest.raises(SchemaError, match=words):
        packed("key\nwood", scene)


def test_a_row_with_text_may_be_called_total(packed):
    assert list(rows_of(packed("key,title,price\ntotal,Total war,2\nsum\n"))) == ["total", "sum"]


def test_a_row_may_be_called_key(packed):
    assert list(rows_of(packed("key\nwood\nkey\n"))) == ["wood", "key"]


def test_too_many_rows_are_refused(packed, monkeypatch):
    monkeypatch.setattr(limits, "TABLE_ROWS", 2)
    with pytest.raises(SchemaError, match="more than 2 rows"):
        packed(joined())


def test_an_import_gives_keys_but_its_rows_are_not_packed_again(packed, tmp_path):
    packed(joined())
    level = tmp_path / "level.scene.yaml"
    level.write_text("{imports: rules.scene.yaml, entities: {a: {components: {Carries: [ash]}}}}")
    data, sources = pack(tmp_path / "game.yaml", level)
    contents = scene_contents(data)
    assert next(iter(contents.entities.values())).components == {"Carries": {"item": "ash"}}
    assert not contents.tables
    assert tmp_path / "items.csv" in sources


def test_a_slip_leaves_the_old_packed_file(packed, tmp_path):
    good, out = packed(joined()), tmp_path / "rules.scene"
    arguments = ["pack", str(tmp_path / "game.yaml"), str(tmp_path / "rules.scene.yaml"), "--out", str(out)]
    assert main(arguments) == 0
    (tmp_path / "items.csv").write_text("key,price\nwood,dear\n")
    assert main(arguments) == 1
    assert out.read_bytes() == good


def test_unpacked_rows_pack_to_the_same_and_suit_the_json_schema(packed, tmp_path):
    data = packed(scene=IN_PLACE + "    mix: {burns_to: null, needs: [[ash, 2], {count: 1}, [key, 3]]}\n")
    assert packed(scene=unpack(data)) == data
    editor = jsonschema.Draft7Validator(
        json.loads(json.dumps(scene_schema(load_schema(tmp_path / "game.yaml"))))
    )
    assert editor.is_valid(yaml.safe_load(unpack(data)))
    assert editor.is_valid({"tables": {"Item": ["items.csv", {"a": None}]}})
    assert not editor.is_valid({"tables": {"Item": {"a": {"prise": 1}}}})


def test_rows_with_any_cells_empty_keep_their_values(packed):
    chance = random.Random(1)
    columns = ["title", "price", "weight", "size.x", "size.y", "bonus.aim", "bonus.heal", "rare", "burns_to"]
    table = [[str(n), *(chance.choice(["", "1"]) for _ in columns)] for n in range(1500)]
    rows = rows_of(packed(joined([["key", *columns], *table])))
    for key, *cells in table:
        flat = {f"{n}.{part}" for n, value in rows[key].items() if isinstance(value, dict) for part in value}
        flat |= {name for name, value in rows[key].items() if not isinstance(value, dict)}
        assert flat == {column for column, cell in zip(columns, cells, strict=True) if cell}


@pytest.mark.parametrize("last", [9, 70000])
def test_numbers_without_nodes_are_converted_and_checked(packed, monkeypatch, tmp_path, last):
    at, list_keys = Location(Source(tmp_path / "cave.tmx")), Rows.list_keys
    row = Map(at, [(Text(at, "levels"), List(at, Numbers(at, array("I", [7, 8, last]))))])

    def with_row(self, files):
        self.add(self._names.table(Text(at, "Item")), [(Text(at, "a"), row)])
        list_keys(self, files)

    monkeypatch.setattr(Rows, "list_keys", with_row)
    if last == 9:
        assert rows_of(packed(scene="")) == {"a": {"levels": [7, 8, 9]}}
    else:
        with pytest.raises(SchemaError, match="cave.tmx.*not '70000'"):
            packed(scene="")
