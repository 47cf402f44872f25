"""Editors, going by schema/weft.schema.json, agree with the generator."""

import json

import pytest
import yaml
from jsonschema import Draft7Validator
from schema_samples import ARENA, BAD_SCHEMAS, REFERENCE, ROOT

from weft.checks import spelling
from weft.diagnostics import SchemaError
from weft.emit.json_schema import json_schema
from weft.syntax import keys

JSON_SCHEMA = json.loads((ROOT / "schema" / "weft.schema.json").read_text())
DEFINITIONS = JSON_SCHEMA["definitions"]
VALIDATOR = Draft7Validator(JSON_SCHEMA)

MAPS = {
    "the schema": (JSON_SCHEMA, keys.SCHEMA),
    "field": (DEFINITIONS["field"], keys.FIELD),
    "enum value": (DEFINITIONS["enum_value"], keys.ENUM_VALUE),
    **{section: (DEFINITIONS[section], allowed) for section, (_, allowed) in keys.SECTIONS.items()},
}


def test_it_is_a_valid_json_schema():
    Draft7Validator.check_schema(JSON_SCHEMA)


@pytest.mark.parametrize("name", MAPS)
def test_both_know_the_same_keys_and_each_has_hover_help(name):
    described, allowed = MAPS[name]
    assert set(described["properties"]) == set(allowed)
    assert described["additionalProperties"] is False
    for key in described["properties"].values():
        assert key.get("description") or DEFINITIONS[key["$ref"].split("/")[-1]]["description"]


def test_both_spell_names_alike():
    assert DEFINITIONS["name"]["pattern"] == f"^{spelling.NAME.pattern}$"
    assert DEFINITIONS["enum_name"]["pattern"] == f"^{spelling.ENUM_VALUE.pattern}$"
    assert DEFINITIONS["fields"]["propertyNames"]["pattern"] == f"^{spelling.FIELD.pattern}$"


EXAMPLES = sorted(path for path in ROOT.glob("examples/**/*.yaml") if not path.name.endswith(".scene.yaml"))


@pytest.mark.parametrize("path", [ARENA, REFERENCE, *EXAMPLES], ids=lambda p: p.name)
def test_good_schemas_pass(path):
    VALIDATOR.validate(yaml.safe_load(path.read_bytes()))


@pytest.mark.parametrize("case", [c for c in BAD_SCHEMAS if c.editors_see_it], ids=lambda case: case.message)
def test_mistakes_of_form_fail(case):
    assert not VALIDATOR.is_valid(yaml.safe_load(case.text))


@pytest.mark.parametrize(
    ("section", "key", "beside"),
    [
        ("components", "capacity", {}),
        ("systems", "priority", {}),
        ("systems", "interval", {}),
        ("entity_types", "priority", {"callbacks": "update"}),
        ("phases", "rate", {}),
        ("phases", "max_steps", {"rate": 1}),
    ],
)
def test_both_have_the_same_bounds(load, section, key, beside):
    def schema(value):
        return json.dumps({section: {"A": {key: value, **beside}}})

    bounds = DEFINITIONS[section]["properties"][key]
    for bound, step in (bounds["minimum"], -1), (bounds["maximum"], 1):
        load(schema(bound))
        with pytest.raises(SchemaError, match=f"'{key}' of"):
            load(schema(bound + step))


def test_the_committed_file_is_current():
    assert (ROOT / "schema" / "weft.schema.json").read_text() == json_schema(), "build weft_refresh_generated"
