/* A server's and a client's parts of weft_world_validate. */
#include "base/error.h"
#include "modules/replication/client.h"
#include "modules/replication/server.h"

static bool ghost_is_valid(const WeftSight *sight, uint32_t number)
{
    const WeftGhost *ghost = &sight->ghosts[number];
    bool is_settled = !(sight->unsettled[number / 64] & weft_bit(number));
    if (is_settled && ghost->current &&
        !(ghost->acked.state && ghost->acked.state->size == ghost->current->size &&
          weft_words_equal(ghost->acked.state->words, ghost->current->words, ghost->current->size)))
        return false;
    return ghost->entity == WEFT_NO_ENTITY ||
           (weft_ghost_find(sight, ghost->entity) == number && ghost->candidate < sight->candidate_count &&
            sight->candidates[ghost->candidate].number == number);
}

static bool sight_is_valid(const WeftSight *sight)
{
    for (uint32_t number = 0; number < sight->ghost_count; number++) {
        if (!ghost_is_valid(sight, number))
            return false;
    }
    size_t listed = 0;
    for (size_t block = 0; WEFT_HOLDS(sight->listed, block + 1); block++)
        listed += weft_bit_count(sight->listed[block]);
    for (uint32_t i = 0; i < sight->candidate_count; i++) {
        if (!(sight->listed[sight->candidates[i].slot / 64] & weft_bit(sight->candidates[i].slot)))
            return false;
    }
    return listed == sight->candidate_count;
}

bool weft_server_validate(const WeftSession *session)
{
    const WeftServer *server = (const WeftServer *)session;
    for (uint32_t player = 0; player < session->most_players; player++) {
        if (!WEFT_CHECK(session->manager, sight_is_valid(&server->viewers[player].sight),
                        "the server's record of what player %lu knows disagrees with itself",
                        (unsigned long)player))
            return false;
    }
    return true;
}

static bool replica_is_valid(const WeftClient *client, const WeftReplica *replica)
{
    uint32_t versions = 0;
    for (const WeftKeptVersion *kept = replica->newest; kept; kept = kept->older)
        versions++;
    return versions == replica->version_count &&
           (replica->is_pending ||
            replica->shown == (replica->newest ? replica->newest->version.state : NULL)) &&
           (!weft_alive(client->session.manager, replica->entity) ||
            weft_replica_of(client, replica->entity) == replica);
}

bool weft_client_validate(const WeftSession *session)
{
    const WeftClient *client = (const WeftClient *)session;
    WEFT_EACH_REPLICA (replica, client) {
        if (!WEFT_CHECK(session->manager, replica_is_valid(client, replica),
                        "the client's record of the server's entity %lu disagrees with its world",
                        (unsigned long)replica->number))
            return false;
    }
    return true;
}
