// What the EnTT contenders of all suites share.
#ifndef BENCH_ENTT_HPP
#define BENCH_ENTT_HPP

#include "bench.h"

#include <entt/entity/registry.hpp>

enum class Access { view, group };

// The first call for a group creates it, and the registry maintains it from then on.
template <Access access, typename... Component, typename Registry> auto select(Registry &registry)
{
    if constexpr (access == Access::group)
        return registry.template group<Component...>();
    else
        return registry.template view<Component...>();
}

// Flattened because gcc's inlining budget runs out in some files, and a view then takes twice as long.
template <typename Members, typename Body> [[gnu::flatten]] void each(const Members &members, Body body)
{
    members.each(body);
}

template <typename State = entt::registry> State &state_of(BenchTrial *trial)
{
    return *static_cast<State *>(trial->state);
}

template <typename State = entt::registry> State &new_state(BenchTrial *trial)
{
    bench_require(trial->size < entt::entt_traits<entt::entity>::entity_mask,
                  "fewer than 1,048,575 entities, the most that EnTT's default handle names");
    trial->state = new State;
    return state_of<State>(trial);
}

template <typename State = entt::registry> void delete_state(BenchTrial *trial)
{
    delete static_cast<State *>(trial->state);
    trial->state = nullptr;
}

inline entt::entity entity_of(uint64_t handle)
{
    return static_cast<entt::entity>(handle);
}

#endif
