"""A schema as people save or type it gives the same output as a clean one."""

import pytest
import yaml
from schema_samples import ARENA

from weft.emit.render import render

CLEAN = ARENA.read_text(encoding="utf-8")
XY = "{fields: {x: f32, y: f32}}"

VARIANTS = {
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "comments": CLEAN.replace("\n", "  # café\n"),
    "document markers": f"%YAML 1.1\n---\n{CLEAN}...\n---\n",
    "no final newline": CLEAN.rstrip(),
    "anchors": CLEAN.replace(XY, "*xy").replace("*xy", f"&xy {XY}", 1),
    "merge keys": CLEAN.replace(XY, "{fields: &xy {x: f64, y: f32}}", 1)
    .replace("{fields: &xy {x: f64, y: f32}}", "{fields: {<<: &xy {x: f64, y: f32}, x: f32}}")
    .replace(XY, "{fields: {<<: [{x: f32}, *xy]}}"),
    "block style": yaml.safe_dump(yaml.safe_load(CLEAN), sort_keys=False),
    "quotes everywhere": yaml.safe_dump(
        yaml.safe_load(CLEAN.replace("Frozen:", "Frozen: {}").replace("Position:\n", "Position: {}\n")),
        sort_keys=False,
        default_style='"',
    ),
    "lists of one": CLEAN.replace("groups: Enemies", "groups: [Enemies]").replace("[create]", "create"),
    "groups as a map": CLEAN.replace("groups: [Enemies]", "groups: {Enemies: {}}"),
    "capital booleans": CLEAN.replace("true", "True"),
    "empty section": CLEAN + "imports:\n",
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_output_is_the_same(load, variant):
    assert VARIANTS[variant] != CLEAN
    assert render(load(VARIANTS[variant])) == render(load(CLEAN))
