"""A component with fields can be the type of a field."""

import pytest
from compilers import compile_, compile_everything

from weft.emit.initializers import initializer

SCHEMA = """
    types:
      Costume: {fields: {flag: u8, looks: "Look[2]"}}
    components:
      Disguise: {fields: {GameLook: u8, costume: Costume, own: {type: Look, default: {layer: 7}}}}
      Look: {align: 32, fields: {layer: i8, shade: Shade}}
      Shade: {fields: {level: {type: u8, default: 9}}}
    singletons:
      Theme: {fields: {flag: u8, look: Look}}
    events:
      Stamp: {fields: {flag: u8, look: Look}}
    entity_types:
      Spy: {components: {Look: {shade: [1]}}, args: {flag: u8, look: Look}, callbacks: create}
    systems:
      Draw: {read: Disguise, order_by: Disguise.own.shade.level}
"""


def test_each_value_is_declared_after_those_it_contains(load):
    schema = load(SCHEMA)
    assert [type_.name.declared for type_ in schema.field_types] == ["Shade", "Look", "Costume", "Disguise"]
    assert [column.name.declared for column in schema.columns] == ["Disguise", "Look", "Shade", "Spy"]


def test_the_components_defaults_carry_over(load):
    schema = load(SCHEMA)
    look = ".look = {.shade = {.level = 9u}}"
    assert initializer(schema.singletons[0].value) == initializer(schema.events[0].value) == f"{{{look}}}"
    assert (
        initializer(schema.entity_types[0]) == f"{{.look = {{.shade = {{.level = 1u}}}}, .args = {{{look}}}}}"
    )
    assert initializer(schema.columns[0].value).endswith(".own = {.layer = 7, .shade = {.level = 9u}}}")


@pytest.mark.parametrize(("c", "cxx"), [("gcc", "g++"), ("clang", "clang++")])
def test_it_compiles_with_the_components_alignment(load, write, tmp_path, c, cxx):
    compile_everything(load(SCHEMA), tmp_path, c, cxx)
    checks = "".join(
        f'_Static_assert(_Alignof(Game{name}) == 32 && offsetof(Game{name}, look) == 32, "{name}");\n'
        for name in ("Theme", "Stamp", "Spy_Args")
    )
    compile_(c, tmp_path, "-fsyntax-only", write(f'#include "game.weft.h"\n{checks}', "aligned.c"))


def test_a_holder_that_asks_for_less_alignment_gets_its_fields(load):
    schema = load("components: {A: {align: 4, fields: {b: B}}, B: {align: 64, fields: {x: u8}}}")
    assert schema.columns[0].value.align == 64
