"""Writes a made-up game: for every 5 systems, 10 components and 2 entity types.

Usage: write_game.py SYSTEMS DIRECTORY [network]. The output is game.yaml, its systems and accessors
(game_code.h), and the same structure as tables for the peers (layout.h). `network` tracks the components.
"""

import random
import sys
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Game:
    """System s writes component s and reads component reads[s]."""

    component_count: int
    reads: list[int]
    types: list[list[int]]


def invent(system_count: int) -> Game:
    """A type takes part in about six systems, the first ones most often, and has four idle components."""
    draw = random.Random(1).random  # of Random's methods, only this keeps its sequence between versions
    type_count = system_count * 2 // 5
    first_idle = system_count * 8 // 5
    component_count = system_count * 2
    reads = [system_count + system % (first_idle - system_count) for system in range(system_count)]
    types = []
    for kind in range(type_count):
        systems = {*range(kind, system_count, type_count)}
        systems |= {int(draw() ** 3 * system_count) for _ in range(4)}
        idle = {first_idle + (kind + step * 7) % (component_count - first_idle) for step in range(4)}
        types.append(sorted(systems | {reads[system] for system in systems} | idle))
    return Game(component_count, reads, types)


def name(stem: str, number: int) -> str:
    """One word of letters, so that its C spellings differ only in case."""
    return stem + "".join("abcdefghij"[int(digit)] for digit in str(number))


def schema(game: Game, network: bool) -> list[str]:
    lines = ["network: {input: u32, players: 2}"] * network + ["components:"]
    for part in range(game.component_count):
        fields = f"x: {{type: f32, default: {part + 1}}}, y: f32, z: f32, w: {{type: f32, default: 1}}"
        lines.append(f"  {name('Part', part)}: {{{'tracked: true, ' * network}fields: {{{fields}}}}}")
    lines.append("entity_types:")
    for kind, parts in enumerate(game.types):
        lines.append(f"  {name('Kind', kind)}: {{components: [{', '.join(name('Part', p) for p in parts)}]}}")
    lines.append("systems:")
    for system, read in enumerate(game.reads):
        access = f"write: {name('Part', system)}, read: {name('Part', read)}"
        lines.append(f"  {name('Rule', system)}: {{pure: true, {access}}}")
    return lines


def weft_code(game: Game) -> list[str]:
    lines = []
    for system, read in enumerate(game.reads):
        body = f"APPLY_RULE(*it.{name('part', system)}, *it.{name('part', read)}, it.dt);"
        lines.append(f"GAME_SYSTEM({name('Rule', system)}, it) {{ {body} }}")
    kinds = ", ".join(f"GAME_TYPE_{name('Kind', kind).upper()}" for kind in range(len(game.types)))
    lines.append(f"static const GameEntity_Type kinds[] = {{{kinds}}};")
    lines.append("static void get_written(GameWorld *world, WeftEntity entity, const void **parts) {")
    lines += [f"    parts[{s}] = game_{name('part', s)}_get(world, entity);" for s in range(len(game.reads))]
    return [*lines, "}"]


def layout(game: Game) -> list[str]:
    rows = (
        ", ".join(str(int(part in parts)) for part in range(game.component_count)) for parts in game.types
    )
    counts = f"PART_COUNT = {game.component_count}, RULE_COUNT = {len(game.reads)}"
    return [
        f"enum {{ {counts}, KIND_COUNT = {len(game.types)} }};",
        f"static const unsigned rule_reads[RULE_COUNT] = {{{', '.join(map(str, game.reads))}}};",
        "static const bool kind_has[KIND_COUNT][PART_COUNT] = {",
        *(f"    {{{row}}}," for row in rows),
        "};",
    ]


def main(system_count: int, directory: Path, network: bool) -> None:
    game = invent(system_count)
    directory.mkdir(parents=True, exist_ok=True)
    for file, lines in (
        ("game.yaml", schema(game, network)),
        ("game_code.h", weft_code(game)),
        ("layout.h", layout(game)),
    ):
        (directory / file).write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(int(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:] == ["network"])
