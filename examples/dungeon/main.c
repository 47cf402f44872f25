/* A dungeon whose levels, monsters and items are all in scene files. Run it in its build directory, and type
 * w, a, s or d and then Enter. Moves given as an argument are played instead. */
#include "game.weft.h"

#include <stdio.h>
#include <string.h>
#include <weft/scene.h>

typedef struct Dungeon {
    GameWorld *world;
    WeftScene *level;
    WeftEntity hero;
} Dungeon;

static const char *name_of(GameWorld *world, WeftEntity entity)
{
    const GameName *name = game_name_get(world, entity);
    return name ? name->items : "thing";
}

/* The hero stays, with all that is inside the hero's bag. */
static void enter(Dungeon *dungeon, const char *path)
{
    GameWorld *world = dungeon->world;
    WeftScene *level = weft_scene_open(game_world_manager(world), path);
    if (!level)
        return;
    game_entity_destroy_all(world, GAME_FAMILY_SCENERY);
    weft_scene_place(level);
    if (!dungeon->hero)
        dungeon->hero = weft_prefab_spawn(weft_scene_prefab(level, "Hero"));

    game_tile_set(world, dungeon->hero, game_level_get(world)->start);
    weft_scene_close(dungeon->level);
    dungeon->level = level;
}

static void draw(const Dungeon *dungeon)
{
    GameWorld *world = dungeon->world;
    const GameMap *map = game_map_get(world);
    printf("%s, health %d\n", game_level_get(world)->title, game_health_get(world, dungeon->hero)->points);
    for (int y = 0; y < (int)map->count; y++) {
        for (int x = 0; map->items[y][x]; x++) {
            const GameLook *look = game_look_get(world, game_on_tile_find(world, x, y));
            putchar(look ? look->symbol : map->items[y][x]);
        }
        putchar('\n');
    }
}

static void take(const Dungeon *dungeon, WeftEntity item)
{
    printf("You take the %s.\n", name_of(dungeon->world, item));
    game_tile_remove(dungeon->world, item);
    game_inside_link(dungeon->world, item, dungeon->hero);
}

static void fight(const Dungeon *dungeon, WeftEntity monster)
{
    GameWorld *world = dungeon->world;
    const GameAttack *attack = game_attack_get(world, monster);
    if ((game_health_get(world, monster)->points -= game_attack_get(world, dungeon->hero)->damage) > 0) {
        game_health_get(world, dungeon->hero)->points -= attack ? attack->damage : 0;
        printf("You fight the %s.\n", name_of(world, monster));
        return;
    }
    printf("The %s falls.\n", name_of(world, monster));
    const GameLoot *loot = game_loot_get(world, monster);
    if (loot) {
        WeftEntity dropped = weft_prefab_spawn(weft_scene_prefab(dungeon->level, loot->prefab));
        game_tile_set(world, dropped, *game_tile_get(world, monster));
    }
    game_entity_destroy(world, monster);
}

/* A chest or a door. What is inside goes to the hero. */
static void open_up(const Dungeon *dungeon, WeftEntity thing)
{
    GameWorld *world = dungeon->world;
    const GameLock *lock = game_lock_get(world, thing);
    if (lock && game_inside_target(world, lock->key) != dungeon->hero) {
        printf("The %s is locked.\n", name_of(world, thing));
        return;
    }
    printf("You open the %s.\n", name_of(world, thing));
    GAME_EACH_SOURCE (world, Inside, thing, it) {
        take(dungeon, it.entity);
    }
    game_entity_destroy(world, thing);
}

static bool is_floor(const GameMap *map, GameTile tile)
{
    return (size_t)tile.y < map->count && (size_t)tile.x < strlen(map->items[tile.y]) &&
           map->items[tile.y][tile.x] != '#';
}

static void move(Dungeon *dungeon, int key)
{
    GameWorld *world = dungeon->world;
    GameTile to = *game_tile_get(world, dungeon->hero);
    to.x += (key == 'd') - (key == 'a');
    to.y += (key == 's') - (key == 'w');
    WeftEntity met = game_on_tile_find(world, to.x, to.y);
    if (met == dungeon->hero || !is_floor(game_map_get(world), to))
        return;
    if (game_stairs_has(world, met)) {
        enter(dungeon, game_stairs_get(world, met)->scene);
        draw(dungeon);
    } else if (game_health_has(world, met)) {
        fight(dungeon, met);
    } else if (met && !game_portable_has(world, met)) {
        open_up(dungeon, met);
    } else {
        if (met)
            take(dungeon, met);
        game_tile_set(world, dungeon->hero, to);
    }
}

int main(int argc, char **argv)
{
    Dungeon dungeon = {.world = game_world_create(NULL)};
    enter(&dungeon, "cellar.scene");
    if (!dungeon.hero)
        return 1;
    draw(&dungeon);

    const char *moves = argc > 1 ? argv[1] : NULL;
    while (game_health_get(dungeon.world, dungeon.hero)->points > 0) {
        int key = moves ? *moves++ : getchar();
        if (key == '\n' || !key)
            draw(&dungeon);
        if (key == EOF || !key)
            break;
        move(&dungeon, key);
    }
    printf("You leave with %d items.\n", (int)game_entity_tree(dungeon.world, dungeon.hero, NULL, 0) - 1);
    weft_scene_close(dungeon.level);
    game_world_destroy(dungeon.world);
}
