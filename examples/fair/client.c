#include "client.h"

#include <stdio.h>
#include <string.h>

void client_step(Client *client, GamePad pad)
{
    line_wait_for_tick(&client->line, client->session, RATE);
    weft_session_step(client->session, &pad);
}

WeftEntity client_visitor(const Client *client)
{
    return visitor_of(client->world, (uint32_t)client->player);
}

void client_take(const Client *client)
{
    const GamePosition *here = game_position_get(client->world, client_visitor(client));
    GAME_EACH (client->world, ForSale, it) {
        if (here && is_within(*here, *it.position, GAME_REACH)) {
            game_take_emit(client->world, (GameTake){.chest = it.entity});
            return;
        }
    }
}

/* It draws once a step, so a whole step has passed. */
static GamePosition smooth_place(GameWorld *world, WeftEntity entity)
{
    return game_position_smooth(world, entity, 1);
}

void client_draw(const Client *client)
{
    canvas_draw(&client->canvas, client->world);
    const GamePosition *here = game_position_get(client->world, client_visitor(client));
    uint8_t *rgb = client->canvas.screen.rgb;
    for (int y = 0; y < client->canvas.screen.height; y++) {
        for (int x = 0; x < client->canvas.screen.width; x++, rgb += 3) {
            bool seen = here && is_within(*here, (GamePosition){(float)x, (float)y}, GAME_SIGHT);
            for (int i = 0; !seen && i < 3; i++)
                rgb[i] /= 3;
        }
    }
}

void client_describe_bag(const Client *client, char *text, size_t size)
{
    const GameBag *bag = game_bag_get(client->world, client_visitor(client));
    (void)snprintf(text, size, "player %ld has%s", client->player, bag && bag->count ? ":" : " nothing");
    for (uint32_t i = 0; bag && i < bag->count; i++) {
        const GameItem *item = game_item_row(client->world, bag->items[i]);
        size_t used = strlen(text);
        (void)snprintf(text + used, size - used, "%s %s", i ? "," : "", item ? item->title : "nothing");
    }
}

static bool read_option(Client *client, const char *option, const char *value)
{
    if (strcmp(option, "--join") == 0)
        return line_read_address(&client->line, value);
    if (strcmp(option, "--player") == 0)
        return line_read_number(value, 0, GAME_SEATS - 1, &client->player);
    if (strcmp(option, "--script") != 0)
        return line_read_option(&client->line, option, value);
    client->script = value;
    return true;
}

static bool join(Client *client)
{
    if (!canvas_open(&client->canvas, the_map(client->world))) {
        (void)fputs("fair_client: cannot read the map's tiles\n", stderr);
        return false;
    }
    client->canvas.place = smooth_place;
    WeftSessionDesc desc = {.local = (uint32_t)client->player, .send = line_send, .user = &client->line};
    if (line_open(&client->line, desc.local, WEFT_SERVER))
        client->session = game_client_create(client->world, &desc);
    return client->session != NULL;
}

int main(int argc, char **argv)
{
    (void)setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    Client client = {.line = line_on_loopback(PORT)};
    for (int i = 1; i < argc; i += 2) {
        if (i + 1 == argc || !read_option(&client, argv[i], argv[i + 1])) {
            (void)fputs("usage: fair_client [--join ADDRESS] [OPTION...]\n" LINE_USAGE
                        "  --player N        a number from 0 to 15 that no other client has\n"
                        "  --script WORDS    play with no window, as script.c says\n",
                        stderr);
            return 2;
        }
    }
    if (!client.script && !window_is_possible()) {
        printf("There is no display, so the game plays itself.\n");
        client.script = client.player ? "rest walk photo" : "rest take walk photo";
    }
    client.world = open_fair();
    bool played =
        client.world && join(&client) && (client.script ? play_script(&client) : play_in_window(&client));
    weft_session_destroy(client.session);
    line_close(&client.line);
    canvas_close(&client.canvas);
    game_world_destroy(client.world);
    return !played;
}
