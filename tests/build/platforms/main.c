/* Checks what must be the same everywhere, and says which of heap, files and threads it found. */
#include "math_digest.h"
#include "probe.h"
#include "scene.h"

#include <stdlib.h>
#include <string.h>
#include <weft/port.h>

#ifdef __EMSCRIPTEN__
#include <emscripten.h>
#endif

#ifndef PROBE_ON_BOARD
void say(const char *text)
{
    (void)fputs(text, stdout);
    (void)fflush(stdout);
}
#endif

static int failures;
static WeftStatus last_status;
static char last_message[1024];

void check(bool passed, const char *complaint)
{
    failures += !passed;
    if (!passed)
        say(complaint);
}

static void report(WeftStatus status, const char *message, void *user)
{
    (void)user;
    if (last_status != WEFT_OK)
        check(false, last_message);
    last_status = status;
    (void)snprintf(last_message, sizeof last_message, "%s\n", message);
}

bool was_reported(WeftStatus status, const char *words)
{
    if (last_status != status || !strstr(last_message, words))
        return false;
    last_status = WEFT_OK;
    return true;
}

WeftWorldDesc fixed_desc(int block)
{
    static unsigned char memory[2][1500 * 1000];
    return (WeftWorldDesc){
        .memory = memory[block], .memory_size = sizeof memory[block], .uuid_seed = 7, .on_error = report};
}

static void probe_files(GameWorld *world, GameWorld *other)
{
    if (game_world_save(world, "probe.save") != WEFT_OK) {
        CHECK(was_reported(WEFT_ERROR_FILE, "probe.save"));
        CHECK(game_world_load(other, "probe.save") == WEFT_ERROR_FILE);
        CHECK(was_reported(WEFT_ERROR_FILE, "probe.save"));
        say("no files\n");
        return;
    }
    CHECK(game_world_save(world, "probe.save") == WEFT_OK); /* over the first */
    game_world_clear(other);
    CHECK(game_world_load(other, "probe.save") == WEFT_OK);
    CHECK(game_world_hash(other) == game_world_hash(world));
    say("files\n");
}

static void probe_scene(void)
{
    WeftWorldDesc desc = fixed_desc(0);
    GameWorld *world = game_world_create(&desc);
    desc = fixed_desc(1);
    GameWorld *other = game_world_create(&desc);
    scene_populate(world);
    CHECK(game_world_hash(world) == SCENE_HASH);
    scene_play(world, &(Player){.seed = 1, .with_hooks = true}, 5000);
    CHECK(game_world_hash(world) == SCENE_HASH_AFTER_PLAY);

    WeftBuffer save = {0};
    CHECK(game_world_save_memory(world, &save) == WEFT_OK);
    CHECK(game_world_load_memory(other, save.data, save.size) == WEFT_OK);
    CHECK(game_world_hash(other) == SCENE_HASH_AFTER_PLAY);
    CHECK(game_world_load_memory(other, save.data, 13) == WEFT_ERROR_FORMAT);
    CHECK(was_reported(WEFT_ERROR_FORMAT, "at 13 bytes"));
    CHECK(!game_update(other, -1) && was_reported(WEFT_ERROR_MISUSE, "negative"));
    game_buffer_release(world, &save);

    probe_files(world, other);
    game_world_destroy(world);
    game_world_destroy(other);
    CHECK(!weft_uuid_equal(weft_uuid_new(), weft_uuid_new()));
}

#ifndef PROBE_ON_BOARD
static void probe_heap(void)
{
    GameWorld *world = game_world_create(&(WeftWorldDesc){.uuid_seed = 7, .on_error = report});
    Cast cast = scene_populate(world);
    CHECK(game_world_hash(world) == SCENE_HASH);
    CHECK((uintptr_t)game_boss_get(world, cast.named) % _Alignof(GameBoss) == 0);
    CHECK((uintptr_t)world % 64 == 0);
    game_world_destroy(world);
    say("heap\n");
}
#endif

static int finish(void)
{
    end_meeting();
    check(last_status == WEFT_OK, last_message);
    say(failures ? "failed\n" : "passed\n");
    return failures != 0;
}

/* Returns whether to go on. The patience is used up only if the probe is about to fail. */
static bool wait_for_a_worker(void)
{
    static uint64_t start;
    start = start ? start : weft_clock_ns();
    if (try_to_meet()) {
        say("threads\n");
        return false;
    }
    bool has_patience = weft_clock_ns() - start < (uint64_t)60 * 1000 * 1000 * 1000;
    check(has_patience, "no worker ever ran a system\n");
    return has_patience;
}

#ifdef __EMSCRIPTEN__
static void frame(void)
{
    if (wait_for_a_worker())
        return;
    (void)finish();
    emscripten_cancel_main_loop();
}
#endif

int main(void)
{
    probe_scene();
    probe_town();
    CHECK(math_digest() == MATH_DIGEST);
#ifndef PROBE_ON_BOARD
    probe_heap();
#endif
    if (!begin_meeting()) {
        say("no threads\n");
        return finish();
    }
#ifdef __EMSCRIPTEN__
    /* A page's workers begin only after it has returned to the browser. This call does not return. */
    emscripten_set_main_loop(frame, 100, true);
#endif
    while (wait_for_a_worker()) {
    }
    return finish();
}
