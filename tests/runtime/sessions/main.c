#include "match.h"

int main(void)
{
    return run_play_tests() + run_guard_tests() + run_recording_tests() != 0;
}
