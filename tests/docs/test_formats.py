"""The pages on formats show the bytes of real files, and each request of the inspector's protocol."""

import re

from manual import ROOT, blocks, read

from weft.cli import main
from weft.inspector.connection import Ask

SAVE_PAGE = read(ROOT / "docs" / "reference" / "save-format.md")
SCENE_PAGE = read(ROOT / "docs" / "reference" / "scene-format.md")


def shown_bytes(page):
    """Each line of the first block has bytes, two spaces or more, and what they mean."""
    return b"".join(bytes.fromhex(line.split("  ")[0]) for line in blocks(page)[0].text.splitlines())


def test_the_save_starts_as_shown():
    sample = re.search(r"`(\S+)` starts like this", SAVE_PAGE)[1]
    shown = shown_bytes(SAVE_PAGE)
    assert shown
    assert (ROOT / sample).read_bytes()[: len(shown)] == shown


def test_the_scene_packs_as_shown(tmp_path):
    scene, packed = tmp_path / "ship.scene.yaml", tmp_path / "ship.scene"
    scene.write_text(re.search(r"the scene `(.*)` packs to", SCENE_PAGE)[1])
    schema = ROOT / "examples" / "hello" / "game.yaml"
    assert main(["pack", str(schema), str(scene), "--out", str(packed)]) == 0
    assert packed.read_bytes() == shown_bytes(SCENE_PAGE)


def test_the_protocol_lists_each_request_under_its_number():
    page = read(ROOT / "docs" / "reference" / "inspector-protocol.md")
    listed = re.findall(r"^\| (\d+) ([a-z ]+) \|", page, re.M)
    assert listed == [(str(ask.value), ask.name.lower().replace("_", " ")) for ask in Ask]
