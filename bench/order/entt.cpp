// Each of the three algorithms that EnTT ships; the report compares with the fastest.
#include "harness/entt.hpp"
#include "suite.h"

namespace
{

struct World {
    entt::registry registry;
    uint64_t picture = 0;
};

template <typename Algorithm> [[gnu::flatten]] void sort_by_comparing(entt::registry &registry)
{
    registry.sort<Sprite>([](const Sprite &a, const Sprite &b) { return a.depth < b.depth; }, Algorithm{});
}

// Told the range of the keys, so that two passes do.
[[gnu::flatten]] void sort_by_radix(entt::registry &registry)
{
    const auto &sprites = registry.storage<Sprite>();
    registry.sort<Sprite>([&sprites](entt::entity entity) { return sprites.get(entity).depth; },
                          entt::radix_sort<DEPTH_BITS / 2, DEPTH_BITS>{});
}

void open_world(BenchTrial *trial)
{
    entt::registry &registry = new_state<World>(trial).registry;
    for (size_t i = 0; i < trial->size; i++) {
        const entt::entity entity = registry.create();
        registry.emplace<Sprite>(entity, Sprite{random_depth(trial), static_cast<uint32_t>(i)});
        trial->handles[i] = entt::to_integral(entity);
    }
    sort_by_radix(registry);
}

template <void sort(entt::registry &)> void frame(BenchTrial *trial)
{
    World &world = state_of<World>(trial);
    const auto sprites = world.registry.view<Sprite>();
    for (size_t i = 0; i < changes_per_frame(trial); i++) {
        Sprite &sprite = sprites.get<Sprite>(entity_of(random_handle(trial)));
        sprite.depth = changed_depth(trial, sprite.depth);
    }
    sort(world.registry);
    each(sprites, [&world](const Sprite &sprite) { world.picture = draw(world.picture, sprite.depth); });
}

uint64_t checksum(BenchTrial *trial)
{
    return state_of<World>(trial).picture;
}

template <void sort(entt::registry &)>
constexpr BenchContender contender = {open_world, nullptr, frame<sort>, checksum, delete_state<World>};

} // namespace

const BenchContender draw_entt_sort = contender<sort_by_comparing<entt::std_sort>>;
const BenchContender draw_entt_insertion = contender<sort_by_comparing<entt::insertion_sort>>;
const BenchContender draw_entt_radix = contender<sort_by_radix>;
