"""The inspector stays attached across a reload."""

import json
import os

from live import WEFT, Page, until


def test_the_inspector_stays_attached_and_sees_the_new_schema(linux, display, tmp_path):
    linux.edit("example/CMakeLists.txt", "SDL2::SDL2", "SDL2::SDL2 Weft::inspector")
    linux.edit("example/main.c", "#include <stdio.h>", "#include <stdio.h>\n#include <weft/inspector.h>")
    linux.edit(
        "example/main.c",
        "    return true;",
        "    return weft_inspector_start(game_world_manager(world), NULL);",
    )
    linux.build("all")
    env = os.environ | {"WEFT_INSPECTOR_DIR": str(tmp_path / "games")}
    game = linux.start(linux.binary / "example/bounce", env=env)
    ask = Page(linux.start(*WEFT, "inspect", "--no-browser", env=env)).ask

    def wait_for_field(name):
        until(lambda: ask("status").get("game") and f'"{name}"' in json.dumps(ask("schema")))
        return ask("status")["game"]

    wait_for_field("blue")
    ask("pause", paused=True)
    before = wait_for_field("blue")
    linux.edit("example/game.yaml", "blue: u8}", "blue: u8, alpha: u8}")
    linux.build("all")
    game.read_until("weft: reloaded")
    after = wait_for_field("alpha")
    # A lost connection would have ended the pause.
    assert after["paused"]
    assert [after[key] for key in ("id", "frame", "entities")] == [
        before[key] for key in ("id", "frame", "entities")
    ]
