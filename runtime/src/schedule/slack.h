/* When a stretch of time counts as over. */
#ifndef WEFT_SLACK_H
#define WEFT_SLACK_H

#include <float.h>

enum { WEFT_SLACKS_PER_DT = 100 };

/* A float dt is a little off the time that it stands for. Within this slack a step counts as exact, and the
 * difference is forgotten, or it would add up to a step gained or lost. For a step of many dts it is a small
 * part of one dt, plus their rounding errors. */
static inline double weft_slack(double step, double dt)
{
    double slack = dt / (double)WEFT_SLACKS_PER_DT + step * (double)FLT_EPSILON;
    if (slack > dt / 2)
        slack = dt / 2;
    return slack < step / 10000 ? slack : step / 10000;
}

#endif
