"""`weft pack`: its errors, its limits and its files. tests/runtime/scenes checks what a game gets."""

from pathlib import Path

import pytest
import yaml
from schema_samples import BAD_SCENES, SCENES
from whole_files import pack

from weft import limits
from weft.diagnostics import SchemaError
from weft.scenes.unpack import unpack

GAME = SCENES / "game.yaml"


@pytest.fixture
def packed(write):
    return lambda text, schema=GAME: pack(schema, write(text, "level.scene.yaml"))[0]


@pytest.fixture
def entities(packed):
    """A scene's entities, with their prefabs expanded."""
    return lambda text, schema=GAME: yaml.safe_load(unpack(packed(text, schema)))["entities"]


@pytest.fixture
def errors(packed):
    def errors(text, schema=GAME):
        with pytest.raises(SchemaError) as caught:
            packed(text, schema)
        return caught.value.diagnostics

    return errors


@pytest.mark.parametrize("case", BAD_SCENES, ids=lambda case: case.message)
def test_a_mistake_gets_one_error_at_its_place(errors, case):
    (found,) = errors(case.text)
    assert case.message in found.message
    assert all(detail in found.hint for detail in case.details), found.hint
    assert found.location[1:3] == case.position("«")
    in_scene = found.note and found.note.location.source is found.location.source
    assert (found.note.location[1:3] if in_scene else None) == case.position("»")


def test_one_run_reports_the_mistakes_of_every_stage_and_file(write, errors):
    write("prefabs: {A: {components: {Helth: }}}", "a.scene.yaml")
    found = errors("""
        imports: a.scene.yaml
        entities:
          a: {prefab: A, links: {Chases: nobody}}
          b: {components: {Position: [x]}, links: {ChildOf: b}}
        singletons: {Scor: }
    """)
    places = [(each.location.source.path.name, each.location.line) for each in found]
    assert places == [("a.scene.yaml", 0), *(("level.scene.yaml", line) for line in (2, 3, 3, 4))]


@pytest.mark.parametrize(
    ("relations", "cure"),
    [
        ("{Near: }", "on_target_destroyed: destroy"),
        ("{In: &d {on_target_destroyed: destroy}, On: *d}", "write 'via: In' or 'via: On'"),
    ],
)
def test_a_child_needs_via_unless_one_relation_destroys(write, errors, relations, cure):
    scene = "prefabs: {A: {children: {b: }}}\nentities: {a: {prefab: A, children: {b: }}}"
    (found,) = errors(scene, write(f"relations: {relations}"))
    assert cure in found.hint


def test_an_opaque_field_cannot_be_set(write, errors):
    schema = write("types: {P: {c_type: void *, opaque: true}}\ncomponents: {A: {fields: {p: P}}}")
    (found,) = errors("entities: {a: {components: {A: {p: 0}}}}", schema)
    assert "'A.p' cannot be set" in found.message


def test_only_what_is_written_is_packed(packed):
    data = packed("entities: {a: {type: Enemy, components: {Pilot: {skills: {heal: 1}}}}}")
    assert b"heal" in data
    assert not any(name in data for name in (b"Health", b"nobody", b"rank", b"dodge", b"wave"))


def test_a_later_layer_restores_replaces_and_unlinks(entities):
    found = entities("""
        prefabs:
          A:
            type: Enemy
            args: {wave: 2}
            without: [Shield, Idle]
            links: {Chases: A, Likes: [., gun]}
            children: {gun: {via: Chases, components: [Shield]}, other: }
          B: {components: [Enemies]}
        entities:
          a: {prefab: A, components: [Shield], links: {Chases: , Likes: ./other}}
          b: {prefab: A, type: Nest, without: Likes, children: {gun: {prefab: B}}}
    """)
    assert (found["a"]["without"], found["a"]["args"]) == (["Idle"], {"wave": 2})
    assert found["a"]["links"] == {"Likes": ["a/other"]}
    assert "args" not in found["b"]
    assert found["b"]["links"] == {"Chases": "b"}
    assert list(found["b"]["children"].items()) == [
        ("gun", {"via": "Chases", "components": {"Enemies": None}}),
        ("other", {"via": "ChildOf"}),
    ]


