"""Symmetric links and `max_sources` in scenes."""

import pytest
import yaml
from whole_files import pack

from weft.diagnostics import SchemaError
from weft.scenes.unpack import unpack

SCHEMA = b"""
relations:
  Friends: {many: true, symmetric: true, max: 2, fields: {since: i32, witness: entity}}
  Reserves: {max_sources: 1}
  Guards: {many: true, max_sources: 1}
"""


@pytest.fixture
def packed(write):
    return lambda text: pack(write(SCHEMA, "game.yaml"), write(text.encode(), "links.scene.yaml"))[0]


def test_a_symmetric_link_is_at_both_ends_in_the_order_written(packed):
    data = packed(
        "entities: {a: {links: {Friends: [c, b]}}, b: , c: {links: {Friends: [{a: {witness: .}}]}}}"
    )
    entities = yaml.safe_load(unpack(data))["entities"]
    assert {name: entity["links"]["Friends"] for name, entity in entities.items()} == {
        "a": [{"c": {"witness": "c"}}, "b"],
        "b": ["a"],
        "c": [{"a": {"witness": "c"}}],
    }
    assert entities["a"]["sources"] == {"Friends": ["c", "b"]}
    assert packed(unpack(data)) == data


@pytest.mark.parametrize(
    ("a", "b", "message"),
    [
        ("Friends: [{b: {since: 1}}]", "Friends: [{a: {since: 2}}]", "give this link different data"),
        ("Friends: [{b: {witness: .}}]", "Friends: [{a: {witness: .}}]", "give this link different data"),
        ("Friends: [a, c]", "Friends: [a]", "gives one of its ends 3 links, but its 'max' is 2"),
        ("Reserves: c", "Reserves: c", "gives its target 2 sources, but its 'max_sources' is 1"),
        ("Guards: [b, c]", "Guards: [c]", "gives its target 2 sources, but its 'max_sources' is 1"),
    ],
)
def test_the_link_that_breaks_a_rule_is_located(packed, a, b, message):
    with pytest.raises(SchemaError) as error:
        packed(f"entities:\n  a: {{links: {{{a}}}}}\n  b: {{links: {{{b}}}}}\n  c:\n")
    assert message in str(error.value)
    assert "links.scene.yaml:3:" in str(error.value)
