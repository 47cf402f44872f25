/* The clock behind fixed steps and intervals. */
#include <float.h>
#include <weft/internal/system.h>

/* A float dt is a little off the time that it stands for. Within this slack a step counts as exact, and the
 * difference is forgotten, or it would add up to a step gained or lost. For a step of many dts it is a small
 * part of one dt, plus their rounding errors. */
static double slack_of(double step, double dt)
{
    double slack = dt / 100 + step * (double)FLT_EPSILON;
    if (slack > dt / 2)
        slack = dt / 2;
    return slack < step / 10000 ? slack : step / 10000;
}

uint32_t weft_clock_advance(double *clock, double step, float dt, uint32_t max_steps)
{
    double slack = slack_of(step, (double)dt);
    double time = *clock + (double)dt;
    uint32_t steps = 0;
    for (; steps < max_steps && time >= step - slack; steps++)
        time -= step;
    *clock = time >= step - slack || (steps && time < slack) ? 0 : time;
    return steps;
}