def test_a_link_to_the_parent_may_have_data(entities):
    found = entities("entities: {a: {children: {b: {via: Likes, links: {Likes: [., {..: {amount: 1}}]}}}}}")
    assert found["a"]["children"]["b"] == {"via": "Likes", "links": {"Likes": ["a/b", {"a": {"amount": 1}}]}}


def test_files_that_import_each_other_share_their_prefabs(write, entities):
    write("imports: ../level.scene.yaml\nprefabs: {B: {prefab: A}}", "more/b.scene.yaml")
    scene = "imports: more/b.scene.yaml\nprefabs: {A: {type: Nest}}\nentities: {b: {prefab: B}}"
    assert entities(scene) == {"b": {"type": "Nest"}}


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: f"---\n{text}...\n".replace(": {", ":\t{").encode(),
    ],
)
def test_the_way_a_file_is_saved_does_not_matter(packed, change):
    text = (SCENES / "values.scene.yaml").read_text(encoding="utf-8")
    assert packed(change(text)) == packed(text)


def doubling(levels):
    lines = (
        f"  P{n + 1}: {{children: {{a: {{prefab: P{n}}}, b: {{prefab: P{n}}}}}}}\n" for n in range(levels)
    )
    return "prefabs:\n  P0: {components: {Title: sixteen letters}}\n" + "".join(lines)


def chain(length, body, step=1):
    return "prefabs:\n" + "".join(
        [f"  P{n}: {body % (n + 1) if n < length else ''}\n" for n in range(length + 1)][::step]
    )


def test_prefabs_that_expand_too_far_are_refused_before_they_are_expanded(errors):
    (found,) = errors(doubling(30))
    assert "more than 1,000,000 entities" in found.message


def test_the_limit_on_entities_counts_each_prefab_and_each_use(packed, errors, monkeypatch):
    monkeypatch.setattr(limits, "SCENE_ENTITIES", 1 + 3 + 7 + 7)
    packed(doubling(2) + "entities: {a: {prefab: P2}}")
    assert errors(doubling(2) + "entities: {a: {prefab: P2},\n  b: }")[0].location.line == 5


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize(
    ("body", "limit", "noun"),
    [("{prefab: P%d}", 100, "prefabs"), ("{children: {a: {prefab: P%d}}}", 32, "children")],
)
def test_nesting_is_limited_in_whichever_order_it_is_written(packed, errors, body, limit, noun, step):
    data = packed(chain(limit, body, step))
    assert packed(unpack(data)) == data
    for length in (limit + 1, 2000):
        (found,) = errors(chain(length, body, step))
        assert found.message == f"{noun} are nested more than {limit} deep"


def test_a_file_that_is_too_large_is_refused_unread(errors):
    assert "the scene, with its imports, is over 64 MB" in errors(bytes(limits.SCENE_BYTES + 1))[0].message


def test_the_packed_size_is_limited(errors, monkeypatch):
    monkeypatch.setattr(limits, "PACKED_BYTES", limits.MEGABYTE)
    assert "would be over 1 MB" in errors(doubling(14))[0].message


def test_a_name_is_limited_in_bytes(entities, errors):
    assert list(entities(f"entities: {{{'é' * 127}a: }}")) == ["é" * 127 + "a"]
    assert "255 bytes" in errors(f"entities: {{{'é' * 128}: }}")[0].hint


def test_a_mistake_on_the_last_line_leaves_earlier_output_untouched(write, weft):
    good = "entities:\n" + "".join(f"  e{n}: {{type: Enemy}}\n" for n in range(50))
    command = "pack", GAME, write(good, "a.scene.yaml"), "--out", "out/a.scene", "--depfile", "out/a.d"
    assert weft(*command) == (0, "", "")
    before = {path: path.read_bytes() for path in Path("out").iterdir()}
    write(good + "  last: {links: {Chases: e50}}", "a.scene.yaml")
    status, _, message = weft(*command)
    assert (status, message.splitlines()[0]) == (1, "a.scene.yaml:52:26: error: no entity has the path 'e50'")
    assert {path: path.read_bytes() for path in Path("out").iterdir()} == before


