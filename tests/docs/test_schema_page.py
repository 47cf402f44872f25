"""The schema's reference agrees with the generator."""

import re

from manual import ROOT, prose, read

from weft import cli
from weft.checks import reserved
from weft.syntax import keys

PAGE = prose(read(ROOT / "docs" / "reference" / "schema.md"))
CODE = re.findall(r"`([^`]+)`", PAGE)


def test_it_has_every_key():
    of_sections = (key for _, allowed in keys.SECTIONS.values() for key in allowed)
    shown = {*CODE, *re.findall(r"(\w+):", " ".join(CODE))}
    assert {*keys.SCHEMA, *keys.FIELD, *of_sections} - shown == set()


def test_it_has_every_reserved_name():
    assert (reserved.NAMES | reserved.ROW_MEMBERS) - set(CODE) == set()


def test_it_has_every_command():
    assert set(re.findall(r"`weft ([a-z-]+)", PAGE)) == set(cli.COMMANDS)
