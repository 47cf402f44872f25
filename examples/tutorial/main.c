#include "board.h"

GAME_SYSTEM(Steer, it)
{
    if (it.input->key == 'a' && it.position->x > 0)
        it.position->x--;
    if (it.input->key == 'd' && it.position->x < WIDTH - 1)
        it.position->x++;
}

/* Plays one turn for each key, then draws. */
static void play(GameWorld *world, const char *keys)
{
    for (; *keys && *keys != '\n' && !game_round_get(world)->over; keys++) {
        game_input_get(world)->key = *keys;
        game_update(world, 1);
    }
    draw(world);
}

int main(int argc, char **argv)
{
    GameWorld *world = game_world_create(NULL);
    if (!world)
        return 1;
    game_ship_spawn(world, NULL);

    for (int i = 1; i < argc; i++)
        play(world, argv[i]);

    char line[80];
    while (argc == 1 && !game_round_get(world)->over && fgets(line, sizeof line, stdin))
        play(world, line);

    game_world_destroy(world);
    return 0;
}
