// The same program as weft.c.
#include "motion/motion_entt.hpp"

int main() // NOLINT(bugprone-exception-escape): catching would add to the size
{
    entt::registry registry;
    const entt::entity ship = spawn_mover(registry, 0);
    move_all<Access::view>(registry);
    const bool moved = registry.get<Position>(ship).x > 0;
    registry.destroy(ship);
    return !moved;
}
