#include "line.h"

#include <enet/enet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_LATE_MS = 50 };

typedef struct HeldPacket {
    struct HeldPacket *next;
    uint32_t sent_at, to;
    size_t size;
    unsigned char bytes[];
} HeldPacket;

Line line_on_loopback(long port)
{
    return (Line){.address = "127.0.0.1", .port = port};
}

bool line_read_number(const char *text, long least, long most, long *number)
{
    char *rest;
    *number = strtol(text, &rest, 10);
    return *text && !*rest && *number >= least && *number <= most;
}

bool line_read_address(Line *line, const char *text)
{
    size_t length = strcspn(text, ":");
    if (length >= sizeof line->address)
        return false;
    if (length)
        (void)snprintf(line->address, sizeof line->address, "%.*s", (int)length, text);
    return !text[length] || line_read_number(text + length + 1, 0, UINT16_MAX, &line->port);
}

bool line_read_option(Line *line, const char *option, const char *value)
{
    if (strcmp(option, "--delay") == 0)
        return line_read_number(value, 0, 5000, &line->delay);
    return strcmp(option, "--loss") == 0 && line_read_number(value, 0, 100, &line->loss);
}

bool line_open(Line *line, uint32_t local, uint32_t host)
{
    line->dice = local;
    line->udp = udp_open(line->address, (uint16_t)line->port, local, host);
    if (line->udp && local == host)
        printf("hosting at %s:%u\n", line->address, (unsigned)udp_port(line->udp));
    else if (line->udp)
        printf("calling %s:%ld\n", line->address, line->port);
    return line->udp != NULL;
}

static void send_older_than(Line *line, uint32_t milliseconds)
{
    while (line->first && enet_time_get() - line->first->sent_at >= milliseconds) {
        HeldPacket *held = line->first;
        line->first = held->next;
        udp_send(held->to, held->bytes, held->size, line->udp);
        free(held);
    }
}

void line_close(Line *line)
{
    send_older_than(line, 0);
    udp_close(line->udp);
    line->udp = NULL;
}

void line_send(uint32_t to, const void *bytes, size_t size, void *user)
{
    Line *line = user;
    line->dice = line->dice * 6364136223846793005U + 1442695040888963407U;
    HeldPacket *held = (long)((line->dice >> 33) % 100) < line->loss ? NULL : malloc(sizeof *held + size);
    if (!held)
        return;
    *held = (HeldPacket){.sent_at = enet_time_get(), .to = to, .size = size};
    memcpy(held->bytes, bytes, size);
    *(line->first ? &line->last->next : &line->first) = held;
    line->last = held;
    send_older_than(line, (uint32_t)line->delay);
}

void line_poll(Line *line, WeftSession *session)
{
    if (!line->udp)
        return;
    send_older_than(line, (uint32_t)line->delay);
    udp_receive(line->udp, session);
}

bool line_tick_is_due(Line *line, double rate)
{
    double late = enet_time_get() - line->next_tick;
    bool astray = late > (double)MOST_LATE_MS || late < -1000; /* the clock can be set, and wraps */
    if (late < 0 && !astray)
        return false;
    line->next_tick += (astray ? late : 0) + 1000 / rate;
    return true;
}

void line_wait_for_tick(Line *line, WeftSession *session, double rate)
{
    for (line_poll(line, session); !line_tick_is_due(line, rate); line_poll(line, session))
        udp_wait(line->udp, 1);
}
