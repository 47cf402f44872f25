/* A crane drives along a quay that is 256 wide, and comes back in at the other end. */
#include "crane.weft.h"
#include "spatial.h"

#include <math.h>
#include <stdio.h>

PORT_SYSTEM(Drive, it)
{
    it.transform->x += it.motor->speed * it.dt;
}

PORT_SYSTEM(Report, it)
{
    printf("the hook is at %ld, %ld\n", lroundf(it.pose->x), lroundf(it.pose->y));
}

int main(void)
{
    PortWorld *world = port_world_create(NULL);
    if (!world)
        return 1;
    WeftEntity base = port_entity_create(world);
    WeftEntity jib = port_entity_create(world);
    WeftEntity hook = port_entity_create(world);
    port_motor_set(world, base, (PortMotor){.speed = 100});
    port_hook_add(world, hook);
    spatial_attach(world, base, WEFT_NO_ENTITY, port_transform_default());
    spatial_attach(world, jib, base, (PortTransform){.y = 30, .scale = 2});
    spatial_attach(world, hook, jib, (PortTransform){.x = 5, .y = -4, .scale = 1});
    for (int second = 0; second < 3; second++)
        port_update(world, 1);

    port_entity_destroy(world, base);
    printf("%d parts are left\n", (int)port_entity_count(world));
    port_world_destroy(world);
    return 0;
}
