// Two hundred C++ types would take minutes to compile, so the components are named pools of two types. That
// favours EnTT: the systems share one loop's code, and their views and groups are made only once.
#include "harness/entt.hpp"
#include "suite.h"

#include <deque>
#include <vector>

namespace
{

// The first RULE_COUNT components are written; the others are Parts.
struct Written : Part {
};

template <typename Value> using Pool = entt::registry::storage_for_type<Value>;
using View = entt::basic_view<entt::get_t<Pool<Written>, Pool<Part>>, entt::exclude_t<>>;
// Systems share what they read, so a group can own only what its system writes.
using Group = entt::basic_group<entt::owned_t<Pool<Written>>, entt::get_t<Pool<Part>>, entt::exclude_t<>>;

struct World {
    std::deque<Group::handler> handlers; // the registry keeps these itself only for unnamed pools
    entt::registry registry;
    std::vector<View> views;
    std::vector<Group> groups;
};

template <Access access> void open_world(BenchTrial *trial)
{
    World &world = new_state<World>(trial);
    auto written = [&world](unsigned part) -> auto &
    {
        return world.registry.storage<Written>(part);
    };
    auto other = [&world](unsigned part) -> auto &
    {
        return world.registry.storage<Part>(part);
    };
    for (unsigned rule = 0; access == Access::group && rule < RULE_COUNT; rule++) {
        world.handlers.emplace_back(std::tie(written(rule), other(rule_reads[rule])), std::tuple<>{});
        world.groups.emplace_back(world.handlers.back());
    }
    for (size_t i = 0; i < trial->size; i++) {
        const entt::entity entity = world.registry.create();
        for (unsigned part = 0; part < PART_COUNT; part++) {
            if (!kind_has[kind_of(i)][part])
                continue;
            if (part < RULE_COUNT)
                written(part).emplace(entity, Written{default_part(part)});
            else
                other(part).emplace(entity, default_part(part));
        }
    }
    // After the spawning, so that each view is led by its smaller pool.
    for (unsigned rule = 0; access == Access::view && rule < RULE_COUNT; rule++)
        world.views.emplace_back(written(rule), other(rule_reads[rule]));
}

template <auto systems> void frame(BenchTrial *trial)
{
    for (const auto &members : state_of<World>(trial).*systems)
        each(members, [](Written &written, const Part &read) { APPLY_RULE(written, read, BENCH_DT); });
}

uint64_t checksum(BenchTrial *trial)
{
    uint64_t sum = 0;
    for (unsigned part = 0; part < RULE_COUNT; part++)
        for (const Part &value : state_of<World>(trial).registry.storage<Written>(part))
            sum += bench_digest(&value, sizeof value);
    return sum;
}

} // namespace

const BenchContender frame_entt_view = {open_world<Access::view>, nullptr, frame<&World::views>, checksum,
                                        delete_state<World>};
const BenchContender frame_entt_group = {open_world<Access::group>, nullptr, frame<&World::groups>, checksum,
                                         delete_state<World>};
