// A std::vector in a component.
#include "harness/entt.hpp"
#include "suite.h"

#include <vector>

namespace
{

struct Items {
    std::vector<int32_t> items;
};

struct World {
    entt::registry registry;
    entt::storage_for_t<Items> &lists = registry.storage<Items>();
    std::vector<Items> copies;
};

// One lookup for each push, as Weft's call has.
[[gnu::flatten]] void push_all(BenchTrial *trial)
{
    auto &lists = state_of<World>(trial).lists;
    for (size_t i = 0; i < trial->size; i++) {
        for (int32_t item = 0; item < ITEMS; item++)
            lists.get(entity_of(trial->handles[i])).items.push_back(item + static_cast<int32_t>(i));
    }
}

void open_empty(BenchTrial *trial)
{
    World &world = new_state<World>(trial);
    for (size_t i = 0; i < trial->size; i++) {
        const entt::entity entity = world.registry.create();
        world.lists.emplace(entity);
        trial->handles[i] = entt::to_integral(entity);
    }
}

void open_full(BenchTrial *trial)
{
    open_empty(trial);
    push_all(trial);
}

void replace_lists(BenchTrial *trial)
{
    for (size_t i = 0; i < trial->size; i++)
        state_of<World>(trial).lists.get(entity_of(trial->handles[i])) = Items{};
}

void empty_lists(BenchTrial *trial)
{
    for (Items &list : state_of<World>(trial).lists)
        list.items.clear();
}

void loop(BenchTrial *trial)
{
    each(state_of<World>(trial).registry.view<Items>(), [](Items &list) {
        int32_t sum = 0;
        for (const int32_t item : list.items)
            sum ^= item;
        list.items[0] = sum;
    });
}

void drop_copies(BenchTrial *trial)
{
    state_of<World>(trial).copies.clear();
}

// Vectors that are there already keep their memory.
[[gnu::flatten]] void copy_all(BenchTrial *trial)
{
    World &world = state_of<World>(trial);
    world.copies.assign(world.lists.rbegin(), world.lists.rend());
}

uint64_t checksum(BenchTrial *trial)
{
    uint64_t sum = 0;
    for (const Items &list : state_of<World>(trial).lists)
        sum += bench_digest(list.items.data(), list.items.size() * sizeof(int32_t));
    return sum;
}

} // namespace

const BenchContender push_new_entt = {open_empty, replace_lists, push_all, checksum, delete_state<World>};
const BenchContender push_entt = {open_full, empty_lists, push_all, checksum, delete_state<World>};
const BenchContender loop_entt = {open_full, nullptr, loop, checksum, delete_state<World>};
const BenchContender take_entt = {open_full, drop_copies, copy_all, checksum, delete_state<World>};
const BenchContender take_entt_reused = {open_full, nullptr, copy_all, checksum, delete_state<World>};