def test_the_depfile_has_the_imports_of_both_the_scene_and_the_schema(write, weft):
    write("", "parts.yaml")
    write("", "my things.scene.yaml")
    scene = write("imports: my things.scene.yaml", "a.scene.yaml")
    assert weft("pack", write("imports: parts.yaml"), scene, "--out", "a.scene", "--depfile", "a.d")[0] == 0
    names = [line.removesuffix("\\").strip() for line in Path("a.d").read_text().splitlines()]
    assert names[:5] == ["a.scene:", "a.scene.yaml", "my\\ things.scene.yaml", "game.yaml", "parts.yaml"]


def test_it_does_not_write_over_its_input(write, weft):
    scene = write("entities:", "a.scene.yaml")
    status, _, message = weft("pack", GAME, scene, "--out", scene)
    assert (status, scene.read_text()) == (1, "entities:")
    assert "one of the files read" in message


def test_without_drops_a_child_of_the_prefab(entities):
    found = entities(
        "prefabs: {Ship: {children: {shield: {children: {glow: }}, gun: }}}\n"
        "entities: {bare: {prefab: Ship, without: shield}, whole: {prefab: Ship, without: Shield}}"
    )
    assert list(found["bare"]["children"]) == ["gun"]
    assert list(found["whole"]["children"]) == ["shield", "gun"]


@pytest.mark.parametrize(
    ("entity", "expected"),
    [
        ("{prefab: Button, without: Title}", []),
        ("{prefab: Bare, without: Title}", []),
        ("{prefab: Titled, without: {children: Title}}", ["components"]),
        ("{prefab: Titled, without: {components: Title}}", ["children"]),
        ("{prefab: Titled, without: {components: Title, children: Title, links: Chases}}", []),
    ],
)
def test_without_tells_a_child_from_a_component_of_its_name(entities, entity, expected):
    found = entities(f"""
        prefabs:
          Button: {{children: {{Title: }}}}
          Bare: {{prefab: Button, without: Title}}
          Titled: {{prefab: Button, components: [Title]}}
        entities: {{a: {entity}}}
    """)
    assert list(found["a"]) == expected


def test_a_child_may_be_left_out_once_no_path_leads_to_it(entities):
    found = entities(
        "prefabs: {Ship: {components: {Aim: {at: gun}}, children: {gun: }}}\n"
        "entities: {wreck: {prefab: Ship, without: gun, components: {Aim: {at: null}}}}"
    )
    assert found == {"wreck": {"components": {"Aim": {"at": None}}}}


@pytest.mark.parametrize("content", ["entities: {a: }", "singletons: {Score: [1]}\nprefabs: {}"])
def test_an_import_whose_content_would_all_be_lost_is_refused(write, errors, content):
    write(content, "room.scene.yaml")
    (found,) = errors("imports: [room.scene.yaml]")
    assert "but no prefabs, and an import gives only prefabs" in found.message
    assert (found.location.source.path.name, found.location.text()) == ("level.scene.yaml", "room.scene.yaml")


def test_sources_that_are_listed_come_first_and_another_order_needs_format_2(packed, entities):
    scene = "entities: {a: {sources: {ChildOf: [%s]}, children: {x: , y: , z: }}}"
    assert entities(scene % "./z")["a"]["sources"] == {"ChildOf": ["a/z", "a/x", "a/y"]}
    assert packed(scene % "./x, ./y") == packed(scene % "")
    assert (packed(scene % "./x")[8], packed(scene % "./z")[8]) == (1, 2)


def test_a_former_name_gets_the_new_one(errors, write):
    schema = write(
        "components: {Pace: {renamed_from: Speed}, Health: {fields: {life: {type: i32, renamed_from: hp}}}}"
    )
    found = errors("entities: {a: {components: {Speed: , Health: {hp: 1}}}}", schema)
    assert [error.hint for error in found] == ["it is now called 'Pace'", "it is now called 'life'"]


def test_a_field_that_has_moved_is_pointed_to(packed):
    with pytest.raises(SchemaError, match=r"it has moved to 'Mover\.pace'"):
        packed("entities: {a: {components: {Legs: {speed: 1}}}}", SCENES.parent / "moves/game.yaml")
