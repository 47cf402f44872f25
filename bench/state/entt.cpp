#include "harness/entt_archives.hpp"
#include "motion/motion_entt.hpp"
#include "suite.h"

#include <vector>

namespace
{

struct State {
    entt::registry registry;
    std::vector<unsigned char> bytes;
};

template <typename Snapshot, typename Archive> void transfer(Snapshot snapshot, Archive archive)
{
    snapshot.template get<entt::entity>(archive)
        .template get<Position>(archive)
        .template get<Velocity>(archive)
        .template get<Health>(archive);
}

void copy_out(BenchTrial *trial)
{
    State &state = state_of<State>(trial);
    transfer(entt::snapshot{state.registry}, Writer{state.bytes.data()});
}

void copy_in(BenchTrial *trial)
{
    State &state = state_of<State>(trial);
    // The loader needs an empty registry; emptying the pools keeps their memory.
    state.registry.clear<Position, Velocity, Health>();
    state.registry.storage<entt::entity>().clear();
    transfer(entt::snapshot_loader{state.registry}, Reader{state.bytes.data()});
}

void open_state(BenchTrial *trial)
{
    State &state = new_state<State>(trial);
    for (size_t i = 0; i < trial->size; i++)
        state.registry.emplace<Health>(spawn_mover(state.registry, i), health_of(i));
    const size_t record = 4 * sizeof(entt::entity) + sizeof(Position) + sizeof(Velocity) + sizeof(Health);
    state.bytes.resize((trial->size + 1) * record); // one more for the counts
    copy_out(trial);
}

void move_on(BenchTrial *trial)
{
    move_all<Access::view>(state_of<State>(trial).registry);
}

uint64_t checksum(BenchTrial *trial)
{
    entt::registry &registry = state_of<State>(trial).registry;
    return digest_all<Position>(registry) + digest_all<Health>(registry);
}

uint64_t checksum_copy(BenchTrial *trial)
{
    move_on(trial);
    copy_in(trial);
    return checksum(trial);
}

} // namespace

const StateLibrary state_entt = {
    {open_state, move_on, copy_out, checksum_copy, delete_state<State>},
    {open_state, move_on, copy_in, checksum, delete_state<State>},
};
