/* Examining the slots that viewers have asked about: each once, and in the order that they lie in memory. */
#include "modules/replication/server.h"

void weft_findings_forget(WeftServer *server)
{
    WeftFindings *findings = &server->findings;
    while (findings->count)
        weft_state_drop(&server->parts, findings->all[--findings->count].state);
    if (findings->blocks)
        memset(findings->blocks, 0, server->survey.blocks * sizeof *findings->blocks);
    for (uint32_t i = 0; i < weft_singleton_ghosts(&server->parts); i++) {
        weft_state_drop(&server->parts, findings->singletons[i]);
        findings->singletons[i] = NULL;
    }
}

static bool list_findings(WeftServer *server)
{
    WeftFindings *findings = &server->findings;
    for (uint32_t block = 0; block < server->survey.blocks; block++) {
        WeftAskedBlock *asked = &findings->blocks[block];
        if (!asked->slots)
            continue;
        if (!WEFT_PARTS_GROW(&server->parts, findings->all, findings->count + 64))
            return false;
        asked->first = findings->count;
        uint64_t replicated = weft_replicated_slots(server, block, asked->slots);
        uint64_t placed = replicated & weft_placed_slots(server, block);
        for (uint64_t left = asked->slots; left; left &= left - 1) {
            uint32_t bit = weft_lowest_bit(left);
            findings->all[findings->count++] =
                (WeftFinding){.slot = block * 64 + bit,
                              .is_replicated = replicated >> bit & 1,
                              .is_placed = placed >> bit & 1,
                              .is_seen = (asked->seen & replicated) >> bit & 1};
        }
    }
    return true;
}

/* Returns how many findings it has. */
WEFT_INLINE uint32_t prefetch_block(const WeftServer *server, uint32_t block)
{
    const WeftParts *parts = &server->parts;
    uint64_t slots = server->findings.blocks[block].slots;
    /* The first part's column is that of the handles. */
    for (const WeftPart *part = parts->all; part < parts->all + parts->first_singleton; part++) {
        if (part->kind == WEFT_PART_VALUE || part->kind == WEFT_PART_HANDLE)
            weft_values_prefetch(server->session.manager, part->column, block, slots);
    }
    return weft_bit_count(slots);
}

bool weft_findings_make(WeftServer *server)
{
    const WeftManager *manager = server->session.manager;
    if (!list_findings(server))
        return false;
    WeftFinding *all = server->findings.all;
    for (uint32_t i = 0, ahead = 0, count = server->findings.count; i < count; i++) {
        while (ahead < count && ahead < i + WEFT_PREFETCH_AHEAD)
            ahead += prefetch_block(server, all[ahead].slot / 64);
        WeftFinding *finding = &all[i];
        if (!finding->is_replicated)
            continue;
        finding->entity = weft_handle(manager, finding->slot);
        finding->owner = weft_owner_at(manager, finding->slot);
        if (finding->is_placed)
            weft_place_of(server, finding->slot, finding->at);
        if (finding->is_seen && !weft_finding_pack(server, finding))
            return false;
    }
    return true;
}
