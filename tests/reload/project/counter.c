#include "libraries.h"

int count_call(void)
{
    static int calls;
    return ++calls;
}
