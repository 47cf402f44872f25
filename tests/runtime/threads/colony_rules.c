#include "colony_rules.h"

#include "witness.h"

static uint64_t mix(uint64_t digest, uint64_t value)
{
    digest = (digest ^ value) * 0x9E3779B97F4A7C15U + 1;
    return digest ^ digest >> 29;
}

COLONY_SYSTEM(Register, it)
{
    it.births->digest = mix(it.births->digest, it.born->child);
    if (it.births->digest % 4 == 0)
        colony_kin_defer_set(it.commands, colony_entity_defer_create(it.commands),
                             (ColonyKin){.parent = it.born->child});
}

COLONY_SYSTEM(Rank, it)
{
    it.ranking->digest = mix(it.ranking->digest, it.entity);
}

COLONY_SYSTEM(Age, it)
{
    if (++it.genome->age == 20 + it.entity % 50)
        colony_old_defer_add(it.commands, it.entity);
}

COLONY_SYSTEM(Live, it)
{
    witness_visit();
    stay_busy(300);
    uint64_t seed = it.genome->seed = mix(it.genome->seed, it.kin->twin);
    if (seed % 64 < 2)
        colony_entity_defer_destroy(it.commands, seed % 64 && it.kin->twin ? it.kin->twin : it.entity);
    if (seed % 64 != 2)
        return;
    WeftEntity twin = WEFT_NO_ENTITY;
    for (uint64_t i = 0; i <= seed / 64 % 3; i++) {
        twin = colony_cell_defer_spawn(it.commands,
                                       &(ColonyCell){.genome.seed = seed + i, .kin = {it.entity, twin}});
        colony_follows_defer_link(it.commands, twin, it.entity);
        colony_born_defer_emit(it.commands, (ColonyBorn){twin});
    }
    it.diary->last_born = twin; /* outside a command, so it keeps its deferred bits */
}

COLONY_SYSTEM(Mourn, it)
{
    if (it.kin->parent != WEFT_NO_ENTITY && !colony_genome_peek(it.genome_map, it.kin->parent))
        colony_old_defer_add(it.commands, it.entity);
}

void found_colony(ColonyWorld *world, uint32_t cells)
{
    for (uint32_t i = 0; i < cells; i++)
        colony_cell_spawn(world, &(ColonyCell){.genome.seed = i});
}

uint64_t colony_digest(ColonyWorld *world)
{
    uint64_t digest = mix(colony_births_get(world)->digest, colony_ranking_get(world)->digest);
    COLONY_EACH (world, Kin, it) {
        ColonyComponents all = colony_entity_components(world, it.entity);
        digest = mix(mix(mix(digest, it.entity), it.kin->parent), it.kin->twin);
        digest = mix(mix(digest, all.follows), all.old);
        if (all.cell)
            digest = mix(mix(mix(digest, all.genome->seed), all.genome->age), all.diary->last_born);
    }
    return digest;
}
