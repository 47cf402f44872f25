"""GAME_MAIN, as C and as C++. tests/reload/ runs it."""

import pytest
from compilers import compile_, write_output

PROGRAM = """
#include "game.weft.h"
static bool frame(GameWorld *world) { return !world; }
static const GameWorld_Program program = {NULL, NULL, frame, NULL, WEFT_ZERO, NULL};
GAME_MAIN(program)
"""


@pytest.mark.parametrize("compiler", ["gcc", "g++", "clang++"])
@pytest.mark.parametrize(("flags", "entry"), [([], "main"), (["-DWEFT_HOT_RELOAD"], "weft_main_program")])
def test_the_entry_point_has_its_c_name(load, tmp_path, compiler, flags, entry):
    write_output(load("components: {A: }"), tmp_path)
    (tmp_path / "main.c").write_text(PROGRAM)
    assembly = compile_(compiler, tmp_path, *flags, "-S", "main.c", "-o", "-")
    assert [line.split()[1] for line in assembly.splitlines() if ".globl" in line] == [entry]
