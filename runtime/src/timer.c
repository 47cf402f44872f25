/* The clock behind fixed steps and intervals. */
#include <weft/internal/system.h>

static uint32_t advance(double *clock, double step, float dt, uint32_t most)
{
    /* A float dt is a little off the step that it stands for. Within this slack it counts as exact, and the
     * difference is forgotten, or it would add up to a step gained or lost. */
    double slack = step / 10000;
    double time = *clock + (double)dt;
    uint32_t steps = 0;
    for (; steps < most && time >= step - slack; steps++)
        time -= step;
    *clock = time >= step - slack || (steps && time < slack) ? 0 : time;
    return steps;
}

const WeftTimerFeature weft_timer_feature = {advance};
