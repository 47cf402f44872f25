"""Named whole numbers, in the schema and in C."""

import pytest
from compilers import compile_, write_output

from weft.emit.initializers import initializer
from weft.emit.render import render

USES = """
    capacity: {n}
    components:
      A:
        capacity: {n}
        fields:
          cells: u8[{n}][2]
          names: string({n})[ {n} ]
          whole: {{type: i16, default: {n}}}
          reals: {{type: "f32[2]", default: [0.5, {n}]}}
    entity_types:
      T: {{components: {{A: {{cells: [[{n}]]}}}}}}
"""


@pytest.mark.parametrize("name", ["GridRows", "grid_rows", "GRID_ROWS"])
def test_a_constant_gives_the_same_output_as_its_number(write, load, name):
    write("constants: {GridRows: 0x2D}", "sizes.yaml")
    named, plain = (render(load(f"    imports: sizes.yaml{USES.format(n=n)}")) for n in (name, 45))
    assert named == plain
    assert "uint8_t cells[45][2];" in named["game.weft.h"]


def test_an_import_may_use_its_importers_constant(write, load):
    write("components: {Bag: {fields: {items: 'entity[Slots]'}}}", "bag.yaml")
    assert load("imports: bag.yaml\nconstants: {Slots: 6}").columns[0].value.fields[0].dimensions == (6,)


def test_a_constant_leaves_other_uses_of_its_name_alone(load):
    schema = load("""
        constants: {N: 3}
        types: {Way: {enum: [S, N]}}
        components:
          N:
            fields:
              c: {type: char, default: N}
              s: {type: string(N), default: N}
              w: {type: Way, default: N}
    """)
    assert initializer(schema.columns[0].value) == """{.c = 'N', .s = "N", .w = GAME_WAY_N}"""


@pytest.mark.parametrize("compiler", ["gcc", "clang", "g++"])
def test_constants_are_constant_expressions_in_c(load, write, tmp_path, compiler):
    schema = load("""
        constants:
          GridRows: {value: 45, doc: "Down */ the side."}
          Zero: 0
          Below: -3
          Least: -9223372036854775808
          Most: 0xFFFF_FFFF_FFFF_FFFF
        components: {A: {fields: {GAME_GRID_ROWS: "u8[GridRows]"}}}
    """)
    write_output(schema, tmp_path)
    code = """
        #include "game.weft.h"
        #include <assert.h>
        #if GAME_GRID_ROWS != 45
        #error
        #endif
        extern char rows[GAME_GRID_ROWS];
        static_assert(sizeof rows == sizeof(GameA) && GAME_ZERO == 0 && 1-GAME_BELOW == 4, "small");
        static_assert(GAME_LEAST == INT64_MIN && GAME_LEAST < 0 && GAME_MOST == UINT64_MAX, "large");
    """
    compile_(compiler, tmp_path, "-fsyntax-only", write(code, "user.c"))
    assert "/* Down * / the side. */\n#define GAME_GRID_ROWS 45\n" in render(schema)["game.weft.h"]
