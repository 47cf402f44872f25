/* Weft under a locale, a rounding mode, a system with no entropy and a long file name. */
#include "game.weft.h"

#include <fenv.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>

int getentropy(void *buffer, size_t length);

int getentropy(void *buffer, size_t length)
{
    memset(buffer, 0, length);
    return -1;
}

static uint64_t hash_rounded_up(unsigned threads)
{
    GameWorld *world = game_world_create(&(WeftWorldDesc){.threads = threads});
    for (int i = 0; i < 20000; i++)
        game_third_set(world, game_entity_create(world), (GameThird){i});
    fesetround(FE_UPWARD);
    game_update(world, 0);
    fesetround(FE_TONEAREST);
    uint64_t hash = game_world_hash(world);
    game_world_destroy(world);
    return hash;
}

int main(void)
{
    GameWorld *a = game_world_create(NULL);
    GameWorld *b = game_world_create(NULL);
    WeftEntity entity = game_entity_create(a);
    printf("equal UUIDs: %d %d\n", weft_uuid_equal(weft_uuid_new(), weft_uuid_new()),
           weft_uuid_equal(game_entity_uuid(a, entity), game_entity_uuid(b, game_entity_create(b))));
    printf("equal on threads: %d\n", hash_rounded_up(1) == hash_rounded_up(2));

    char text[256] = {0};
    printf("long name: %s\n", weft_status_name(game_world_save(a, memset(text, 'n', 255))));

    game_third_set(a, entity, (GameThird){-2.5e-30});
    if (!setlocale(LC_ALL, ""))
        return 1;
    weft_entity_parse(game_world_manager(a), entity, "Position{x: -8.5}");
    weft_entity_format(game_world_manager(a), entity, text, sizeof text);
    printf("%s beside %.1f\n", text, 1.5);
    game_world_destroy(a);
    game_world_destroy(b);
}
