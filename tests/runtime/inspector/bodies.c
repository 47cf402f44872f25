#include "game.weft.h"

GAME_SYSTEM(Burn, it)
{
    if (--it.fuse->left == 0)
        game_burnt_defer_add(it.commands, it.entity);
}

GAME_SYSTEM(Shine, it)
{
    it.glow->level++;
}

GAME_SYSTEM(Paint, it)
{
    it.report->loops++;
}

void game_banner_on_destroy(GameWorld *world, WeftEntity banner)
{
    (void)banner;
    game_report_get(world)->banners_destroyed++;
}
