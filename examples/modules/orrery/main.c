/* A planet goes round a sun, and a moon round the planet. */
#include "orrery.weft.h"
#include "spatial.h"

#include <math.h>
#include <stdio.h>

SKY_SYSTEM(Turn, it)
{
    it.transform->angle += it.spin->turns_per_second * it.dt;
}

static WeftEntity add_body(SkyWorld *world, WeftEntity parent, float distance, float spin)
{
    WeftEntity body = sky_entity_create(world);
    sky_spin_set(world, body, (SkySpin){spin});
    spatial_attach(world, body, parent, (SkyTransform){.x = distance, .scale = 1});
    return body;
}

int main(void)
{
    SkyWorld *world = sky_world_create(NULL);
    if (!world)
        return 1;
    WeftEntity sun = add_body(world, WEFT_NO_ENTITY, 500, 0.25F);
    WeftEntity planet = add_body(world, sun, 100, 0.25F);
    WeftEntity moon = add_body(world, planet, 10, 0);
    for (int second = 1; second <= 4; second++) {
        sky_update(world, 1);
        const SkyPose *pose = sky_pose_get(world, moon);
        printf("after %d s the moon is at %ld, %ld\n", second, lroundf(pose->x), lroundf(pose->y));
    }
    sky_world_destroy(world);
    return 0;
}
