"""examples/reloading, in a real SDL window, under `weft watch`."""

import re

REPORT = """    WeftEntity ball = game_ball_first(world);
    printf("window %p, ball %llu, walls %d: %s\\n", (void *)screen->window, (unsigned long long)ball,
           (int)game_wall_count(world), SDL_GetWindowTitle(screen->window));
    (void)fflush(stdout);
    SDL_Delay(16);"""


def test_code_schema_and_scene_are_edited_in_the_same_window(linux, display):
    linux.edit("example/main.c", "    SDL_Delay(16);", REPORT)
    watcher = linux.watch()
    game = linux.start(linux.binary / "example/bounce")
    same = re.match(r"window 0x\w+, ball \d+, ", game.read_until("walls 3")[-1])[0]

    def save(name, old, new):
        linux.edit(f"example/{name}", old, new)
        return "".join(watcher.read_until("waiting for a change"))

    def show(expression):
        title = f'char title[32]; SDL_snprintf(title, 32, "[%d]", (int){expression});'
        return f"{title} SDL_SetWindowTitle(screen->window, title); SDL_Delay(16);"

    save("game.yaml", "blue: u8}", "blue: u8, alpha: {type: u8, default: 77}}")
    save("main.c", "SDL_Delay(16);", show("game_colour_get(world, ball)->alpha"))
    assert game.read_until("[77]")[-1].startswith(same)

    save("game.yaml", "alpha: {type: u8, default: 77}", "opacity: {type: i32, renamed_from: alpha}")
    save("main.c", "->alpha", "->opacity + 1")
    assert game.read_until("[78]")[-1].startswith(same)

    printed = save("level.scene.yaml", "  left:", "  top: {type: Wall}\n  left:")
    assert "Packing level.scene" in printed
    assert not re.search("Building|Linking", printed)
    assert game.read_until("walls 4")[-1].startswith(same)
