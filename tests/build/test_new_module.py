"""A module that is added as docs/reference/architecture.md says: a folder, and one row in the list."""

import shutil
import sys

from user_project import HERE, copy_weft, run

LAST_ROW = "    X(INSPECTOR,"
ROW = "    X(TOY, toy, yes, no, yes, yes, yes, no) \\\n"
STEPS = ["snapshot", "save", "merge", "part", "compaction", "clone", "reload", "prefab"]


def test_a_new_module_keeps_its_data_wherever_an_entity_goes(tmp_path):
    weft = copy_weft(tmp_path / "weft")
    game = shutil.copytree(HERE / "toy", tmp_path / "game")
    runtime = weft / "runtime"
    shutil.move(game / "modules/toy", runtime / "src/modules")
    modules = runtime / "include/weft/internal/module_list.h"
    modules.write_text(modules.read_text().replace(LAST_ROW, ROW + LAST_ROW))

    command = (sys.executable, weft / "cmake/run_weft.py")
    run(*command, "generate", "game.yaml", "--out", ".", cwd=game)
    run(*command, "pack", "game.yaml", "level.scene.yaml", "--out", "level.scene", cwd=game)
    sources = [path for path in (runtime / "src").rglob("*.c") if path.parent.name != "inspector"]
    sources += [runtime / "reload/carry.c", runtime / "reload/whole_schema.c", *game.glob("*.c")]
    includes = [f"-I{runtime / folder}" for folder in ("include", "src", "reload")]
    run("cc", "-std=c11", "-Werror", *includes, *sources, "-pthread", "-lm", "-o", "game", cwd=game)
    assert run(game / "game", cwd=game).splitlines() == [f"{step} 7" for step in STEPS]
