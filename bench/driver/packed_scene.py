"""The scene that `weft pack` is measured on, for bench/packing/game.yaml."""

_PREFABS = """\
prefabs:
  Ship:
    type: Enemy
    components: {Health: {most: 9}, Aim: {at: gun}}
    children: {gun: {components: {Position: [1, 0]}}}
entities:
"""


def text(entities: int) -> str:
    """Half are ships, and the others their guns."""
    ships = max(entities // 2, 1)
    return _PREFABS + "".join(
        f"  ship{n}:\n"
        "    prefab: Ship\n"
        f"    components: {{Position: [{n}.5, {n % 97}], Health: {{points: {n % 9}}}, Title: Ship {n}}}\n"
        f"    links: {{Chases: ship{n * 7 % ships}}}\n"
        f"    children: {{gun: {{components: {{Aim: {{at: ship{n * 13 % ships}/gun}}}}}}}}\n"
        for n in range(ships)
    )
