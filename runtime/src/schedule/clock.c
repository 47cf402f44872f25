/* The clock behind fixed steps and intervals. */
#include <weft/internal/system.h>

uint32_t weft_clock_advance(double *clock, double step, float dt, uint32_t max_steps)
{
    /* A float dt is a little off the step that it stands for. Within this slack it counts as exact, and the
     * difference is forgotten, or it would add up to a step gained or lost. */
    double slack = step / 10000;
    double time = *clock + (double)dt;
    uint32_t steps = 0;
    for (; steps < max_steps && time >= step - slack; steps++)
        time -= step;
    *clock = time >= step - slack || (steps && time < slack) ? 0 : time;
    return steps;
}
