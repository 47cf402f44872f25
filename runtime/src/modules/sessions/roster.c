#include "modules/sessions/roster.h"

#include <stdio.h>
#include <string.h>

/* Its count if it has no such mod. */
static uint32_t roster_place(const WeftRoster *roster, const char *mod)
{
    uint32_t place = 0;
    while (place < roster->count && strncmp(roster->mods[place].name, mod, WEFT_ROSTER_NAME) != 0)
        place++;
    return place;
}

void weft_roster_add(WeftRoster *roster, const char *mod, uint64_t digest)
{
    uint32_t place = roster_place(roster, mod);
    if (place == WEFT_ROSTER_MODS) {
        roster->has_more = true;
        return;
    }
    if (place == roster->count)
        (void)snprintf(roster->mods[roster->count++].name, sizeof roster->mods->name, "%s", mod);
    roster->mods[place].digest += (uint32_t)digest;
}

void weft_roster_put(WeftBitWriter *out, const WeftRoster *roster, size_t bytes_to_leave)
{
    uint32_t count = 0;
    for (size_t size = weft_bits_size(out) + 1 + bytes_to_leave;
         count < roster->count && (size += 5 + strlen(roster->mods[count].name)) <= out->room;)
        count++;
    weft_bits_put(out, count, 7);
    weft_bits_put(out, roster->has_more || count < roster->count, 1);
    for (const WeftRosterEntry *mod = roster->mods; mod < roster->mods + count; mod++) {
        weft_bits_put(out, mod->digest, 32);
        weft_bits_put(out, strlen(mod->name), 8);
        for (const char *c = mod->name; *c; c++)
            weft_bits_put(out, (unsigned char)*c, 8);
    }
}

void weft_roster_get(WeftBitReader *in, WeftRoster *roster)
{
    uint32_t count = weft_bits_get32(in, 7);
    *roster = (WeftRoster){.has_more = weft_bits_get(in, 1) != 0};
    for (; roster->count < count && roster->count < WEFT_ROSTER_MODS; roster->count++) {
        WeftRosterEntry *mod = &roster->mods[roster->count];
        mod->digest = weft_bits_get32(in, 32);
        for (uint32_t i = 0, length = weft_bits_get32(in, 8); i < length && i < WEFT_ROSTER_NAME; i++) {
            uint32_t byte = weft_bits_get32(in, 8);
            mod->name[i] = (char)(byte < ' ' ? '?' : byte);
        }
    }
}

static void print_mod(WeftText *text, size_t start, const char *mod, const char *verdict)
{
    weft_print_text(text, text->length > start ? "; " : "");
    weft_print(text, *mod == '\0' ? "what is carried from a save%s %s" : "the mod \"%s\" %s", mod, verdict);
}

bool weft_roster_print_differences(WeftText *text, const WeftRoster *ours, const WeftRoster *theirs)
{
    size_t start = text->length;
    for (const WeftRosterEntry *mod = ours->mods; mod < ours->mods + ours->count; mod++) {
        uint32_t place = roster_place(theirs, mod->name);
        if (place < theirs->count ? theirs->mods[place].digest != mod->digest : !theirs->has_more)
            print_mod(text, start, mod->name, place < theirs->count ? "is not the same" : "is missing there");
    }
    for (const WeftRosterEntry *mod = theirs->mods; mod < theirs->mods + theirs->count; mod++) {
        if (roster_place(ours, mod->name) == ours->count && !ours->has_more)
            print_mod(text, start, mod->name, "is missing here");
    }
    return text->length > start;
}
