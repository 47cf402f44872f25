/* A player's machine. Its world holds only what the server has sent. */
#ifndef CLIENT_H
#define CLIENT_H

#include "draw.h"
#include "line.h"
#include "rules.h"

typedef struct Client {
    Line line;
    long player;
    const char *script;
    GameWorld *world;
    WeftSession *session;
    Canvas canvas;
} Client;

/* Waits for the next tick, and steps. */
void client_step(Client *client, GamePad pad);

/* None until it has joined. */
WeftEntity client_visitor(const Client *client);

/* Asks the server for an item from a chest within reach. */
void client_take(const Client *client);

/* Into the canvas. What is out of sight is dim. */
void client_draw(const Client *client);

/* Lists what is in the bag. */
void client_describe_bag(const Client *client, char *text, size_t size);

/* window.c and script.c. Each is false on failure. */
bool window_is_possible(void);
bool play_in_window(Client *client);
bool play_script(Client *client);

#endif
