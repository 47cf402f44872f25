// A reactive storage, which hears of each `patch`. Unlike Weft, it keeps no old values.
#include "harness/entt.hpp"
#include "suite.h"

#include <entt/entity/mixin.hpp>

namespace
{

struct World {
    entt::registry registry;
    entt::reactive_mixin<entt::storage<void>> changed;
};

void open_world(BenchTrial *trial)
{
    World &world = new_state<World>(trial);
    for (size_t i = 0; i < trial->size; i++) {
        const entt::entity entity = world.registry.create();
        world.registry.emplace<Position>(entity);
        trial->handles[i] = entt::to_integral(entity);
    }
    world.changed.bind(world.registry);
    world.changed.on_update<Position>();
}

[[gnu::flatten]] void frame(BenchTrial *trial)
{
    World &world = state_of<World>(trial);
    auto &positions = world.registry.storage<Position>();
    const auto move = [](Position &position) { position.x += 1; };
    for (size_t i = 0; i < movers_by_handle(trial); i++)
        positions.patch(entity_of(trial->handles[bench_random(trial, trial->size)]), move);
    if (trial->setting == 100) {
        for (const entt::entity entity : world.registry.view<Position>())
            positions.patch(entity, move);
    }
    for (const entt::entity entity : world.changed)
        trial->tally += static_cast<uint64_t>(static_cast<int32_t>(positions.get(entity).x));
    world.changed.clear();
}

} // namespace

const BenchContender notice_entt = {open_world, nullptr, frame, tally_alone, delete_state<World>};
