#include "motion/motion_entt.hpp"
#include "suite.h"

#include <vector>

namespace
{

struct Tag {
};

uint64_t spawn(BenchTrial *trial, Body body)
{
    entt::registry &registry = state_of(trial);
    const entt::entity entity = registry.create();
    registry.emplace<Position>(entity, position_of(body.id));
    if (body.moves)
        registry.emplace<Velocity>(entity, velocity_of(body.id));
    for (unsigned tag = 0; tag < TAG_COUNT; tag++)
        if (body.tags >> tag & 1)
            registry.storage<Tag>(tag).emplace(entity);
    return entt::to_integral(entity);
}

void destroy(BenchTrial *trial, uint64_t handle)
{
    state_of(trial).destroy(entity_of(handle));
}

template <Access access> void open_movers(BenchTrial *trial)
{
    select<access, Position, Velocity>(new_state(trial));
    play_history(trial, {spawn, destroy});
}

template <Access access> void move(BenchTrial *trial)
{
    move_all<access>(state_of(trial));
}

uint64_t spawn_flyer(BenchTrial *trial, Body body)
{
    entt::registry &registry = state_of(trial);
    const entt::entity entity = registry.create();
    registry.emplace<Location>(entity, location_of(body.id));
    if (body.moves)
        registry.emplace<Heading>(entity, heading_of(body.id));
    return entt::to_integral(entity);
}

template <Access access> void open_flyers(BenchTrial *trial)
{
    select<access, Location, Heading>(new_state(trial));
    play_history(trial, {spawn_flyer, destroy});
}

template <Access access> void fly(BenchTrial *trial)
{
    each(select<access, Location, Heading>(state_of(trial)), [](Location &location, const Heading &heading) {
        location.x += heading.x * BENCH_DT;
        location.y += heading.y * BENCH_DT;
        location.z += heading.z * BENCH_DT;
    });
}

// The measure for compacting: making the history's survivors anew.
struct Survivors {
    entt::registry registry; // first, so that a Survivors is a registry too
    std::vector<Body> bodies;
};

uint64_t remember(BenchTrial *trial, Body body)
{
    state_of<Survivors>(trial).bodies.push_back(body);
    return 0;
}

void list_survivors(BenchTrial *trial)
{
    delete_state<Survivors>(trial);
    const Survivors &survivors = new_state<Survivors>(trial);
    play_history(trial, {remember, nullptr});
    trial->units = survivors.bodies.size();
}

void create_survivors(BenchTrial *trial)
{
    for (const Body &body : state_of<Survivors>(trial).bodies)
        spawn(trial, body);
}

template <typename Component> uint64_t checksum(BenchTrial *trial)
{
    return digest_all<Component>(state_of(trial));
}

template <Access access>
constexpr BenchContender movers = {open_movers<access>, nullptr, move<access>, checksum<Position>,
                                   delete_state};
template <Access access>
constexpr BenchContender flyers = {open_flyers<access>, nullptr, fly<access>, checksum<Location>,
                                   delete_state};

} // namespace

const BenchContender move_entt_view = movers<Access::view>;
const BenchContender move_entt_group = movers<Access::group>;
const BenchContender fly_entt_view = flyers<Access::view>;
const BenchContender fly_entt_group = flyers<Access::group>;
const BenchContender create_entt = {list_survivors, list_survivors, create_survivors, checksum<Position>,
                                    delete_state<Survivors>};
