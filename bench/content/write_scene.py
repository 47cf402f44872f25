"""write_scene.py COUNT FILE: a scene of that many ships, and a prefab of a ship with five turrets."""

import sys
from pathlib import Path

lines = ["prefabs:", "  Armed:", "    type: Ship", "    components: {Health: {points: 50}}", "    children:"]
lines += [f"      gun{n}: {{type: Turret, components: {{Position: {{x: {n}}}}}}}" for n in range(5)]
lines.append("entities:")
lines += [
    f"  ship{n}: {{type: Ship, components: {{Position: [{n % 1000}, {n // 1000}]}}}}"
    for n in range(int(sys.argv[1]))
]
Path(sys.argv[2]).write_text("\n".join(lines) + "\n")
