// Like a session, it restores once and takes one snapshot in a step.
#include "harness/entt.hpp"
#include "harness/entt_archives.hpp"
#include "suite.h"

#include <vector>

namespace
{

struct Position {
    float x, y;
};

struct Velocity {
    float x, y;
};

struct World {
    entt::registry registry;
    std::vector<unsigned char> bytes;
};

template <typename Snapshot, typename Archive> void transfer(Snapshot snapshot, Archive archive)
{
    snapshot.template get<entt::entity>(archive).template get<Position>(archive).template get<Velocity>(
        archive);
}

void open_world(BenchTrial *trial)
{
    World &world = new_state<World>(trial);
    for (size_t i = 0; i < trial->size; i++) {
        const entt::entity entity = world.registry.create();
        world.registry.emplace<Position>(entity);
        if (i % ONE_MOVES_IN == 0)
            world.registry.emplace<Velocity>(entity, 1.0f, 2.0f);
    }
    world.bytes.resize((trial->size + 1) * (3 * sizeof(entt::entity) + sizeof(Position) + sizeof(Velocity)));
    transfer(entt::snapshot{world.registry}, Writer{world.bytes.data()});
}

void roll_back(BenchTrial *trial)
{
    World &world = state_of<World>(trial);
    world.registry.clear<Position, Velocity>();
    world.registry.storage<entt::entity>().clear();
    transfer(entt::snapshot_loader{world.registry}, Reader{world.bytes.data()});
    for (int frame = 0; frame <= ROLLED_BACK; frame++) {
        if (frame == 1)
            transfer(entt::snapshot{world.registry}, Writer{world.bytes.data()});
        world.registry.view<Position, const Velocity>().each(
            [](Position &position, const Velocity &velocity) {
                position.x += velocity.x * BENCH_DT;
                position.y += velocity.y * BENCH_DT;
            });
    }
}

uint64_t checksum(BenchTrial *trial)
{
    return state_of<World>(trial).registry.storage<Position>().size();
}

} // namespace

const BenchContender rollback_entt = {open_world, nullptr, roll_back, checksum, delete_state<World>};
