// EnTT's range forms. The ranges are its views, as in its manual.
#include "motion/motion_entt.hpp"
#include "suite.h"

#include <vector>

namespace
{

struct Frozen {
};

struct State {
    entt::registry registry; // first, so that a State is a registry too
    std::vector<entt::entity> created;
};

template <Access access> void renew_empty(BenchTrial *trial)
{
    delete_state<State>(trial);
    State &state = new_state<State>(trial);
    state.created.resize(trial->size);
    settle_heap(trial);
    select<access, Position, Velocity>(state.registry);
}

void fill(BenchTrial *trial)
{
    for (size_t i = 0; i < trial->size; i++)
        trial->handles[i] = entt::to_integral(spawn_mover(state_of(trial), i));
}

template <Access access> void renew_full(BenchTrial *trial)
{
    renew_empty<access>(trial);
    fill(trial);
}

template <Access access> void freeze_all(BenchTrial *trial)
{
    const auto movers = select<access, Position, Velocity>(state_of(trial));
    state_of(trial).insert<Frozen>(movers.begin(), movers.end());
}

template <Access access> void thaw_all(BenchTrial *trial)
{
    const auto movers = select<access, Position, Velocity>(state_of(trial));
    state_of(trial).remove<Frozen>(movers.begin(), movers.end());
}

template <Access access> void destroy_all(BenchTrial *trial)
{
    const auto movers = select<access, Position, Velocity>(state_of(trial));
    const size_t before = state_of(trial).storage<Position>().size();
    state_of(trial).destroy(movers.begin(), movers.end());
    trial->tally += before - state_of(trial).storage<Position>().size();
}

void spawn_many(BenchTrial *trial)
{
    auto &[registry, created] = state_of<State>(trial);
    registry.create(created.begin(), created.end());
    registry.insert(created.begin(), created.end(), position_of(MODEL));
    registry.insert(created.begin(), created.end(), velocity_of(MODEL));
}

template <Access access, typename... Component> auto thawed(entt::registry &registry)
{
    if constexpr (access == Access::group)
        return registry.group<Component...>(entt::get<>, entt::exclude<Frozen>);
    else
        return registry.view<Component...>(entt::exclude<Frozen>);
}

template <Access access> void open_flips(BenchTrial *trial)
{
    entt::registry &registry = new_state<State>(trial).registry;
    thawed<access, Position, Velocity, Health>(registry);
    fill(trial);
    for (size_t i = 0; i < trial->size; i++)
        registry.emplace<Health>(entity_of(trial->handles[i]), health_of(i));
    bench_shuffle(trial, frozen_count(trial));
    for (size_t i = 0; i < frozen_count(trial); i++)
        registry.emplace<Frozen>(entity_of(trial->handles[i]));
}

// A component has one owner, so one group serves the three systems for the thawed, and views the other two.
template <Access access> void update_thawed(entt::registry &registry)
{
    if constexpr (access == Access::group) {
        const auto group = thawed<access, Position, Velocity, Health>(registry);
        each(group, [](Position &position, Velocity &velocity, Health &) { DRIFT(position, velocity); });
        each(group, [](Position &, Velocity &velocity, Health &) { FALL(velocity); });
        each(group, [](Position &, Velocity &, Health &health) { HEAL(health); });
    } else {
        each(thawed<access, Position, Velocity>(registry),
             [](Position &position, Velocity &velocity) { DRIFT(position, velocity); });
        each(thawed<access, Velocity>(registry), [](Velocity &velocity) { FALL(velocity); });
        each(thawed<access, Health>(registry), [](Health &health) { HEAL(health); });
    }
}

template <Access access> void flip_and_update(BenchTrial *trial)
{
    entt::registry &registry = state_of(trial);
    for (size_t i = 0; i < flip_count(trial); i++) {
        registry.emplace<Frozen>(entity_of(trial->handles[i]));
        registry.erase<Frozen>(entity_of(trial->handles[frozen_count(trial) + i]));
    }
    update_thawed<access>(registry);
    each(registry.view<Health, Frozen>(), [](Health &health) { CHILL(health); });
    each(registry.view<Velocity, Frozen>(), [](Velocity &velocity) { BRAKE(velocity); });
}

uint64_t checksum(BenchTrial *trial)
{
    entt::registry &registry = state_of(trial);
    return digest_all<Position>(registry) + digest_all<Health>(registry) + registry.storage<Frozen>().size();
}

template <Access access>
constexpr FamiliesLibrary library = {
    {renew_full<access>, thaw_all<access>, freeze_all<access>, checksum, delete_state<State>},
    {renew_full<access>, freeze_all<access>, thaw_all<access>, checksum, delete_state<State>},
    {nullptr, renew_full<access>, destroy_all<access>, checksum, delete_state<State>},
    {nullptr, renew_empty<access>, spawn_many, checksum, delete_state<State>},
    {open_flips<access>, choose_flips, flip_and_update<access>, checksum, delete_state<State>},
};

} // namespace

const FamiliesLibrary families_entt_view = library<Access::view>;
const FamiliesLibrary families_entt_group = library<Access::group>;
