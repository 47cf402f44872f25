/* The mods of a world, which a hello lists so that a refusal can say which of them differ. */
#ifndef WEFT_ROSTER_H
#define WEFT_ROSTER_H

#include "modules/sessions/bits.h"
#include "value/print.h"

enum { WEFT_ROSTER_MODS = 32, WEFT_ROSTER_NAME = 63 };

typedef struct WeftRosterEntry {
    char name[WEFT_ROSTER_NAME + 1]; /* cut short if need be */
    uint32_t digest;
} WeftRosterEntry;

typedef struct WeftRoster {
    WeftRosterEntry mods[WEFT_ROSTER_MODS];
    uint32_t count;
    bool has_more;
} WeftRoster;

/* Adds to that mod's digest. */
void weft_roster_add(WeftRoster *roster, const char *mod, uint64_t digest);

/* Lists as many as leave that many bytes of the packet. */
void weft_roster_put(WeftBitWriter *out, const WeftRoster *roster, size_t bytes_to_leave);
void weft_roster_get(WeftBitReader *in, WeftRoster *roster);

/* False if it finds none. */
bool weft_roster_print_differences(WeftText *text, const WeftRoster *ours, const WeftRoster *theirs);

#endif
