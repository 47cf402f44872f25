"""The features' descriptors agree with the runtime and the templates."""

import re

from schema_samples import ROOT

from weft import locations
from weft.checks import spelling
from weft.features import FEATURES, SECTIONS, names


def test_the_generator_and_the_runtime_list_the_same_modules():
    listed = re.findall(
        r"(?m)^ +\w+\(\w+, ([a-z]+)\)", (ROOT / "runtime/include/weft/internal/module_list.h").read_text()
    )
    listed.remove("inspector")  # no schema asks for it
    assert [feature.name for feature in FEATURES] == listed
    assert {path.stem for path in (locations.TEMPLATES / "modules").iterdir()} == set(listed)


def test_an_entrys_names_come_from_its_templates():
    prefix = spelling.spell_prefix("game")
    found = set(names.identifiers("events", spelling.spell(prefix, "Hit"), prefix))
    assert found == {"GameHit", "game_hit_emit", "game_hit_defer_emit", "game_hit_clear"}


def test_every_template_that_names_an_entry_belongs_to_a_section():
    claimed = {
        template
        for section in SECTIONS.values()
        for template in (*section.templates, *section.keyed_templates.values())
    }
    naming = {
        path.relative_to(locations.TEMPLATES).as_posix()
        for path in locations.TEMPLATES.rglob("*.j2")
        if re.search(r"(?<!\w){{ name }}_", path.read_text())
    }
    assert naming == claimed
