// EnTT's side of game.yaml.
#ifndef BENCH_MOTION_ENTT_HPP
#define BENCH_MOTION_ENTT_HPP

#include "harness/entt.hpp"
#include "motion.h"

template <typename Registry> entt::entity spawn_mover(Registry &registry, size_t id)
{
    const entt::entity entity = registry.create();
    registry.template emplace<Position>(entity, position_of(id));
    registry.template emplace<Velocity>(entity, velocity_of(id));
    return entity;
}

template <Access access, typename Registry> void move_all(Registry &registry)
{
    each(select<access, Position, Velocity>(registry), [](Position &position, const Velocity &velocity) {
        position.x += velocity.x * BENCH_DT;
        position.y += velocity.y * BENCH_DT;
    });
}

template <typename Component, typename Registry> uint64_t digest_all(Registry &registry)
{
    uint64_t sum = 0;
    for (const Component &value : registry.template storage<Component>())
        sum += bench_digest(&value, sizeof value);
    return sum;
}

#endif
