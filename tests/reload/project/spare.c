#include "libraries.h"

int spare(void)
{
    return 42;
}
