/* A client with no window. Once it has joined it obeys these words, and prints what it sees after each:
 *
 *   rest    stand for a third of a second        meet    wait until someone is in sight
 *   walk    go right for as long                 watch   wait until nobody is
 *   take    get an item from the chest nearby    leave   go right until nobody is
 *   photo   write fair-N.ppm
 *
 * During `walk` and `watch` it also prints where the visitors are at each step. */
#include "client.h"

#include <stdio.h>
#include <string.h>

enum { MOMENT = RATE / 3, MOST_TICKS = 30 * RATE };

static void print_visitors(const Client *client, const char *word)
{
    GAME_EACH (client->world, Visitor, it) {
        printf("%s: visitor %d is at %.2f, drawn at %.2f, with %s bag\n", word, it.owner->player,
               (double)it.position->x, (double)game_position_smooth(client->world, it.entity, 1).x,
               game_bag_has(client->world, it.entity) ? "a" : "no");
    }
}

static void print_all(const Client *client, const char *word)
{
    print_visitors(client, word);
    GAME_EACH (client->world, ForSale, it) {
        printf("%s: chest at %.0f holds %d %s\n", word, (double)it.position->x, (int)it.stock->count,
               game_item_key(client->world, it.stock->item));
    }
    char bag[256];
    client_describe_bag(client, bag, sizeof bag);
    printf("%s: %s\n", word, bag);
}

static size_t count_items(const Client *client)
{
    const GameBag *bag = game_bag_get(client->world, client_visitor(client));
    return bag ? bag->count : 0;
}

static bool is_known(const char *word)
{
    static const char *const words[] = {"join", "rest", "walk", "take", "meet", "watch", "leave"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        if (strcmp(word, words[i]) == 0)
            return true;
    }
    return false;
}

static bool is_done(const Client *client, const char *word, int ticks, size_t items)
{
    size_t visitors = game_visitor_count(client->world);
    if (strcmp(word, "join") == 0)
        return client_visitor(client) != WEFT_NO_ENTITY;
    if (strcmp(word, "take") == 0)
        return count_items(client) > items;
    if (strcmp(word, "meet") == 0)
        return visitors > 1;
    if (strcmp(word, "watch") == 0 || strcmp(word, "leave") == 0)
        return visitors == 1;
    return ticks == MOMENT;
}

static bool obey(Client *client, const char *word)
{
    if (strcmp(word, "photo") == 0) {
        char path[32];
        (void)snprintf(path, sizeof path, "fair-%ld.ppm", client->player);
        client_draw(client);
        return canvas_write(&client->canvas, path);
    }
    if (!is_known(word))
        return false;
    size_t items = count_items(client);
    bool walks = strcmp(word, "walk") == 0;
    if (strcmp(word, "take") == 0)
        client_take(client);
    for (int ticks = 0; !is_done(client, word, ticks, items); ticks++) {
        if (ticks == MOST_TICKS)
            return false;
        if (walks || strcmp(word, "watch") == 0)
            print_visitors(client, word);
        client_step(client, (GamePad){.x = (int8_t)(walks || strcmp(word, "leave") == 0)});
    }
    print_all(client, word);
    return true;
}

bool play_script(Client *client)
{
    char word[8] = "join";
    int length = 0;
    for (const char *rest = client->script; obey(client, word); rest += length) {
        if (sscanf(rest, "%7s%n", word, &length) != 1)
            return true;
    }
    printf("%s: failed\n", word);
    return false;
}
