"""A value that starts with '#' is a comment to YAML. It is reported, and a real comment is not."""

import pytest
from schema_samples import SCENES
from whole_files import pack

from weft.diagnostics import SchemaError

GAME = SCENES / "game.yaml"
ENTITY = "prefabs: {P: {components: {Position: [1], Shapes: {home: [1]}}}}\nentities:\n a:\n  prefab: P\n  "
TYPES = "types: {Colour: {fields: {r: u8}}, Marks: {flags: [a]}}\n"
FIELD = TYPES + "components:\n A:\n  fields:\n   x:\n    "


def assert_lost(error, comment):
    (found,) = error.diagnostics
    assert found.message.startswith(f"YAML reads '{comment}' as a comment")
    assert found.location.text() == comment


@pytest.mark.parametrize(
    ("text", "comment"),
    [
        ("components:\n   Position: %", "#ff0000"),
        ("components:\n   Shapes:\n    home: %  # red", "#f00"),
        ("components:\n   Shapes:\n    home: &red %", "#red"),
        ("components:\n   Shapes: {home: %\n    }", "#ff0000"),
        ("components:\n   Path:\n   - %\r\n", "#ff0000"),
        ("components:\n   Path: %", "#12"),
        ("components:\n   Aim:\n    at: %", "#12"),
        ("components:\n   Pilot:\n    abilities: %", "#dash"),
        ("components:\n   Title: %", "#1 fan"),
        ("components:\n   Title: Room %", "#12"),
        ("components:\n   Pilot:\n    name: No %", "#1"),
        ("links:\n   Chases: %", "#boss"),
        ("links:\n   Likes: %", "#12"),
        ("links:\n   Likes:\n    a: %", "#12"),
        ("sources:\n   Likes: %", "#12"),
        ("type: Enemy\n  args: %", "#12"),
        ("\nsingletons:\n Party: %", "#12"),
    ],
)
def test_a_scene_loses_no_value_to_a_comment(write, text, comment):
    with pytest.raises(SchemaError) as caught:
        pack(GAME, write(ENTITY + text.replace("%", comment), "a.yaml"))
    assert_lost(caught.value, comment)
    assert pack(GAME, write(ENTITY + text.replace("%", f"# {comment[1:]}"), "a.yaml"))


@pytest.mark.parametrize(
    ("text", "comment"),
    [
        (FIELD + "type: Colour\n    default: %", "#ff0000"),
        (FIELD + "type: Marks\n    default: %", "#a"),
        (FIELD + "type: entity\n    default: %", "#12"),
        (FIELD + "type: string(9)\n    default: Room %", "#12"),
        (FIELD + "type: u8\nentity_types:\n T:\n  components:\n   A: %", "#ff0000"),
        ("types:\n Colour:\n  enum:\n   red: %", "#ff0000"),
    ],
)
def test_a_schema_loses_no_value_to_a_comment(load, refusal, text, comment):
    assert_lost(refusal(text.replace("%", comment)), comment)
    assert load(text.replace("%", f"# {comment[1:]}"))


def test_a_comment_needs_no_space_where_it_cannot_be_the_value(write, load):
    scene = """
        entities: #12
          e12: #12
          a:
            components: #todo
              Shield: #123
              Health: #todo
              Position: [1, 2] #12
              Title: goblin #todo
              Pilot: {name: "a"} #12
              Shapes:
                home: #as in the prefab
              Aim:
                at: null #12
    """
    bare = "\n".join(line.split("#")[0] for line in scene.splitlines())
    assert pack(GAME, write(scene, "a.yaml"))[0] == pack(GAME, write(bare, "a.yaml"))[0]
    assert load("types:\n E:\n  enum:\n   a: #0\n   b: #bad\ncomponents:\n Frozen: #123").columns
