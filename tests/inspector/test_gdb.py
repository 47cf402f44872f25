"""What a Debug build offers a debugger, with no inspector."""

import subprocess


def test_gdb_shows_an_entity_by_its_handle_and_by_its_number(programs):
    commands = [
        "break weft_world_destroy",
        "run",
        "frame function main",
        "print weft_debug_entity(world, entity)",
        "print weft_debug_entity(world, 728)",
        "print weft_entity_by_number((WeftManager *)world, 1000) == entity",
    ]
    arguments = [word for command in commands for word in ("-ex", command)]
    result = subprocess.run(
        ["gdb", "-nx", "-batch", *arguments, programs / "inspector_debugged"],
        capture_output=True,
        text=True,
        timeout=120,
    )
    for expected in ('"#1000 Mana{points: 2000}"', '"#728 Mana{points: 1456}"', "$3 = 1"):
        assert expected in result.stdout, result.stdout + result.stderr
