/* What the examples add to udp.h: their options, a clock for ticks, and simulated delay and loss. */
#ifndef LINE_H
#define LINE_H

#include "udp.h"

#define LINE_USAGE                                                                       \
    "  ADDRESS is HOST, HOST:PORT or :PORT. The host is 127.0.0.1 unless it is given.\n" \
    "  --delay MS        hold back each packet that this machine sends\n"                \
    "  --loss PERCENT    drop some of them\n"

typedef struct Line {
    char address[256];
    long port, delay, loss;

    Udp *udp;
    struct HeldPacket *first, *last;
    uint64_t dice;
    double next_tick; /* in milliseconds */
} Line;

Line line_on_loopback(long port);

/* Each is false if the text is not of that kind. */
bool line_read_number(const char *text, long least, long most, long *number);
bool line_read_address(Line *line, const char *text);
bool line_read_option(Line *line, const char *option, const char *value);

/* As udp_open. It prints the host's address. */
bool line_open(Line *line, uint32_t local, uint32_t host);
void line_close(Line *line);

/* For desc.send, with the Line as desc.user. */
void line_send(uint32_t to, const void *bytes, size_t size, void *user);

/* Sends what has been held back long enough, and receives. */
void line_poll(Line *line, WeftSession *session);

/* True `rate` times a second. It gives up the ticks that a slow machine is far behind with. */
bool line_tick_is_due(Line *line, double rate);

/* Polls until then. */
void line_wait_for_tick(Line *line, WeftSession *session, double rate);

#endif
