// Like a session, it restores once and takes one snapshot in a step.
#include "small_game/entt.cpp" // NOLINT(bugprone-suspicious-include): its world and frame
#include "harness/entt_archives.hpp"
#include "sessions/suite.h"

namespace
{

std::vector<unsigned char> bytes;

template <typename Snapshot, typename Archive> void transfer(Snapshot snapshot, Archive archive)
{
    snapshot.template get<entt::entity>(archive);
    for (unsigned part = 0; part < PART_COUNT; part++) {
        if (part < RULE_COUNT)
            snapshot.template get<Written>(archive, part);
        else
            snapshot.template get<Part>(archive, part);
    }
}

void open_with_snapshot(BenchTrial *trial)
{
    open_world<Access::view>(trial);
    bytes.resize((trial->size + 1) * (PART_COUNT + 1) * (sizeof(entt::entity) + sizeof(Part)));
    transfer(entt::snapshot{state_of<World>(trial).registry}, Writer{bytes.data()});
}

void roll_back(BenchTrial *trial)
{
    entt::registry &registry = state_of<World>(trial).registry;
    for (auto [id, pool] : registry.storage())
        pool.clear();
    registry.storage<entt::entity>().clear();
    transfer(entt::snapshot_loader{registry}, Reader{bytes.data()});
    for (int nth = 0; nth <= ROLLED_BACK; nth++) {
        if (nth == 1)
            transfer(entt::snapshot{registry}, Writer{bytes.data()});
        frame<&World::views>(trial);
    }
}

uint64_t count_entities(BenchTrial *trial)
{
    return state_of<World>(trial).registry.storage<entt::entity>().free_list();
}

} // namespace

const BenchContender rollback_entt = {open_with_snapshot, nullptr, roll_back, count_entities,
                                      delete_state<World>};
