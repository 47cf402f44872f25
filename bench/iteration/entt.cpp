#include "motion/motion_entt.hpp"
#include "suite.h"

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

template <Access access> void open_flyers(BenchTrial *trial)
{
    entt::registry &registry = new_state(trial);
    select<access, Location, Heading>(registry);
    for (size_t i = 0; i < trial->size; i++) {
        const entt::entity entity = registry.create();
        registry.emplace<Location>(entity, location_of(i));
        registry.emplace<Heading>(entity, heading_of(i));
    }
}

template <Access access> void fly(BenchTrial *trial)
{
    each(select<access, Location, Heading>(state_of(trial)), [](Location &location, const Heading &heading) {
        location.x += heading.x * BENCH_DT;
        location.y += heading.y * BENCH_DT;
        location.z += heading.z * BENCH_DT;
    });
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
