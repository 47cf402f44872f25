#include "harness/entt.hpp"
#include "peer_types.h"
#include "suite.h"

namespace
{

struct World {
    entt::registry registry;
    ActorsScreen screen{};
};

// A component has one owner at most, so later groups own what is left and look up the rest.
template <Access access> auto steerers(entt::registry &registry)
{
    if constexpr (access == Access::group)
        return registry.group<ActorsData>(entt::get<ActorsVelocity, ActorsPosition>);
    else
        return registry.view<ActorsData, ActorsVelocity, ActorsPosition>();
}

template <Access access> auto players(entt::registry &registry)
{
    if constexpr (access == Access::group)
        return registry.group<ActorsSprite, ActorsPlayer>(entt::get<ActorsHealth>);
    else
        return registry.view<ActorsSprite, ActorsPlayer, ActorsHealth>();
}

template <Access access> void frame(BenchTrial *trial)
{
    entt::registry &registry = state_of<World>(trial).registry;
    ActorsScreen *screen = &state_of<World>(trial).screen;
    each(select<access, ActorsPosition, ActorsVelocity>(registry),
         [](auto &position, const auto &velocity) { apply_movement(&position, &velocity, FRAME_SECONDS); });
    each(registry.view<ActorsData>(), [](ActorsData &data) { apply_data(&data, FRAME_SECONDS); });
    each(steerers<access>(registry), [](auto &data, auto &velocity, const auto &position) {
        apply_steering(&velocity, &data, &position);
    });
    each(registry.view<ActorsHealth>(), [](ActorsHealth &health) { apply_health(&health); });
    each(select<access, ActorsHealth, ActorsDamage>(registry),
         [](auto &health, const auto &damage) { apply_damage(&health, &damage); });
    each(players<access>(registry), [](auto &sprite, const auto &player, const auto &health) {
        apply_sprite(&sprite, &player, &health);
    });
    each(registry.view<ActorsSprite, ActorsPosition>(),
         [screen](const auto &sprite, const auto &position) { apply_render(screen, &position, &sprite); });
}

void spawn(entt::registry &registry, uint32_t index)
{
    const ActorsActor actor = rolled_entity(index);
    const entt::entity entity = registry.create();
    registry.emplace<ActorsPosition>(entity, actor.position);
    registry.emplace<ActorsVelocity>(entity, actor.velocity);
    registry.emplace<ActorsData>(entity, actor.data);
    if (is_actor(index)) {
        registry.emplace<ActorsPlayer>(entity, actor.player);
        registry.emplace<ActorsHealth>(entity, actor.health);
        registry.emplace<ActorsDamage>(entity, actor.damage);
        registry.emplace<ActorsSprite>(entity, actor.sprite);
    }
    if (loses_velocity(index))
        registry.erase<ActorsVelocity>(entity);
    if (loses_data(index))
        registry.erase<ActorsData>(entity);
}

template <Access access> void open_world(BenchTrial *trial)
{
    new_state<World>(trial);
    frame<access>(trial); // on the empty registry, this only creates the groups
    for (uint32_t index = 0; index < trial->size; index++)
        spawn(state_of<World>(trial).registry, index);
}

uint64_t checksum(BenchTrial *trial)
{
    entt::registry &registry = state_of<World>(trial).registry;
    uint64_t sum = 0;
    for (auto [entity, position] : registry.view<ActorsPosition>().each()) {
        auto [velocity, data, health, sprite] =
            registry.try_get<ActorsVelocity, ActorsData, ActorsHealth, ActorsSprite>(entity);
        sum += entity_digest(&position, velocity, data, health, sprite);
    }
    return sum;
}

template <Access access>
constexpr BenchContender contender = {open_world<access>, nullptr, frame<access>, checksum,
                                      delete_state<World>};

} // namespace

const BenchContender frame_entt_view = contender<Access::view>;
const BenchContender frame_entt_group = contender<Access::group>;
