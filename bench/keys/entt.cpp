// A std::unordered_map, kept by signals. A signal has no old value, so each entity's last key is kept beside
// it.
#include "harness/entt.hpp"
#include "suite.h"

#include <unordered_map>
#include <vector>

namespace
{

struct World {
    std::unordered_map<uint32_t, entt::entity> by_id;
    std::vector<uint32_t> keys;
    entt::registry registry;
    entt::storage_for_t<Id> &ids = registry.storage<Id>();

    void added(entt::registry &, entt::entity entity)
    {
        by_id.emplace(keys[entt::to_entity(entity)] = ids.get(entity).number, entity);
    }

    // The node is used again, so this allocates nothing.
    void changed(entt::registry &, entt::entity entity)
    {
        uint32_t &key = keys[entt::to_entity(entity)];
        auto node = by_id.extract(key);
        node.key() = key = ids.get(entity).number;
        by_id.insert(std::move(node));
    }
};

void open_world(BenchTrial *trial)
{
    World &world = new_state<World>(trial);
    world.keys.resize(trial->size);
    world.ids.on_construct().connect<&World::added>(world);
    world.ids.on_update().connect<&World::changed>(world);
    for (size_t i = 0; i < trial->size; i++) {
        const entt::entity entity = world.registry.create();
        world.ids.emplace(entity, Id{unique_key(i)});
        trial->handles[i] = entt::to_integral(entity);
    }
}

[[gnu::flatten]] void find_all(BenchTrial *trial)
{
    const auto &by_id = state_of<World>(trial).by_id;
    for (size_t i = 0; i < trial->size; i++) {
        const size_t chosen = bench_random(trial, trial->size);
        const auto found = by_id.find(unique_key(chosen));
        trial->tally += found != by_id.end() && found->second == entity_of(trial->handles[chosen]);
    }
}

[[gnu::flatten]] void set_all(BenchTrial *trial)
{
    auto &ids = state_of<World>(trial).ids;
    for (size_t i = 0; i < trial->size; i++) {
        const entt::entity entity = entity_of(trial->handles[bench_random(trial, trial->size)]);
        ids.patch(entity, [trial](Id &id) { id.number = unique_key(trial->size + trial->tally++); });
    }
}

uint64_t checksum(BenchTrial *trial)
{
    const World &world = state_of<World>(trial);
    uint64_t listed = 0;
    for (const auto &[key, entity] : world.by_id)
        listed += world.ids.get(entity).number == key;
    return listed;
}

} // namespace

const BenchContender find_entt = {open_world, nullptr, find_all, checksum, delete_state<World>};
const BenchContender set_entt = {open_world, nullptr, set_all, checksum, delete_state<World>};
