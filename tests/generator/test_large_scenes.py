"""A large scene is packed in little memory, and one that is too large is refused early."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from schema_samples import ARENA, BAD_SCENES, SCENES
from whole_files import pack

from weft import limits
from weft.diagnostics import SchemaError
from weft.emit.render import render
from weft.load import load_schema
from weft.saves.checksum import Checksum, checksum
from weft.scenes import records, waiting
from weft.syntax import document

GAME = SCENES / "game.yaml"
ARMED = "prefabs: {Armed: {children: {a: {type: Nest}, b: {components: {Aim: {at: a}}}, c: , d: }}}\n"


def outcome(path):
    try:
        return pack(GAME, path)[0]
    except SchemaError as error:
        return str(error)


def compress_everything(monkeypatch):
    monkeypatch.setattr(document, "_BATCH_BYTES", 0)
    monkeypatch.setattr(records, "_PART_BYTES", 0)
    monkeypatch.setattr(waiting, "_BATCH", 1)


def test_what_is_kept_compressed_gives_the_same_bytes_and_errors(write, monkeypatch):
    merged = "entities: {a: &a {type: Nest, children: {b: }}, c: {doc: x, <<: [*a], type: Enemy}}"
    texts = [merged, *(case.text for case in BAD_SCENES if re.search("path|twice|cycle", case.message))]
    paths = [SCENES / "level.scene.yaml", SCENES / "values.scene.yaml"]
    paths += [write(text, f"{number}.yaml") for number, text in enumerate(texts)]
    expected = [outcome(path) for path in paths], render(load_schema(ARENA))
    assert all(isinstance(each, bytes) for each in expected[0][:3])
    compress_everything(monkeypatch)
    assert ([outcome(path) for path in paths], render(load_schema(ARENA))) == expected


@pytest.mark.parametrize("step", [1, 7, 32, 45])
def test_a_checksum_is_the_same_in_parts(step):
    data, total = bytes(range(200)), Checksum()
    for start in range(0, len(data), step):
        total.add(data[start : start + step])
    assert total.value() == checksum(data)


def test_a_mistake_is_reported_at_each_place_where_it_is_made(write):
    scene = "entities:\n" + "".join(f"  {name}: {{components: {{Position: [x]}}}}\n" for name in "ab")
    assert outcome(write(scene, "a.yaml")).count("error:") == 2


@pytest.mark.parametrize("start", ["entities:", "prefabs:", "entities:\n a:\n  children:"])
def test_a_file_with_too_many_entities_is_not_read_to_its_end(write, monkeypatch, start):
    monkeypatch.setattr(limits, "SCENE_ENTITIES", 10)
    names = "".join(f"\n    e{n}:" for n in range(11))
    (first, *rest) = outcome(write(start + names + "\n    x:\n    y:\n]", "a.yaml")).splitlines()
    assert first.startswith("a.yaml:1") and first.endswith("expand to more than 10 entities")
    assert "invalid YAML" not in "".join(rest)


def test_only_entities_count_towards_the_limit(write, monkeypatch):
    monkeypatch.setattr(limits, "SCENE_ENTITIES", 1)
    schema = write("components: {children: {fields: {children: i32, entities: i32}}}")
    assert pack(
        schema, write("entities: {a: {components: {children: {children: 1, entities: 2}}}}", "a.yaml")
    )


def test_uses_of_prefabs_are_counted_before_any_entity_is_checked(write, monkeypatch):
    uses = """entities:
      first: {prefab: Armed, without: c, children: {d: {children: {e: {type: Nest}}}}, colour: red}
      second: {prefab: Armed, without: {children: [c, d]}}
      third: {children: {a: {prefab: Armed}}}
    """
    monkeypatch.setattr(limits, "SCENE_ENTITIES", 5 + 5 + 3 + 6)
    assert isinstance(outcome(write(ARMED + uses.replace("colour", "doc"), "a.yaml")), bytes)
    monkeypatch.setattr(limits, "SCENE_ENTITIES", limits.SCENE_ENTITIES - 1)
    errors = outcome(write(ARMED + uses, "a.yaml"))
    assert errors.startswith("a.yaml:5:7: error: the scene and its prefabs expand")


def ships(line, start="entities:\n", count=10_000):
    return start + "".join(line.replace("%", str(n)) + "\n" for n in range(count))


NEST = {"type": "Nest", "components": {"Position": [1, 2]}}
SHAPES = {
    "flat": lambda: ships("  nest%: {type: Nest, components: {Position: [%, 2]}, links: {Chases: nest%}}"),
    "children": lambda: ships(
        "    nest%: {type: Nest, components: {Position: [%, 2]}}", "entities:\n level:\n  children:\n"
    ),
    "prefabs": lambda: ships(
        "  ship%: {prefab: Armed, components: {Position: [%, 2]}}", ARMED + "entities:\n"
    ),
    "json": lambda: json.dumps({"entities": {f"nest{n}": NEST for n in range(10_000)}}),
}
PEAK = """
import pathlib, re, sys
from weft.cli import main
for scene in sys.argv[2:]:
    assert main(["pack", sys.argv[1], scene, "--out", "a.scene"]) == 0
    print(re.search(r"VmHWM:\\s*(\\d+)", pathlib.Path("/proc/self/status").read_text())[1])
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("shape", SHAPES)
def test_packing_takes_under_15_times_the_size_of_the_file(write, shape):
    scene = write(SHAPES[shape](), "large.yaml")
    command = [sys.executable, "-c", PEAK, GAME, write("", "empty.yaml"), scene]
    environment = {**os.environ, "PYTHONPATH": str(Path(limits.__file__).parents[1])}
    empty, large = map(int, subprocess.check_output(command, env=environment).split())
    assert (large - empty) * 1024 < 15 * scene.stat().st_size
