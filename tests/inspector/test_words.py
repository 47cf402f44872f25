"""Searching by plain words, and what a mistyped search is told."""

import pytest
from inspector_client import ANN, BOB, CHECKOUT, HOE, Client

from weft.inspector.arguments import Arguments
from weft.inspector.errors import RequestError
from weft.inspector.layout import Holder, Layout
from weft.inspector.searches import read_search
from weft.saves.description import Field, Type

NAMES = {ANN: "Émile (Straße)", BOB: "Рыба.ΩΣ", HOE: "Ѐ"}
FOUND = {
    "émile": [ANN],
    "ÉMILE (sTRAßE": [ANN],
    "рЫБА.ωσ": [BOB],
    "Name contains ыБ": [BOB],
    "р": [BOB],  # its first byte is that of ѐ, and its second that of Ѐ
    "ѐ": [HOE],
    "é.ile": [],
}


def test_letter_case_is_ignored_in_any_alphabet(game):
    for entity, name in NAMES.items():
        game.set(entity, "Name", name)
    assert {words: game.labels(search=words) for words in FOUND} == FOUND


def test_a_file_ignores_letter_case_alike(processes, tmp_path):
    entities = "".join(f'  e{it[1:]}: {{components: {{Name: "{name}"}}}}\n' for it, name in NAMES.items())
    source, packed = tmp_path / "names.scene.yaml", tmp_path / "names.scene"
    source.write_text(f"entities:\n{entities}", encoding="utf-8")
    processes.weft("pack", CHECKOUT / "examples/inspector/game.yaml", source, "--out", packed)
    file = Client(processes, packed)
    assert {words: [f"#{row['name'][1:]}" for row in file.rows(search=words)] for words in FOUND} == FOUND


def test_a_word_finds_the_enum_value_or_flag_that_a_table_shows(game):
    assert game.labels(search="Grumpy") == game.labels(search="Person.temper = grumpy") != []
    assert game.labels(search="lucky") == game.labels(search="Person.traits contains lucky") != []
    assert game.labels(search='"grumpy"') == []


def test_a_search_that_is_nearly_right_is_told_how_to_go_on(game):
    hints = {
        "points < 40": "There is no component named points. Did you mean Health.points?",
        "Route.x > 1": "Route is a list. Name one item, as in Route[0].x.",
        "Calendar.day = 1": "Calendar is a singleton, so no entity has it.",
    }
    query = {"columns": [], "first": 0, "count": 1}
    assert {words: game.fails("table", search=words, **query)[1] for words in hints} == hints


def test_words_are_looked_for_in_all_texts_or_in_none():
    def search(count):
        fields = [Field(f"line{index}", Type("string", size=8)) for index in range(count)]
        layout = Layout([Holder(1, "Sign", "component", Type("struct", fields=fields))], [])
        return read_search(layout, Arguments({"search": "inn"}))

    assert len(search(128).optional) == 128
    with pytest.raises(RequestError, match="more than 128 places"):
        search(129)


def test_a_file_names_the_tag_that_a_state_may_mean():
    layout = Layout([Holder(1, "Working", "tag")], [], knows_states=False)
    with pytest.raises(RequestError, match=r"Did you mean Working\?"):
        read_search(layout, Arguments({"search": "Activity = workin"}))
