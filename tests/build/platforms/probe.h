/* A small program for every platform. It needs no test library, and no heap, threads or files. */
#ifndef PROBE_H
#define PROBE_H

#include <weft/weft.h>

/* Writes to the standard output, or to what a board has in its place. */
void say(const char *text);

#define QUOTED(text) #text
#define CHECK_AT(line, condition) check(condition, __FILE__ ":" QUOTED(line) ": failed: " #condition "\n")
#define CHECK(condition) CHECK_AT(__LINE__, condition)
void check(bool passed, const char *complaint);

/* For a world in one of two static blocks of memory. */
WeftWorldDesc fixed_desc(int block);

/* Whether a world has reported this since the last call, with these words. */
bool was_reported(WeftStatus status, const char *words);

void probe_town(void);

/* Whether threads can start. If so, try_to_meet will sooner or later see two systems run at once. */
bool begin_meeting(void);
bool try_to_meet(void);
void end_meeting(void);

#endif
