/* Carries a session's packets over UDP, through ENet. Copy this file and udp.c into your game.
 *
 * One machine hosts: the server, or one of the peers, which then passes on what the others send each other.
 * Nothing is encrypted, and anyone who can reach the port may take a free number. */
#ifndef UDP_H
#define UDP_H

#include <weft/session.h>

typedef struct Udp Udp;

/* `local` is this machine's number in the session, and `host` that of the machine that hosts: a player's, or
 * WEFT_SERVER. If they are equal it listens at the address, where port 0 is any free one. If not it calls
 * that address until it is let in. NULL on failure, with the cause on stderr. */
Udp *udp_open(const char *address, uint16_t port, uint32_t local, uint32_t host);

/* Close it after the session, which says goodbye through it. NULL is allowed. */
void udp_close(Udp *udp);

uint16_t udp_port(const Udp *udp);

/* For desc.send, with the Udp as desc.user. */
void udp_send(uint32_t to, const void *bytes, size_t size, void *user);

/* Gives the session what has arrived. Call it before each step. */
void udp_receive(Udp *udp, WeftSession *session);

/* Sleeps for that long, or until something arrives. */
void udp_wait(Udp *udp, uint32_t milliseconds);

#endif
